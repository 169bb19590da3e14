// Where a reader draws runs: unbounded space for a pattern, or the planes of a board.
import { type Board, toPlanes } from '../board';
import { emptyPlanes, occupied, setState, stateAt } from '../engine/bits';
import { Canvas, checkListable, MAX_RUN } from '../engine/sparse/canvas';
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
const LONG_RUN = 1024;

/** A few bytes can ask for any number of cells, so long runs wait until all have been added up. */
export class PatternSheet extends Canvas {
  private readonly waiting: { coord: number[]; length: number; state: number }[] = [];
  private cells = 0;
  private coord: ArrayLike<number> = [];

  override moveTo(coord: ArrayLike<number>): void {
    super.moveTo((this.coord = coord));
  }

  override run(x: number, length: number, state = 1): void {
    if (length < LONG_RUN || length > MAX_RUN) return super.run(x, length, state);
    if ((this.cells += length) > MAX_RUN_CELLS) {
      throw new LifeError(`The runs add up to more than the limit of ${MAX_RUN_CELLS} live cells`);
    }
    this.waiting.push({ coord: Array.from(this.coord).with(0, x), length, state });
  }

  override toTree(): Tree {
    checkListable(this.leaf, this.fewestLeaves());
    for (const { coord, length, state } of this.waiting.splice(0)) {
      super.moveTo(coord);
      super.run(coord[0], length, state);
    }
    return super.toTree();
  }

  /** Each line of leaves is at least as long as the longest run in it. */
  private fewestLeaves(): number {
    const { side } = this.leaf;
    const longest = new Map<string, number>();
    for (const { coord, length } of this.waiting) {
      const line = `${coord.slice(1).map((at) => Math.floor(at / side))}`;
      longest.set(line, Math.max(length, longest.get(line) ?? 0));
    }
    return [...longest.values()].reduce((sum, length) => sum + length / side, 0);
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
    for (let i = 0; i < length; i++) setState(this.planes, this.centre + x + i, state);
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
