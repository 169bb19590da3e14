import type { Box, Point } from '../../lib';

export type Position = readonly number[];
export type { Point };

/** `shape` cells along each axis, from the cell at `origin`. */
export interface Region {
  readonly origin: Position;
  readonly shape: readonly number[];
}

export const AXIS_NAMES = ['x', 'y', 'z', 'w', 'v', 'u'];

export const namesOf = (axes: readonly number[]): string =>
  axes.map((axis) => AXIS_NAMES[axis]).join('');

/** The corners of a unit square, in order round it. */
export const SQUARE = [0, 1, 3, 2].map((corner): Point => [corner & 1, corner >> 1]);

export const clamp = (value: number, min: number, max: number): number =>
  Math.min(max, Math.max(min, value));

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const volume = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1);

export const plus = (a: Position, b: Position): number[] => a.map((at, axis) => at + b[axis]);
export const minus = (a: Position, b: Position): number[] => a.map((at, axis) => at - b[axis]);

export const mapPoint = ([x, y]: Position, change: (at: number, way: number) => number): Point => [
  change(x, 0),
  change(y, 1),
];

export const halfway = (a: Point, b: Point): Point => mapPoint(a, (at, way) => (at + b[way]) / 2);

/** Coordinates or sides that are `those` along some axes, and `own` along the rest. */
export const mixed = (own: Position, axes: readonly number[], those: Position): number[] =>
  own.map((value, axis) => (axes.includes(axis) ? those[axis] : value));

export const mixedRegion = (own: Region, axes: readonly number[], other: Region): Region => ({
  origin: mixed(own.origin, axes, other.origin),
  shape: mixed(own.shape, axes, other.shape),
});

export const cellRegion = (origin: Position): Region => ({ origin, shape: origin.map(() => 1) });

export const same = (a: Position, b: Position): boolean =>
  a.length === b.length && a.every((at, axis) => at === b[axis]);

export const sameRegion = (a: Region, b: Region): boolean =>
  same(a.origin, b.origin) && same(a.shape, b.shape);

export const holds = ({ origin, shape }: Region, cell: Position): boolean =>
  cell.every((at, axis) => at >= origin[axis] && at < origin[axis] + shape[axis]);

export const middleOf = ({ origin, shape }: Region): number[] =>
  origin.map((at, axis) => at + Math.floor(shape[axis] / 2));

/** The cell of the region that lies nearest to `cell`. */
export const nearestIn = ({ origin, shape }: Region, cell: Position): number[] =>
  origin.map((min, axis) => clamp(cell[axis], min, min + shape[axis] - 1));

/** Every square from just after `from` up to `to`, each touching the last, so strokes have no gaps. */
export function line(from: Point, to: Point): Point[] {
  const [dx, dy] = minus(to, from);
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  return range(length).map((step) => [
    from[0] + Math.round((dx * (step + 1)) / length),
    from[1] + Math.round((dy * (step + 1)) / length),
  ]);
}

/** How far apart, in a frame of the region, two cells lie that are one step apart on each axis. */
export const stridesOf = ({ shape }: Region): number[] =>
  shape.map((_, axis) => volume(shape.slice(0, axis)));

/** The place in a frame of the region of a cell, counted from its origin. */
export const indexIn = (cell: Position, region: Region): number =>
  stridesOf(region).reduce((index, stride, axis) => index + stride * cell[axis], 0);

export const lastOf = ({ origin, shape }: Region): number[] =>
  origin.map((at, axis) => at + shape[axis] - 1);

/** A region as the library takes it. */
export const boxOf = (region: Region): Box => ({ min: region.origin, max: lastOf(region) });

/** The region with these cells at opposite corners. */
export const between = (a: Position, b: Position): Region => ({
  origin: a.map((at, axis) => Math.min(at, b[axis])),
  shape: a.map((at, axis) => Math.abs(at - b[axis]) + 1),
});

/** The region of a shape whose `middleOf` is this cell. */
export const around = (middle: Position, shape: readonly number[]): Region => ({
  origin: middle.map((at, axis) => at - Math.floor(shape[axis] / 2)),
  shape,
});

export const enclosing = (a: Region, b: Region): Region =>
  between(between(a.origin, b.origin).origin, lastOf(between(lastOf(a), lastOf(b))));

export const encloses = (outer: Region, inner: Region): boolean =>
  holds(outer, inner.origin) && holds(outer, lastOf(inner));

export function overlap(a: Region, b: Region): Region | undefined {
  const first = nearestIn(b, a.origin);
  return holds(a, first) ? between(first, nearestIn(b, lastOf(a))) : undefined;
}

/** The region, moved as little as brings it within the limits. */
export const nudgedInto = (limits: Region, { origin, shape }: Region): Region => ({
  origin: limits.origin.map((first, axis) =>
    clamp(origin[axis], first, first + limits.shape[axis] - shape[axis]),
  ),
  shape,
});

/** First axis fastest. */
export function* cellsIn({ origin, shape }: Region): Generator<Position> {
  const strides = stridesOf({ origin, shape });
  for (let index = 0, end = volume(shape); index < end; index++)
    yield origin.map((at, axis) => at + (Math.floor(index / strides[axis]) % shape[axis]));
}

export const sizeInWords = (shape: readonly number[]): string =>
  shape.join('×').replaceAll('Infinity', '∞');

/** What is sound of a region that came from a link or from storage. */
export function regionFrom(stored: unknown, dimensions: number): Region | undefined {
  const { origin, shape } = Object(stored) as Region;
  const isWhole = (list: unknown) =>
    Array.isArray(list) && list.length === dimensions && list.every(Number.isSafeInteger);
  return isWhole(origin) && isWhole(shape) && Math.min(...shape) > 0
    ? { origin, shape }
    : undefined;
}
