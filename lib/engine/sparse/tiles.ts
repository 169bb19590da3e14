import type { Box } from '../../cells/box';
import type { Cells } from '../../cells/cells';
import type { Tree } from '../../cells/tree';
import { TreeCells } from '../../cells/tree-cells';
import { boundsOf } from '../../cells/tree-queries';
import { VECTOR_BYTES } from '../../circuit/wasm';
import type { Law } from '../../rule/law';
import { MAY_BE_NATIVE, nativeVectorBytes } from '../native';
import { hasGates } from './kernel';
import { DEFAULT_MEMORY, type EngineOptions, Pool, type Stepper } from './stepper';
import { tileKernel } from './tile-kernel';
import { drawCells, listCells } from './tile-lists';
import { TileSpace } from './tile-space';
import { TileTrees } from './tile-trees';

/** Tiles to step between looks at the clock. */
const CLOCK_TILES = 64;
/** Empty tiles are not worth sweeping away until there are this many tiles. */
const FEW_TILES = 1024;

/** Threads gain once this many cells and tiles are awake, in a call that steps that so many times. */
const [THREADED_CELLS, THREADED_TILES, THREADED_PASSES] = [2 ** 19, 64, 16];
/** Steps of fewer passes than this, one after another, are likely to be counted. */
const SHORT_PASSES = 4;

/** In the unit of `TileSpace.work`. */
const WORTH_WIDENING = 1e8;

const pool = new Pool<Tiles>();

/**
 * The engine for chaos, under any law that `windowsFit`. As a stepper it takes and gives trees. For
 * many small runs, keep one and use `load`, `step`, `count` and `read`, which make no trees.
 */
export class Tiles implements Stepper {
  /** The side of a tile. One tile covers 0 to `side - 1` on every axis. */
  readonly side: number;
  /** Steps that are multiples of this many generations let settled tiles sleep on. */
  readonly stride: number;
  private space: TileSpace;
  private trees: TileTrees;
  /** The work after which machine code would have paid for itself. */
  private widenAt: number;
  private sweepAt = FEW_TILES;
  /**
   * In a series of short steps, it takes whole passes and counts every generation on the way. The
   * tiles are then so many generations ahead of what has been asked for.
   */
  private ahead = 0;
  /** Short steps in a row, with no look at the cells between them. */
  private shortSteps = 0;
  private readonly canCount: boolean;

  constructor(private readonly law: Law) {
    this.space = new TileSpace(tileKernel(law, VECTOR_BYTES)!);
    this.canCount = hasGates(law);
    this.widenAt = MAY_BE_NATIVE && hasGates(law) ? WORTH_WIDENING : Infinity;
    this.trees = new TileTrees(this.space);
    [this.side, this.stride] = [this.space.cube.side, this.space.stride];
  }

  static of(tree: Tree, law: Law, { memory = DEFAULT_MEMORY, threads }: EngineOptions): Tiles {
    const tiles = pool.take(law.key) ?? new Tiles(law);
    tiles.space.memory = memory;
    tiles.space.kernel.threads = threads;
    tiles.restart(tree);
    return tiles;
  }

  /** Replaces all cells by those at these interleaved coordinates, in state 1 unless told. */
  load(coords: ArrayLike<number>, states?: ArrayLike<number>): void {
    this.clear();
    drawCells(this.space, coords, states);
  }

  step(generations: number): void {
    for (let left = generations; left > 0;) left -= this.stepSome(left, Infinity);
  }

  get bytes(): number {
    return this.space.bytes;
  }

  population(): bigint {
    return BigInt(this.space.counts?.[this.ahead] ?? this.count());
  }

  /** How many tiles there are. */
  get size(): number {
    return this.space.index.count;
  }

  count(): number {
    let sum = 0;
    for (let tile = this.space.index.count; tile > 0; tile--) sum += this.space.populationOf(tile);
    return sum;
  }

  /** The live cells and their states, tile by tile. They must lie within ±2^31. */
  read(): { coords: Int32Array; states: Uint8Array } {
    return listCells(this.space, this.count());
  }

  restart(tree: Tree): void {
    this.clear();
    this.trees.draw(tree);
    this.sweepAt += 2 * this.size;
  }

  advance(limit: bigint, deadline: number): bigint {
    const { stride } = this;
    const wanted = Math.min(Number(limit), 2 ** 30);
    this.shortSteps = wanted < SHORT_PASSES * stride ? this.shortSteps + 1 : 0;
    if (this.ahead === 0 && this.shortSteps > 2 && this.canCount)
      this.ahead = this.stepSome(stride, deadline, true);
    if (this.ahead > 0) {
      const gain = Math.min(wanted, this.ahead);
      this.ahead -= gain;
      return BigInt(gain);
    }
    if (wanted >= stride && this.space.isSettled(stride)) return limit - (limit % BigInt(stride));
    return BigInt(this.stepSome(wanted, deadline));
  }

  tree(): Tree {
    return this.trees.treeOf(this.occupied());
  }

  bounds(): Box<bigint> | undefined {
    return boundsOf(this.trees.treeOf(this.trees.outermost(this.occupied())));
  }

  cellsIn(box: Box): Cells {
    return new TreeCells(this.trees.treeOf(this.occupied((tile) => this.trees.meets(tile, box))));
  }

  release(): void {
    const { heap } = this.space;
    if (heap.isShared) heap.release();
    else pool.offer(this.law.key, this, heap.words.byteLength);
  }

  private clear(): void {
    this.space.clear();
    this.sweepAt = FEW_TILES;
    this.ahead = this.shortSteps = 0;
  }

  /** Brings the tiles to the generation that has been asked for. */
  private fallBack(): void {
    if (this.ahead > 0) {
      this.space.undo();
      this.space.pass(this.stride - this.ahead);
    }
    this.ahead = this.shortSteps = 0;
  }

  /** Takes at least one pass. It throws only if it cannot, so no generation goes uncounted. */
  private stepSome(limit: number, deadline: number, isCounting = false): number {
    if (this.space.work > this.widenAt) this.widen();
    const { kernel, cube, awakeCount } = this.space;
    const crowd = Math.max(THREADED_TILES, THREADED_CELLS / (cube.side * cube.rows));
    const passes = (limit / this.stride) * Math.max(1, awakeCount / crowd);
    if (kernel.threads === 1 || passes < THREADED_PASSES)
      return this.passes(limit, deadline, isCounting, Infinity);
    if (awakeCount < crowd) return this.passes(limit, deadline, isCounting, crowd);
    const until = Math.min(deadline, kernel.nextHelperAt);
    return kernel.together('serve', [], () => this.passes(limit, until, isCounting, Infinity));
  }

  /** It also stops once so many tiles are awake. */
  private passes(limit: number, deadline: number, isCounting: boolean, most: number): number {
    const { space, stride } = this;
    let done = 0;
    try {
      for (let work = 0; done < limit;) {
        const generations = Math.min(stride, limit - done);
        if (!isCounting && space.isSettled(generations))
          return limit - ((limit - done) % generations);
        if (space.index.count > this.sweepAt) this.sweep();
        space.pass(generations, isCounting);
        done += generations;
        if (space.awakeCount >= most || space.work > this.widenAt) break;
        if ((work += space.awakeCount) < CLOCK_TILES || deadline === Infinity) continue;
        if (performance.now() > deadline) break;
        work = 0;
      }
    } catch (error) {
      if (done === 0) throw error;
    }
    return done;
  }

  private occupied(isWanted: (tile: number) => boolean = () => true): number[] {
    this.fallBack();
    const tiles = Array.from({ length: this.space.index.count }, (_, i) => i + 1);
    return tiles.filter((tile) => isWanted(tile) && !this.space.isEmpty(tile));
  }

  /** Drops the empty tiles that spaceships leave behind, if they are most of the tiles. */
  private sweep(): void {
    const tiles = this.occupied();
    if (4 * tiles.length < this.size) this.move(tiles, this.space);
    this.sweepAt = FEW_TILES + 3 * this.size;
  }

  /** Goes on in machine code, if there is any, and memory for the tiles' copies on the way. */
  private widen(): void {
    const [{ space }, vectorBytes] = [this, nativeVectorBytes()];
    const copies = vectorBytes && tileKernel(this.law, vectorBytes);
    this.widenAt = Infinity;
    if (!copies || 3 * space.bytes > space.memory) return;
    const wide = new TileSpace(copies);
    [wide.memory, wide.kernel.threads] = [space.memory, space.kernel.threads];
    this.move(this.occupied(), wide);
    [this.space, this.trees] = [wide, new TileTrees(wide)];
    space.heap.release();
  }

  /** Makes some tiles all that a space holds. It may be the one that they are in. */
  private move(tiles: readonly number[], target: TileSpace): void {
    const { dimensions, words } = target.cube;
    const coords = this.space.index.coords.slice();
    const kept = new Int32Array(tiles.length * words);
    const cellsOf = (space: TileSpace, tile: number) =>
      space.heap.words.subarray(space.start(tile), space.start(tile) + words);
    tiles.forEach((tile, i) => kept.set(cellsOf(this.space, tile), i * words));
    target.clear();
    tiles.forEach((tile, i) => {
      target.index.key.set(coords.subarray(tile * dimensions, (tile + 1) * dimensions));
      cellsOf(target, target.tile()).set(kept.subarray(i * words, (i + 1) * words));
    });
  }
}
