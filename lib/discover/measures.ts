import { type Box, enclosing, shapeOf } from '../cells/box';
import { dot } from '../grid';
import { alike, boxOf, type CellAndState, type CellList, differing, inOrder } from './cell-list';
import type { Symmetries } from './symmetry';

export interface Measures {
  /** How many cells change in a generation, on average. */
  readonly heat: number;
  /** The share of the cells that it ever has that change. For a ship that is all of them. */
  readonly volatility: number;
  /** The sides of the box around all its phases; for a ship, the longest that each side gets. */
  readonly box: readonly number[];
  /** The generations until it is back, if perhaps turned or reflected. Absent if it needs its grid. */
  readonly mod?: number;
}

/** Measures a cycle from its first phase and the next `period` generations. */
export function measuresOf(
  first: CellList,
  rest: Iterable<CellList>,
  { period, moves }: { readonly period: number; readonly moves: boolean },
  symmetries: Symmetries | undefined,
): Measures {
  const placeOf = (cell: CellAndState) => cell.slice(0, -1).join();
  const rotor = new Set<string>();
  const boxes: Box[] = [];
  let [changes, mod, time, previous] = [0, period, 0, first];
  for (const phase of rest) {
    const changed = new Set(differing(previous, phase).map(placeOf));
    changes += changed.size;
    if (!moves) for (const place of changed) rotor.add(place);
    if (phase.length > 0) boxes.push(boxOf(phase));
    if (++time < mod && period % time === 0 && symmetries && isImage(first, phase, symmetries))
      mod = time;
    previous = phase;
  }
  const stator = moves ? 0 : first.filter((cell) => !rotor.has(placeOf(cell))).length;
  return {
    heat: changes / period,
    volatility: moves ? 1 : rotor.size / (rotor.size + stator),
    box: moves
      ? boxes.map(shapeOf).reduce((a, b) => a.map((side, axis) => Math.max(side, b[axis])))
      : shapeOf(boxes.reduce(enclosing)),
    ...(symmetries && { mod }),
  };
}

function isImage(cells: CellList, other: CellList, { forms, choices }: Symmetries): boolean {
  if (cells.length !== other.length) return false;
  const along = forms.map((form) => cells.map((cell) => dot(cell, form)));
  // A few sums rule out most of the orientations, of which 6D has 46,080.
  const momentOf = (places: readonly number[]) => {
    const low = places.reduce((a, b) => Math.min(a, b));
    return places.reduce((sum, at) => (sum + Math.imul(at - low, at - low)) | 0, 0);
  };
  const moments = along.map(momentOf);
  const wanted = forms[0].map((_, axis) => momentOf(other.map((cell) => cell[axis])));
  return choices.some((choice) => {
    if (choice.some((form, axis) => moments[form] !== wanted[axis])) return false;
    const image = cells.map((cell, i) => [...choice.map((form) => along[form][i]), cell.at(-1)!]);
    return alike(image.sort(inOrder), other);
  });
}
