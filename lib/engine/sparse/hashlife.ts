import { type Box, contains, overlap } from '../../cells/box';
import type { Cells } from '../../cells/cells';
import { Interner, Records } from '../../cells/interner';
import type { Leaf } from '../../cells/leaf';
import { MAX_LISTED_LEVEL } from '../../cells/runs';
import { checkLevel, MAX_LEVEL, rebuild, type Tree } from '../../cells/tree';
import { TreeCells } from '../../cells/tree-cells';
import { boundsByWalking } from '../../cells/tree-queries';
import type { Law } from '../../rule/law';
import { bitLength } from '../../whole';
import { HashStore } from './hash-store';
import { splitLeaves } from './split-leaves';
import { DEFAULT_MEMORY, type EngineOptions, Pool, type Stepper } from './stepper';

const pool = new Pool<HashStore>();

/** A leap visits every node too large for it, so the first must suit all but this share of them. */
const [MOST_VISITED, FEW_NODES] = [1 / 16, 4096];

/** The depth at and below which nearly all of a tree's nodes lie. */
function bulkDepth({ leaf: { corners }, root, nodes }: Tree): number {
  const [depths, counts] = [new Uint16Array(root + 1), Array<number>(MAX_LEVEL).fill(0)];
  for (let id = 1; id <= root; id++) {
    let at = id * corners;
    while (nodes[at] === 0) at++;
    counts[(depths[id] = nodes[at] < 0 ? 0 : depths[nodes[at]] + 1)]++;
  }
  let above = root;
  return counts.findIndex((count) => (above -= count) <= Math.max(FEW_NODES, MOST_VISITED * root));
}

/**
 * The engine for long regular runs. Each call takes one leap of a power of two, at most twice the
 * last, so that a run shows its pace early and still reaches 2^60 in sixty leaps.
 */
export class HashLife implements Stepper {
  private readonly store: HashStore;
  /** That of the trees. The store's may be half as wide. */
  private readonly leaf: Leaf;
  private readonly halves: ReturnType<typeof splitLeaves> | undefined;
  /** The node that a leap starts from, and the pattern's. A collection renumbers them in place. */
  private readonly roots = [0, 0];
  private level = 0;
  /** The next leap is at most 2^exponent generations. */
  private exponent = 0;

  constructor(
    tree: Tree,
    private readonly law: Law,
    { memory = DEFAULT_MEMORY, threads }: EngineOptions,
  ) {
    const pooled = pool.take(law.key);
    this.store = pooled && pooled.bytes <= memory / 2 ? pooled : new HashStore(law);
    this.store.memory = memory;
    this.store.kernel.threads = threads;
    this.leaf = tree.leaf;
    if (this.store.leaf.level < tree.leaf.level) this.halves = splitLeaves(tree.leaf, this.store);
    this.restart(tree);
  }

  get bytes(): number {
    return this.store.bytes;
  }

  private get root(): number {
    return this.roots[1];
  }

  restart(tree: Tree): void {
    const { store, halves } = this;
    store.expect(tree);
    const maker = halves ? { leafFrom: halves.split, nodeFrom: store.nodeFrom.bind(store) } : store;
    this.roots[1] = rebuild(tree, maker);
    this.level = tree.level;
    this.exponent = Math.log2(store.layout.window.stride) + (halves ? 3 : 2) + bulkDepth(tree);
  }

  advance(limit: bigint, deadline: number): bigint {
    if (this.root === 0) return limit;
    const { store, roots } = this;
    const exponent = Math.min(this.exponent, bitLength(limit & -limit) - 1);
    // The result is the root's middle half, and the pattern must not be able to leave it.
    const lowest = store.leaf.level + 1;
    const needed = lowest + exponent + 1 - Math.log2(store.layout.window.stride);
    const level = Math.max(this.level + 2, needed);
    checkLevel(level - 2);
    roots[0] = store.padded(this.root, level - this.level);
    const result = store.result({ roots, depth: level - lowest, exponent, deadline });
    if (result === undefined) return 0n;

    [roots[1], this.level] = store.trimmed(result, level - 1, this.leaf);
    if (exponent === this.exponent) this.exponent++;
    const leap = 1n << BigInt(exponent);
    // Equal nodes have equal ids, so a pattern that is back where it was shows it for free.
    return store.padded(this.root, level - this.level) === roots[0] ? limit - (limit % leap) : leap;
  }

  tree(): Tree {
    return this.copied();
  }

  bounds(): Box<bigint> | undefined {
    const { store, level, root } = this;
    return boundsByWalking({
      ...{ leaf: store.leaf, level, root, leaves: store.words },
      child: (id, corner) => store.child(id, corner),
      start: (id) => id >>> 2,
    });
  }

  cellsIn(box: Box): Cells | undefined {
    return this.level < MAX_LISTED_LEVEL ? new TreeCells(this.copied(box)) : undefined;
  }

  /** With a box, it leaves out the parts that lie wholly outside. */
  private copied(box?: Box): Tree {
    const { store, level, leaf, halves } = this;
    checkLevel(level);
    const [nodes, leaves] = [new Records(leaf.corners), new Records(leaf.words)];
    const stack = new Int32Array((level + 1) * leaf.corners);
    const [places, copies] = [new Interner(1), [0]];
    const key = new Int32Array(1);
    const addLeaf = (id: number) =>
      halves ? leaves.add(halves.join(id), 0) : leaves.add(store.words, id >>> 2);
    const whole = (id: number, at: number): number => {
      if (id === 0) return 0;
      key[0] = id;
      const place = places.idOf(key);
      if (place < copies.length) return copies[place];
      copies.push(0);
      if (at === leaf.level) return (copies[place] = -addLeaf(id));
      for (let corner = 0; corner < leaf.corners; corner++)
        stack[at * leaf.corners + corner] = whole(store.child(id, corner), at - 1);
      return (copies[place] = nodes.add(stack, at * leaf.corners));
    };
    const within = (wanted: Box, id: number, at: number, min: number[]): number => {
      const cube = { min, max: min.map((first) => first + 2 ** at - 1) };
      if (id === 0 || !overlap(cube, wanted)) return 0;
      if (at === leaf.level || contains(wanted, cube)) return whole(id, at);
      const children = Int32Array.from({ length: leaf.corners }, (_, corner) => {
        const first = min.map((low, axis) => low + ((corner >> axis) & 1) * 2 ** (at - 1));
        return within(wanted, store.child(id, corner), at - 1, first);
      });
      return children.some(Boolean) ? nodes.add(children, 0) : 0;
    };
    const first = Array<number>(leaf.dimensions).fill(-(2 ** (level - 1)));
    const root = box ? within(box, this.root, level, first) : whole(this.root, level);
    return { leaf, level, root, nodes: nodes.trimmed(), leaves: leaves.trimmed() };
  }

  release(): void {
    const { heap } = this.store.kernel;
    if (heap.isShared) heap.release();
    else pool.offer(this.law.key, this.store, this.bytes);
  }
}
