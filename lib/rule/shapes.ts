import { boxWhere, hexagon, offsetsOf, radiusOf, sizeOf } from '../stencil';
import type { Neighbourhood, Offset } from './law';

/** Neighbourhoods that a notation calls by a letter, made only when one is asked for. */
export type Shapes = Readonly<Record<string, (radius: number) => Neighbourhood>>;

const { abs } = Math;
const ball = (kind: 'moore' | 'vonNeumann' | 'circular') => (radius: number) => ({ kind, radius });
const plane = (test: (x: number, y: number, radius: number) => boolean) => (radius: number) =>
  boxWhere(radius, 2, ([x, y]) => test(x, y, radius));
const cube = (test: (axesMoved: number, sum: number) => boolean) => () =>
  boxWhere(1, 3, ([x, y, z]) => test(abs(x) + abs(y) + abs(z), x + y + z));

export const BALLS: Shapes = { M: ball('moore'), N: ball('vonNeumann'), C: ball('circular') };

/** The letters that end a B/S rule. */
export const CLASSIC_SHAPES: Shapes = { '': BALLS.M, V: BALLS.N, H: hexagon };

export const HROT_SHAPES: Shapes = {
  ...BALLS,
  H: hexagon,
  '+': plane((x, y) => x * y === 0),
  X: plane((x, y) => abs(x) === abs(y)),
  '*': plane((x, y) => x * y === 0 || abs(x) === abs(y)),
  '#': plane((x, y) => abs(x) === 1 || abs(y) === 1),
  '2': plane((x, y, radius) => x * x + y * y <= radius * radius),
  B: plane((x, y) => (x + y) % 2 !== 0),
  D: plane((x, y) => (x + y) % 2 === 0),
  A: plane((x, y) => x * y === 0 || x === y),
  '3': plane((x, y) => (x === 0 && y < 0) || (y === 0 && x < 0) || (x === y && x > 0)),
};

export const GOLLY_3D_SHAPES: Shapes = {
  '': BALLS.M,
  F: BALLS.N,
  C: cube((axesMoved) => axesMoved === 3),
  E: cube((axesMoved) => axesMoved === 2),
  H: cube((axesMoved, sum) => axesMoved === 1 || (axesMoved === 2 && sum === 0)),
};

/** The first letter under which `shapes` holds this neighbourhood. */
export function letterOf(neighbourhood: Neighbourhood, shapes: Shapes): string | undefined {
  const radius = radiusOf(neighbourhood);
  if (neighbourhood.kind === 'offsets' && radius > 500) return undefined;
  const wanted = JSON.stringify(neighbourhood);
  return Object.keys(shapes).find((letter) => JSON.stringify(shapes[letter](radius)) === wanted);
}

function inStencilOrder(a: Offset, b: Offset): number {
  const axis = a.findLastIndex((at, i) => at !== b[i]);
  return a[axis] - b[axis];
}

/** One form for all lists of the same cells: the ball that they fill, or else the sorted list. */
export function simplest(neighbourhood: Neighbourhood): Neighbourhood {
  if (neighbourhood.kind !== 'offsets') return neighbourhood;
  const offsets = [...neighbourhood.offsets].sort(inStencilOrder);
  const [radius, dimensions] = [radiusOf(neighbourhood), offsets[0].length];
  const [moore, vonNeumann, circular] = Object.values(BALLS).map((make) => make(radius));
  const fills = (ball: Neighbourhood) =>
    sizeOf(ball, dimensions) === offsets.length &&
    offsetsOf(ball, dimensions).join(' ') === offsets.join(' ');
  if (sizeOf(vonNeumann, dimensions) > offsets.length) return { kind: 'offsets', offsets };
  return [moore, vonNeumann, circular].find(fills) ?? { kind: 'offsets', offsets };
}
