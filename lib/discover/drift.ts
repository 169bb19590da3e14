import type { CellAndState } from './cell-list';
import { divisorsOf, gcd } from './divisors';
import type { Piece } from './piece';

/** Something that is at `at` in generation 0, and moves on by a displacement in each period. */
export interface Drift {
  readonly at: readonly number[];
  readonly period: number;
  readonly displacement: readonly number[];
}

/** The copy of a piece that its source emits some periods later. */
export const emittedAgain = (piece: Piece, source: Drift, periods = 1): Piece => ({
  cycle: piece.cycle,
  at: source.displacement.map((step, axis) => piece.at[axis] + periods * step),
  since: piece.since + periods * source.period,
});

/** The position of the drift that is nearest to a cell at some generation. */
export function nearestOf(
  drifts: readonly Drift[],
  cell: CellAndState,
  generation: number,
): number {
  if (drifts.length === 1) return 0;
  const distances = drifts.map(({ at, period, displacement }) =>
    Math.hypot(
      ...displacement.map((step, axis) => at[axis] + (step * generation) / period - cell[axis]),
    ),
  );
  return distances.indexOf(Math.min(...distances));
}

/** The numbers of equal parts, in whole cells and generations, that a period has. Most first. */
export const waysToDivide = (drifts: readonly Drift[]): number[] =>
  divisorsOf(
    drifts.flatMap(({ period, displacement }) => [period, ...displacement]).reduce(gcd),
  ).reverse();

export const divided = <T extends Drift>(drift: T, parts: number): T => ({
  ...drift,
  period: drift.period / parts,
  displacement: drift.displacement.map((step) => step / parts),
});
