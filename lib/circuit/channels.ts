import { LifeError } from '../errors';
import type { Law, Neighbourhood, Offset } from '../rule/law';
import { metricOf } from '../stencil';
import { bitLength } from '../whole';
import { saturated } from './adder';

/**
 * Counting neighbours one axis at a time, the last axis first. A channel is a partial count, and
 * a sum of channels of the axis after it, each read some cells along. For the 3D Moore block:
 *
 *   z(c) = live(c - z) + live(c) + live(c + z)      levels[2]
 *   y(c) =    z(c - y) +    z(c) +    z(c + y)      levels[1]
 *   x(c) =    y(c - x) +    y(c) +    y(c + x)      levels[0], the whole count
 *
 * So the cost follows the number of axes, not the number of neighbours. Other neighbourhoods need
 * one channel for each different cross-section.
 */
export interface Counting {
  /** The channels of each axis, and then one level more, whose only channel is the live cells. */
  readonly levels: readonly (readonly Channel[])[];
  /** Whether a cell is in its own count, which is what makes a box one channel an axis. */
  readonly countsSelf: boolean;
  /** The rule treats all counts from here up alike. */
  readonly cap: number;
}

export interface Term {
  readonly channel: number;
  readonly by: number;
}

export interface Channel {
  readonly terms: readonly Term[];
  /** The most that it can read, once saturated. */
  readonly max: number;
}

const MAX_TERMS = 2 ** 24;

export const widthOf = ({ max }: Channel): number => bitLength(max);

/** Counts saturate unless they must be `exact`. */
export function countingOf(
  { neighbourhood, dimensions, transition }: Law,
  exact = false,
): Counting {
  const countsSelf = neighbourhood.kind !== 'offsets';
  const thresholds = (transition.kind === 'count' ? transition.bands : []).map(
    (bands, state) => bands[bands.length - 1].from + Number(countsSelf && state === 1),
  );
  const cap =
    transition.kind === 'count' && !exact ? Math.max(1, ...thresholds) : Number.MAX_SAFE_INTEGER;
  const levels: Channel[][] = Array.from({ length: dimensions }, () => []);
  levels.push([{ terms: [], max: 1 }]);

  const known = new Map<string, number>();
  let termCount = 0;
  const intern: Intern = (axis, terms) => {
    if ((termCount += terms.length) > MAX_TERMS) {
      throw new LifeError(
        `Counting this neighbourhood in ${dimensions}D takes over ${MAX_TERMS} additions a cell, which is the limit; use a smaller radius, or the Moore box`,
      );
    }
    const key = `${axis}:${terms.map(({ channel, by }) => `${channel}@${by}`)}`;
    if (!known.has(key)) {
      const total = terms.reduce((sum, { channel }) => sum + levels[axis + 1][channel].max, 0);
      known.set(key, levels[axis].push({ terms, max: saturated(total, cap) }) - 1);
    }
    return known.get(key)!;
  };
  if (neighbourhood.kind === 'offsets') sliceList(neighbourhood.offsets, 0, dimensions, intern);
  else sliceBall(neighbourhood, dimensions, intern);
  return { levels, countsSelf, cap };
}

/** Gives the number of the channel with these terms, making it if it is new. */
type Intern = (axis: number, terms: Term[]) => number;

function sliceList(
  offsets: readonly Offset[],
  axis: number,
  dimensions: number,
  intern: Intern,
): number {
  if (axis === dimensions) return 0;
  const sections = new Map<number, Offset[]>();
  for (const offset of offsets) {
    if (!sections.get(offset[axis])?.push(offset)) sections.set(offset[axis], [offset]);
  }
  const terms = [...sections].map(([by, section]) => ({
    channel: sliceList(section, axis + 1, dimensions, intern),
    by,
  }));
  return intern(
    axis,
    terms.sort((a, b) => a.by - b.by),
  );
}

/** A ball's cross-section is a ball too, with what is left of a budget of distance. */
function sliceBall(
  ball: Exclude<Neighbourhood, { kind: 'offsets' }>,
  dimensions: number,
  intern: Intern,
): void {
  const { cost, budget } = metricOf(ball);
  const { radius } = ball;
  const known = new Map<number, number>();
  const slice = (axis: number, left: number): number => {
    if (axis === dimensions) return 0;
    const key = left * dimensions + axis;
    if (!known.has(key)) {
      const steps = Array.from({ length: 2 * radius + 1 }, (_, i) => i - radius);
      const terms = steps
        .filter((by) => cost(by) <= left)
        .map((by) => ({ channel: slice(axis + 1, left - cost(by)), by }));
      known.set(key, intern(axis, terms));
    }
    return known.get(key)!;
  };
  slice(0, budget);
}

/** How far the neighbourhood extends along each axis. */
export const reachOf = ({ neighbourhood, dimensions }: Law): number[] =>
  Array.from({ length: dimensions }, (_, axis) =>
    neighbourhood.kind === 'offsets'
      ? neighbourhood.offsets.reduce((reach, offset) => Math.max(reach, Math.abs(offset[axis])), 0)
      : neighbourhood.radius,
  );
