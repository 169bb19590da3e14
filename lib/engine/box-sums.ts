import { perObject } from '../cache';
import { cellAt, type Edge, type Grid, isPlain } from '../edges';
import { type Law, nextInBands } from '../rule/law';

/** The most entries in a table of next states, by state and count. */
const MAX_TABLE = 2 ** 14;

/**
 * Small boards under a rule that counts the Moore block. The block is summed an axis at a time, so
 * a cell costs n sums of three and not 3^n visits, and a new shape needs nothing worked out for it.
 */
export function boxSumStepper(
  { shape, edges }: Grid,
  law: Law,
): ((cells: Uint8Array) => Uint8Array) | undefined {
  const table = tableOf(law);
  if (!table || !edges.every(isPlain)) return undefined;
  const ends = edges.map((edge) => ENDS[edge as keyof typeof ENDS]);
  const counts = table.length / law.states;
  return (cells) => {
    if (sums.length < cells.length) sums = new Int32Array(2 * cells.length);
    sumRows(cells, sums, shape[0], ends[0]);
    for (let axis = 1, stride = shape[0]; axis < shape.length; stride *= shape[axis++]) {
      sumAlong(sums, cells.length, shape[axis], stride, ends[axis]);
    }
    applyTable(cells, sums, table, counts);
    return cells;
  };
}

let sums = new Int32Array(1024);

/** How many times a cell at one end of an axis reads itself past that end, and the far end's cell. */
interface Ends {
  readonly near: number;
  readonly far: number;
}

const endsOf = (edge: Edge): Ends => {
  const read = cellAt([-1], { shape: [2], edges: [edge] })?.[0];
  return { near: Number(read === 0), far: Number(read === 1) };
};

const ENDS = { wrap: endsOf('wrap'), dead: endsOf('dead'), mirror: endsOf('mirror') };

/** For each state, the next state for each total of the block, the cell itself included. */
const tableOf = perObject((law: Law): Uint8Array | undefined => {
  const { neighbourhood, transition, dimensions, states } = law;
  const counts = 3 ** dimensions + 1;
  const isBlock = neighbourhood.kind === 'moore' && neighbourhood.radius === 1;
  return isBlock && transition.kind === 'count' && states * counts <= MAX_TABLE
    ? new Uint8Array(states * counts).map((_, at) => {
        const state = Math.floor(at / counts);
        return nextInBands(
          transition.bands[state],
          Math.max(0, (at % counts) - Number(state === 1)),
        );
      })
    : undefined;
});

function sumRows(cells: Uint8Array, sums: Int32Array, width: number, { near, far }: Ends): void {
  for (let at = 0; at < cells.length; at++) {
    const end = at + width - 1;
    const first = +(cells[at] === 1);
    const last = +(cells[end] === 1);
    let before = near * first + far * last;
    for (let here = first; at < end; at++) {
      const after = +(cells[at + 1] === 1);
      sums[at] = before + here + after;
      before = here;
      here = after;
    }
    sums[at] = before + last + near * last + far * first;
  }
}

function sumAlong(
  sums: Int32Array,
  length: number,
  size: number,
  stride: number,
  { near, far }: Ends,
): void {
  const span = (size - 1) * stride;
  for (let slab = 0; slab < length; slab += span + stride) {
    for (let start = slab; start < slab + stride; start++) {
      const first = sums[start];
      const last = sums[start + span];
      let before = near * first + far * last;
      for (let at = start, here = first; at < start + span; at += stride) {
        const after = sums[at + stride];
        sums[at] = before + here + after;
        before = here;
        here = after;
      }
      sums[start + span] = before + last + near * last + far * first;
    }
  }
}

function applyTable(cells: Uint8Array, sums: Int32Array, table: Uint8Array, counts: number): void {
  for (let at = 0; at < cells.length; at++) cells[at] = table[cells[at] * counts + sums[at]];
}
