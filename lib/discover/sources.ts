// Reads two frames, a period apart, as guns and puffers with what they have emitted. Seen from its
// source a stream looks the same in both, but for one more piece at its head:
//
//   before   [core] r  ·  ·  ·          stray
//   after    [core] r  ·  ·  ·  head          stray
//
// So the clusters that are new in the second frame are followed back to the first of their stream.
// All this is only a reading; source-proof.ts decides whether it holds for ever.
import { piecesIn } from './ash';
import { type CellAndState, type CellList, clustersOf, moved, shapeHash } from './cell-list';
import { shiftBetween, united } from './cell-list';
import { CellSet } from './cell-set';
import type { CycleCache } from './cycle-cache';
import { divided, type Drift, emittedAgain, nearestOf, waysToDivide } from './drift';
import { cellsAt, type Piece } from './piece';
import { holdsForEver, type Source } from './source-proof';

/** The longest period of an emitted piece; a Cordership's is 96. A short run tries only short ones. */
const maxPeriodAfter = (generations: number) =>
  Math.min(256, Math.max(MAX_ASH_PERIOD, generations / 3));
/** A cluster that repeats alone this soon says nothing of where a source goes. */
const MAX_ASH_PERIOD = 16;
const MAX_ROUNDS = 8;
/** The most, as a factor, that the population of emitted pieces is taken to vary by. */
const SWING = 4;

/** A drift, and the cells that were seen to make it. */
interface SeenDrift extends Drift {
  readonly witnesses: CellList;
}

/** The sources that the cells of a generation are proved to be, with a period that divides the guess. */
export function sourcesIn(
  { cells, generation }: { readonly cells: CellList; readonly generation: number },
  later: CellList,
  guess: number,
  cycleCache: CycleCache,
): Source[] | undefined {
  const [before, after] = [cells, later].map((frame) => clustersOf(frame, cycleCache.reach));
  const likely = likelyDrifts(before, after, guess, cycleCache);
  for (const drifts of likely.length > 1 ? [likely.slice(0, 1), likely] : [likely]) {
    if (drifts.length === 0) break;
    // The guess may be a multiple of the period, as when a stray blinker must come round too.
    for (const parts of waysToDivide(drifts)) {
      const shorter = drifts.map((drift) => divided(drift, parts));
      const sources = provenSources(cells, shorter, maxPeriodAfter(generation), cycleCache);
      if (sources) return sources;
    }
  }
  return undefined;
}

/** The moves made by most of the busy clusters whose shapes are as common in both frames. */
function likelyDrifts(
  before: readonly CellList[],
  after: readonly CellList[],
  period: number,
  cycleCache: CycleCache,
): SeenDrift[] {
  const later = groupBy(after, shapeHash);
  const moves = [...groupBy(before, shapeHash)].flatMap(([shape, clusters]) => {
    const others = later.get(shape);
    if (others?.length !== clusters.length || cycleCache.cycleOf(clusters[0], MAX_ASH_PERIOD))
      return [];
    return clusters.map((cells, i) => ({ cells, displacement: shiftBetween(cells, others[i]) }));
  });
  const votes = [...groupBy(moves, ({ displacement }) => displacement.join()).values()];
  votes.sort((a, b) => b.length - a.length);
  return votes
    .filter((each) => 4 * each.length >= votes[0].length)
    .map((each) => ({
      at: each[0].cells[0],
      period,
      displacement: each[0].displacement,
      witnesses: each.flatMap(({ cells }) => cells),
    }));
}

function provenSources(
  cells: CellList,
  drifts: readonly SeenDrift[],
  maxPeriod: number,
  cycleCache: CycleCache,
): Source[] | undefined {
  const [{ period }] = drifts;
  const [earlier, later] = [cells, cycleCache.next(cells, period)].map((each) => new CellSet(each));
  if (drifts.some(({ witnesses, displacement }) => !later.has(moved(witnesses, displacement))))
    return;
  const sources = drifts.map((drift) => ({
    ...drift,
    core: [] as CellAndState[],
    streams: [] as Piece[][],
  }));
  const strays: Piece[] = [];

  // A stray that lies just a period's travel from its like looks steady, until that one is taken.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const fresh = freshIn(earlier.cells(), later.cells(), drifts, cycleCache.reach);
    if (fresh.length === 0) break;
    if (!staysSmall(fresh, maxPeriod, cycleCache)) return undefined;
    const heads = piecesIn(fresh, period, maxPeriod, cycleCache);
    if (!heads) return undefined;
    for (const head of heads) later.take(cellsAt(head, period));
    for (const head of heads) {
      const source = sources[nearestOf(drifts, head.at, period)];
      const line: Piece[] = [];
      let isFed = true;
      for (let piece = head; isFed && earlier.take(cellsAt(piece, 0));) {
        line.push(piece);
        piece = emittedAgain(piece, source);
        isFed = later.take(cellsAt(piece, period));
      }
      if (line.length === 0) return undefined;
      if (isFed) source.streams.push(line);
      else strays.push(...line);
    }
  }
  for (const cell of earlier.cells()) sources[nearestOf(drifts, cell, 0)].core.push(cell);
  const emitting = sources.filter(({ streams }) => streams.length > 0);
  const holds = emitting.length > 0 && holdsForEver(cells, sources, strays, cycleCache);
  return holds ? emitting : undefined;
}

/** Whether cells neither die down nor flare up, which rules out most chaos in one short run. */
function staysSmall(cells: CellList, generations: number, cycleCache: CycleCache): boolean {
  for (const population of cycleCache.populationsAfter(cells, generations)) {
    if (population > SWING * cells.length || SWING * population < cells.length) return false;
  }
  return true;
}

/** The clusters that were not in the same place a period before, as their nearest source sees it. */
function freshIn(
  before: CellList,
  after: CellList,
  drifts: readonly Drift[],
  reach: number,
): CellList {
  const keyOf = (first: CellAndState, cells: CellList) => `${first} ${shapeHash(cells)}`;
  const known = new Set(clustersOf(before, reach).map((cells) => keyOf(cells[0], cells)));
  const fresh = clustersOf(after, reach).filter((cells) => {
    const { displacement } = drifts[nearestOf(drifts, cells[0], drifts[0].period)];
    const earlier = cells[0].map((at, axis) => at - (displacement[axis] ?? 0));
    return !known.has(keyOf(earlier, cells));
  });
  return united(fresh);
}

function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(item);
  }
  return groups;
}
