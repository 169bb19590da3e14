// The one analysis behind `identify` and `search`: runs cells in unbounded space until a proof says
// what becomes of them.
import type { Rule } from '../rule/rule';
import { piecesIn } from './ash';
import type { CellList } from './cell-list';
import { CycleCache } from './cycle-cache';
import { growthOf, type Sample } from './growth';
import { lifespanOf } from './lifespan';
import type { Piece } from './piece';
import { PopulationWatch } from './population-watch';
import { RepeatWatch } from './repeat-watch';
import { runsOnTiles, type SoupEngine, soupEngine } from './soup-engine';
import type { Source } from './source-proof';
import { sourcesIn } from './sources';

export interface Limits {
  readonly maxGenerations: number;
  readonly maxPopulation: number;
}

type Ending =
  /** If the cells died, there are no pieces. */
  | { readonly kind: 'settled'; readonly pieces: readonly Piece[] }
  /** All the cells come back, though they were not seen to be separate pieces. */
  | { readonly kind: 'repeats' }
  | { readonly kind: 'emits'; readonly sources: readonly Source[] }
  | { readonly kind: 'exploded' | 'unsettled' };

/** How a run ended, and its population on the way there. */
export type Fate = Ending & { readonly samples: readonly Sample[] };

/**
 * From 1D up, the generations between looks at the population, and between samples for its repeats.
 * The more axes or reach, the faster an explosion grows. The common periods all divide a beat.
 */
const STRIDES = [24, 24, 4, 1, 1, 1];
const BEATS = [24, 24, 12, 12, 12, 12];

/** Cells whose population shows no repeat are examined once, at the end, for periods up to this. */
const LAST_PATIENCE = 512;

/** Each look for long periods comes this many times later than the one before. */
const LOOK_FACTOR = 3;

export class FateFinder {
  readonly cycleCache: CycleCache;
  private readonly engine: SoupEngine;
  private readonly populations = new PopulationWatch();
  private readonly stride: number;
  private readonly beat: number;

  constructor(
    rule: Rule,
    dimensions: number,
    private readonly limits: Limits,
  ) {
    this.cycleCache = new CycleCache(rule, dimensions, limits.maxPopulation);
    this.engine = soupEngine(rule, dimensions);
    this.stride = runsOnTiles(this.cycleCache.law) ? STRIDES[dimensions - 1] : 1;
    this.beat = BEATS[dimensions - 1];
  }

  /** Looks only for ash, which costs little more than stepping. */
  settle(cells: CellList): Fate {
    return this.run(cells);
  }

  /** Looks for guns, puffers and long periods too. */
  examine(cells: CellList): Fate {
    const beats = Math.max(1, Math.round(Math.sqrt(this.limits.maxGenerations) / this.beat));
    return this.run(cells, new RepeatWatch(beats * this.beat, this.cycleCache));
  }

  lifespanOf(cells: CellList, fate: Fate & { kind: 'settled' }): number {
    return lifespanOf(cells, fate, this.engine, this.cycleCache.reach);
  }

  private run(cells: CellList, repeats?: RepeatWatch): Fate {
    const { engine, populations, stride, beat } = this;
    const { maxGenerations, maxPopulation } = this.limits;
    const samples: Sample[] = [];
    engine.load(cells);
    populations.restart();
    repeats?.keep(0, cells);
    // A failed examination is costly, so the next one waits until the quiet has lasted twice as long.
    let quietNeeded = 1;
    for (let generation = 0, nextLook = 0; ;) {
      const generations = Math.min(stride, maxGenerations - generation);
      engine.step(generations);
      generation += generations;
      const population = engine.population();
      samples.push({ generation, population });
      if (population === 0) return { kind: 'settled', pieces: [], samples };
      const hasExploded = population > maxPopulation;
      const isLast = hasExploded || generation === maxGenerations;

      // The longest period to look for: one that the quiet has shown three times.
      let patience = 0;
      if (generation % beat === 0) {
        const quiet = beat * populations.add(population);
        if (quiet === 0) quietNeeded = 1;
        else if (quiet >= quietNeeded) [patience, quietNeeded] = [quiet / 3, 2 * quiet];
      }
      if (isLast) patience = Math.max(patience, beat, Math.min(LAST_PATIENCE, generation >> 3));
      if (patience > 0 && !hasExploded) {
        const pieces = piecesIn(engine.cells(), generation, patience, this.cycleCache);
        if (pieces) return { kind: 'settled', pieces, samples };
      }

      if (repeats && (isLast || generation % repeats.spacing === 0)) {
        const now = engine.cells();
        repeats.keep(generation, now);
        if (isLast || generation >= nextLook) {
          nextLook = LOOK_FACTOR * generation;
          const isHopeless = generation < maxGenerations && growthOf(samples) === 'superlinear';
          const ending = !isHopeless && this.look(now, generation, repeats);
          if (ending) return { ...ending, samples };
        }
      }
      if (isLast) return { kind: hasExploded ? 'exploded' : 'unsettled', samples };
    }
  }

  private look(cells: CellList, generation: number, repeats: RepeatWatch): Ending | undefined {
    const { cycleCache } = this;
    const periods = repeats.periodsAfter(cells);
    if (periods === 'repeats') return { kind: 'repeats' };
    for (const period of periods) {
      const later = cycleCache.next(cells, period);
      if (later.length > cells.length) {
        const sources = sourcesIn(cells, later, period, cycleCache);
        if (sources) return { kind: 'emits', sources };
      } else if (later.length === cells.length) {
        const pieces = piecesIn(cells, generation, period, cycleCache);
        if (pieces) return { kind: 'settled', pieces };
      }
    }
    return undefined;
  }
}
