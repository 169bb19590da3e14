// The ways in which users name cells, and the collections that only look like them.
import { LifeError, show } from './errors';

/** One whole number for each axis, in an array, a typed array or an Immutable List. */
export type Coord<N = number> = Iterable<N>;

/** Coordinates one after another: x0, y0, x1, y1 and so on. */
export type Interleaved = Int32Array | Float64Array;

export const isCollection = (value: unknown): value is Iterable<unknown> =>
  typeof value === 'object' && value !== null && Symbol.iterator in value;

// Immutable marks its kinds with these keys, so telling them apart needs no import.
const [LIST, KEYED] = ['@@__IMMUTABLE_LIST__@@', '@@__IMMUTABLE_KEYED__@@'];

/** The entries of a coordinate. The members of a set or a range stand for cells, not for axes. */
export function entriesOf(coord: unknown): unknown[] | undefined {
  if (Array.isArray(coord)) return coord;
  if (!isCollection(coord)) return undefined;
  if (ArrayBuffer.isView(coord) || LIST in coord) return [...coord];
  throw new LifeError(
    `A coordinate is an array, a typed array or an Immutable List, but got ${show(coord)}; if its members are cells, pass it as { alive: cells }, or spread it as ...cells`,
  );
}

const interleaved = new WeakMap<ArrayBufferLike, number>();

/** Notes an array that `coords()` gives out, which could otherwise pass for a list of indices. */
export function asInterleaved<List extends Interleaved>(list: List, dimensions: number): List {
  interleaved.set(list.buffer, dimensions);
  return list;
}

/** How many numbers make one cell, if the value came from `coords()`. */
export const interleavedBy = (value: unknown): number | undefined =>
  ArrayBuffer.isView(value) ? interleaved.get(value.buffer) : undefined;

export function separated(list: Interleaved, dimensions: number): number[][] {
  const cells: number[][] = [];
  for (let at = 0; at < list.length;) {
    const cell = new Array<number>(dimensions);
    for (let axis = 0; axis < dimensions; axis++) cell[axis] = list[at++];
    cells.push(cell);
  }
  return cells;
}

/** The members of a collection of cells. */
export function cellsIn<Cell>(name: string, cells: Iterable<Cell>): Iterable<Cell | number[]> {
  const dimensions = interleavedBy(cells);
  if (dimensions) return separated(cells as Interleaved & Iterable<Cell>, dimensions);
  // The entries of a map would pass for 2D coordinates.
  if (isCollection(cells) && !(cells instanceof Map || KEYED in cells)) return cells;
  throw new LifeError(`${name} must be a list of indices or coordinates, but got ${show(cells)}`);
}
