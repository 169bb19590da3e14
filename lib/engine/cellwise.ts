import { PlaneCells } from '../cells/plane-cells';
import { cellsFromPlanes, planesFromCells } from '../cells/planes';
import { cellAt, type Grid, isPlain } from '../edges';
import { LifeError, show } from '../errors';
import { coordOf, indexOf, stridesOf, volume } from '../grid';
import { type Law, planesOf } from '../rule/law';
import { cellFunction } from '../rule/meaning';
import { offsetsOf, radiusOf } from '../stencil';
import type { BoardEngine } from './board-engine';

/**
 * The plain statement of the game: every cell looks at its neighbours, and all change at once. It
 * runs cell functions, and jobs so small that they end before a kernel could be compiled.
 */
export function cellwiseEngine(grid: Grid, law: Law): BoardEngine {
  const stepCells = cellwiseStepper(grid, law);
  return {
    advance(start, { generations, deadline }) {
      let [cells, done] = [cellsFromPlanes(start.planes, volume(grid.shape)), 0];
      do cells = stepCells(cells);
      while (++done < generations && performance.now() < deadline);
      return {
        cells: new PlaneCells(start.box, planesFromCells(cells, planesOf(law))),
        generations: done,
      };
    },
  };
}

function cellwiseStepper(grid: Grid, law: Law): (cells: Uint8Array) => Uint8Array {
  const steps = stepsOf(law);
  const size = steps[0].length;
  const nextState = cellFunction(law);
  const around = new Neighbours(grid, steps, radiusOf(law.neighbourhood));
  const [width] = grid.shape;
  // A user's function may keep the array that it is given.
  const reused = law.transition.kind === 'cell' ? undefined : new Array<number>(size).fill(0);
  return (cells) => {
    const next = new Uint8Array(cells.length);
    for (let row = 0; row < cells.length; row += width) {
      around.enterRow(row);
      for (let x = 0; x < width; x++) {
        const states = reused ?? new Array<number>(size);
        const state = nextState(cells[row + x], around.read(cells, x, states));
        if (typeof state !== 'number' || (state & 255) !== state || state >= law.states) {
          throw impossible(state, coordOf(row + x, grid.shape), law);
        }
        next[row + x] = state;
      }
    }
    return next;
  };
}

const knownSteps = new WeakMap<Law, number[][]>();

/** For each axis, each offset's step along it. A property test asks for the same ones very often. */
function stepsOf(law: Law): number[][] {
  if (!knownSteps.has(law)) {
    const offsets = offsetsOf(law.neighbourhood, law.dimensions);
    knownSteps.set(
      law,
      offsets[0].map((_, axis) => offsets.map((offset) => offset[axis])),
    );
  }
  return knownSteps.get(law)!;
}

const impossible = (state: unknown, cell: number[], { states }: Law) =>
  new LifeError(
    `The rule returned ${show(state)} for the cell at ${show(cell)}, but a state is a whole number from 0 to ${states - 1}` +
      (typeof state === 'number' ? '; for more states, write { byCell, states }' : ''),
  );

const NONE = -1;

/** Finds neighbours a row at a time: a plain edge moves one coordinate and leaves the rest. */
class Neighbours {
  private readonly strides: number[];
  /** For each axis, where the coordinates before it and then those after it land, or `NONE`. */
  private readonly landings: number[][];
  /** For each offset, the index of the row that it reads. */
  private readonly rows: number[];
  /** The same plus its first step, which serves every cell far enough from the ends of a row. */
  private readonly starts: number[];
  /** Where each step along one axis lands, from the coordinate last given to `landAround`. */
  private readonly nearby: number[] = [];
  private readonly twisted: boolean;
  private coord: number[] = [];
  private innerEnd = 0;

  constructor(
    private readonly grid: Grid,
    private readonly steps: readonly number[][],
    private readonly reach: number,
  ) {
    this.strides = stridesOf(grid.shape);
    this.landings = grid.shape.map((size, axis) => {
      const edge = grid.edges[axis];
      const line: Grid = { shape: [size], edges: [isPlain(edge) ? edge : 'dead'] };
      const landings: number[] = [];
      for (let i = -this.reach; i < this.reach; i++)
        landings.push(cellAt([i < 0 ? i : size + i], line)?.[0] ?? NONE);
      return landings;
    });
    this.rows = steps[0].slice();
    this.starts = steps[0].slice();
    this.twisted = !grid.edges.every(isPlain);
  }

  enterRow(start: number): void {
    const { rows, starts, reach, nearby } = this;
    this.coord = coordOf(start, this.grid.shape);
    for (let i = 0; i < rows.length; i++) rows[i] = 0;
    for (let axis = 1; axis < this.coord.length; axis++) {
      const steps = this.steps[axis];
      const stride = this.strides[axis];
      this.landAround(axis, this.coord[axis]);
      for (let i = 0; i < rows.length; i++) {
        const at = nearby[reach + steps[i]];
        rows[i] = at === NONE || rows[i] === NONE ? NONE : rows[i] + at * stride;
      }
    }
    this.innerEnd = rows.includes(NONE) ? 0 : this.grid.shape[0] - reach;
    if (this.innerEnd > reach)
      for (let i = 0; i < rows.length; i++) starts[i] = rows[i] + this.steps[0][i];
  }

  /** Fills `states` with those around cell `x` of the current row. */
  read(cells: Uint8Array, x: number, states: number[]): number[] {
    const { starts, rows, reach, nearby } = this;
    if (x >= reach && x < this.innerEnd) {
      for (let i = 0; i < starts.length; i++) states[i] = cells[starts[i] + x];
      return states;
    }
    const steps = this.steps[0];
    this.landAround(0, x);
    for (let i = 0; i < rows.length; i++) {
      const at = nearby[reach + steps[i]];
      states[i] =
        rows[i] !== NONE && at !== NONE ? cells[rows[i] + at] : this.pastEdge(cells, x, i);
    }
    return states;
  }

  private landAround(axis: number, centre: number): void {
    const { reach, nearby } = this;
    const size = this.grid.shape[axis];
    for (let i = 0, at = centre - reach; i <= 2 * reach; i++, at++) {
      nearby[i] =
        at >= 0 && at < size ? at : this.landings[axis][reach + (at < 0 ? at : at - size)];
    }
  }

  private pastEdge(cells: Uint8Array, x: number, i: number): number {
    if (!this.twisted) return 0;
    const cell = cellAt([x + this.steps[0][i], this.coord[1] + this.steps[1][i]], this.grid);
    return cell ? cells[indexOf(cell, this.grid.shape)] : 0;
  }
}
