import { dot, volume } from '../grid';
import { lawOf } from '../rule/bind';
import type { Rule } from '../rule/rule';
import { foldedCode, unfolded, unfoldedLength } from './apgcode';
import { boxOf, type CellList } from './cell-list';
import { type Figure, foldedBox, ruleName } from './object-id';
import { type Symmetries, symmetriesOf } from './symmetry';

/** Empty rows and columns take room in an id, so a box past these has none. */
const MAX_ROWS = 2 ** 24;
const MAX_SPAN = 2 ** 28;

/**
 * The id of an object: the shortest, and then ASCII-first, code among its phases in every
 * orientation that its rule cannot tell apart. Where the id names a box there are many more
 * orientations, so only the smallest phases in their flattest boxes compete.
 */
export function idOf(prefix: string, phases: readonly CellList[], rule: Rule): string | undefined {
  if (!phases.every(fitsAnId)) return undefined;
  const dimensions = phases[0][0].length - 1;
  const symmetries = symmetriesOf(lawOf(rule, dimensions));
  if (dimensions === 2 && rule.states === 2) {
    const views = phases.flatMap((phase) => viewsOf(phase, symmetries));
    return `${prefix}_${firstCode(views, (view) => foldedCode(interleaved(view)))}`;
  }
  const smallest = allLeast(phases, (phase) => phase.length);
  let views = smallest.flatMap((phase) => viewsOf(phase, symmetries));
  for (let axis = dimensions - 1; axis >= 0; axis--) {
    views = allLeast(views, ({ shape }) => shape[axis]);
  }
  return `${prefix}_${firstCode(views, foldedBox)}@${ruleName(rule, dimensions)}`;
}

function fitsAnId(cells: CellList): boolean {
  const { min, max } = boxOf(cells);
  const sides = max.map((high, axis) => high - min[axis] + 1).sort((a, b) => b - a);
  const rows = volume(sides.slice(0, -1));
  return rows <= MAX_ROWS && sides[0] * Math.min(cells.length, volume(sides.slice(1))) <= MAX_SPAN;
}

/** One phase in every orientation. Views share their coordinates, so they are cheap to discard. */
function viewsOf(cells: CellList, { forms, choices }: Symmetries): Figure[] {
  const states = cells.map((cell) => cell[cell.length - 1]);
  const projections = forms.map((form) => {
    const along = cells.map((cell) => dot(cell, form));
    const low = along.reduce((a, b) => Math.min(a, b));
    return {
      size: along.reduce((a, b) => Math.max(a, b)) - low + 1,
      at: along.map((at) => at - low),
    };
  });
  return choices.map((choice) => ({
    shape: choice.map((form) => projections[form].size),
    axes: choice.map((form) => projections[form].at),
    states,
  }));
}

const interleaved = ({ axes: [xs, ys] }: Figure): number[] => xs.flatMap((x, i) => [x, ys[i]]);

function allLeast<T>(items: readonly T[], measure: (item: T) => number): T[] {
  const measures = items.map(measure);
  const least = measures.reduce((a, b) => Math.min(a, b));
  return items.filter((_, i) => measures[i] === least);
}

function firstCode(views: readonly Figure[], fold: (view: Figure) => string): string {
  return unfolded(allLeast(views.map(fold), unfoldedLength).reduce((a, b) => (b < a ? b : a)));
}
