import { parseRule } from '../rule/parse';
import { cyclesIn } from './ash';
import type { CellList } from './cell-list';
import { type Census, censusOf, type Outcome } from './census';
import { type Cycle, CycleCache } from './cycle-cache';
import type { CensusParameters } from './parameters';
import { PopulationWatch } from './population-watch';
import type { SoupRange } from './ranges';
import { soupMaker } from './soup';
import { runsOnTiles, type SoupEngine, soupEngine } from './soup-engine';
import type { Species } from './species';

export interface Task {
  readonly parameters: CensusParameters;
  readonly range: SoupRange;
}

const SLICE_MILLISECONDS = 100;

/**
 * From 1D up, the generations between looks at the population, and between samples for its repeats.
 * The more axes or reach, the faster an explosion grows. The common periods all divide a beat.
 */
const STRIDES = [24, 24, 4, 1, 1, 1];
const BEATS = [24, 24, 12, 12, 12, 12];

/** A soup whose population shows no repeat is examined once, at the end, for periods up to this. */
const LAST_PATIENCE = 512;

/** Runs soups on the calling thread, and keeps what it has learnt while the parameters stay. */
export class SoupCounter {
  private runner: SoupRunner | undefined;

  /** The census of the first soups of a task: those that fit a slice of time, and at least one. */
  count({ parameters, range: [from, to] }: Task): Census {
    if (JSON.stringify(this.runner?.parameters) !== JSON.stringify(parameters)) {
      this.runner = new SoupRunner(parameters);
    }
    const runner = this.runner!;
    const outcomes = new Tallies<Outcome>();
    const objects = new Tallies<Species>();
    const due = performance.now() + SLICE_MILLISECONDS;
    let soup = from;
    do {
      const end = runner.run(soup);
      outcomes.add(typeof end === 'string' ? end : 'settled', soup);
      if (typeof end !== 'string') {
        for (const cycle of end)
          for (const species of runner.cycleCache.objectsOf(cycle)) objects.add(species, soup);
      }
    } while (++soup < to && performance.now() < due);
    return censusOf(parameters, {
      ranges: [[from, soup]],
      outcomes: [...outcomes],
      objects: [...objects].map(([species, tally]) => ({ ...species, ...tally })),
    });
  }
}

class Tallies<K> extends Map<K, { count: number; soup: number }> {
  add(key: K, soup: number): void {
    const tally = this.get(key);
    if (tally) tally.count++;
    else this.set(key, { count: 1, soup });
  }
}

/** Makes the soups of one census and runs each to its end. */
class SoupRunner {
  readonly cycleCache: CycleCache;
  private readonly engine: SoupEngine;
  private readonly makeSoup: (soup: number) => CellList;
  private readonly watch = new PopulationWatch();

  constructor(readonly parameters: CensusParameters) {
    const { dimensions, maxPopulation } = parameters;
    const rule = parseRule(parameters.rule, dimensions);
    this.cycleCache = new CycleCache(rule, dimensions, maxPopulation);
    this.engine = soupEngine(rule, dimensions);
    this.makeSoup = soupMaker(parameters);
  }

  /** The cycles that a soup settles into, or how else it ends. */
  run(soup: number): Cycle[] | Exclude<Outcome, 'settled'> {
    const { engine, watch } = this;
    const { dimensions, maxGenerations, maxPopulation } = this.parameters;
    const stride = runsOnTiles(this.cycleCache.law) ? STRIDES[dimensions - 1] : 1;
    const beat = BEATS[dimensions - 1];
    engine.load(this.makeSoup(soup));
    watch.restart();
    // A failed examination is costly, so the next one waits until the quiet has lasted twice as long.
    let quietNeeded = 1;
    for (let generation = 0; generation < maxGenerations;) {
      const generations = Math.min(stride, maxGenerations - generation);
      engine.step(generations);
      generation += generations;
      const population = engine.population();
      if (population === 0) return 'died';
      if (population > maxPopulation) return 'exploded';

      // The longest period to look for: one that the quiet has shown three times.
      let patience = 0;
      if (generation % beat === 0) {
        const quiet = beat * watch.add(population);
        if (quiet === 0) quietNeeded = 1;
        else if (quiet >= quietNeeded) [patience, quietNeeded] = [quiet / 3, 2 * quiet];
      }
      if (generation === maxGenerations) {
        patience = Math.max(patience, beat, Math.min(LAST_PATIENCE, generation >> 3));
      }
      const cycles = patience > 0 && cyclesIn(engine.cells(), patience, this.cycleCache);
      if (cycles) return cycles;
    }
    return 'unsettled';
  }
}
