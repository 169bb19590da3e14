// Proves, by induction on the period, that guns and puffers go on for ever. At generation 0 the cells
// are the cores of the sources, and pieces in free flight. Then it is enough that:
//
//   1. one period later, each core is back, with one more piece in each of its streams;
//   2. no two pieces ever come within reach, those yet to be emitted included;
//   3. the zone of a core, where the cells are not just those pieces, holds the same pieces in every
//      period. News travels a radius a generation, so nothing outside a zone can tell periods apart.
import { boxOf, type CellAndState, type CellList, differing, moved, united } from './cell-list';
import type { CycleCache } from './cycle-cache';
import { type Drift, emittedAgain, nearestOf } from './drift';
import { rangeOfFirst } from './inequalities';
import { allCellsAt, cellsAt, contactsAmong, type Course, gainsToMeet, mayTouch } from './piece';
import { meeting, type Piece } from './piece';

export interface Source extends Drift {
  /** Its cells in generation 0, without what it has emitted. */
  readonly core: CellList;
  /** Each holds the copies of one emitted piece, oldest first. */
  readonly streams: readonly (readonly Piece[])[];
}

/** The cells are read this often in a period. The longer between reads, the wider a zone must be. */
const READS = 16;
/** The most copies of a piece that are checked one by one. */
const MAX_COPIES = 4096;

/** Whether the cells, which are these sources and stray pieces, stay so. All share one period. */
export function holdsForEver(
  cells: CellList,
  sources: readonly Source[],
  strays: readonly Piece[],
  cycleCache: CycleCache,
): boolean {
  const [{ period }] = sources;
  const { reach } = cycleCache;
  const pieces = [...strays, ...sources.flatMap(({ streams }) => streams.flat())];
  const stride = Math.ceil(period / READS);
  const margin = stride * reach;
  const areLeft = (zones: readonly Course[]) =>
    sources.every(({ streams }, index) =>
      streams.every(([oldest]) => !meeting(oldest, zones[index], margin, period)),
    );
  // The first read alone costs little, and shows a stream that runs into something.
  if (!areLeft(zonesOf(cells, sources, pieces, period, cycleCache))) return false;

  const expected = united([
    allCellsAt(pieces, period),
    ...sources.flatMap((source) =>
      [source.core, ...newestOf(source).map((piece) => cellsAt(piece, 0))].map((part) =>
        moved(part, source.displacement),
      ),
    ),
  ]);
  if (differing(cycleCache.next(cells, period), expected).length > 0) return false;
  if (!contactsAmong(pieces, reach, 0).next().done) return false;

  const zones = zonesOf(cells, sources, pieces, stride, cycleCache);
  if (!areLeft(zones)) return false;
  return sources.every((source, index) => {
    const others = sources.toSpliced(index, 1);
    const foreign = [...strays, ...others.flatMap(({ streams }) => streams.flat())];
    const zone = zones[index];
    const isZoneClear = [...foreign, ...zones.toSpliced(index, 1)].every(
      (each) => !meeting(each, zone, margin, 0),
    );
    // An older copy passes a new one just as the newest passes one that is later still.
    const passing = [...foreign, ...newestOf(source)];
    return (
      isZoneClear &&
      newestOf(source).every(
        (piece) =>
          passing.every((other) => missesCopies(other, piece, source, reach)) &&
          zones.every((each) => each === zone || !copiesNear(each, piece, source, margin)) &&
          others.every((other) =>
            newestOf(other).every((each) => !copiesNear(each, piece, source, reach, other)),
          ),
      )
    );
  });
}

export const newestOf = ({ streams }: Source): Piece[] => streams.map((stream) => stream.at(-1)!);

/** For each source, a box that moves with it and holds what the pieces alone do not explain. */
function zonesOf(
  cells: CellList,
  sources: readonly Source[],
  pieces: readonly Piece[],
  stride: number,
  cycleCache: CycleCache,
): Course[] {
  const [{ period }] = sources;
  const velocities = sources.map(({ displacement }) => displacement.map((step) => step / period));
  const unexplained = sources.map(({ at }): CellAndState[] => [at]);
  for (let time = 0, frame = cells; time < period; time += stride) {
    if (time > 0) frame = cycleCache.next(frame, stride);
    for (const cell of differing(frame, allCellsAt(pieces, time))) {
      const index = nearestOf(sources, cell, time);
      unexplained[index].push(cell.map((at, axis) => at - (velocities[index][axis] ?? 0) * time));
    }
  }
  return sources.map(({ displacement }, index) => ({
    cycle: {
      period,
      displacement,
      velocity: velocities[index],
      envelope: boxOf(unexplained[index]),
    },
    at: displacement.map(() => 0),
    since: 0,
  }));
}

/** Whether a piece stays out of reach of all the copies of another that a source has yet to emit. */
function missesCopies(other: Piece, piece: Piece, source: Source, reach: number): boolean {
  const near = copiesNear(other, piece, source, reach);
  if (!near) return true;
  const [first, last] = [Math.max(1, Math.floor(near[0])), Math.ceil(near[1])];
  if (last - first > MAX_COPIES) return false;
  for (let periods = first; periods <= last; periods++) {
    if (mayTouch(other, emittedAgain(piece, source, periods), reach, periods * source.period))
      return false;
  }
  return true;
}

/**
 * The least and the most periods from now that a copy of a piece can be emitted and yet come near a
 * course, or near any copy of that course which its own source has emitted by then.
 */
function copiesNear(
  course: Course,
  piece: Piece,
  source: Source,
  reach: number,
  itsSource?: Source,
): readonly [number, number] | undefined {
  const [a, b] = [course.cycle, piece.cycle];
  const { period, displacement } = source;
  // What the course gains on a copy, in multiples that are whole numbers and so stay exact.
  const gains = displacement.map((step, axis) => [
    a.displacement[axis] * period - step * a.period,
    a.displacement[axis] * b.period - b.displacement[axis] * a.period,
    itsSource ? itsSource.displacement[axis] - step : 0,
  ]);
  const range = rangeOfFirst(gains, gainsToMeet(course, piece, reach));
  return range && [range[0] * a.period, range[1] * a.period];
}
