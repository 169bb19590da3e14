// Follows one pattern's population, and tries to prove that it has settled whenever that looks likely.
import { piecesIn } from './ash';
import type { CellList } from './cell-list';
import type { CycleCache } from './cycle-cache';
import type { Sample } from './growth';
import type { Piece } from './piece';
import { PopulationWatch } from './population-watch';
import type { Source } from './source-proof';

export interface Limits {
  readonly maxGenerations: number;
  readonly maxPopulation: number;
}

/** All the cells seem the same at two times, counted from the last sample. */
export interface Repeat {
  readonly kind: 'repeats';
  readonly from: number;
  readonly to: number;
}

export type Ending =
  /** If the cells died, there are no pieces. */
  | { readonly kind: 'settled'; readonly pieces: readonly Piece[] }
  | Repeat
  | { readonly kind: 'emits'; readonly sources: readonly Source[]; readonly provedAt: number }
  | { readonly kind: 'exploded' | 'unsettled' };

/** From 1D up, the generations between samples for repeats. The common periods all divide a beat. */
const BEATS = [24, 24, 12, 12, 12, 12];

/** Cells whose population shows no repeat are examined once, at the end, for periods up to this. */
const LAST_MAX_PERIOD = 512;

export const beatOf = ({ law }: CycleCache): number => BEATS[law.dimensions - 1];

export class AshWatch {
  readonly samples: Sample[] = [];
  private readonly beat: number;
  private readonly beats = new PopulationWatch();
  /** Where samples come more often than beats, they show a short period sooner. */
  private readonly strides: PopulationWatch | undefined;

  constructor(
    private readonly stride: number,
    private readonly limits: Limits,
    private readonly cycleCache: CycleCache,
  ) {
    this.beat = beatOf(cycleCache);
    if (stride < this.beat) this.strides = new PopulationWatch();
  }

  /** Takes the next sample, and says if that is the end. */
  see(generation: number, population: number, readCells: () => CellList): Ending | undefined {
    const { beat, stride, limits } = this;
    this.samples.push({ generation, population });
    if (population === 0) return { kind: 'settled', pieces: [] };
    if (population > limits.maxPopulation) return { kind: 'exploded' };
    const isLast = generation === limits.maxGenerations;
    const lastMaxPeriod = Math.max(beat, Math.min(LAST_MAX_PERIOD, limits.maxGenerations >> 3));

    // The longest period to look for. Beats must have shown it three times.
    const maxPeriod = Math.max(
      isLast ? lastMaxPeriod : 0,
      generation % beat === 0 ? (beat * this.beats.add(population)) / 3 : 0,
      Math.min(stride * (this.strides?.add(population) ?? 0), lastMaxPeriod),
    );
    const pieces = maxPeriod > 0 && piecesIn(readCells(), generation, maxPeriod, this.cycleCache);
    if (pieces) return { kind: 'settled', pieces };
    return isLast ? { kind: 'unsettled' } : undefined;
  }
}
