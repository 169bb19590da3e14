import { entriesOf, isCollection } from './coords';
import { checkInteger, checkKeys, LifeError, repeatable, show } from './errors';
import { MAX_DIMENSIONS } from './grid';
import type { Neighbourhood, Offset } from './rule/law';

export const MAX_OFFSETS = 2 ** 20;
export const MAX_RADIUS = 2 ** 16;

type NeighbourhoodName = 'moore' | 'vonNeumann' | 'circular' | 'hexagonal';
type Relation = (offset: number[]) => boolean;

export interface StencilOptions {
  /** How far the neighbourhood reaches along an axis. Default 1; a relation finds its own. */
  readonly radius?: number;
  /** A name, a list of offsets, or a test of which offsets are neighbours. Default `'moore'`. */
  readonly neighbourhood?: NeighbourhoodName | Iterable<Iterable<number>> | Relation;
}

type List = Extract<Neighbourhood, { kind: 'offsets' }>;
export type Ball = Exclude<Neighbourhood, { kind: 'offsets' }>;

export const MOORE: Neighbourhood = { kind: 'moore', radius: 1 };

/** The offsets from a cell to its neighbours, first axis fastest. A list keeps its own order. */
export function stencil(dimensions: number, options: StencilOptions = {}): number[][] {
  checkInteger('dimensions', dimensions, 1, MAX_DIMENSIONS);
  checkKeys('the stencil options', options, ['radius', 'neighbourhood']);
  return offsetsOf(neighbourhoodFrom(options, dimensions), dimensions).map((offset) => [...offset]);
}

export function offsetsOf(neighbourhood: Neighbourhood, dimensions: number): readonly Offset[] {
  if (neighbourhood.kind === 'offsets') {
    checkDimensions(neighbourhood.offsets, dimensions);
    return neighbourhood.offsets;
  }
  checkListable(sizeOf(neighbourhood, dimensions));
  return walk(neighbourhood, dimensions, () => true);
}

/** The offsets of a ball that pass a test, which must not keep or change the array it is shown. */
function walk(ball: Ball, dimensions: number, test: (offset: Offset) => boolean): Offset[] {
  const { cost, budget } = metricOf(ball);
  const offsets: Offset[] = [];
  const offset = new Array<number>(dimensions).fill(0);
  const fill = (axis: number, left: number): void => {
    for (let at = -ball.radius; at <= ball.radius; at++) {
      if (cost(at) > left) continue;
      offset[axis] = at;
      if (axis > 0) fill(axis - 1, left - cost(at));
      else if (offset.some(Boolean) && test(offset)) offsets.push([...offset]);
    }
  };
  fill(dimensions - 1, budget);
  return offsets;
}

/** How many neighbours a cell has, found without listing them. */
export function sizeOf(neighbourhood: Neighbourhood, dimensions: number): number {
  switch (neighbourhood.kind) {
    case 'moore':
      return (2 * neighbourhood.radius + 1) ** dimensions - 1;
    case 'vonNeumann': {
      // Offsets that move along k axes number 2^k C(dimensions, k) C(radius, k).
      let [size, term] = [0, 1];
      for (let k = 1; k <= Math.min(dimensions, neighbourhood.radius); k++) {
        term = Math.round(
          (term * 2 * (dimensions - k + 1) * (neighbourhood.radius - k + 1)) / k ** 2,
        );
        size += term;
      }
      return size;
    }
    case 'circular':
      return circularSize(neighbourhood, dimensions);
    case 'offsets':
      return offsetsOf(neighbourhood, dimensions).length;
  }
}

/** How far the farthest neighbour lies along any one axis. */
export const radiusOf = (neighbourhood: Neighbourhood): number =>
  neighbourhood.kind === 'offsets'
    ? neighbourhood.offsets.reduce((radius, offset) => Math.max(radius, reachOf(offset)), 1)
    : neighbourhood.radius;

/** The offsets of a box that pass a test. */
export function boxWhere(
  radius: number,
  dimensions: number,
  test: (offset: Offset) => boolean,
): List {
  const box = { kind: 'moore', radius } as const;
  checkListable(
    sizeOf(box, dimensions),
    `The box of radius ${radius} that this ${dimensions}D neighbourhood is picked from`,
  );
  return { kind: 'offsets', offsets: walk(box, dimensions, test) };
}

/** Reads offsets written as `(1,0)(0,-2)`, for `neighbourhoodFrom` to check. */
export const offsetsIn = (text: string): number[][] =>
  text
    .replace(/^\(|\)$/g, '')
    .split(')(')
    .map((offset) => offset.split(',').map((at) => (at ? Number(at) : NaN)));

/** A hexagon on a sheared square grid: the box without its north-east and south-west corners. */
export const inHexagon = ([x, y]: Offset, radius: number): boolean => Math.abs(x - y) <= radius;

/** Checks a user's options. Only a relation needs `dimensions`, to know which offsets to try. */
export function neighbourhoodFrom(options: StencilOptions, dimensions: number): Neighbourhood {
  const { neighbourhood = 'moore' } = options;
  const radius =
    options.radius === undefined
      ? undefined
      : checkInteger('radius', options.radius, 1, MAX_RADIUS);
  if (typeof neighbourhood === 'function') return related(neighbourhood, radius, dimensions);
  if (typeof neighbourhood !== 'string') return listed(neighbourhood, radius ?? MAX_RADIUS);
  const name = neighbourhood.toLowerCase().replace(/[ _-]/g, '');
  if (name === 'hexagonal') return boxWhere(radius ?? 1, 2, (at) => inHexagon(at, radius ?? 1));
  const kind = (['moore', 'vonNeumann', 'circular'] as const).find((k) => k.toLowerCase() === name);
  if (kind) return { kind, radius: radius ?? 1 };
  throw new LifeError(
    `Unknown neighbourhood ${show(neighbourhood)}; the names are moore, vonNeumann, circular and hexagonal`,
  );
}

const reachOf = (offset: Offset): number =>
  offset.reduce((reach, at) => Math.max(reach, Math.abs(at)), 0);

/** A ball holds the offsets whose coordinates' costs sum to at most its budget. */
export function metricOf({ kind, radius }: Ball): { cost: (at: number) => number; budget: number } {
  if (kind === 'moore') return { cost: () => 0, budget: 0 };
  if (kind === 'vonNeumann') return { cost: Math.abs, budget: radius };
  return { cost: (at) => at * at, budget: radius * radius + radius };
}

function circularSize(ball: Ball, dimensions: number): number {
  const innerBox = (2 * Math.floor(ball.radius / Math.sqrt(dimensions)) + 1) ** dimensions;
  if (innerBox > 2 ** 30) {
    throw new LifeError(
      `A circular neighbourhood of radius ${ball.radius} in ${dimensions}D is past the limit of about 2^30 cells; use a smaller radius`,
    );
  }
  const known = new Map<number, number>();
  const points = (axes: number, left: number): number => {
    if (axes === 1) return 2 * Math.floor(Math.sqrt(left)) + 1;
    const key = left * MAX_DIMENSIONS + axes;
    let sum = known.get(key);
    if (sum === undefined) {
      sum = points(axes - 1, left);
      for (let at = 1; at * at <= left; at++) sum += 2 * points(axes - 1, left - at * at);
      known.set(key, sum);
    }
    return sum;
  };
  return points(dimensions, metricOf(ball).budget) - 1;
}

function checkDimensions([first]: readonly Offset[], dimensions: number): void {
  if (first.length === dimensions) return;
  throw new LifeError(
    `The neighbourhood is ${first.length}D, with offsets such as ${show(first)}, but the grid is ${dimensions}D`,
  );
}

function checkListable(size: number, what = 'The stencil'): void {
  if (size <= MAX_OFFSETS) return;
  throw new LifeError(
    `${what} has ${size} offsets, past the ${MAX_OFFSETS} that can be listed; use a smaller radius or fewer dimensions`,
  );
}

function listed(list: unknown, radius: number): Neighbourhood {
  if (!isCollection(list)) {
    throw new LifeError(
      `neighbourhood must be a name, a list of offsets or a function, but got ${show(list)}`,
    );
  }
  const offsets = new Map<string, Offset>();
  let dimensions: number | undefined;
  for (const item of list) {
    const refuse = (why: string) =>
      new LifeError(`The neighbourhood's offset ${show(item)} ${why}`);
    const steps = entriesOf(item);
    if (!steps) throw refuse('must be a list of whole numbers, such as [1, -2]');
    // Adding 0 turns -0, which a mirrored list easily holds, into 0.
    const offset = steps.map(
      (at) => checkInteger('Each step of an offset', at, -radius, radius) + 0,
    );
    dimensions ??= checkInteger("An offset's length", offset.length, 1, MAX_DIMENSIONS);
    if (offset.length !== dimensions) throw refuse(`is not ${dimensions}D like the first`);
    const key = offset.join();
    if (offsets.has(key)) throw refuse('is listed twice');
    checkListable(offsets.set(key, offset).size);
  }
  if (offsets.size === 0) throw new LifeError('The neighbourhood lists no offsets');
  return { kind: 'offsets', offsets: [...offsets.values()] };
}

/** How far a relation with no radius is searched, by dimensions: a box that is quick to try. */
const SEARCH_RADII = [16, 16, 8, 6, 4, 3, 3, 2];

function related(test: Relation, radius: number | undefined, dimensions: number): List {
  const rim = radius ?? SEARCH_RADII[dimensions - 1] ?? 1;
  const search = () => boxWhere(rim, dimensions, (offset) => test([...offset]));
  const found = repeatable('The neighbourhood function', (2 * rim + 1) ** dimensions, search);
  if (found.offsets.length === 0) {
    throw new LifeError(
      `The neighbourhood function accepts no ${dimensions}D offset within radius ${rim}; it gets one array, such as [1, -2], and a larger radius makes it search farther`,
    );
  }
  if (radius !== undefined) return found;

  // A relation that stops short of the rim has shown all of itself. Where the box is all rim,
  // one that takes no double step has too.
  const onRim = found.offsets.filter((offset) => reachOf(offset) === rim);
  const accepts = (times: number) => (offset: Offset) => test(offset.map((at) => at * times));
  if (onRim.length === 0 || (rim === 1 && !onRim.some(accepts(2)))) return found;

  // One with no end, such as "on a diagonal", gives directions and takes the default radius.
  if (onRim.every(accepts(MAX_RADIUS + 1))) return related(test, 1, dimensions);
  throw new LifeError(
    `The neighbourhood function still accepts ${show(onRim[0])}, at the end of the search; give a radius`,
  );
}
