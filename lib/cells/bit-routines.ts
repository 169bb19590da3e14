/** A small memory with a few fixed routines, for the bit work that is slow in JavaScript. */
import {
  assemble,
  type Code,
  type Declare,
  doWhile,
  type Exports,
  i32,
  i32x4,
  i64x2,
} from '../circuit/wasm';
import {
  instantiate,
  type Local,
  newMemory,
  PAGE_BYTES,
  repeat,
  routine,
  v128,
  VECTOR_BYTES,
} from '../circuit/wasm';
import { MAX_DIMENSIONS } from '../grid';

/** A square has 32 rows, each with room for eight planes of the widest vector, and an odd stride. */
export const ROW_WORDS = 132;
/** Where the lanes to count are marked, and where a list keeps its shape and next coordinate. */
export const MASK = 32 * ROW_WORDS;
export const SHAPE = MASK + 16;
export const PLACE = SHAPE + MAX_DIMENSIONS;
/** Room for the bits to count or list, and then for the list. */
export const WINDOW = PLACE + MAX_DIMENSIONS + 4;
export const WINDOW_WORDS = 2 ** 13;
export const LIST = WINDOW + WINDOW_WORDS;
export const LIST_WORDS = 2 ** 16;

interface BitRoutines {
  readonly memory: WebAssembly.Memory;
  readonly words: Int32Array;
  /** Turns each column of words in the rows' first vectors, 32 by 32 bits, over its diagonal. */
  transpose(vectors: number): void;
  /** The marked lanes that are set in any plane, over some positions from word `at`. */
  count(at: number, positions: number, planes: number, vectorBytes: number): number;
}

let made: BitRoutines | undefined;

export function bitRoutines(): BitRoutines {
  if (made) return made;
  const memory = newMemory({ initial: Math.ceil((4 * (LIST + LIST_WORDS)) / PAGE_BYTES) });
  const module = assemble([
    routine('transpose', 1, transpose),
    { ...routine('count', 4, count), returns: true },
  ]);
  const routines: Exports = instantiate(module, memory);
  return (made = {
    memory,
    words: new Int32Array(memory.buffer),
    transpose: routines.transpose,
    count: routines.count,
  });
}

/** Transposes each square of bits that lies across 8 or 32 rows, by swapping ever smaller quarters. */
export function transposeRows(declare: Declare, rows: readonly Local[]): Code {
  const swapped = declare('v128');
  return [16, 8, 4, 2, 1]
    .filter((half) => half < rows.length)
    .map((half) => {
      const lowHalves = i32x4.const(() => (2 ** 32 - 1) / (2 ** half + 1));
      return rows.map((upper, row) => {
        const lower = rows[row + half];
        if (row & half) return [];
        return [
          swapped.set(
            v128.and(v128.xor(i64x2.shrU(upper.get, i32.const(half)), lower.get), lowHalves),
          ),
          upper.set(v128.xor(upper.get, i64x2.shl(swapped.get, i32.const(half)))),
          lower.set(v128.xor(lower.get, swapped.get)),
        ];
      });
    });
}

function transpose(declare: Declare, vectors: Local): Code {
  const [at, rows] = [declare('i32'), Array.from({ length: 32 }, () => declare('v128'))];
  return repeat(
    declare,
    vectors.get,
    rows.map((local, row) => local.set(v128.load(at.get, row * ROW_WORDS * 4))),
    transposeRows(declare, rows),
    rows.map((local, row) => v128.store(at.get, local.get, row * ROW_WORDS * 4)),
    at.set(i32.add(at.get, i32.const(VECTOR_BYTES))),
  );
}

/** Takes each register's worth of the vectors in turn. */
function count(
  declare: Declare,
  start: Local,
  positions: Local,
  planes: Local,
  vectorBytes: Local,
): Code {
  const [any, mask, totals] = [declare('v128'), declare('v128'), declare('v128')];
  const [at, part] = [declare('i32'), declare('i32')];
  const readPlane = [
    any.set(v128.or(any.get, v128.load(at.get))),
    at.set(i32.add(at.get, vectorBytes.get)),
  ];
  return [
    doWhile(
      [
        at.set(i32.add(i32.shl(start.get, i32.const(2)), part.get)),
        mask.set(v128.load(part.get, MASK * 4)),
        repeat(
          declare,
          positions.get,
          any.set(v128.xor(any.get, any.get)),
          repeat(declare, planes.get, readPlane),
          totals.set(i32x4.add(totals.get, i32x4.countBits(v128.and(any.get, mask.get)))),
        ),
        part.set(i32.add(part.get, i32.const(VECTOR_BYTES))),
      ],
      i32.ltU(part.get, vectorBytes.get),
    ),
    [0, 1, 2, 3].map((lane) => i32x4.lane(totals.get, lane)).reduce((a, b) => i32.add(a, b)),
  ];
}
