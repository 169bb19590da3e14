import { cellAt, isPlain } from '../edges';
import { LifeError, show } from '../errors';
import { coordOf, type Grid, indexOf, stridesOf } from '../grid';
import type { Law, Offset } from '../rule/law';
import { offsetsOf } from '../stencil';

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

/** Finds neighbours by table: along each axis a plain edge adds its own term to the index. */
class Neighbours {
  private readonly reach: number;
  /** `terms[axis][reach + at]` is the term for coordinate `at`, or -Infinity if there is none. */
  private readonly terms: Float64Array[];
  /** For each offset: the index of the row that it reads, and where along it the first cell reads. */
  private readonly rows: Float64Array;
  private readonly columns: number[];
  private readonly twisted: boolean;
  private coord: number[] = [];

  constructor(
    private readonly grid: Grid,
    private readonly offsets: readonly Offset[],
  ) {
    this.reach = offsets.reduce((most, offset) => Math.max(most, ...offset.map(Math.abs)), 0);
    this.terms = stridesOf(grid.shape).map((stride, axis) => {
      const [size, edge] = [grid.shape[axis], grid.edges[axis]];
      const line: Grid = { shape: [size], edges: [isPlain(edge) ? edge : 'dead'] };
      return new Float64Array(size + 2 * this.reach).map((_, i) => {
        const at = i - this.reach;
        return stride * (at >= 0 && at < size ? at : (cellAt([at], line)?.[0] ?? -Infinity));
      });
    });
    this.rows = new Float64Array(offsets.length);
    this.columns = offsets.map((offset) => this.reach + offset[0]);
    this.twisted = !grid.edges.every(isPlain);
  }

  enterRow(start: number): void {
    const { offsets, terms, reach, rows } = this;
    const coord = (this.coord = coordOf(start, this.grid.shape));
    for (let i = 0; i < offsets.length; i++) {
      let row = 0;
      for (let axis = 1; axis < coord.length; axis++) {
        row += terms[axis][reach + coord[axis] + offsets[i][axis]];
      }
      rows[i] = row;
    }
  }

  /** The states around cell `x` of the current row, in a new array, which a rule may keep. */
  states(cells: Uint8Array, x: number): number[] {
    const { rows, columns } = this;
    const along = this.terms[0];
    const states = new Array<number>(rows.length);
    for (let i = 0; i < rows.length; i++) {
      const index = rows[i] + along[columns[i] + x];
      states[i] = index >= 0 ? cells[index] : this.twisted ? this.pastTwist(cells, x, i) : 0;
    }
    return states;
  }

  private pastTwist(cells: Uint8Array, x: number, i: number): number {
    const [dx, dy] = this.offsets[i];
    const cell = cellAt([x + dx, this.coord[1] + dy], this.grid);
    return cell ? cells[indexOf(cell, this.grid.shape)] : 0;
  }
}
