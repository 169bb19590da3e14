/**
 * Counting live cells as a program. WebAssembly counts the bits of each word. Machine code has wider
 * vectors than words can keep up with, so there each lane adds its cells to a counter of its own,
 * whose bits lie in a few vectors, and only those are counted by words.
 */
import { add, addWrapping, type Sum } from '../../circuit/adder';
import { Gates, TRUE, type Wire } from '../../circuit/gates';
import { type Address, type Compute, type LoopRange, nest, plus } from '../../circuit/program';
import { procedure, type Program, type Statement } from '../../circuit/program';
import { i64, type Routine, routine, when } from '../../circuit/wasm';
import { volume } from '../../grid';
import { times } from '../../range';
import { bitLength } from '../../whole';
import { laneMask, overlaps, vectorBytesOf } from '../layout';
import type { Plan } from './plan';

/** The most positions that are summed at once. Each word takes a register until its sum is stored. */
const TILES = { words: 8, lanes: 64 };

/** Its routines take a board, the counters and the masks. A 64-bit count follows the counters. */
export interface CountProgram extends Program<'rows' | 'lastRow'> {
  /** The first is of all the lanes in use. */
  readonly masks: Int32Array;
  readonly counterBits: number;
}

const movedOn = (pointers: readonly Address[], bytes: number) =>
  pointers.with(0, plus(pointers[0], bytes));

export function countProgramOf({ layout, board }: Plan, by: 'words' | 'lanes'): CountProgram {
  const { spans, strides, planes } = board;
  const [bytes, last] = [vectorBytesOf(layout), spans.length - 1];
  const counterBits = bitLength(volume(spans));
  const masks = [laneMask(layout)];

  const tile = (
    count: number,
    [cells, counters, lanes]: readonly Address[],
    owners: Int32Array,
  ): Statement => {
    if (!masks.includes(owners)) masks.push(owners);
    const isWhole = owners.every((word) => word === -1);
    const mask = isWhole ? undefined : plus(lanes, masks.indexOf(owners) * bytes);
    const positions = times(count, (at) =>
      times(planes, (plane) => plus(cells, (at * planes + plane) * bytes)),
    );
    if (by === 'words')
      return { kind: 'count', positions, mask, total: plus(counters, counterBits * bytes) };
    const counter = times(counterBits, (bit) => plus(counters, bit * bytes));
    return addedUp(positions, owners === masks[0] ? undefined : mask, counter);
  };
  const run = (length: number, pointers: readonly Address[], owners: Int32Array): Statement[] => {
    const size = Math.ceil(length / Math.ceil(length / TILES[by]));
    const [count, rest, stride] = [Math.floor(length / size), length % size, size * planes * bytes];
    return [
      ...nest([{ count, strides: [stride, 0, 0] }], pointers, (at) => [tile(size, at, owners)]),
      ...(rest > 0 ? [tile(rest, movedOn(pointers, count * stride), owners)] : []),
    ];
  };

  // Axes with neither copies nor margins run on into the next.
  const along = spans.findIndex(
    (_, axis) => axis === last || overlaps(layout, axis) + board.margins[axis] > 0,
  );
  const rangeOf = (axis: number, count: LoopRange['count']) => ({
    count,
    strides: [strides[axis] * bytes, 0, 0],
  });
  const withoutCopies = (owners: Int32Array, axis: number) =>
    laneMask(layout, axis, overlaps(layout, axis)).map((word, at) => word & owners[at]);
  /** The axes from `axis` down. At an axis's last position, some lanes may hold only a copy. */
  const sweep = (axis: number, pointers: readonly Address[], owners: Int32Array): Statement[] => {
    if (axis < 0) return run(1, pointers, owners);
    const span = (count: number, pointers: readonly Address[], owners: Int32Array) =>
      axis <= along
        ? run(count * volume(spans.slice(0, axis)), pointers, owners)
        : nest([rangeOf(axis, count)], pointers, (inner) => sweep(axis - 1, inner, owners));
    if (overlaps(layout, axis) === 0) return span(spans[axis], pointers, owners);
    const end = spans[axis] - 1;
    return [
      ...span(end, pointers, owners),
      ...span(1, movedOn(pointers, end * strides[axis] * bytes), withoutCopies(owners, axis)),
    ];
  };
  const overRows = (owners: Int32Array) =>
    procedure(3, (...pointers) =>
      nest([rangeOf(last, 'rows')], movedOn(pointers, board.origin * bytes), (row) =>
        sweep(last - 1, row, owners),
      ),
    );

  const routines = { rows: overRows(masks[0]), lastRow: overRows(withoutCopies(masks[0], last)) };
  const words = Int32Array.from(masks.flatMap((mask) => [...mask]));
  return { vectorBytes: bytes, routines, masks: words, counterBits };
}

function addedUp(positions: Address[][], mask: Address | undefined, counter: Address[]): Compute {
  const [gates, reads] = [new Gates(), [] as Address[]];
  const read = (address: Address) => (reads.push(address), gates.input());
  const counts = mask ? read(mask) : TRUE;
  const alive = positions.map((planes) =>
    gates.and(
      counts,
      planes.map(read).reduce((a, b) => gates.or(a, b)),
    ),
  );
  const total = addWrapping(gates, counter.map(read), sumOf(gates, alive).bits, counter.length);
  // The top bit needs all the others, so with it first they are worked out in the best order.
  return {
    kind: 'compute',
    circuit: gates.circuit(total.reverse()),
    reads,
    writes: counter.toReversed(),
  };
}

/** Two halves and one more bit, which rides in as their carry. */
function sumOf(gates: Gates, bits: readonly Wire[]): Sum {
  if (bits.length < 2) return { bits, max: bits.length };
  const half = bits.length >> 1;
  const parts = [bits.slice(0, half), bits.slice(half, -1), bits.slice(-1)];
  return add(
    gates,
    parts.map((part) => sumOf(gates, part)),
    bits.length,
  );
}

/** Moves the count, and the counters of the lanes in use if asked, to a 64-bit total. */
export const collectRoutine = ({ vectorBytes, counterBits }: CountProgram): Routine =>
  routine('collect', 4, (declare, counters, lanes, total, hasCounters) => {
    const [load, store, sum] = [i64.load(64), i64.store(64), declare('i64')];
    const addWord = (bit: number, word: number) => [
      sum.set(
        i64.add(
          sum.get,
          i64.popcnt(i64.and(load(counters.get, bit * vectorBytes + word), load(lanes.get, word))),
        ),
      ),
      store(counters.get, i64.const(0), bit * vectorBytes + word),
    ];
    const addBit = (bit: number) => [
      sum.set(i64.add(sum.get, sum.get)),
      times(vectorBytes / 8, (word) => addWord(bit, 8 * word)),
    ];
    const count = counterBits * vectorBytes;
    return [
      when(hasCounters.get, times(counterBits, addBit).reverse()),
      store(total.get, i64.add(load(total.get), i64.add(sum.get, load(counters.get, count)))),
      store(counters.get, i64.const(0), count),
    ];
  });
