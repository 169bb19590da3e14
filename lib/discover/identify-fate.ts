// What `identify` makes of the fate of a pattern in unbounded space.
import type { Space } from '../space';
import { cellsOf } from './cell-list';
import { lcm } from './divisors';
import { FateFinder } from './fate';
import { growthOf, type Sample } from './growth';
import type { Identity } from './identity';
import { objectsIn, sourceIdentityOf } from './products';
import type { Recurrence } from './recurrence';
import type { Limits } from './run';
import type { ObjectCount } from './species';

/** Past these, cells are too many to list or too far apart, and only a repeat of them all is sought. */
const MAX_LISTED = 2 ** 18;
const MAX_SPAN = 2 ** 30;

export type Whole = Recurrence<Space> & { readonly parts?: readonly ObjectCount[] };

/**
 * An answer; or the cycle of a pattern that all comes back; or undefined if such a cycle is still
 * to be looked for.
 */
export function fateOf(space: Space, limits: Limits): Identity | Whole | undefined {
  const { bounds, population } = space.exact;
  if (space.grid || !bounds || population > Math.min(MAX_LISTED, limits.maxPopulation)) return;
  if (bounds.max.some((high, axis) => high - bounds.min[axis] > MAX_SPAN)) return;
  const home = space.translate(bounds.min.map((at) => -at));
  const cells = cellsOf(home.coords(), home.states());
  const finder = new FateFinder(space.rule, space.dimensions, limits);
  const fate = finder.examine(cells);
  const { generation: generations } = fate.samples.at(-1)!;
  switch (fate.kind) {
    case 'repeats':
      return undefined;
    case 'exploded':
      return unknown('maxPopulation', fate.samples);
    case 'unsettled':
      return unknown('maxGenerations', fate.samples);
    case 'emits': {
      const [first, ...others] = fate.sources.map((each) =>
        sourceIdentityOf(each, finder.cycleCache),
      );
      return { ...first, ...(others.length > 0 && { others }), generations };
    }
    case 'settled': {
      const start = finder.lifespanOf(cells, fate);
      const cycles = fate.pieces.map(({ cycle }) => cycle);
      if (cycles.length === 0) return { kind: 'dies', start, generations: start + 1 };
      const left = limits.maxGenerations - start;
      if (cycles.some(({ period }) => period > left))
        return unknown('maxGenerations', fate.samples);
      const objects = objectsIn(fate.pieces, finder.cycleCache);
      const period = cycles.reduce((all, { period }) => (all > left ? all : lcm(all, period)), 1);
      if (period <= left && new Set(cycles.map(({ velocity }) => velocity.join())).size === 1) {
        const isMany = objects.length > 1 || objects[0].count > 1;
        const first = space.step(start);
        return {
          start,
          period,
          first,
          again: first.step(period),
          ...(isMany && { parts: objects }),
        };
      }
      return { kind: 'settles', start, objects, generations };
    }
  }
}

export function unknown(limit: keyof Limits, samples: readonly Sample[]): Identity {
  const { generation, population } = samples.at(-1)!;
  const growth = growthOf(samples);
  return {
    kind: 'unknown',
    generations: generation,
    limit,
    seen: { population, ...(growth && { growth }) },
  };
}
