/** A small memory with a few fixed routines, for the bit work that is slow in JavaScript. */
import { assemble, type Code, type Declare, doWhile, type Exports, i32 } from '../circuit/wasm';
import { i32x4, i64, i64x2, instantiate, type Local, newMemory, PAGE_BYTES } from '../circuit/wasm';
import { repeat, routine, v128, VECTOR_BYTES, when } from '../circuit/wasm';
import type { Interleaved } from '../coords';
import { MAX_DIMENSIONS } from '../grid';

/** A square has 32 rows, each with room for eight planes of the widest vector, and an odd stride. */
export const ROW_WORDS = 132;
/** Where the lanes to count are marked, and where a list keeps its shape and next coordinate. */
export const MASK = 32 * ROW_WORDS;
const SHAPE = MASK + 16;
const PLACE = SHAPE + MAX_DIMENSIONS;
/** Room for the bits to count or list, and then for the list. */
export const WINDOW = PLACE + MAX_DIMENSIONS + 4;
export const WINDOW_WORDS = 2 ** 13;
const LIST = WINDOW + WINDOW_WORDS;
const LIST_WORDS = 2 ** 16;

interface BitRoutines {
  readonly words: Int32Array;
  /** Turns each column of words in the rows' first vectors, 32 by 32 bits, over its diagonal. */
  transpose(vectors: number): void;
  /** The marked lanes that are set in any plane, over some positions from word `at`. */
  count(at: number, positions: number, planes: number, vectorBytes: number): number;
  /** Lists the set bits from the start of the window, as cells from `PLACE` on. Gives the end. */
  list(bits: number, dimensions: number): number;
}

let made: BitRoutines | undefined;

export function bitRoutines(): BitRoutines {
  if (made) return made;
  const memory = newMemory({ initial: Math.ceil((4 * (LIST + LIST_WORDS)) / PAGE_BYTES) });
  const module = assemble([
    routine('transpose', 1, transpose),
    { ...routine('count', 4, count), returns: true },
    { ...routine('list', 2, list), returns: true },
  ]);
  const routines: Exports = instantiate(module, memory);
  return (made = {
    words: new Int32Array(memory.buffer),
    transpose: routines.transpose,
    count: routines.count,
    list: routines.list,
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

/** Bits that one unaligned load is sure to hold, and cells written between two tests for more. */
const [LOADED_BITS, UNROLLED] = [56, 8];

/**
 * Takes the bits a stretch at a time, never past the end of a row. Each set bit writes the row's
 * coordinate as one vector and then its own x over the first word. At a row's end the coordinate
 * at `PLACE` counts on like an odometer.
 */
function list(declare: Declare, length: Local, dimensions: Local): Code {
  const [at, end, to, taken, axis, step, x] = Array.from({ length: 7 }, () => declare('i32'));
  const [bits, place, carry] = [declare('i64'), declare('v128'), declare('i32')];
  const { const: int, add, sub, ltU } = i32;
  const least = (a: Code, b: Code) => i32.select(a, b, ltU(a, b));
  const field = (word: number) => i32.load(int(4 * word));

  // Past the last bit this writes rubbish, which costs less than a mispredicted branch.
  const writeCell = [
    v128.store(to.get, place.get),
    i32.store(to.get, add(x.get, i32.wrap(i64.ctz(bits.get)))),
    when(
      ltU(int(VECTOR_BYTES), step.get),
      [1, 2, 3].map((i) =>
        v128.store(to.get, v128.load(int(4 * PLACE), i * VECTOR_BYTES), i * VECTOR_BYTES),
      ),
    ),
    bits.set(i64.and(bits.get, i64.sub(bits.get, i64.const(1)))),
    to.set(add(to.get, step.get)),
  ];
  const nextRow = [
    x.set(int(0)),
    axis.set(int(0)),
    doWhile(
      [
        axis.set(add(axis.get, int(4))),
        to.set(add(i32.load(axis.get, 4 * PLACE), int(1))),
        carry.set(i32.eq(to.get, i32.load(axis.get, 4 * SHAPE))),
        i32.store(axis.get, i32.select(int(0), to.get, carry.get), 4 * PLACE),
      ],
      i32.and(carry.get, ltU(add(axis.get, int(4)), step.get)),
    ),
    place.set(v128.load(int(4 * PLACE))),
  ];
  const spare = i64.extend(sub(int(64), taken.get));
  const loaded = i64.shrU(
    i64.load(64)(i32.shrU(at.get, int(3)), 4 * WINDOW),
    i64.extend(i32.and(at.get, int(7))),
  );
  return [
    step.set(i32.shl(dimensions.get, int(2))),
    end.set(int(4 * LIST)),
    x.set(field(PLACE)),
    place.set(v128.load(int(4 * PLACE))),
    doWhile(
      [
        taken.set(least(sub(length.get, at.get), sub(field(SHAPE), x.get))),
        taken.set(least(taken.get, int(LOADED_BITS))),
        bits.set(i64.shrU(i64.shl(loaded, spare), spare)),
        to.set(end.get),
        end.set(add(end.get, i32.mul(i32.wrap(i64.popcnt(bits.get)), step.get))),
        when(
          ltU(to.get, end.get),
          doWhile(Array<Code>(UNROLLED).fill(writeCell), ltU(to.get, end.get)),
        ),
        at.set(add(at.get, taken.get)),
        x.set(add(x.get, taken.get)),
        when(i32.eq(x.get, field(SHAPE)), nextRow),
      ],
      ltU(at.get, length.get),
    ),
    i32.store(int(4 * PLACE), x.get),
    i32.shrU(end.get, int(2)),
  ];
}

/** Fills `coords` with the coordinates of the set bits of `words`, interleaved, in index order. */
export function listBits(words: Uint32Array, shape: readonly number[], coords: Interleaved): void {
  const routines = bitRoutines();
  routines.words.fill(0, SHAPE, WINDOW).set(shape, SHAPE);
  // As many words as would still fit the list if every bit were set, with room for the rubbish.
  const batch = Math.floor(LIST_WORDS / 32 / shape.length) - 2;
  for (let at = 0, end = 0; end < coords.length; at += batch) {
    const some = words.subarray(at, at + batch);
    routines.words.set(some, WINDOW);
    const listed = routines.words.subarray(LIST, routines.list(32 * some.length, shape.length));
    coords.set(listed, end);
    end += listed.length;
  }
}
