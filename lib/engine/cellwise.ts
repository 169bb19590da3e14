import { cellAt, isPlain } from '../edges';
import { LifeError, show } from '../errors';
import { coordOf, type Grid, indexOf, stridesOf } from '../grid';
import type { Law, Offset } from '../rule/law';
import { offsetsOf, radiusOf } from '../stencil';

/**
 * The plain statement of the game: every cell looks at its neighbours, and all change at once. It
 * runs cell functions, and jobs so small that they end before a kernel could be compiled.
 */
export function cellwiseStepper(grid: Grid, law: Law): (cells: Uint8Array) => Uint8Array {
  const offsets = offsetsOf(law.neighbourhood, law.dimensions);
  const nextState = cellFunction(law);
  const around = new Neighbours(grid, offsets);
  const [width] = grid.shape;
  return (cells) => {
    const next = new Uint8Array(cells.length);
    for (let row = 0; row < cells.length; row += width) {
      around.enterRow(row);
      for (let x = 0; x < width; x++) {
        const state = nextState(cells[row + x], around.states(cells, x));
        if (typeof state !== 'number' || (state & 255) !== state || state >= law.states) {
          throw impossible(state, coordOf(row + x, grid.shape), law);
        }
        next[row + x] = state;
      }
    }
    return next;
  };
}

const impossible = (state: unknown, cell: number[], { states }: Law) =>
  new LifeError(
    `The rule returned ${show(state)} for the cell at ${show(cell)}, but a state is a whole number from 0 to ${states - 1}` +
      (typeof state === 'number' ? '; for more states, write { byCell, states }' : ''),
  );

function cellFunction({ transition, states }: Law): (state: number, around: number[]) => number {
  switch (transition.kind) {
    case 'cell':
      return transition.next;
    case 'count':
      return (state, around) => {
        const bands = transition.bands[state];
        let [live, band] = [0, bands.length - 1];
        for (let i = 0; i < around.length; i++) live += Number(around[i] === 1);
        while (bands[band].from > live) band--;
        return bands[band].next;
      };
    case 'arrangement':
      return (state, around) => {
        const arrangement = around.reduce((bits, other, i) => bits | (Number(other === 1) << i), 0);
        if (state < 2 && transition.lives[2 * arrangement + state]) return 1;
        return state && (state + 1) % states;
      };
  }
}

const NONE = -1;

/** Finds neighbours a row at a time: a plain edge moves one coordinate and leaves the rest. */
class Neighbours {
  private readonly reach: number;
  private readonly strides: number[];
  /** For each axis, where the coordinates before it and then those after it land, or `NONE`. */
  private readonly landings: number[][];
  /** For each offset: the index of the row that it reads, and how far along it. */
  private readonly rows: number[];
  private readonly steps: number[];
  /** Their sums, which serve every cell that is far enough from the ends of a row. */
  private readonly starts: number[];
  private readonly twisted: boolean;
  private coord: number[] = [];
  private innerEnd = 0;

  constructor(
    private readonly grid: Grid,
    private readonly offsets: readonly Offset[],
  ) {
    this.reach = radiusOf({ kind: 'offsets', offsets });
    this.strides = stridesOf(grid.shape);
    this.landings = grid.shape.map((size, axis) => {
      const edge = grid.edges[axis];
      const line: Grid = { shape: [size], edges: [isPlain(edge) ? edge : 'dead'] };
      const landings: number[] = [];
      for (let i = -this.reach; i < this.reach; i++)
        landings.push(cellAt([i < 0 ? i : size + i], line)?.[0] ?? NONE);
      return landings;
    });
    this.steps = offsets.map(([step]) => step);
    this.rows = offsets.map(() => 0);
    this.starts = offsets.map(() => 0);
    this.twisted = !grid.edges.every(isPlain);
  }

  enterRow(start: number): void {
    const { offsets, strides, reach, rows, starts, steps } = this;
    const coord = (this.coord = coordOf(start, this.grid.shape));
    this.innerEnd = this.grid.shape[0] - reach;
    for (let i = 0; i < offsets.length; i++) {
      let row = 0;
      for (let axis = 1; axis < coord.length && row !== NONE; axis++) {
        const at = this.land(axis, coord[axis] + offsets[i][axis]);
        row = at === NONE ? NONE : row + at * strides[axis];
      }
      rows[i] = row;
      starts[i] = row + steps[i];
      if (row === NONE) this.innerEnd = 0;
    }
  }

  /** The states around cell `x` of the current row, in a new array, which a rule may keep. */
  states(cells: Uint8Array, x: number): number[] {
    const { starts } = this;
    const states = new Array<number>(starts.length);
    if (x >= this.reach && x < this.innerEnd) {
      for (let i = 0; i < states.length; i++) states[i] = cells[starts[i] + x];
    } else {
      for (let i = 0; i < states.length; i++) states[i] = this.nearEdge(cells, x, i);
    }
    return states;
  }

  private land(axis: number, at: number): number {
    const size = this.grid.shape[axis];
    return at >= 0 && at < size ? at : this.landings[axis][this.reach + (at < 0 ? at : at - size)];
  }

  private nearEdge(cells: Uint8Array, x: number, i: number): number {
    const row = this.rows[i];
    const column = this.land(0, x + this.steps[i]);
    if (row !== NONE && column !== NONE) return cells[row + column];
    if (!this.twisted) return 0;
    const cell = cellAt([x + this.steps[i], this.coord[1] + this.offsets[i][1]], this.grid);
    return cell ? cells[indexOf(cell, this.grid.shape)] : 0;
  }
}
