import { parseRule } from '../rule/parse';
import type { CellList } from './cell-list';
import { type Census, censusOf, type Outcome } from './census';
import { FateFinder } from './fate';
import { growthOf } from './growth';
import type { CensusParameters } from './parameters';
import { speciesOfSource } from './products';
import type { SoupRange } from './ranges';
import { soupMaker } from './soup';
import type { Species } from './species';

export interface Task {
  readonly parameters: CensusParameters;
  readonly range: SoupRange;
}

const SLICE_MILLISECONDS = 100;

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
      outcomes.add(
        runner.run(soup, (species) => objects.add(species, soup)),
        soup,
      );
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
  private readonly makeSoup: (soup: number) => CellList;

  constructor(readonly parameters: CensusParameters) {
    const { rule, dimensions } = parameters;
    this.finder = new FateFinder(parseRule(rule, dimensions), dimensions, parameters);
    this.makeSoup = soupMaker(parameters);
  }

  /** How a soup ends. Each object that it leaves is reported, and each gun and puffer. */
  run(soup: number, report: (species: Species) => void): Outcome {
    const { finder } = this;
    const cells = this.makeSoup(soup);
    const fate = finder.settle(cells);
    if (fate.kind === 'settled') {
      for (const { cycle } of fate.pieces) finder.cycleCache.objectsOf(cycle).forEach(report);
      return fate.pieces.length > 0 ? 'settled' : 'died';
    }
    const closer = growthOf(fate.samples) === 'linear' ? finder.examine(cells) : fate;
    if (closer.kind === 'emits') {
      for (const source of closer.sources) report(speciesOfSource(source, finder.cycleCache));
    }
    return fate.kind === 'exploded' ? 'exploded' : 'unsettled';
  }
}
