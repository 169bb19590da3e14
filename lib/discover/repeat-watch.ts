// Guesses periods from few looks at the cells, by baby steps and giant steps. One frame is kept in
// every `spacing` generations. Then, of any `spacing` frames in a row, one lies a whole period after
// a kept one, whatever the period.
//
//   kept     ●       ●       ●       ●
//   in a row                          ○○○○○○○○
//                    └──────── period ────┘
import { alike, type CellList, clustersOf, shapeHash } from './cell-list';
import type { CycleCache } from './cycle-cache';

interface Frame {
  readonly generation: number;
  readonly hash: number;
  /** The hashes of its clusters. A stream only repeats them, so they recur when its source does. */
  readonly shapes: ReadonlySet<number>;
}

/** How many periods are worth trying to prove. */
const GUESSES = 3;

export class RepeatWatch {
  private readonly kept: Frame[] = [];

  constructor(
    readonly spacing: number,
    private readonly cycleCache: CycleCache,
  ) {}

  keep(generation: number, cells: CellList): void {
    this.kept.push(this.frameOf(generation, cells));
  }

  /** Whether the cells last kept lead to a repeat of them all; or else the periods that parts have. */
  periodsAfter(cells: CellList): 'repeats' | number[] {
    const { kept, cycleCache } = this;
    const byHash = new Map(kept.map((frame) => [frame.hash, frame]));
    const row: Frame[] = [];
    for (let next = cells; row.length < this.spacing;) {
      next = cycleCache.next(next);
      if (next.length > 2 * cycleCache.maxPopulation) return [];
      const frame = this.frameOf(kept.at(-1)!.generation + row.length + 1, next);
      const earlier = byHash.get(frame.hash);
      if (earlier && alike(next, cycleCache.next(next, frame.generation - earlier.generation))) {
        return 'repeats';
      }
      row.push(frame);
    }
    return likeliestPeriods(kept, row);
  }

  private frameOf(generation: number, cells: CellList): Frame {
    const shapes = new Set(clustersOf(cells, this.cycleCache.reach).map(shapeHash));
    return { generation, hash: shapeHash(cells), shapes };
  }
}

/** The times between the frames that differ in the fewest shapes. */
function likeliestPeriods(kept: readonly Frame[], row: readonly Frame[]): number[] {
  const placesWith = new Map<number, number[]>();
  row.forEach(({ shapes }, place) => {
    for (const shape of shapes) {
      if (!placesWith.has(shape)) placesWith.set(shape, []);
      placesWith.get(shape)!.push(place);
    }
  });
  const guesses = kept.flatMap(({ generation, shapes }) => {
    const shared = new Int32Array(row.length);
    let fleeting = 0;
    for (const shape of shapes) {
      const places = placesWith.get(shape) ?? [];
      for (const place of places) shared[place]++;
      if (4 * places.length < row.length) fleeting++;
    }
    // Chaos leaves the same ash in every frame, but shares few of the shapes that come and go.
    return row.flatMap((frame, place) =>
      2 * (shapes.size - shared[place]) > fleeting
        ? []
        : {
            period: frame.generation - generation,
            unshared: (shapes.size + frame.shapes.size - 2 * shared[place]) / shared[place],
          },
    );
  });
  guesses.sort((a, b) => a.unshared - b.unshared || a.period - b.period);
  return [...new Set(guesses.map(({ period }) => period))].slice(0, GUESSES);
}
