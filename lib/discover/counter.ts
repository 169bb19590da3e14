import { parseRule } from '../rule/parse';
import { inOrder } from './cell-list';
import { type Census, censusOf, type Outcome } from './census';
import { type Fate, FateFinder, type Midway } from './fate';
import { growthOf } from './growth';
import type { CensusParameters } from './parameters';
import { speciesOfSource } from './products';
import type { SoupRange } from './ranges';
import { SoupMaker } from './soup';
import { type Cohort, cohortFor } from './soup-engine';
import type { Species } from './species';

export interface Task {
  readonly parameters: CensusParameters;
  readonly range: SoupRange;
}

const SLICE_MILLISECONDS = 100;
/** From 1D up, how many soups repay compiling a kernel that runs them together. */
const WORTH_A_COHORT = [1, 240, 240, 1, 1, 1];
/** A soup is examined for guns and puffers if it has grown steadily, and lasted this many generations. */
const LEAST_STEADY = 48;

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
      const outcome = runner.run(soup, to, (species) => objects.add(species, soup));
      outcomes.add(outcome, soup);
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
  private readonly finder: FateFinder;
  private readonly soups: SoupMaker;
  /** Null if the law has none. */
  private cohort: Cohort | null | undefined;
  private soupsRun = 0;
  /** What became of the soups of the last cohort. */
  private known = { from: 0, fates: [] as (Fate | Midway | undefined)[] };

  constructor(readonly parameters: CensusParameters) {
    const { rule, dimensions } = parameters;
    this.finder = new FateFinder(parseRule(rule, dimensions), dimensions, parameters);
    this.soups = new SoupMaker(parameters);
  }

  /** How a soup ends. Each object that it leaves is reported, and each gun and puffer. */
  run(soup: number, to: number, report: (species: Species) => void): Outcome {
    const { finder, soups } = this;
    const soFar = this.fateInCohort(soup, to);
    const fate =
      soFar && 'kind' in soFar ? soFar : finder.settle(soFar ?? { cells: soups.cells(soup) });
    if (fate.kind === 'settled') {
      for (const { cycle } of fate.pieces) finder.cycleCache.objectsOf(cycle).forEach(report);
      return fate.pieces.length > 0 ? 'settled' : 'died';
    }
    const isSteady =
      fate.samples.at(-1)!.generation >= LEAST_STEADY && growthOf(fate.samples) === 'linear';
    const examined = isSteady ? finder.examine(soups.cells(soup).sort(inOrder)) : fate;
    if (examined.kind === 'emits') {
      for (const source of examined.sources) report(speciesOfSource(source, finder.cycleCache));
    }
    return fate.kind === 'exploded' ? 'exploded' : 'unsettled';
  }

  /** Runs a soup along with the next ones before `to`, unless it has run with earlier ones. */
  private fateInCohort(soup: number, to: number): Fate | Midway | undefined {
    const { parameters, known } = this;
    if (this.cohort === undefined) {
      if (this.soupsRun++ + to - soup < WORTH_A_COHORT[parameters.dimensions - 1]) return undefined;
      this.cohort = cohortFor(this.finder.cycleCache.law, parameters, this.soups.orbits) ?? null;
    }
    const { cohort } = this;
    if (!cohort) return undefined;
    if (soup < known.from || soup >= known.from + known.fates.length) {
      const length = Math.min(cohort.capacity, to - soup);
      const soups = Array.from({ length }, (_, i) => this.soups.bits(soup + i));
      this.known = { from: soup, fates: this.finder.settleAll(soups, cohort) };
    }
    // A soup may be asked for again, and a run can be gone on with only once.
    return this.known.fates.splice(soup - this.known.from, 1, undefined)[0];
  }
}
