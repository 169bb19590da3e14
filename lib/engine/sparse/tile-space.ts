import { BlockMap, withRoom } from '../../cells/interner';
import { type Cube, populationIn } from '../../cells/leaf';
import { type Exports, instantiate } from '../../circuit/wasm';
import { coordsIn } from '../../grid';
import type { Law } from '../../rule/law';
import { type Heap, outgrown } from './statics';
import { DEFAULT_MEMORY } from './stepper';
import { DIFFERS, nearEnd, type TileKernel, tileKernel } from './tile-kernel';

/** What is noted of each tile: the last round in which it was woken, and a population or -1. */
const [WOKEN, POPULATION, NOTES] = [0, 1, 2];

/**
 * Space as linked tiles, numbered from 1 and stepped a pass of a few generations at a time. A tile
 * whose whole window is as it was a pass ago would only repeat itself, so it sleeps: empty space,
 * still lifes and oscillators whose period divides the pass cost nothing.
 */
export class TileSpace {
  readonly cube: Cube;
  readonly heap: Heap;
  /** The generations in a full pass. */
  readonly stride: number;
  /** The most bytes that the tiles may take. */
  memory = DEFAULT_MEMORY;
  /** Set its `key` to a coordinate counted in tiles, then call `tile`. */
  index: BlockMap;
  /** Tiles to be stepped in the next pass. */
  awakeCount = 0;

  private readonly kernel: TileKernel;
  private readonly routines: Exports;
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

  constructor(law: Law) {
    this.kernel = tileKernel(law);
    ({ cube: this.cube, stride: this.stride } = this.kernel.window);
    this.heap = this.kernel.statics.newHeap();
    this.routines = instantiate(this.kernel.module, this.heap.memory);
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
  }

  /** The word at which a tile's current cells start. Draw there only before the first pass. */
  start(tile: number): number {
    return (this.address(tile) + this.offset) / 4;
  }

  /** The tile at `index.key`, made and linked if it is new. */
  tile(): number {
    const { index, directions, kernel } = this;
    const known = index.find();
    if (known !== 0) return known;
    const end = this.address(index.count + 2);
    if (end > this.memory) throw outgrown(this.memory);
    this.heap.ensure(end);

    const { key } = index;
    const { words } = this.heap;
    const tile = index.id();
    index.blocks[tile * NOTES + POPULATION] = -1;
    const links = (2 * kernel.cubeBytes) / 4;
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
    return this.routines.compare(4 * this.start(tile), 0) === 0;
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
  pass(generations: number): void {
    if (generations !== this.pace) this.wakeAll();
    const { awake, awakeCount, offset } = this;
    const { stepTile } = this.routines;
    this.beginRound();
    for (let i = 0; i < awakeCount; i++) {
      const flags = stepTile(this.address(awake[i]), offset, generations);
      if (flags !== 0) this.wakeAround(awake[i], flags);
    }
    this.endRound();
    // A tile that sleeps has the same cells on both sides of its record.
    this.offset = this.kernel.cubeBytes - offset;
    this.pace = generations;
  }

  private address(tile: number): number {
    return this.kernel.statics.end + (tile - 1) * this.kernel.recordBytes;
  }

  /** Having stood still for passes of one length says nothing about another. */
  private wakeAll(): void {
    this.beginRound();
    for (let i = 0; i < this.awakeCount; i++) this.wake(this.awake[i]);
    for (let tile = 1, last = this.index.count; tile <= last; tile++) {
      const flags = this.routines.compare(4 * this.start(tile), 0);
      if (flags !== 0) this.wakeAround(tile, flags);
    }
    this.endRound();
  }

  private wakeAround(tile: number, flags: number): void {
    const { seenFrom, index } = this;
    const { cubeBytes, recordBytes, statics } = this.kernel;
    const links = (this.address(tile) + 2 * cubeBytes) / 4;
    index.blocks[tile * NOTES + POPULATION] = -1;
    for (let to = 0; to < seenFrom.length; to++) {
      if ((flags & seenFrom[to]) !== seenFrom[to]) continue;
      const address = this.heap.words[links + to] >>> 0;
      this.wake(address ? (((address - statics.end) / recordBytes) | 0) + 1 : this.grow(tile, to));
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
