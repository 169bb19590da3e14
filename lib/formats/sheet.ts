// Where a reader draws runs: unbounded space for a pattern, or the planes of a board.
import { type Board, toPlanes } from '../board';
import { emptyPlanes, occupied, setState, stateAt } from '../engine/bits';
import { Canvas, MAX_RUN, type Run, withRuns } from '../engine/sparse/canvas';
import type { Tree } from '../engine/sparse/tree';
import { LifeError } from '../errors';
import { coordOf, indexOf, volume } from '../grid';
import { gridOrigin } from '../pattern';
import { planesOf } from '../rule/law';
import type { Rule } from '../rule/rule';

export type Sheet = Pick<Canvas, 'moveTo' | 'run' | 'bits'>;

/** Calls back for each run of one state in reading order, with the coordinate of its first cell. */
export type Runs = (
  visit: (coord: ArrayLike<number>, length: number, state: number) => void,
) => void;

export const MAX_RUN_CELLS = 2 ** 30;
/** A run is long if its leaves take this many words. */
const LONG_RUN_WORDS = 512;
/** So few long runs are sooner drawn than the whole tree is copied to take them. */
const FEW_LONG_RUNS = 1024;
const MOST_WAITING = 2 ** 20;

/** A few bytes can ask for any number of cells, so long runs are not drawn leaf by leaf. */
export class PatternSheet extends Canvas {
  private readonly longRun = this.leaf.side * Math.max(8, LONG_RUN_WORDS / this.leaf.words);
  private readonly waiting: Run[] = [];
  private cells = 0;
  private coord: ArrayLike<number> = [];

  override moveTo(coord: ArrayLike<number>): void {
    super.moveTo((this.coord = coord));
  }

  override run(x: number, length: number, state = 1): void {
    if (length < this.longRun || length > MAX_RUN) return super.run(x, length, state);
    if ((this.cells += length) > MAX_RUN_CELLS) {
      throw new LifeError(`The runs add up to more than the limit of ${MAX_RUN_CELLS} live cells`);
    }
    if (this.cells <= FEW_LONG_RUNS * this.longRun || this.waiting.length === MOST_WAITING) {
      super.run(x, length, state);
    } else this.waiting.push({ coord: Array.from(this.coord).with(0, x), length, state });
  }

  override toTree(): Tree {
    return withRuns(super.toTree(), this.waiting);
  }
}

/** For boards with more axes than a pattern can have. Coordinates are centred, as a pattern's are. */
export class BoardSheet implements Sheet {
  readonly planes: Uint32Array[];
  /** The index of the cell in this row whose first coordinate is 0. */
  private centre = 0;

  constructor(
    private readonly shape: readonly number[],
    rule: Rule,
  ) {
    this.planes = emptyPlanes(volume(shape), planesOf(rule));
  }

  moveTo(coord: ArrayLike<number>): void {
    const cell = gridOrigin({ shape: this.shape }).map(
      (first, axis) => (axis && coord[axis]) - first,
    );
    this.centre = indexOf(cell, this.shape);
  }

  run(x: number, length: number, state = 1): void {
    const { planes } = this;
    for (let at = this.centre + x, end = at + length; at < end;) {
      const words = at % 32 === 0 ? Math.floor((end - at) / 32) : 0;
      if (words === 0) setState(planes, at++, state);
      else {
        planes.forEach((plane, p) => plane.fill(-((state >> p) & 1), at / 32, at / 32 + words));
        at += 32 * words;
      }
    }
  }

  bits(x: number, bits: number): void {
    for (; bits !== 0; bits >>>= 1, x++) if (bits & 1) this.run(x, 1);
  }
}

export const runsOfBoard =
  (board: Board): Runs =>
  (visit) => {
    const { shape } = board;
    const [planes, origin, cells] = [toPlanes(board), gridOrigin(board), volume(shape)];
    const words = occupied(planes);
    for (let index = 0, length; index < cells; index += length) {
      const ahead = words[index >>> 5] >>> index;
      length = ahead === 0 ? 32 - (index & 31) : 1;
      if ((ahead & 1) === 0) continue;
      const [coord, state] = [coordOf(index, shape), stateAt(planes, index)];
      while (coord[0] + length < shape[0] && stateAt(planes, index + length) === state) length++;
      for (let axis = 0; axis < shape.length; axis++) coord[axis] += origin[axis];
      visit(coord, length, state);
    }
  };
