// Guesses long periods, by baby steps and giant steps. Take some generations in a row, and others
// that lie as far apart as the row is long. Whatever the period, one of each are that far apart.
//
//   in a row   ○○○○○○○○
//   spaced             ●       ●       ●       ●
//                └────────── period ───────────┘
import { mix } from '../hash';
import { beatOf, type Repeat } from './ash-watch';
import { type CellList, clustersOf, shapeHash } from './cell-list';
import type { CycleCache } from './cycle-cache';
import type { Sample } from './growth';

interface Snapshot {
  readonly generation: number;
  /** The same for snapshots that are alike, and all but surely not for others. */
  readonly signature: string;
  /** The hashes of its clusters. A stream only repeats them, so they recur when its source does. */
  readonly shapes: ReadonlySet<number>;
}

/** The fewest and the most beats over which populations are compared. */
const [FEWEST_BEATS, MOST_BEATS] = [4, 12];
/** Populations agree if they differ by a constant, give or take this share of their own jitter. */
const JITTER_SHARE = 0.2;
/** A population may repeat sooner than its cells, so this many of its periods are covered. */
const MULTIPLES = 8;
/** The last look allows for strays whose populations do not repeat with the beat, as a pentadecathlon's. */
const LAST_LEEWAY = 64;
/** A period is slow if the whole run was shorter than this many of it. */
const SLOW_PERIODS = 4;
/** How many periods are worth trying to prove. */
const GUESSES = 3;

export const isSlow = (period: number, generation: number): boolean =>
  SLOW_PERIODS * period > generation;

/**
 * The longest period worth looking for, or 0: a time after which the population does as it did before,
 * but for a constant. The cells are those of the last sample. Counting is cheap, and rules out most
 * chaos. The last look tries more, and every time after which all the cells could be back.
 */
export function longestLikelyPeriod(
  cells: CellList,
  samples: readonly Sample[],
  isLast: boolean,
  cycleCache: CycleCache,
): number {
  const { generation: now } = samples.at(-1)!;
  const beat = beatOf(cycleCache);
  const beats = Math.max(FEWEST_BEATS, Math.min(MOST_BEATS, Math.floor(now / beat / 2)));
  const populations = new Int32Array(now + beats * beat + 1);
  for (const { generation, population } of samples) populations[generation] = population;
  let generation = now;
  for (const population of cycleCache.populationsAfter(cells, beats * beat)) {
    if (population > 2 * cycleCache.maxPopulation) return 0;
    populations[++generation] = population;
  }
  /** How much the gain over some generations varies, from beat to beat. */
  const variation = (first: number, lag: number): number => {
    let [least, most] = [Infinity, -Infinity];
    for (let at = first; at <= generation; at += beat) {
      least = Math.min(least, populations[at] - populations[at - lag]);
      most = Math.max(most, populations[at] - populations[at - lag]);
    }
    return most - least;
  };
  const allowed = JITTER_SHARE * variation(now + beat, beat);
  let [longest, found] = [0, 0];
  for (let period = 1; period <= now; period++) {
    const first = now + beat - ((now - period) % beat);
    const misfit = variation(first, period);
    const isBack = misfit === 0 && populations[first] === populations[first - period];
    const isNear = misfit <= Math.max(allowed, LAST_LEEWAY) && !isSlow(period, now);
    if ((misfit <= allowed && ++found <= MULTIPLES) || (isLast && (isBack || isNear)))
      longest = period;
  }
  return longest;
}

/** When all the cells seem to come back, within `longest`; or else the periods that parts have. */
export function periodsOfShapes(
  cells: CellList,
  longest: number,
  cycleCache: CycleCache,
): Repeat | number[] {
  const spacing = 8 * Math.ceil(Math.sqrt(longest) / 8);
  const snapshotOf = (generation: number, cells: CellList): Snapshot => {
    const shapes = clustersOf(cells, cycleCache.reach).map(shapeHash);
    const signature = `${shapeHash(cells)} ${shapes.reduce(mix, 0)}`;
    return { generation, signature, shapes: new Set(shapes) };
  };
  const [row, spaced] = [[snapshotOf(0, cells)], [] as Snapshot[]];
  const generationWith = new Map([[row[0].signature, 0]]);
  const { engine } = cycleCache;
  engine.load(cells);
  for (let generation = 0; generation < Math.max(longest, spacing);) {
    const generations = generation < spacing ? 1 : spacing;
    engine.step(generations);
    generation += generations;
    if (engine.population() > 2 * cycleCache.maxPopulation) break;
    const snapshot = snapshotOf(generation, engine.cells());
    const from = generationWith.get(snapshot.signature);
    if (from !== undefined) return { kind: 'repeats', from, to: generation };
    generationWith.set(snapshot.signature, generation);
    (generation < spacing ? row : spaced).push(snapshot);
  }
  return likeliestPeriods(spaced, row);
}

/** The times between the snapshots that differ in the fewest shapes. */
function likeliestPeriods(spaced: readonly Snapshot[], row: readonly Snapshot[]): number[] {
  const placesWith = new Map<number, number[]>();
  row.forEach(({ shapes }, place) => {
    for (const shape of shapes) {
      if (!placesWith.has(shape)) placesWith.set(shape, []);
      placesWith.get(shape)!.push(place);
    }
  });
  const guesses = spaced.flatMap(({ generation, shapes }) => {
    const shared = new Int32Array(row.length);
    let fleeting = 0;
    for (const shape of shapes) {
      const places = placesWith.get(shape) ?? [];
      for (const place of places) shared[place]++;
      if (4 * places.length < row.length) fleeting++;
    }
    // Chaos leaves the same ash in every snapshot, but shares few of the shapes that come and go.
    return row.flatMap((snapshot, place) =>
      2 * (shapes.size - shared[place]) > fleeting
        ? []
        : {
            period: generation - snapshot.generation,
            unshared: (shapes.size + snapshot.shapes.size - 2 * shared[place]) / shared[place],
          },
    );
  });
  guesses.sort((a, b) => a.unshared - b.unshared || a.period - b.period);
  return [...new Set(guesses.map(({ period }) => period))].slice(0, GUESSES);
}
