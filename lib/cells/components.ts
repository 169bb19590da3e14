/** Connected groups of cells, found run by run. */
import type { Offset } from '../rule/law';
import { type Box, holds } from './box';
import type { Cells } from './cells';
import { Partition } from './partition';

/** Which cells touch. */
export interface Adjacency {
  readonly offsets: readonly Offset[];
  /** From a cell in here, no offset crosses an edge that leads anywhere. */
  readonly interior: Box;
  /** The neighbours of any other cell. */
  neighboursOf(cell: number[]): number[][];
}

/** Cells from `from` to `to` along the first axis of a row, whose own first entry is unused. */
interface RowSpan {
  readonly row: readonly number[];
  readonly from: number;
  readonly to: number;
}

type RowRun = RowSpan & { readonly id: number; readonly state: number };

/** The groups, in the reading order of their first cells. */
export function componentsOf(
  cells: Cells,
  { offsets, interior, neighboursOf }: Adjacency,
): Cells[] {
  const stretches = stretchesOf(offsets);
  const isJoined = offsets.some(([x, ...others]) => Math.abs(x) === 1 && !others.some(Boolean));
  const rows = rowsOf(cells, isJoined);
  const runs = [...rows.values()].flat();
  const groups = new Partition(runs.length);
  const join = ({ id }: RowRun, others: readonly RowRun[], from: number, to: number) => {
    for (let at = firstReaching(others, from); at < others.length && others[at].from <= to; at++) {
      groups.join(id, others[at].id);
    }
  };
  const runsAt = (coord: readonly number[]) => rows.get(keyOf(coord)) ?? [];
  for (const own of rows.values()) {
    const [{ row }] = own;
    for (const { row: by, from, to } of stretches) {
      const others = runsAt(row.map((at, axis) => at + by[axis]));
      for (const run of own) join(run, others, run.from + from, run.to + to);
    }
    const isInner = holds(interior, row.with(0, interior.min[0]));
    for (const run of own) {
      if (isInner && run.from >= interior.min[0] && run.to <= interior.max[0]) continue;
      for (let x = run.from; x <= run.to; x++) {
        if (holds(interior, row.with(0, x))) continue;
        for (const cell of neighboursOf(row.with(0, x))) join(run, runsAt(cell), cell[0], cell[0]);
      }
    }
  }
  return groups.groups(runs).map(drawer(cells));
}

const keyOf = (coord: readonly number[]): string => coord.slice(1).join();

/** Each row's runs. Where the cells of a run would not be joined, each is a run of its own. */
function rowsOf(cells: Cells, isJoined: boolean): Map<string, RowRun[]> {
  const rows = new Map<string, RowRun[]>();
  let [row, runs, id] = [[] as number[], [] as RowRun[], 0];
  cells.forEachRun((coord, length, state) => {
    if (id === 0 || row.some((at, axis) => axis > 0 && at !== coord[axis])) {
      rows.set(keyOf((row = Array.from(coord))), (runs = []));
    }
    const piece = isJoined ? length : 1;
    for (let from = coord[0]; from < coord[0] + length; from += piece) {
      runs.push({ row, from, to: from + piece - 1, id: id++, state });
    }
  });
  return rows;
}

/** Offsets that follow one another along the first axis are tried as one. */
function stretchesOf(offsets: readonly Offset[]): RowSpan[] {
  const stretches: RowSpan[] = [];
  for (const row of offsets) {
    const last = stretches.at(-1);
    const goesOn = last?.to === row[0] - 1 && keyOf(last.row) === keyOf(row);
    stretches.push({ row, from: goesOn ? stretches.pop()!.from : row[0], to: row[0] });
  }
  return stretches;
}

/** The first run that ends at `x` or later, by bisection. */
function firstReaching(runs: readonly RowRun[], x: number): number {
  let [low, high] = [0, runs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (runs[middle].to < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A group with more runs is unlikely to come twice. */
const MAX_SHARED_RUNS = 32;

/** Draws groups in the form of some cells. Ash has few shapes, so each is drawn once and then moved. */
function drawer(form: Cells): (runs: readonly RowRun[]) => Cells {
  const shapes = new Map<string, Cells>();
  return (runs) => {
    if (runs.length > MAX_SHARED_RUNS) return drawn(form, runs);
    const first = runs[0].row.with(0, runs[0].from);
    const shape = runs.map(({ row, from, to, state }) => ({
      row: row.map((at, axis) => at - first[axis]),
      from: from - first[0],
      to: to - first[0],
      state,
    }));
    const key = shape
      .map(({ row, from, to, state }) => `${from} ${to} ${keyOf(row)} ${state}`)
      .join();
    if (!shapes.has(key)) shapes.set(key, drawn(form, shape));
    return shapes.get(key)!.translated(first.map(BigInt));
  };
}

function drawn(form: Cells, runs: readonly Omit<RowRun, 'id'>[]): Cells {
  const [min, max] = [runs[0].from, runs[0].to].map((x) => runs[0].row.with(0, x));
  for (const { row, from, to } of runs) {
    for (let axis = 0; axis < row.length; axis++) {
      min[axis] = Math.min(min[axis], axis === 0 ? from : row[axis]);
      max[axis] = Math.max(max[axis], axis === 0 ? to : row[axis]);
    }
  }
  const drawing = form.blank({ min, max });
  for (const { row, from, to, state } of runs) {
    drawing.moveTo(row);
    drawing.run(from, to - from + 1, state);
  }
  return drawing.finish();
}
