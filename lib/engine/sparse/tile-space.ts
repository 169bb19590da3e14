import { BlockMap, withRoom } from '../../cells/interner';
import { type Cube, populationIn } from '../../cells/leaf';
import { coordsIn } from '../../grid';
import { type Heap, outgrown } from './heap';
import { DEFAULT_MEMORY } from './stepper';
import { type KernelCopies, ThreadedKernel } from './threaded-kernel';
import { DIFFERS, DONE, GENERATIONS, IS_COUNTING, LIST, MAX_LISTED, nearEnd } from './tile-kernel';
import { OFFSET, type TileLayout, UNTAKEN } from './tile-kernel';

/** What is noted of each tile: the last round in which it was woken, and a population or -1. */
const [WOKEN, POPULATION, NOTES] = [0, 1, 2];

/** One thread steps only so many tiles before it wakes their neighbours, while they are in the cache. */
const CACHED_TILES = 128;

/**
 * Space as linked tiles, numbered from 1 and stepped a pass of a few generations at a time. A tile
 * whose whole window is as it was a pass ago would only repeat itself, so it sleeps: empty space,
 * still lifes and oscillators whose period divides the pass cost nothing.
 */
export class TileSpace {
  readonly cube: Cube;
  readonly kernel: ThreadedKernel<TileLayout>;
  readonly heap: Heap;
  /** The generations in a full pass. */
  readonly stride: number;
  /** The most bytes that the tiles may take. */
  memory = DEFAULT_MEMORY;
  /** Set its `key` to a coordinate counted in tiles, then call `tile`. */
  index: BlockMap;
  /** Tiles to be stepped in the next pass. */
  awakeCount = 0;
  /** Vectors that have been stepped a generation, times axes: about a nanosecond each. */
  work = 0;
  /** If the last pass counted: the population after each of its generations, last first. */
  counts: Float64Array | undefined;

  private readonly layout: TileLayout;
  /** The address of the first tile. */
  private readonly first: number;
  private readonly directions: number[][];
  /** For each direction, the flags that a change must have to be seen from there. */
  private readonly seenFrom: Int32Array;
  private awake: Int32Array = new Int32Array(16);
  private woken: Int32Array = new Int32Array(16);
  private wokenCount = 0;
  private round = 0;
  /** The generations in the last pass, or 0 after drawing. */
  private pace = 0;
  /** Where the current cells lie in each record. */
  private offset = 0;

  constructor(copies: KernelCopies<TileLayout>) {
    const { law } = copies.alone.layout.window;
    [this.layout, this.first, this.kernel] = [
      copies.alone.layout,
      copies.end,
      new ThreadedKernel(copies),
    ];
    ({ cube: this.cube, stride: this.stride } = this.layout.window);
    this.heap = this.kernel.heap;
    this.index = new BlockMap(law.dimensions, NOTES);
    this.directions = coordsIn(Array<number>(law.dimensions).fill(3));
    this.seenFrom = Int32Array.from(this.directions, (direction) =>
      direction.reduce((all, to, axis) => all | (to === 1 ? 0 : nearEnd(axis, to > 1)), DIFFERS),
    );
  }

  clear(): void {
    this.heap.words.fill(0, this.address(1) / 4, this.address(this.index.count + 1) / 4);
    this.index.clear();
    this.awakeCount = this.pace = this.round = 0;
    this.counts = undefined;
  }

  get bytes(): number {
    return this.address(this.index.count + 1) - this.first;
  }

  /** The word at which a tile's current cells start. Draw there only before the first pass. */
  start(tile: number): number {
    return (this.address(tile) + this.offset) / 4;
  }

  /** The tile at `index.key`, made and linked if it is new. */
  tile(): number {
    const { index, directions, layout } = this;
    const known = index.find();
    if (known !== 0) return known;
    const end = this.address(index.count + 2);
    if (end - this.first > this.memory) throw outgrown(this.memory);
    this.heap.ensure(end);

    const { key } = index;
    const { words } = this.heap;
    const tile = index.id();
    index.blocks[tile * NOTES + POPULATION] = -1;
    const links = (2 * layout.cubeBytes) / 4;
    for (let to = 0; to < directions.length; to++) {
      for (let axis = 0; axis < key.length; axis++) key[axis] += directions[to][axis] - 1;
      const other = index.find();
      for (let axis = 0; axis < key.length; axis++) key[axis] -= directions[to][axis] - 1;
      if (other === 0) continue;
      words[this.address(tile) / 4 + links + to] = this.address(other);
      words[this.address(other) / 4 + links + directions.length - 1 - to] = this.address(tile);
    }
    return tile;
  }

  isEmpty(tile: number): boolean {
    return this.kernel.routines.compare(4 * this.start(tile), 0) === 0;
  }

  populationOf(tile: number): number {
    const { blocks } = this.index;
    const note = tile * NOTES + POPULATION;
    if (blocks[note] < 0) blocks[note] = populationIn(this.cube, this.heap.words, this.start(tile));
    return blocks[note];
  }

  /** Whether passes of this length change nothing any more. */
  isSettled(generations: number): boolean {
    return this.awakeCount === 0 && this.pace === generations;
  }

  /** Steps up to `stride` generations. If it throws, the cells are as they were. */
  pass(generations: number, isCounting = false): void {
    if (generations !== this.pace || (isCounting && !this.counts)) this.wakeAll();
    const counts = isCounting ? (this.counts ?? this.zeroedCounts()) : undefined;
    const { awake, awakeCount, offset, cube } = this;
    this.work +=
      awakeCount * generations * this.layout.window.height * cube.planes * cube.dimensions;
    const job = this.layout.job / 4;
    // What has been counted is void until the pass is whole.
    this.counts = undefined;
    this.heap.words[job + OFFSET] = offset;
    this.heap.words[job + GENERATIONS] = generations;
    this.heap.words[job + IS_COUNTING] = +isCounting;
    if (counts) this.addCounts(counts, -1);
    const most = this.heap.isShared ? MAX_LISTED : CACHED_TILES;
    this.beginRound();
    for (let from = 0; from < awakeCount; from += most) {
      const length = Math.min(most, awakeCount - from);
      this.stepListed(from, length);
      for (let i = 0; i < length; i++) {
        const flags = this.heap.words[job + LIST + i];
        if (flags !== 0) this.wakeAround(awake[from + i], flags);
      }
    }
    if (counts) this.addCounts(counts, 1);
    this.endRound();
    // A tile that sleeps has the same cells on both sides of its record.
    this.offset = this.layout.cubeBytes - offset;
    [this.pace, this.counts] = [generations, counts];
  }

  /** Takes back the last pass, whose cells nobody has looked at. */
  undo(): void {
    this.offset = this.layout.cubeBytes - this.offset;
    [this.pace, this.counts] = [0, undefined];
  }

  private stepListed(from: number, length: number): void {
    const [{ words }, job] = [this.heap, this.layout.job / 4];
    for (let i = 0; i < length; i++) words[job + LIST + i] = this.address(this.awake[from + i]);
    words[job + DONE] = 0;
    Atomics.store(words, job + UNTAKEN, length);
    this.kernel.routines.stepListed();
    while (Atomics.load(words, job + DONE) < length);
  }

  private zeroedCounts(): Float64Array {
    for (let tile = this.index.count; tile > 0; tile--) {
      const start = (this.address(tile) + this.layout.counts) / 4;
      this.heap.words.fill(0, start, start + this.stride);
    }
    return new Float64Array(this.stride);
  }

  /** Only the tiles that are awake count again, since the others repeat themselves. */
  private addCounts(totals: Float64Array, sign: number): void {
    const { words } = this.heap;
    for (let i = 0; i < this.awakeCount; i++) {
      const start = (this.address(this.awake[i]) + this.layout.counts) >>> 2;
      for (let age = 0; age < totals.length; age++) totals[age] += sign * words[start + age];
    }
  }

  private address(tile: number): number {
    return this.first + (tile - 1) * this.layout.recordBytes;
  }

  /** Having stood still for passes of one length says nothing about another. */
  private wakeAll(): void {
    this.beginRound();
    for (let i = 0; i < this.awakeCount; i++) this.wake(this.awake[i]);
    for (let tile = 1, last = this.index.count; tile <= last; tile++) {
      const flags = this.kernel.routines.compare(4 * this.start(tile), 0);
      if (flags !== 0) this.wakeAround(tile, flags);
    }
    this.endRound();
  }

  private wakeAround(tile: number, flags: number): void {
    const { seenFrom, index } = this;
    const { cubeBytes, recordBytes } = this.layout;
    const links = (this.address(tile) + 2 * cubeBytes) / 4;
    index.blocks[tile * NOTES + POPULATION] = -1;
    for (let to = 0; to < seenFrom.length; to++) {
      if ((flags & seenFrom[to]) !== seenFrom[to]) continue;
      const address = this.heap.words[links + to] >>> 0;
      this.wake(address ? (((address - this.first) / recordBytes) | 0) + 1 : this.grow(tile, to));
    }
  }

  private grow(from: number, to: number): number {
    const { key, coords } = this.index;
    for (let axis = 0; axis < key.length; axis++) {
      key[axis] = coords[from * key.length + axis] + this.directions[to][axis] - 1;
    }
    return this.tile();
  }

  private wake(tile: number): void {
    const { blocks } = this.index;
    if (blocks[tile * NOTES + WOKEN] === this.round) return;
    blocks[tile * NOTES + WOKEN] = this.round;
    this.woken = withRoom(this.woken, this.wokenCount + 1);
    this.woken[this.wokenCount++] = tile;
  }

  private beginRound(): void {
    this.round = (this.round + 1) | 0;
    this.wokenCount = 0;
  }

  private endRound(): void {
    const { awake, woken } = this;
    this.awake = woken;
    this.woken = awake;
    this.awakeCount = this.wokenCount;
  }
}
