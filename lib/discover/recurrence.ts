// When all the cells of a space first come back. The engines' CycleDetector will not do: it notices
// a cycle up to three times as late, and does not say where it starts.
import { againstBackground } from '../rule/background';
import { lawOf } from '../rule/bind';
import type { Space } from '../space';
import { divisorsOf } from './divisors';
import type { Sample } from './growth';

/** `first`, at generation `start`, is the earliest space that comes back, perhaps moved. */
export interface Recurrence {
  readonly start: number;
  readonly period: number;
  readonly first: Space;
}

/**
 * The first repeat, or else the populations up to where the search gave up. Only a hash of each
 * space is kept, and a hash that comes again is checked by running to its generation afresh.
 */
export function findRecurrence(
  origin: Space,
  maxGenerations: number,
  allows: (space: Space) => boolean,
): Recurrence | Sample[] {
  const unit = periodUnitOf(origin);
  const samples: Sample[] = [];
  // The generations that had each hash, as a chain from the latest back.
  const latestWith = new Map<number, number>();
  const previousWith: (number | undefined)[] = [];
  for (let generation = 0, space = origin; ; generation++, space = space.step(1)) {
    samples.push({ generation, population: Number(space.exact.population) });
    if (!allows(space)) return samples;
    const home = atOrigin(space);
    const hash = home.hashCode();
    for (let start = latestWith.get(hash); start !== undefined; start = previousWith[start]) {
      if ((generation - start) % unit !== 0) continue;
      const first = origin.step(start);
      if (atOrigin(first).equals(home)) return { start, period: generation - start, first };
    }
    if (generation === maxGenerations) return samples;
    previousWith.push(latestWith.get(hash));
    latestWith.set(hash, generation);
  }
}

/** The first repeat, if the cells of generation `from` are back at `to`. Far quicker than a search. */
export function traceRecurrence(origin: Space, from: number, to: number): Recurrence | undefined {
  const isBack = (space: Space, period: number) =>
    atOrigin(space.step(period)).equals(atOrigin(space));
  let [start, first] = [from, origin.step(from)];
  const period = divisorsOf(to - from).find((period) => isBack(first, period));
  if (!period) return undefined;
  // All that follows the start comes back too, so it can be found by halving.
  for (let [low, earliest] = [0, origin]; low < start;) {
    const middle = (low + start) >> 1;
    const space = earliest.step(middle - low);
    if (isBack(space, period)) [start, first] = [middle, space];
    else [low, earliest] = [middle + 1, space.step(1)];
  }
  return { start, period, first };
}

/** Under a background that flashes, the same cells mean the same only in every other generation. */
export function periodUnitOf(space: Space): number {
  const law = isBounded(space) ? undefined : againstBackground(lawOf(space.rule, space.dimensions));
  return law?.transition.kind === 'strobing' ? 2 : 1;
}

export const isBounded = ({ extent }: Space): boolean => extent.min.every(Number.isFinite);

/** The first corner of the cells, on the axes that have no ends. */
export const cornerOf = ({ exact, extent }: Space): bigint[] =>
  extent.min.map((first, axis) => (first === -Infinity ? (exact.bounds?.min[axis] ?? 0n) : 0n));

/** The cells, moved so that this corner is 0. */
export const atOrigin = (space: Space): Space =>
  isBounded(space) ? space : space.translate(cornerOf(space).map((at) => -at));

/** Whether there are cells, and no coordinates of two differ by more than `span`. */
export const spansAtMost = ({ exact: { bounds } }: Space, span: number): boolean =>
  bounds?.max.every((high, axis) => high - bounds.min[axis] <= span) ?? false;
