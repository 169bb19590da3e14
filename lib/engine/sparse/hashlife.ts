import { Records } from '../../cells/interner';
import { checkLevel, rebuild, type Tree } from '../../cells/tree';
import type { Law } from '../../rule/law';
import { bitLength } from '../../whole';
import { CONTENT } from './hash-kernel';
import { HashStore } from './hash-store';
import { Pool, type Stepper } from './stepper';

const pool = new Pool<HashStore>();

/**
 * The engine for long regular runs. Each call takes one leap of a power of two, at most twice the
 * last, so that a run shows its pace early and still reaches 2^60 in sixty leaps.
 */
export class HashLife implements Stepper {
  private readonly store: HashStore;
  private root = 0;
  private level = 0;
  /** The next leap is at most 2^exponent generations. */
  private exponent = 0;

  constructor(
    tree: Tree,
    private readonly law: Law,
    memory: number,
  ) {
    const pooled = pool.take(law.key);
    this.store = pooled && pooled.top <= memory / 2 ? pooled : new HashStore(law);
    this.store.memory = memory;
    this.restart(tree);
  }

  get bytes(): number {
    return this.store.top;
  }

  restart(tree: Tree): void {
    this.root = rebuild(tree, this.store);
    this.level = tree.level;
    this.exponent = Math.log2(this.store.kernel.window.stride) + 2;
  }

  advance(limit: bigint, deadline: number): bigint {
    if (this.root === 0) return limit;
    const { store } = this;
    const exponent = Math.min(this.exponent, bitLength(limit & -limit) - 1);
    // The result is the root's middle half, and the pattern must not be able to leave it.
    const lowest = store.leaf.level + 1;
    const needed = lowest + exponent + 1 - Math.log2(store.kernel.window.stride);
    const level = Math.max(this.level + 2, needed);
    checkLevel(level - 2);
    const root = store.padded(this.root, level - this.level);
    const result = store.result({
      root,
      depth: level - lowest,
      exponent,
      deadline,
      keep: this.root,
    });
    if (result === undefined) return 0n;

    [this.root, this.level] = store.trimmed(result, level - 1);
    if (exponent === this.exponent) this.exponent++;
    const leap = 1n << BigInt(exponent);
    // Equal nodes have equal ids, so a pattern that is back where it was shows it for free.
    return store.padded(this.root, level - this.level) === root ? limit - (limit % leap) : leap;
  }

  tree(): Tree {
    const { store, level } = this;
    const { leaf } = store;
    checkLevel(level);
    const [nodes, leaves] = [new Records(leaf.corners), new Records(leaf.words)];
    const stack = new Int32Array((level + 1) * leaf.corners);
    const copies = new Map([[0, 0]]);
    const copy = (id: number, at: number): number => {
      let part = copies.get(id);
      if (part !== undefined) return part;
      if (at === leaf.level) part = -leaves.add(store.heap.words, (id >>> 2) + CONTENT);
      else {
        for (let corner = 0; corner < leaf.corners; corner++) {
          stack[at * leaf.corners + corner] = copy(store.child(id, corner), at - 1);
        }
        part = nodes.add(stack, at * leaf.corners);
      }
      copies.set(id, part);
      return part;
    };
    const root = copy(this.root, level);
    return { leaf, level, root, nodes: nodes.trimmed(), leaves: leaves.trimmed() };
  }

  release(): void {
    pool.offer(this.law.key, this.store, this.bytes);
  }
}
