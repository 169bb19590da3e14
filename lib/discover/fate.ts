// The one analysis behind `identify` and `search`: runs cells in unbounded space until a proof says
// what becomes of them.
import type { Rule } from '../rule/rule';
import { piecesIn } from './ash';
import { AshWatch, type Ending, type Limits } from './ash-watch';
import type { CellList } from './cell-list';
import { CycleCache } from './cycle-cache';
import { growthOf, type Sample } from './growth';
import { lifespanOf } from './lifespan';
import { isSlow, longestLikelyPeriod, periodsOfShapes } from './periods';
import { type Cohort, runsOnTiles, type SoupEngine, soupEngine } from './soup-engine';
import { sourcesIn } from './sources';

/** How a run ended, and its population on the way there. */
export type Fate = Ending & { readonly samples: readonly Sample[] };

/** Some cells, and the watch that has followed them so far, if any. */
export interface Midway {
  readonly cells: CellList;
  readonly watch?: AshWatch;
}

/** From 1D up, the generations between looks at the population. More axes let it explode sooner. */
const STRIDES = [24, 24, 4, 1, 1, 1];

/** The first look for long periods, and how many times later each comes than the one before. */
const [FIRST_LOOK, LOOK_FACTOR] = [96, 3];
/** Steady growth can about double a population in a period, as the run has been longer than that. */
const MAX_GROWTH = 2.5;

export class FateFinder {
  readonly cycleCache: CycleCache;
  private readonly engine: SoupEngine;
  private readonly stride: number;

  constructor(
    rule: Rule,
    dimensions: number,
    private readonly limits: Limits,
  ) {
    this.cycleCache = new CycleCache(rule, dimensions, limits.maxPopulation);
    this.engine = soupEngine(rule, dimensions);
    this.stride = runsOnTiles(this.cycleCache.law) ? STRIDES[dimensions - 1] : 1;
  }

  /** Looks only for ash, which costs little more than stepping. */
  settle(start: Midway): Fate {
    return this.follow(start);
  }

  /** What `settle` gives for each soup; or how far it got in the cohort, unless that is lost. */
  settleAll(soups: readonly Uint32Array[], cohort: Cohort): (Fate | Midway | undefined)[] {
    const results = soups.map((): Fate | Midway | undefined => undefined);
    const watches = soups.map(() => this.newWatch());
    const readers = soups.map((_, soup) => () => cohort.cells(soup));
    cohort.load(soups);
    for (let going = [...soups.keys()], generation = 0, total = Infinity; going.length > 0;) {
      const generations = this.strideFrom(generation);
      const goesOn = generations % cohort.pace === 0 && cohort.paysFor(total);
      if (!goesOn && generation === 0) break;
      if (goesOn) cohort.step(generations);
      generation += generations;
      total = 0;
      going = going.filter((soup) => {
        const [watch, room] = [watches[soup], cohort.roomOf(soup)];
        if (room === 'lost') return false;
        const population = cohort.population(soup);
        const ending = goesOn && watch.see(generation, population, readers[soup]);
        if (ending) results[soup] = { ...ending, samples: watch.samples };
        else if (!goesOn || room === 'none') results[soup] = { cells: cohort.cells(soup), watch };
        else return (total += population);
        cohort.drop(soup);
        return false;
      });
    }
    return results;
  }

  /** Looks for guns, puffers and long periods too. */
  examine(cells: CellList): Fate {
    return this.follow({ cells }, FIRST_LOOK);
  }

  lifespanOf(cells: CellList, fate: Fate & { kind: 'settled' }): number {
    return lifespanOf(cells, fate, this.engine, this.cycleCache.reach);
  }

  private newWatch(): AshWatch {
    return new AshWatch(this.stride, this.limits, this.cycleCache);
  }

  private strideFrom(generation: number): number {
    return Math.min(this.stride, this.limits.maxGenerations - generation);
  }

  private follow({ cells, watch = this.newWatch() }: Midway, nextLook = Infinity): Fate {
    const { engine } = this;
    const { samples } = watch;
    engine.load(cells);
    for (let generation = samples.at(-1)?.generation ?? 0; ;) {
      const generations = this.strideFrom(generation);
      engine.step(generations);
      generation += generations;
      let ending = watch.see(generation, engine.population(), engine.cells);
      if (ending?.kind !== 'settled' && (ending ? nextLook < Infinity : generation >= nextLook)) {
        nextLook = LOOK_FACTOR * generation;
        ending = this.look(samples, ending) ?? ending;
      }
      if (ending) return { ...ending, samples };
    }
  }

  /** A repeat of all the cells is never missed, as the look at `maxGenerations` covers every period. */
  private look(samples: readonly Sample[], ending: Ending | undefined): Ending | undefined {
    const { cycleCache } = this;
    const isLast = ending?.kind === 'unsettled';
    const growth = isLast ? undefined : growthOf(samples);
    if (growth === 'superlinear' || growth === 'irregular') return undefined;
    const [cells, { generation }] = [this.engine.cells(), samples.at(-1)!];
    const longest = longestLikelyPeriod(cells, samples, !!ending, cycleCache);
    const periods = longest ? periodsOfShapes(cells, longest, cycleCache) : [];
    if ('kind' in periods) return periods;
    for (const period of periods) {
      const later = cycleCache.next(cells, period);
      if (later.length > MAX_GROWTH * cells.length) break;
      if (later.length > cells.length) {
        // The proof needs a whole period's output, which a slow source may not have made yet.
        const waits = isLast && isSlow(period, generation);
        const start = waits
          ? { cells: later, generation: generation + period }
          : { cells, generation };
        const next = waits ? cycleCache.next(later, period) : later;
        const sources = sourcesIn(start, next, period, cycleCache);
        if (sources) return { kind: 'emits', sources, provedAt: start.generation };
      } else if (later.length === cells.length) {
        const pieces = piecesIn(cells, generation, period, cycleCache);
        if (pieces) return { kind: 'settled', pieces };
      }
    }
    return undefined;
  }
}
