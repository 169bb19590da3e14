import { type Coord, entriesOf, isCollection } from './coords';
import { type Grid, isPlain } from './edges';
import { checkInteger, LifeError, show } from './errors';
import { edgesFrom, type EdgesOption } from './gluing';

export interface GridOptions {
  /** The side of a cube. @default 4 */
  readonly size?: number;
  /** The axes of a cube, 1 to 16. @default 2 */
  readonly dimensions?: number;
  /** Any box, such as `[80, 50]`, instead of `size` and `dimensions`. */
  readonly shape?: readonly number[];
  /** What lies past the borders: one edge for all axes, or one for each. @default 'wrap' */
  readonly edges?: EdgesOption;
}

export const MAX_DIMENSIONS = 16;

export const volume = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1);

/** How far apart, in a flat frame, two cells lie that are one step apart along each axis. */
export const stridesOf = (shape: readonly number[]): number[] =>
  shape.map((_, axis) => volume(shape.slice(0, axis)));

export function coordOf(index: number, shape: readonly number[]): number[] {
  return shape.map((size) => {
    const at = index % size;
    index = (index - at) / size;
    return at;
  });
}

export const indexOf = (coord: readonly number[], shape: readonly number[]): number =>
  coord.reduceRight((index, at, axis) => index * shape[axis] + at, 0);

/** Every coordinate of a box, in index order. */
export const coordsIn = (shape: readonly number[]): number[][] =>
  Array.from({ length: volume(shape) }, (_, index) => coordOf(index, shape));

/** Entry i becomes what entry `order[i]` was. */
export const reordered = <T>(list: readonly T[], order: readonly number[]): T[] =>
  order.map((axis) => list[axis]);

/** Axes that the point lacks count as 0. */
export const dot = (point: readonly number[], weights: readonly number[]): number =>
  weights.reduce((sum, weight, axis) => sum + weight * (point[axis] ?? 0), 0);

/** The coordinate of a cell, given its place in a flat frame. */
export const toCoord = (index: number, { shape }: Pick<Grid, 'shape'>): number[] =>
  coordOf(onGrid(index, shape), shape);

/** The place of a cell in a flat frame, given its coordinate. */
export function toIndex(coord: Coord, { shape }: Pick<Grid, 'shape'>): number {
  const cell = entriesOf(coord) as number[] | undefined;
  if (cell?.length !== shape.length) {
    throw new LifeError(
      `A coordinate on a ${shape.join('×')} grid is a list of length ${shape.length}, but got ${show(cell ?? coord)}`,
    );
  }
  const axis = shape.findIndex((size, axis) => !isBelow(cell[axis], size));
  if (axis >= 0) {
    throw new LifeError(
      `The coordinate ${show(cell)} is off the ${shape.join('×')} grid: axis ${axis} takes whole numbers from 0 to ${shape[axis] - 1}`,
    );
  }
  return indexOf(cell, shape);
}

/** The index of a cell that a user named either way. */
export const checkedIndex = (cell: number | Coord, shape: readonly number[]): number =>
  isCollection(cell) ? toIndex(cell, { shape }) : onGrid(cell, shape);

/** The grid that the options describe, frozen and spelt one way, so that equal grids look equal. */
export function gridFrom(options: GridOptions = {}): Grid {
  const shape = shapeFrom(options);
  return frozenGrid({ shape, edges: edgesFrom(options.edges, shape) });
}

export const frozenGrid = ({ shape, edges }: Grid): Grid =>
  Object.freeze({ shape: Object.freeze(shape), edges: Object.freeze(edges) });

/** The grid of a slice across an axis. What is left of a 2D surface is a ring. */
export const gridOfLayer = ({ shape, edges }: Grid, axis: number): Grid => ({
  shape: shape.toSpliced(axis, 1),
  edges: edges.toSpliced(axis, 1).map((edge) => (isPlain(edge) ? edge : 'wrap')),
});

export function shapeFrom({ size, dimensions, shape }: GridOptions): number[] {
  if (dimensions !== undefined) checkInteger('dimensions', dimensions, 1, MAX_DIMENSIONS);
  if (shape === undefined) {
    const side = size === undefined ? 4 : checkInteger('size', size, 1);
    return countable(Array.from({ length: dimensions ?? 2 }, () => side));
  }
  if (size !== undefined) throw new LifeError('Give size for a cube or shape for a box, not both');
  if (!Array.isArray(shape) || shape.length < 1 || shape.length > MAX_DIMENSIONS) {
    throw new LifeError(
      `shape must be an array of 1 to ${MAX_DIMENSIONS} sides, such as [80, 50], but got ${show(shape)}`,
    );
  }
  if (dimensions !== undefined && dimensions !== shape.length) {
    throw new LifeError(
      `The shape ${show(shape)} is ${shape.length}D, but dimensions is ${dimensions}; leave dimensions out`,
    );
  }
  return countable([...shape].map((side) => checkInteger('Each side of shape', side, 1)));
}

export const isBelow = (value: number, limit: number): boolean =>
  Number.isInteger(value) && value >= 0 && value < limit;

function onGrid(index: number, shape: readonly number[]): number {
  if (isBelow(index, volume(shape))) return index + 0; // -0 becomes 0
  if (typeof index !== 'number') {
    throw new LifeError(
      `An index is a number, and a coordinate a list of numbers, but got ${show(index)}`,
    );
  }
  throw new LifeError(
    `The index ${show(index)} is off the ${shape.join('×')} grid, whose indices are whole numbers from 0 to ${volume(shape) - 1}`,
  );
}

function countable(shape: number[]): number[] {
  if (Number.isSafeInteger(volume(shape))) return shape;
  throw new LifeError(
    `A ${shape.join('×')} grid has ${volume(shape)} cells, past the limit of 2^53 that an index can count; use a smaller grid, or createPattern for unbounded space`,
  );
}
