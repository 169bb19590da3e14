import { type CellList, differing } from './cell-list';
import type { Sample } from './growth';
import { allCellsAt, contactsAmong, phaseAt, type Piece } from './piece';
import type { SoupEngine } from './soup-engine';

/**
 * The first generation from which some cells are nothing but their final pieces, each on its final
 * course. The samples of their population say where to start looking, a generation at a time.
 */
export function lifespanOf(
  cells: CellList,
  { pieces, samples }: { readonly pieces: readonly Piece[]; readonly samples: readonly Sample[] },
  engine: SoupEngine,
  reach: number,
): number {
  const expected = (generation: number) =>
    pieces.reduce((sum, piece) => sum + phaseAt(piece, generation).length, 0);
  const unlike = samples.findLast(
    ({ generation, population }) => population !== expected(generation),
  );
  const first = unlike?.generation ?? 0;
  // A ship that brushes past an object may still raise a spark.
  let lastContact = first;
  for (const { span } of contactsAmong(pieces, reach, first)) {
    lastContact = Math.max(lastContact, Math.min(span[1], samples.at(-1)!.generation));
  }

  engine.load(cells);
  engine.step(first);
  for (let generation = first, lifespan = first; ; generation++, engine.step(1)) {
    const isFinal =
      engine.population() === expected(generation) &&
      differing(engine.cells(), allCellsAt(pieces, generation)).length === 0;
    if (!isFinal) lifespan = generation + 1;
    else if (generation >= lastContact) return lifespan;
  }
}
