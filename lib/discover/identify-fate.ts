// What `identify` makes of the fate of a pattern in unbounded space.
import type { Space } from '../space';
import type { Limits } from './ash-watch';
import { listCells } from './cell-list';
import type { CycleCache } from './cycle-cache';
import { lcm } from './divisors';
import { FateFinder } from './fate';
import { growthOf, type Sample } from './growth';
import { identifyCycle } from './identify-cycle';
import type { Identity } from './identity';
import { objectsIn, sourceIdentityOf } from './products';
import { atOrigin, type Recurrence, spansAtMost, traceRecurrence } from './recurrence';
import type { ObjectCount } from './species';
import { canLeaveGrid } from './unroll';

/** Past these, cells are too many to list or too far apart, and only a repeat of them all is sought. */
const MAX_LISTED = 2 ** 18;
const MAX_SPAN = 2 ** 30;
/** A cycle is cut into objects if it has up to about this many cells in all its phases. */
const MAX_SEPARATED = 2 ** 16;

/** Undefined if the space is of a sort for which only a repeat of all its cells can be sought. */
export function identifyFate(space: Space, limits: Limits): Identity | undefined {
  if (space.grid || !canLeaveGrid(space) || !spansAtMost(space, MAX_SPAN)) return undefined;
  if (space.exact.population > Math.min(MAX_LISTED, limits.maxPopulation)) return undefined;
  const cells = listCells(atOrigin(space));
  const finder = new FateFinder(space.rule, space.dimensions, limits);
  const fate = finder.examine(cells);
  const { generation: generations } = fate.samples.at(-1)!;
  const outOfTime = unknown('maxGenerations', fate.samples);
  switch (fate.kind) {
    case 'exploded':
      return unknown('maxPopulation', fate.samples);
    case 'unsettled':
      return outOfTime;
    case 'repeats': {
      const cycle = traceRecurrence(space, generations + fate.from, generations + fate.to);
      if (!cycle) return undefined;
      if (cycle.start + cycle.period > limits.maxGenerations) return outOfTime;
      return identifyCycle(cycle, objectsOfCycle(cycle, finder.cycleCache));
    }
    case 'emits': {
      const [first, ...others] = fate.sources.map((each) =>
        sourceIdentityOf(each, finder.cycleCache),
      );
      return { ...first, ...(others.length > 0 && { others }), generations: fate.provedAt };
    }
    case 'settled': {
      const start = finder.lifespanOf(cells, fate);
      const cycles = fate.pieces.map(({ cycle }) => cycle);
      if (cycles.length === 0) return { kind: 'dies', start, generations: start + 1 };
      const left = limits.maxGenerations - start;
      if (cycles.some(({ period }) => period > left)) return outOfTime;
      const objects = objectsIn(fate.pieces, finder.cycleCache);
      const period = cycles.reduce((all, { period }) => (all > left ? all : lcm(all, period)), 1);
      if (period > left || new Set(cycles.map(({ velocity }) => velocity.join())).size > 1)
        return { kind: 'settles', start, objects, generations };
      return identifyCycle({ start, period, first: space.step(start) }, objects);
    }
  }
}

function objectsOfCycle({ first, period }: Recurrence, cycleCache: CycleCache): ObjectCount[] {
  const size = first.population * period;
  if (size === 0 || size > MAX_SEPARATED) return [];
  const cycle = cycleCache.cycleOf(listCells(atOrigin(first)), period);
  return cycle ? objectsIn([{ cycle }], cycleCache) : [];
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
