import type { Box } from '../cells/box';
import { Partition } from '../cells/partition';
import { mix } from '../hash';
import type { Space } from '../space';

/** One coordinate for each axis, and then the cell's state. */
export type CellAndState = readonly number[];

/** Cells in the order of `inOrder`, which moving them all or leaving some out does not disturb. */
export type CellList = readonly CellAndState[];

export function inOrder(a: CellAndState, b: CellAndState): number {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i] - b[i];
  return 0;
}

export function cellsOf(coords: ArrayLike<number>, states: ArrayLike<number>): CellList {
  const dimensions = coords.length / states.length;
  const cells: CellAndState[] = [];
  for (let i = 0; i < states.length; i++) {
    cells.push(cellAt(coords, i * dimensions, dimensions, states[i]));
  }
  return cells.sort(inOrder);
}

export const listCells = (space: Space): CellList => cellsOf(space.coords(), space.states());

/** A literal is several times quicker to make, and to read, than an array that is filled in. */
function cellAt(
  coords: ArrayLike<number>,
  first: number,
  axes: number,
  state: number,
): CellAndState {
  if (axes === 2) return [coords[first], coords[first + 1], state];
  const cell: number[] = [];
  for (let axis = 0; axis < axes; axis++) cell.push(coords[first + axis]);
  cell.push(state);
  return cell;
}

export function united(groups: readonly CellList[]): CellList {
  const cells: CellAndState[] = [];
  for (const group of groups) for (const cell of group) cells.push(cell);
  return cells.sort(inOrder);
}

export const moved = (cells: CellList, shift: readonly number[]): CellList =>
  cells.map((cell) => cell.map((at, axis) => (axis < shift.length ? at + shift[axis] : at)));

/** The cells that are in just one list. One whose state differs comes twice. */
export function differing(a: CellList, b: CellList): CellList {
  const cells: CellAndState[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    const order = i === a.length ? 1 : j === b.length ? -1 : inOrder(a[i], b[j]);
    if (order !== 0) cells.push(order < 0 ? a[i] : b[j]);
    if (order <= 0) i++;
    if (order >= 0) j++;
  }
  return cells;
}

/** The inclusive bounds of at least one cell. */
export function boxOf(cells: CellList): Box {
  const [min, max] = [cells[0].slice(0, -1), cells[0].slice(0, -1)];
  for (const cell of cells) {
    for (let axis = 0; axis < min.length; axis++) {
      if (cell[axis] < min[axis]) min[axis] = cell[axis];
      if (cell[axis] > max[axis]) max[axis] = cell[axis];
    }
  }
  return { min, max };
}

/** Whether `b` is `a`, moved or not. */
export function alike(a: CellList, b: CellList): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) {
    const state = a[i].length - 1;
    if (a[i][state] !== b[i][state]) return false;
    for (let axis = 0; axis < state; axis++) {
      if (a[i][axis] - a[0][axis] !== b[i][axis] - b[0][axis]) return false;
    }
  }
  return true;
}

/** The move that takes `a` to `b`, which is alike. */
export const shiftBetween = (a: CellList, b: CellList): number[] =>
  a[0].slice(0, -1).map((at, axis) => b[0][axis] - at);

/** A small integer that is equal for cells that are alike. */
export function shapeHash(cells: CellList): number {
  let hash = cells.length;
  for (const cell of cells) {
    const state = cell.length - 1;
    for (let axis = 0; axis < state; axis++) hash = mix(hash, cell[axis] - cells[0][axis]);
    hash = mix(hash, cell[state]);
  }
  return hash >> 2;
}

/** Whether no coordinate of two cells differs by more than `distance`. */
export function within(a: CellAndState, b: CellAndState, distance: number): boolean {
  for (let axis = a.length - 2; axis >= 0; axis--) {
    if (Math.abs(a[axis] - b[axis]) > distance) return false;
  }
  return true;
}

/** Visits, by their positions, each pair of cells that lie within `distance` of each other. */
export function forEachNearPair(
  cells: CellList,
  distance: number,
  visit: (i: number, j: number) => void,
): void {
  // For each column within the distance, the first cell that is not too far back on the second axis.
  const firsts = new Int32Array(distance + 1);
  const hasRows = cells[0]?.length > 2;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    const low = hasRows ? cell[1] - distance : -Infinity;
    const high = hasRows ? cell[1] + distance : Infinity;
    for (let column = 0; column <= distance; column++) {
      const x = cell[0] + column;
      let j = Math.max(firsts[column], i + 1);
      while (j < cells.length && (cells[j][0] < x || (cells[j][0] === x && cells[j][1] < low))) j++;
      firsts[column] = j;
      for (; j < cells.length && cells[j][0] === x && cells[j][1] <= high; j++) {
        if (cell.length <= 3 || within(cell, cells[j], distance)) visit(i, j);
      }
    }
  }
}

/** Splits cells into as many groups as lie more than `distance` from each other. */
export function clustersOf(cells: CellList, distance: number): CellList[] {
  const clusters = new Partition(cells.length);
  forEachNearPair(cells, distance, (i, j) => clusters.join(i, j));
  return clusters.groups(cells);
}
