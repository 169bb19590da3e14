import { greatest, least, type Whole } from '../whole';

/** The cells from one corner to the other, both included. */
export interface Box<N extends Whole = number> {
  readonly min: readonly N[];
  readonly max: readonly N[];
}

export const boxAt = (min: readonly number[], shape: readonly number[]): Box => ({
  min,
  max: min.map((at, axis) => at + (shape[axis] - 1)),
});

/** A box whose first cell is the origin, as a board's is. */
export const boxOfShape = (shape: readonly number[]): Box => ({
  min: shape.map(() => 0),
  max: shape.map((side) => side - 1),
});

/** As in Golly, a pattern's grid is centred: an axis of size 4 or 5 starts at -2. */
export const centredBox = (shape: readonly number[]): Box => ({
  min: shape.map((side) => 0 - Math.floor(side / 2)),
  max: shape.map((side) => Math.ceil(side / 2) - 1),
});

export const shapeOf = ({ min, max }: Box): number[] => min.map((at, axis) => max[axis] - at + 1);

export const mapBox = <From extends Whole, To extends Whole>(
  { min, max }: Box<From>,
  change: (at: From, axis: number) => To,
): Box<To> => ({ min: min.map(change), max: max.map(change) });

/** The box with `spare[axis]` more cells at both ends of each axis. */
export const padded = ({ min, max }: Box, spare: readonly number[]): Box => ({
  min: min.map((at, axis) => at - spare[axis]),
  max: max.map((at, axis) => at + spare[axis]),
});

export const enclosing = <N extends Whole>(a: Box<N>, b: Box<N>): Box<N> => ({
  min: a.min.map((at, axis) => least(at, b.min[axis])),
  max: a.max.map((at, axis) => greatest(at, b.max[axis])),
});

export function overlap<N extends Whole>(a: Box<N>, b: Box<N>): Box<N> | undefined {
  const min = a.min.map((at, axis) => greatest(at, b.min[axis]));
  const max = a.max.map((at, axis) => least(at, b.max[axis]));
  return min.every((at, axis) => at <= max[axis]) ? { min, max } : undefined;
}

export const holds = ({ min, max }: Box<Whole>, cell: ArrayLike<Whole>): boolean =>
  min.every((at, axis) => at <= cell[axis] && cell[axis] <= max[axis]);

export const contains = (outer: Box<Whole>, inner: Box<Whole>): boolean =>
  holds(outer, inner.min) && holds(outer, inner.max);

export const sameBox = (a: Box, b: Box): boolean => a === b || (contains(a, b) && contains(b, a));

/** Bounds are handed to users, and kept. */
export const frozenBox = <N extends Whole>({ min, max }: Box<N>): Box<N> =>
  Object.freeze({ min: Object.freeze(min), max: Object.freeze(max) });

/** The extent along its bounded axes, and another box, if need be, along the rest. */
export function finiteBox<N extends Whole>(extent: Box, other: () => Box<N>): Box<N | number> {
  if (extent.min.every(Number.isFinite)) return extent;
  const { min, max } = other();
  return {
    min: extent.min.map((at, axis) => (Number.isFinite(at) ? at : min[axis])),
    max: extent.max.map((at, axis) => (Number.isFinite(at) ? at : max[axis])),
  };
}

/** What a picture or an array shows of a space: its grid, or else its live cells, or the origin. */
export const shownBox = (space: { readonly extent: Box; readonly bounds?: Box }): Box =>
  finiteBox(space.extent, () => space.bounds ?? mapBox(space.extent, () => 0));
