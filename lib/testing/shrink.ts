import { LifeError } from '../errors';
import type { EdgesOption } from '../gluing';
import { gridFrom } from '../grid';
import type { Rule } from '../rule/rule';
import { type Limits, PLAIN_EDGES } from './constraints';

/** A grid with cells on it, as plain data. Cells count from `origin`. */
export interface Sample {
  readonly shape: readonly number[];
  readonly edges: EdgesOption;
  readonly origin: readonly number[];
  readonly rule: Rule;
  readonly cells: readonly { readonly at: readonly number[]; readonly state: number }[];
}

/** Every sample that is one change simpler and still within the limits, the boldest changes first. */
export function* simplerThan(sample: Sample, limits: Limits): Generator<Sample> {
  const { cells, origin } = sample;
  for (const [from, count] of stretches(cells.length, cells.length))
    yield { ...sample, cells: cells.toSpliced(from, count) };
  for (const smaller of smallerGrids(sample, limits)) if (hasGrid(smaller)) yield smaller;
  yield* plainerEdges(sample, limits);
  if (origin.some(Boolean)) yield { ...sample, origin: origin.map(() => 0) };
  for (const [i, cell] of cells.entries())
    if (cell.state > 1) yield { ...sample, cells: cells.with(i, { ...cell, state: 1 }) };
}

/** Stretches of a line to leave out: the longest that may go, then halves of that, down to one. */
function* stretches(length: number, longest: number): Generator<[from: number, count: number]> {
  for (let count = longest; count > 0; count >>= 1)
    for (let from = 0; from + count <= length; from += count) yield [from, count];
}

function* smallerGrids(sample: Sample, { dimensions, sides }: Limits): Generator<Sample> {
  const { shape, edges } = sample;
  const axes = [...shape.keys()];
  if (shape.length > dimensions.min && typeof edges !== 'string') {
    for (const axis of axes) yield flattened(sample, axis, edges.toSpliced(axis, 1) as EdgesOption);
  }
  // A sphere must stay square.
  for (const along of edges === 'sphere' ? [axes] : axes.map((axis) => [axis])) {
    const side = shape[along[0]];
    for (const [from, count] of stretches(side, side - sides.min))
      yield along.reduce((smaller, axis) => withoutLayers(smaller, axis, from, count), sample);
  }
}

/** The first layer along an axis, without that axis. */
const flattened = (
  { shape, origin, rule, cells }: Sample,
  axis: number,
  edges: EdgesOption,
): Sample => ({
  shape: shape.toSpliced(axis, 1),
  edges,
  origin: origin.toSpliced(axis, 1),
  rule,
  cells: cells
    .filter(({ at }) => at[axis] === 0)
    .map(({ at, state }) => ({ at: at.toSpliced(axis, 1), state })),
});

/** The layers beyond close up, so cells at the two ends stay there. */
const withoutLayers = (sample: Sample, axis: number, from: number, count: number): Sample => ({
  ...sample,
  shape: sample.shape.with(axis, sample.shape[axis] - count),
  cells: sample.cells
    .filter(({ at }) => at[axis] < from || at[axis] >= from + count)
    .map(({ at, state }) => ({
      at: at[axis] < from ? at : at.with(axis, at[axis] - count),
      state,
    })),
});

function* plainerEdges(sample: Sample, limits: Limits): Generator<Sample> {
  const { shape, edges } = sample;
  const plainest = PLAIN_EDGES.find((edge) => limits.edges.includes(edge));
  if (!plainest) return;
  if (typeof edges === 'string' || edges.some((edge) => typeof edge !== 'string'))
    return yield { ...sample, edges: shape.map(() => plainest) };
  for (const [axis, edge] of edges.entries())
    if (edge !== plainest) yield { ...sample, edges: edges.with(axis, plainest) };
}

/** A twisted edge does not suit every shape. */
function hasGrid({ shape, edges }: Sample): boolean {
  try {
    return Boolean(gridFrom({ shape, edges }));
  } catch (error) {
    if (error instanceof LifeError) return false;
    throw error;
  }
}
