import { Nodes, type Tree } from '../../cells/tree';
import type { Law } from '../../rule/law';
import { roundUp } from '../layout';
import { Collector, GRAIN } from './hash-collector';
import { hashKernel, type HashLayout, TAKEN } from './hash-kernel';
import { ADDRESS_BITS, ANSWER, BUCKETS, CHUNK_BYTES, CONTENT, EXPONENT, LEAF } from './hash-table';
import { LIMIT, NODE, ROOM, TABLE, TABLE_END, TOP } from './hash-table';
import { outgrown } from './heap';
import { INTERRUPTED } from './helper';
import { DEFAULT_MEMORY } from './stepper';
import { ThreadedKernel } from './threaded-kernel';
import { nodeLeaf } from './window';

/** Garbage is first collected when records take this much. More is taken while much survives. */
const FIRST_COLLECTION = 2 ** 27;
/** The most of the table's slots that are ever full. */
const MAX_LOAD = 3 / 4;

/** A node whose centre is wanted 2^exponent generations on. */
interface LeapJob {
  /** That node, and then any that must outlive a collection, which renumbers them in place. */
  readonly roots: number[];
  readonly depth: number;
  readonly exponent: number;
  readonly deadline: number;
}

/**
 * HashLife's memory: its threads' scratch memory, then chunks of records up to a limit, then the table.
 * At the limit every thread stops, and the table is made anew, for fewer records or more room.
 */
export class HashStore extends Nodes {
  readonly kernel: ThreadedKernel<HashLayout>;
  readonly layout: HashLayout;
  /** The most bytes that it may take. */
  memory = DEFAULT_MEMORY;

  private readonly first: number;
  /** The bytes of table for each byte of records. */
  private readonly tableShare: number;
  /** Set while a leap runs: only then is all that is in use within the collector's sight. */
  private deadline: number | undefined;

  constructor(law: Law) {
    const copies = hashKernel(law);
    const { layout } = copies.alone;
    super(nodeLeaf(law));
    this.layout = layout;
    this.kernel = new ThreadedKernel(copies, (isFull) => this.checkpoint(isFull));
    this.first = roundUp(copies.end, CHUNK_BYTES);
    this.tableShare = 4 / MAX_LOAD / Math.min(...layout.recordBytes);
    this.set(TOP, this.first);
    this.set(LIMIT, this.first);
    this.resize(4 * CHUNK_BYTES);
  }

  get words(): Int32Array {
    return this.kernel.heap.words;
  }

  get bytes(): number {
    return this.get(TABLE_END) - this.first;
  }

  /** The end of the records. */
  private get top(): number {
    return Math.min(this.get(TOP), this.get(LIMIT));
  }

  /** Makes room for a tree at once, which spares it a table of every size on the way. */
  expect({ leaf, nodes, leaves }: Tree): void {
    const { recordBytes } = this.layout;
    const [forNodes, forLeaves] = [nodes.length / leaf.corners, leaves.length / leaf.words];
    const needed = forNodes * recordBytes[NODE] + forLeaves * recordBytes[LEAF];
    if (needed > this.room) this.resize(Math.max(this.room, Math.min(2 * needed, this.mostRoom)));
  }

  leafFrom(cells: Int32Array, start: number): number {
    return this.found(LEAF, cells, start);
  }

  nodeFrom(children: Int32Array, start: number): number {
    return this.found(NODE, children, start);
  }

  child(id: number, corner: number): number {
    return this.words[(id >>> 2) + corner];
  }

  /** Gives undefined if the deadline came first. The same job then goes on where it stopped. */
  result({ roots, depth, exponent, deadline }: LeapJob): number | undefined {
    const { kernel } = this;
    this.set(EXPONENT, exponent);
    do {
      for (const stack of this.stacksTo(depth)) stack.fill(0);
      this.deadline = Math.min(deadline, kernel.nextHelperAt);
      try {
        kernel.together('result', [roots[0], depth], () => kernel.routines.result(roots[0], depth));
        return this.child(roots[0], this.leaf.corners);
      } catch (error) {
        if (error !== INTERRUPTED) throw error;
      } finally {
        this.deadline = undefined;
      }
      this.untake(depth);
      if (this.get(TOP) > this.get(LIMIT)) this.makeRoom(roots, depth);
    } while (performance.now() < deadline);
    return undefined;
  }

  private get room(): number {
    return this.get(LIMIT) - this.first;
  }

  private get mostRoom(): number {
    return this.memory / (1 + Math.max(this.tableShare, 4 / 2 ** GRAIN));
  }

  private get(index: number): number {
    return this.words[this.layout.shared / 4 + index] >>> 0;
  }

  private set(index: number, value: number): void {
    this.words[this.layout.shared / 4 + index] = value;
  }

  private found(kind: number, content: Int32Array, start: number): number {
    const { words, layout } = this;
    const [request, length] = [layout.requests / 4, layout.contentWords[kind]];
    words[request + ANSWER] = layout.requests;
    for (let i = 0; i < length; i++) words[request + CONTENT + i] = content[start + i];
    const { find0, find1 } = this.kernel.routines;
    (kind === NODE ? find0 : find1)(layout.requests + 4);
    return this.words[request];
  }

  private stacksTo(depth: number): Int32Array[] {
    return this.kernel.inUse.map(({ layout: { stack, stackBytes } }) =>
      this.words.subarray(stack / 4, (stack + stackBytes(depth)) / 4),
    );
  }

  /** Frees the nodes that threads had taken when they stopped, to be taken in the same order again. */
  private untake(depth: number): void {
    const { words, leaf } = this;
    for (const stack of this.stacksTo(depth)) {
      for (let i = 0; i < stack.length; i++) {
        const [chunk, tag] = [(stack[i] & -CHUNK_BYTES) >>> 2, (stack[i] >>> 2) + leaf.corners + 1];
        if (words[tag] === TAKEN && words[chunk] === NODE) words[tag] = 0;
      }
    }
  }

  private checkpoint(isFull: number): void {
    if (this.deadline !== undefined) {
      if (isFull || performance.now() > this.deadline) throw INTERRUPTED;
    } else if (isFull) {
      // A collection has to wait for the next leap, so there is some slack.
      const most = 1.25 * this.mostRoom + 2 * CHUNK_BYTES;
      if (this.room >= most) throw outgrown(this.memory);
      this.resize(Math.min(2 * this.room, Math.max(this.mostRoom, this.room + most / 16)));
    }
  }

  /** Collects garbage once that is due, and forgets results too if memory would stay nearly full. */
  private makeRoom(roots: number[], depth: number): void {
    const { room, mostRoom, first } = this;
    const grown = Math.min(room * (room < 2 ** 25 ? 4 : 2), FIRST_COLLECTION, mostRoom);
    if (grown > room) return this.resize(grown);
    const held = roots.concat(this.stacksTo(depth).flatMap((stack) => [...stack]));
    this.collect(held, true);
    if (this.top - first > (3 / 4) * mostRoom) this.collect(held, false);
    roots.forEach((_, i) => (roots[i] = held[i]));
    const kept = this.top - first;
    this.resize(Math.max(room, Math.min(2 * kept, mostRoom)));
    if (kept > (7 / 8) * mostRoom) throw outgrown(this.memory);
  }

  /** Frees all that the roots do not reach, and renumbers them. It leaves the table in ruins. */
  private collect(roots: number[], keepResults: boolean): void {
    const { top, kernel } = this;
    kernel.heap.ensure(this.get(LIMIT) + 4 * (top >>> GRAIN));
    const collector = new Collector(this.words, this.layout, this.first, top, this.get(LIMIT));
    collector.mark(roots, keepResults);
    this.set(TOP, collector.compact());
    roots.forEach((id, i) => (roots[i] = collector.moved(id)));
    for (const { layout } of kernel.inUse)
      this.words.fill(0, layout.own / 4 + ROOM, layout.own / 4 + ROOM + 2);
  }

  private resize(room: number): void {
    const { top, first, kernel } = this;
    const limit = first + roundUp(room, CHUNK_BYTES);
    const slots = roundUp(((limit - first) * this.tableShare) / 4, 4);
    kernel.heap.ensure(limit + 4 * slots);
    this.set(TOP, top);
    this.set(LIMIT, limit);
    this.set(TABLE, limit);
    this.set(TABLE_END, limit + 4 * slots);
    // No search starts in the last bucket, so the slot after a first bucket is in the table.
    this.set(BUCKETS, slots / 4 - 1);
    this.set(ADDRESS_BITS, 2 ** Math.ceil(Math.log2(limit)) - 8);
    this.words.fill(0, limit / 4, limit / 4 + slots);
    for (let chunk = first; chunk < top; chunk += CHUNK_BYTES)
      kernel.routines[`enter${this.words[chunk / 4]}`](chunk);
  }
}
