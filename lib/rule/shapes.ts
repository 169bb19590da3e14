import { type Ball, boxWhere, inHexagon, offsetsOf, radiusOf, sizeOf } from '../stencil';
import type { Neighbourhood, Offset } from './law';

/** A kind of neighbourhood, at any radius: a ball, or the offsets of a box that pass a test. */
type Shape =
  | Ball['kind']
  | { readonly dimensions: number; readonly has: (offset: Offset, radius: number) => boolean };

/** The shapes that a notation calls by a letter. */
type Shapes = Readonly<Record<string, Shape>>;

const { abs } = Math;
const flat = (has: (offset: Offset, radius: number) => boolean): Shape => ({ dimensions: 2, has });
const solid = (has: (axesMoved: number, sum: number) => boolean): Shape => ({
  dimensions: 3,
  has: ([x, y, z]) => has(abs(x) + abs(y) + abs(z), x + y + z),
});

/** The letters that end a B/S rule. */
export const CLASSIC_SHAPES: Shapes = { '': 'moore', V: 'vonNeumann', H: flat(inHexagon) };

export const HROT_SHAPES: Shapes = {
  M: 'moore',
  N: 'vonNeumann',
  C: 'circular',
  H: flat(inHexagon),
  '+': flat(([x, y]) => x * y === 0),
  X: flat(([x, y]) => abs(x) === abs(y)),
  '*': flat(([x, y]) => x * y === 0 || abs(x) === abs(y)),
  '#': flat(([x, y]) => abs(x) === 1 || abs(y) === 1),
  '2': flat(([x, y], radius) => x * x + y * y <= radius * radius),
  B: flat(([x, y]) => (x + y) % 2 !== 0),
  D: flat(([x, y]) => (x + y) % 2 === 0),
  A: flat(([x, y]) => x * y === 0 || x === y),
  '3': flat(([x, y]) => (x === 0 && y < 0) || (y === 0 && x < 0) || (x === y && x > 0)),
};

export const GOLLY_3D_SHAPES: Shapes = {
  '': 'moore',
  F: 'vonNeumann',
  C: solid((axesMoved) => axesMoved === 3),
  E: solid((axesMoved) => axesMoved === 2),
  H: solid((axesMoved, sum) => axesMoved === 1 || (axesMoved === 2 && sum === 0)),
};

export const shaped = (shape: Shape, radius = 1): Neighbourhood =>
  typeof shape === 'string'
    ? { kind: shape, radius }
    : boxWhere(radius, shape.dimensions, (offset) => shape.has(offset, radius));

/** The most that Golly's lettered shapes reach, and about the most that can be listed in 2D. */
const MAX_LETTERED_RADIUS = 500;

/** The first letter under which `shapes` holds this neighbourhood. */
export function letterOf(neighbourhood: Neighbourhood, shapes: Shapes): string | undefined {
  const radius = radiusOf(neighbourhood);
  const matches = (shape: Shape): boolean => {
    if (typeof shape === 'string' || neighbourhood.kind !== 'offsets')
      return shape === neighbourhood.kind;
    const { offsets } = neighbourhood;
    return (
      offsets[0].length === shape.dimensions &&
      radius <= MAX_LETTERED_RADIUS &&
      offsets.every((offset) => offset.some(Boolean) && shape.has(offset, radius)) &&
      offsets.length === sizeOf(shaped(shape, radius), shape.dimensions)
    );
  };
  return Object.keys(shapes).find((letter) => matches(shapes[letter]));
}

export const writeOffsets = (offsets: readonly Offset[]): string =>
  offsets.map((offset) => `(${offset})`).join('');

function inStencilOrder(a: Offset, b: Offset): number {
  const axis = a.findLastIndex((at, i) => at !== b[i]);
  return a[axis] - b[axis];
}

/** One form for all lists of the same cells: the ball that they fill, or else the sorted list. */
export function simplest(neighbourhood: Neighbourhood): Neighbourhood {
  if (neighbourhood.kind !== 'offsets') return neighbourhood;
  const offsets = [...neighbourhood.offsets].sort(inStencilOrder);
  const [radius, dimensions] = [radiusOf(neighbourhood), offsets[0].length];
  const [moore, vonNeumann, circular] = (['moore', 'vonNeumann', 'circular'] as const).map(
    (kind) => ({ kind, radius }),
  );
  const fills = (ball: Neighbourhood) =>
    sizeOf(ball, dimensions) === offsets.length &&
    offsetsOf(ball, dimensions).join(' ') === offsets.join(' ');
  // The smallest ball rules out the others, which may be too large even to count.
  if (sizeOf(vonNeumann, dimensions) > offsets.length) return { kind: 'offsets', offsets };
  return [moore, vonNeumann, circular].find(fills) ?? { kind: 'offsets', offsets };
}
