import type { EdgesOption } from '../gluing';
import type { Rule } from '../rule/rule';
import { type Allowed, PLAIN_EDGES } from './constraints';

/** A grid with cells on it, as plain data. Cells count from `origin`. */
export interface Specimen {
  readonly shape: readonly number[];
  readonly edges: EdgesOption;
  readonly origin: readonly number[];
  readonly rule: Rule;
  readonly cells: readonly { readonly at: readonly number[]; readonly state: number }[];
}

/** Every specimen that is one change simpler and still allowed, the boldest changes first. */
export function* simplerThan(specimen: Specimen, allowed: Allowed): Generator<Specimen> {
  const { cells, origin } = specimen;
  for (const [from, count] of stretches(cells.length, cells.length))
    yield { ...specimen, cells: cells.toSpliced(from, count) };
  yield* smallerGrids(specimen, allowed);
  yield* plainerEdges(specimen, allowed);
  if (origin.some(Boolean)) yield { ...specimen, origin: origin.map(() => 0) };
  for (const [i, cell] of cells.entries())
    if (cell.state > 1) yield { ...specimen, cells: cells.with(i, { ...cell, state: 1 }) };
}

/** Stretches of a line to leave out: the longest that may go, then halves of that, down to one. */
function* stretches(length: number, longest: number): Generator<[from: number, count: number]> {
  for (let count = longest; count > 0; count >>= 1)
    for (let from = 0; from + count <= length; from += count) yield [from, count];
}

function* smallerGrids(specimen: Specimen, { dimensions, sides }: Allowed): Generator<Specimen> {
  const { shape, edges } = specimen;
  const axes = [...shape.keys()];
  if (shape.length > dimensions.min && typeof edges !== 'string') {
    for (const axis of axes)
      yield flattened(specimen, axis, edges.toSpliced(axis, 1) as EdgesOption);
  }
  // A sphere must stay square.
  for (const along of edges === 'sphere' ? [axes] : axes.map((axis) => [axis])) {
    const side = shape[along[0]];
    for (const [from, count] of stretches(side, side - sides.min))
      yield along.reduce((smaller, axis) => withoutLayers(smaller, axis, from, count), specimen);
  }
}

/** The first layer along an axis, without that axis. */
function flattened(specimen: Specimen, axis: number, edges: EdgesOption): Specimen {
  const [shape, origin] = [specimen.shape, specimen.origin].map((each) => each.toSpliced(axis, 1));
  const cells = specimen.cells
    .filter(({ at }) => at[axis] === 0)
    .map(({ at, state }) => ({ at: at.toSpliced(axis, 1), state }));
  return { ...specimen, shape, edges, origin, cells };
}

/** The layers beyond close up, so cells at the two ends stay there. */
function withoutLayers(specimen: Specimen, axis: number, from: number, count: number): Specimen {
  const cells = specimen.cells
    .filter(({ at }) => at[axis] < from || at[axis] >= from + count)
    .map(({ at, state }) => ({
      at: at[axis] < from ? at : at.with(axis, at[axis] - count),
      state,
    }));
  return { ...specimen, shape: specimen.shape.with(axis, specimen.shape[axis] - count), cells };
}

function* plainerEdges(specimen: Specimen, allowed: Allowed): Generator<Specimen> {
  const { shape, edges } = specimen;
  const plainest = PLAIN_EDGES.find((edge) => allowed.edges.includes(edge));
  if (!plainest) return;
  if (typeof edges === 'string' || edges.some((edge) => typeof edge !== 'string'))
    return yield { ...specimen, edges: shape.map(() => plainest) };
  for (const [axis, edge] of edges.entries())
    if (edge !== plainest) yield { ...specimen, edges: edges.with(axis, plainest) };
}
