import { cellAt, type Grid, isPlain } from '../edges';
import { coordOf, indexOf, stridesOf, volume } from '../grid';

const NONE = -1;

/** Finds neighbours a row at a time: a plain edge moves one coordinate and leaves the rest. */
export class Neighbours {
  private readonly strides: number[];
  /** For each axis, where the coordinates before it and then those after it land, or `NONE`. */
  private readonly landings: number[][];
  /** For each offset, the index of the row that it reads. */
  private readonly rows: number[];
  /** The same plus its first step, which serves every cell far enough from the ends of a row. */
  private readonly starts: number[];
  /** Where each step along one axis lands, from the coordinate last given to `landAround`. */
  private readonly nearby: number[] = [];
  /** Kept apart from the states, as one index that is held as a double would slow all their arrays. */
  private readonly indices: number[] = [];
  private readonly twisted: boolean;
  private coord: number[] = [];
  private innerEnd = 0;

  constructor(
    readonly grid: Grid,
    readonly steps: readonly number[][],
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
    const { starts, reach, indices } = this;
    if (x >= reach && x < this.innerEnd) {
      for (let i = 0; i < starts.length; i++) states[i] = cells[starts[i] + x];
      return states;
    }
    this.locate(x, indices);
    for (let i = 0; i < starts.length; i++) states[i] = indices[i] === NONE ? 0 : cells[indices[i]];
    return states;
  }

  /** Fills `indices` with those of the cells around cell `x` of the current row, or `NONE`. */
  locate(x: number, indices: number[]): void {
    const { rows, reach, nearby } = this;
    const steps = this.steps[0];
    this.landAround(0, x);
    for (let i = 0; i < rows.length; i++) {
      const at = nearby[reach + steps[i]];
      indices[i] = rows[i] !== NONE && at !== NONE ? rows[i] + at : this.pastEdge(x, i);
    }
  }

  private landAround(axis: number, centre: number): void {
    const { reach, nearby } = this;
    const size = this.grid.shape[axis];
    for (let i = 0, at = centre - reach; i <= 2 * reach; i++, at++) {
      nearby[i] =
        at >= 0 && at < size ? at : this.landings[axis][reach + (at < 0 ? at : at - size)];
    }
  }

  private pastEdge(x: number, i: number): number {
    if (!this.twisted) return NONE;
    const cell = cellAt([x + this.steps[0][i], this.coord[1] + this.steps[1][i]], this.grid);
    return cell ? indexOf(cell, this.grid.shape) : NONE;
  }
}

/** The same, looked up and not worked out. */
export class NeighbourLists {
  private readonly indices: number[] = [];
  private readonly size: number;
  private row = 0;

  constructor(neighbours: Neighbours) {
    const { shape } = neighbours.grid;
    const some = [...neighbours.steps[0]];
    this.size = some.length;
    for (let cell = 0, cells = volume(shape); cell < cells; cell++) {
      if (cell % shape[0] === 0) neighbours.enterRow(cell);
      neighbours.locate(cell % shape[0], some);
      for (const index of some) this.indices.push(index);
    }
  }

  enterRow(start: number): void {
    this.row = start;
  }

  read(cells: Uint8Array, x: number, states: number[]): number[] {
    const { indices, size } = this;
    for (let i = 0, at = (this.row + x) * size; i < size; i++, at++) {
      states[i] = indices[at] === NONE ? 0 : cells[indices[at]];
    }
    return states;
  }
}
