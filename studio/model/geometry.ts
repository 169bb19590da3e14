export type Coord = readonly number[];
export type Point = readonly [x: number, y: number];

/** `shape` cells along each axis, from the cell at `origin`. */
export interface Box {
  readonly origin: Coord;
  readonly shape: readonly number[];
}

export const AXIS_NAMES = ['x', 'y', 'z', 'w', 'v', 'u'];

export const clamp = (value: number, min: number, max: number): number =>
  Math.min(max, Math.max(min, value));

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const plus = (a: Coord, b: Coord): number[] => a.map((at, axis) => at + b[axis]);
export const minus = (a: Coord, b: Coord): number[] => a.map((at, axis) => at - b[axis]);

export const same = (a: Coord, b: Coord): boolean =>
  a.length === b.length && a.every((at, axis) => at === b[axis]);

export const sameBox = (a: Box, b: Box): boolean =>
  same(a.origin, b.origin) && same(a.shape, b.shape);

export const holds = ({ origin, shape }: Box, cell: Coord): boolean =>
  cell.every((at, axis) => at >= origin[axis] && at < origin[axis] + shape[axis]);

export const middleOf = ({ origin, shape }: Box): number[] =>
  origin.map((at, axis) => at + Math.floor(shape[axis] / 2));

/** The cell of the box that lies nearest to `cell`. */
export const nearestIn = ({ origin, shape }: Box, cell: Coord): number[] =>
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
