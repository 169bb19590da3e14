import type { Box } from '../cells/box';
import { mix } from '../hash';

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
    const cell = new Array<number>(dimensions + 1);
    for (let axis = 0; axis < dimensions; axis++) cell[axis] = coords[i * dimensions + axis];
    cell[dimensions] = states[i];
    cells.push(cell);
  }
  return cells.sort(inOrder);
}

export const united = (groups: readonly CellList[]): CellList => groups.flat().sort(inOrder);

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
  for (let i = 0; i < cells.length; i++) {
    const end = cells[i][0] + distance;
    for (let j = i + 1; j < cells.length && cells[j][0] <= end; j++) {
      if (within(cells[i], cells[j], distance)) visit(i, j);
    }
  }
}
