import type { Words } from '../hash';
import type { Whole } from '../whole';
import type { Box } from './box';
import type { Planes } from './planes';
import type { SetOperation } from './set-operations';

/**
 * Cells at rest, with no rule and no edges: `PlaneCells` under a board, and `TreeCells` under a
 * pattern. They never change, and every operation gives cells of the same form.
 */
export interface Cells {
  readonly dimensions: number;
  readonly population: bigint;
  /** The smallest box around the live cells. */
  readonly bounds: Box<bigint> | undefined;
  /** Some box around them, found without a look at every cell. */
  readonly envelope: Box<Whole> | undefined;
  /** Equal for equal cells, once they are `fitted` to one box. */
  readonly words: readonly Words[];
  readonly highestState: number;

  /** The other cells are of the same form, and `fitted` to the same box. */
  equals(other: Cells): boolean;
  stateAt(cell: readonly Whole[]): number;
  forEachRun(visit: RunVisitor): void;
  /** The cells within a box. The caller must not change them. */
  planesIn(box: Box): Planes;
  /** For each cube of side `scale` in a box: how many live cells it has, and one of their states. */
  blocksIn(box: Box, scale: number): Blocks;

  /** The same cells, stored as a space that covers this box stores them. */
  fitted(box: Box): Cells;
  /** The same cells in so many planes. Those whose state does not fit stay alive in another. */
  withPlanes(count: number): Cells;
  /** The other cells have as many planes, and count only where these are `fitted`. */
  combined(operation: SetOperation, other: Cells): Cells;
  cropped(box: Box<Whole>): Cells;
  translated(offset: readonly bigint[]): Cells;
  /** Sends each coordinate on an axis to -1 minus itself. */
  mirrored(axis: number): Cells;
  /** Makes axis i what axis `order[i]` was. */
  permuted(order: readonly number[]): Cells;
  sliced(axis: number, at: bigint): Cells;
  /** Somewhere to draw other cells of this form, within a box. */
  blank(box: Box): Drawing;
}

/**
 * Is told each longest run of one non-zero state along the first axis, in reading order: last axis
 * slowest. `coord` is the run's first cell, and the array is reused.
 */
export type RunVisitor = (coord: Float64Array, length: number, state: number) => void;

export interface Blocks {
  /** 0 for an empty block. */
  readonly states: Uint8Array;
  readonly populations: Float32Array;
}

/** Pick a row with `moveTo`, then draw along the first axis. */
export interface Drawing {
  moveTo(coord: ArrayLike<number>): void;
  run(x: number, length: number, state: number): void;
  finish(): Cells;
}
