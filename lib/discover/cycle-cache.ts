import { type Box, enclosing, mapBox } from '../cells/box';
import { lawOf } from '../rule/bind';
import type { Law } from '../rule/law';
import type { Rule } from '../rule/rule';
import { radiusOf } from '../stencil';
import { alike, boxOf, type CellList, shapeHash, shiftBetween } from './cell-list';
import { separate } from './separate';
import { type SoupEngine, soupEngine } from './soup-engine';
import { type Species, speciesOf } from './species';

/** The life of some cells that come back as they were, moved or not. */
export interface Cycle {
  /** Each phase, and then the first again. */
  readonly history: readonly CellList[];
  readonly period: number;
  readonly displacement: readonly number[];
  readonly velocity: readonly number[];
  /** A box that always holds the cells as it glides at that velocity, relative to the first cell. */
  readonly envelope: Box;
  objects?: readonly Species[];
}

/** The cycles that are remembered hold at most about this many cells: some tens of megabytes. */
const MAX_REMEMBERED = 2 ** 19;

/**
 * Runs small groups of cells alone, and remembers those that repeat, since soups leave the same
 * few again and again. No answer depends on what it happens to remember.
 */
export class CycleCache {
  readonly law: Law;
  /** Cells further apart than this share no neighbour. */
  readonly reach: number;
  /** Each question loads it afresh, so it may be borrowed between them. */
  readonly engine: SoupEngine;
  private readonly cycles = new Map<number, Cycle>();
  private remembered = 0;

  constructor(
    private readonly rule: Rule,
    dimensions: number,
    readonly maxPopulation: number,
  ) {
    this.law = lawOf(rule, dimensions);
    this.reach = 2 * radiusOf(this.law.neighbourhood);
    this.engine = soupEngine(rule, dimensions);
  }

  /** The cells some generations later. */
  next(cells: CellList, generations = 1): CellList {
    this.engine.load(cells);
    this.engine.step(generations);
    return this.engine.cells();
  }

  /** The cycle that starts with these cells, if they come back within `maxPeriod` generations. */
  cycleOf(cells: CellList, maxPeriod: number): Cycle | undefined {
    const hash = shapeHash(cells);
    const known = this.cycles.get(hash);
    if (known && alike(known.history[0], cells)) {
      return known.period <= maxPeriod ? known : undefined;
    }
    const period = this.periodOf(cells, maxPeriod);
    if (period === undefined) return undefined;
    const history = [cells];
    this.engine.load(cells);
    while (history.length <= period) {
      this.engine.step(1);
      history.push(this.engine.cells());
    }
    const cycle = cycleFrom(history);
    this.remembered += history.reduce((sum, phase) => sum + phase.length, 0);
    if (this.remembered > MAX_REMEMBERED) {
      this.cycles.clear();
      this.remembered = 0;
    }
    this.cycles.set(hash, cycle);
    return cycle;
  }

  /** The objects that make up a cycle. */
  objectsOf(cycle: Cycle): readonly Species[] {
    return (cycle.objects ??= this.findObjects(cycle));
  }

  private findObjects({ history, period, displacement }: Cycle): Species[] {
    const parts = separate(history, this);
    if (parts.length > 1)
      return parts.flatMap((part) => this.objectsOf(this.cycleOf(part, period)!));
    return [speciesOf(history.slice(0, -1), displacement, this.rule)];
  }

  /** The population in each of the next generations. Nothing else may be asked meanwhile. */
  *populationsAfter(cells: CellList, generations: number): Generator<number> {
    this.engine.load(cells);
    for (let generation = 1; generation <= generations; generation++) {
      this.engine.step(1);
      yield this.engine.population();
    }
  }

  private periodOf(cells: CellList, maxPeriod: number): number | undefined {
    let period = 0;
    for (const population of this.populationsAfter(cells, maxPeriod)) {
      period++;
      if (population === cells.length && alike(cells, this.engine.cells())) return period;
      if (population === 0 || population > this.maxPopulation) break;
    }
    return undefined;
  }
}

function cycleFrom(history: readonly CellList[]): Cycle {
  const [start, period] = [history[0], history.length - 1];
  const displacement = shiftBetween(start, history[period]);
  const velocity = displacement.map((step) => step / period);
  const envelope = history
    .map((phase, time) =>
      mapBox(boxOf(phase), (at, axis) => at - start[0][axis] - velocity[axis] * time),
    )
    .reduce(enclosing);
  return { history, period, displacement, velocity, envelope };
}
