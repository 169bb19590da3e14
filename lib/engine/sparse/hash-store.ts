import { leafOf } from '../../cells/leaf';
import { Nodes } from '../../cells/tree';
import { type Exports, instantiate } from '../../circuit/wasm';
import type { Law } from '../../rule/law';
import { CONTENT, EXPONENT, FREE, HASH, type HashKernel, hashKernel, LEAF } from './hash-kernel';
import { NEXT, NODE, SHIFT, TABLE } from './hash-kernel';
import { type Heap, outgrown } from './statics';
import { DEFAULT_MEMORY } from './stepper';

const CHUNK_BITS = 16;
const CHUNK_BYTES = 2 ** CHUNK_BITS;
/** Garbage is first collected at this size, which doubles while much of it survives. */
const FIRST_COLLECTION = 2 ** 28;
/** In `NEXT`, which a collection rebuilds anyway. No address is odd. */
const MARKED = 1;
/** Unwinds the kernel at a deadline. What it had worked out is remembered. */
const PAUSED = new Error('paused');

/** A node whose centre is wanted 2^exponent generations on. */
interface Leap {
  readonly root: number;
  readonly depth: number;
  readonly exponent: number;
  readonly deadline: number;
  /** One more node that must outlive any collection. */
  readonly keep: number;
}

/**
 * HashLife's memory: chunks of nodes or of leaves, and one hash table for both. The kernel calls
 * back whenever it has used up a chunk, and that is when the clock is read and garbage collected.
 */
export class HashStore extends Nodes {
  readonly heap: Heap;
  readonly kernel: HashKernel;
  /** The most bytes that it may take. */
  memory = DEFAULT_MEMORY;
  /** The bytes that it has taken. */
  top: number;

  private readonly routines: Exports;
  private readonly recordWords: number[];
  /** The kind of record in each chunk that has any, by the chunk's number. */
  private readonly kinds: (number | undefined)[] = [];
  private readonly blankChunks: number[] = [];
  /** For each kind, the heads of lists of free records, one list for a chunk. */
  private spare: number[][] = [[], []];
  private records = 0;
  private tableBits = 0;
  private collectAt = FIRST_COLLECTION;
  /** Set while the kernel runs: only then is all that is in use within the collector's sight. */
  private running: Leap | undefined;

  constructor(law: Law) {
    const kernel = hashKernel(law);
    super(leafOf(law.dimensions, kernel.window.cube.planes));
    this.kernel = kernel;
    this.heap = kernel.statics.newHeap();
    this.routines = instantiate(kernel.module, this.heap.memory, (kind) => this.refill(kind));
    this.recordWords = [CONTENT + this.leaf.corners + 2, CONTENT + this.leaf.words];
    this.top = Math.ceil(kernel.statics.end / CHUNK_BYTES) * CHUNK_BYTES;
    this.newTable(CHUNK_BITS - 2);
  }

  leafFrom(words: Int32Array, start: number): number {
    const draft = this.kernel.draft / 4;
    for (let i = 0; i < this.leaf.words; i++) this.heap.words[draft + i] = words[start + i];
    return this.routines.findLeaf();
  }

  nodeFrom(children: Int32Array, start: number): number {
    const list = Array<number>(this.leaf.corners);
    for (let i = 0; i < list.length; i++) list[i] = children[start + i];
    return this.routines.findNode(...list);
  }

  child(id: number, corner: number): number {
    return this.heap.words[(id >>> 2) + CONTENT + corner];
  }

  /** Gives undefined if the deadline came first. The same job then goes on where it stopped. */
  result(job: Leap): number | undefined {
    const { root, depth, exponent } = job;
    this.framesTo(depth).fill(0);
    this.setShared(EXPONENT, exponent);
    this.running = job;
    try {
      return this.routines.result(root, depth);
    } catch (error) {
      if (error === PAUSED) return undefined;
      throw error;
    } finally {
      this.running = undefined;
    }
  }

  private framesTo(depth: number): Int32Array {
    const { frames, frameBytes } = this.kernel;
    return this.heap.words.subarray(frames / 4, (frames + (depth + 1) * frameBytes) / 4);
  }

  private setShared(index: number, value: number): void {
    this.heap.words[this.kernel.shared / 4 + index] = value;
  }

  private refill(kind: number): void {
    const { running } = this;
    const isDry = () => this.spare[kind].length + this.blankChunks.length === 0;
    if (running && isDry() && this.top >= Math.min(this.collectAt, this.memory)) {
      this.makeRoom([running.root, running.keep, ...this.framesTo(running.depth)]);
    }
    this.setShared(FREE + kind, this.spare[kind].pop() ?? this.newChunk(kind));
    if (running && performance.now() > running.deadline) throw PAUSED;
  }

  private newChunk(kind: number): number {
    const size = 4 * this.recordWords[kind];
    this.records += Math.floor(CHUNK_BYTES / size);
    const bits = this.tableBits + (this.tableBits < 20 ? 2 : 1);
    if (2 * this.records > 2 ** this.tableBits && this.top + 4 * 2 ** bits < this.memory) {
      this.newTable(bits);
    }
    const first = this.blankChunks.pop() ?? this.allocate(CHUNK_BYTES);
    this.kinds[first >>> CHUNK_BITS] = kind;
    const { words } = this.heap;
    let free = 0;
    for (let at = first + (Math.floor(CHUNK_BYTES / size) - 1) * size; at >= first; at -= size) {
      words[(at >>> 2) + NEXT] = free;
      words[(at >>> 2) + HASH] = 0;
      free = at;
    }
    return free;
  }

  private allocate(bytes: number): number {
    // A collection may have to wait for the kernel's next run, so there is some slack.
    if (this.top + bytes > 1.25 * this.memory + 4 * CHUNK_BYTES) throw outgrown(this.memory);
    this.heap.ensure(this.top + bytes);
    return (this.top += bytes) - bytes;
  }

  private get table(): number {
    return this.heap.words[this.kernel.shared / 4 + TABLE] >>> 0;
  }

  private newTable(bits: number): void {
    const [old, table] = [this.table, this.allocate(4 * 2 ** bits)];
    for (let at = 0; old !== 0 && at < 4 * 2 ** this.tableBits; at += CHUNK_BYTES) {
      this.blankChunks.push(old + at);
    }
    this.tableBits = bits;
    this.setShared(TABLE, table);
    this.setShared(SHIFT, 32 - bits);
    this.kinds.forEach((kind, chunk) => kind !== undefined && this.relink(chunk, kind, false));
  }

  /**
   * Enters a chunk's records in a blank table. With `sweep`, it frees those that are not marked,
   * and gives how many are left. A free record has a hash of 0.
   */
  private relink(chunk: number, kind: number, sweep: boolean): number {
    const { words } = this.heap;
    const [size, table, shift] = [this.recordWords[kind], this.table / 4, 32 - this.tableBits];
    let [free, kept] = [0, 0];
    const first = (chunk * CHUNK_BYTES) / 4;
    for (
      let at = first + (Math.floor(CHUNK_BYTES / 4 / size) - 1) * size;
      at >= first;
      at -= size
    ) {
      if (sweep && words[at + NEXT] !== MARKED) {
        words[at + HASH] = 0;
        words[at + NEXT] = free;
        free = at << 2;
      } else if (words[at + HASH] !== 0) {
        const bucket = table + (words[at + HASH] >>> shift);
        words[at + NEXT] = words[bucket];
        words[bucket] = at << 2;
        kept++;
      }
    }
    if (free !== 0 && kept > 0) this.spare[kind].push(free);
    return kept;
  }

  /** Collects garbage, and forgets results too if memory would otherwise stay nearly full. */
  private makeRoom(roots: number[]): void {
    const freed = this.collect(roots, true);
    if (freed > this.top / 2) return;
    this.collectAt = 2 * this.top;
    const room = this.memory - this.top;
    if (freed + room > this.memory / 4) return;
    if (this.collect(roots, false) + room < this.memory / 8) throw outgrown(this.memory);
  }

  /** Frees all that the roots do not reach, and gives the bytes that are then free. */
  private collect(roots: number[], keepResults: boolean): number {
    const { words } = this.heap;
    const { corners } = this.leaf;
    // The roots' own results always stay: a paused job finds its way back by them.
    const held = new Set(keepResults ? [] : roots);
    const mark = (id: number): void => {
      const at = id >>> 2;
      if (id === 0 || words[at + NEXT] === MARKED) return;
      words[at + NEXT] = MARKED;
      if (this.kinds[id >>> CHUNK_BITS] === LEAF) return;
      if (!keepResults && !held.has(id))
        words.fill(0, at + CONTENT + corners, at + CONTENT + corners + 2);
      for (let i = 0; i <= corners; i++) mark(words[at + CONTENT + i]);
    };
    roots.forEach(mark);

    words.fill(0, this.table / 4, this.table / 4 + 2 ** this.tableBits);
    this.spare = [[], []];
    for (const kind of [NODE, LEAF]) this.setShared(FREE + kind, 0);
    let freed = this.blankChunks.length * CHUNK_BYTES;
    this.kinds.forEach((kind, chunk) => {
      if (kind === undefined) return;
      const [kept, size] = [this.relink(chunk, kind, true), 4 * this.recordWords[kind]];
      freed += CHUNK_BYTES - kept * size;
      if (kept > 0) return;
      this.kinds[chunk] = undefined;
      this.blankChunks.push(chunk * CHUNK_BYTES);
      this.records -= Math.floor(CHUNK_BYTES / size);
    });
    return freed;
  }
}
