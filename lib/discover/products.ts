// Pieces and sources, as an identity and a census list them.
import { mix } from '../hash';
import { CellSet } from './cell-set';
import type { CycleCache } from './cycle-cache';
import { divided, emittedAgain, waysToDivide } from './drift';
import type { SourceIdentity } from './identity';
import { named } from './names';
import { allCellsAt, cellsAt, type Piece } from './piece';
import { newestOf, type Source } from './source-proof';
import { type ObjectCount, type Species, speedOf } from './species';

type Cycles = readonly Pick<Piece, 'cycle'>[];

const speciesIn = (pieces: Cycles, cycleCache: CycleCache): Species[] =>
  pieces.flatMap(({ cycle }) => cycleCache.objectsOf(cycle));

/** Commonest first. */
export function objectsIn(pieces: Cycles, cycleCache: CycleCache): ObjectCount[] {
  const counts = new Map<string, number>();
  for (const { id } of speciesIn(pieces, cycleCache)) counts.set(id, (counts.get(id) ?? 0) + 1);
  return [...counts]
    .map(([id, count]) => ({ id, ...named(id), count }))
    .sort((a, b) => b.count - a.count || (a.id < b.id ? -1 : 1));
}

export function sourceIdentityOf(source: Source, cycleCache: CycleCache): SourceIdentity {
  const { period, displacement } = source;
  const interval = intervalOf(source);
  const moves = displacement.some((step) => step !== 0);
  return {
    kind: moves ? 'puffer' : 'gun',
    period,
    displacement,
    ...(moves && { speed: speedOf(period, displacement) }),
    emits: objectsIn(newestOf(source), cycleCache),
    ...(interval < period && { interval }),
  };
}

/** The period of the streams alone. They are drawn on past both ends, as some start before others. */
function intervalOf(source: Source): number {
  const newest = newestOf(source);
  const longest = source.streams.reduce((most, { length }) => Math.max(most, length), 0);
  const copies = Array.from({ length: 2 * longest + 3 }, (_, i) =>
    newest.map((piece) => emittedAgain(piece, source, i - longest - 1)),
  ).flat();
  const streams = new CellSet(allCellsAt(copies, 0));
  const parts = waysToDivide([source]).find((parts) =>
    newest.every((piece) => streams.has(cellsAt(emittedAgain(piece, divided(source, parts)), 0))),
  );
  return source.period / parts!;
}

/** Where a source ends and its streams begin is arbitrary, so it is known by what it does. */
export function speciesOfSource(source: Source, cycleCache: CycleCache): Species {
  const { kind, period, speed, emits } = sourceIdentityOf(source, cycleCache);
  const habits = [speed, ...emits.map(({ id, count }) => `${count} ${id}`)].join();
  const digest = [...habits].reduce((hash, letter) => mix(hash, letter.charCodeAt(0)), 0) >>> 0;
  const emitted = speciesIn(newestOf(source), cycleCache);
  return {
    id: `${kind}${period}_${digest.toString(16).padStart(8, '0')}`,
    kind,
    period,
    ...(speed && { speed }),
    population: emitted.reduce((sum, { population }) => sum + population, 0),
    emits,
  };
}
