// The coordinates of a plane's live cells, in WebAssembly.
import { assemble, type Code, type Declare, doWhile, type Exports, i32 } from '../circuit/wasm';
import { i64, instantiate, lesser, type Local, routine, v128, VECTOR_BYTES } from '../circuit/wasm';
import { when } from '../circuit/wasm';
import type { Interleaved } from '../coords';
import { MAX_DIMENSIONS } from '../grid';
import { times } from '../range';
import { workspaceOf } from './workspace';

// Where the shape, the next coordinate, the bits and their list lie, in words.
const SHAPE = 0;
const PLACE = SHAPE + MAX_DIMENSIONS;
const WINDOW = PLACE + MAX_DIMENSIONS + 4;
const LIST = WINDOW + 2 ** 13;
const LIST_WORDS = 2 ** 16;

/** Bits that one unaligned load is sure to hold, and cells written between two tests for more. */
const [LOADED_BITS, UNROLLED] = [56, 8];

/**
 * Takes the bits a stretch at a time, never past the end of a row. Each set bit writes the row's
 * coordinate as one vector and then its own x over the first word. At a row's end the coordinate
 * at `PLACE` counts on like an odometer.
 */
function list(declare: Declare, length: Local, dimensions: Local): Code {
  const [at, end, to, taken, axis, step, x] = times(7, () => declare('i32'));
  const [bits, place, carry] = [declare('i64'), declare('v128'), declare('i32')];
  const { const: int, add, sub, ltU } = i32;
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
        taken.set(lesser(sub(length.get, at.get), sub(field(SHAPE), x.get))),
        taken.set(lesser(taken.get, int(LOADED_BITS))),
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

/** Lists the set bits from the start of the window, as cells from `PLACE` on. Gives the end. */
let listing: Exports[string] | undefined;

/** Fills `coords` with the coordinates of the set bits of `words`, interleaved, in index order. */
export function listBits(words: Uint32Array, shape: readonly number[], coords: Interleaved): void {
  const workspace = workspaceOf();
  listing ??= instantiate(
    assemble([{ ...routine('list', 2, list), returns: true }]),
    workspace.memory,
  ).list;
  workspace.words.fill(0, SHAPE, WINDOW).set(shape, SHAPE);
  // As many words as would still fit the list if every bit were set, with room for the rubbish.
  const batch = Math.floor(LIST_WORDS / 32 / shape.length) - 2;
  for (let at = 0, end = 0; end < coords.length; at += batch) {
    const some = words.subarray(at, at + batch);
    workspace.words.set(some, WINDOW);
    const listed = workspace.words.subarray(LIST, listing(32 * some.length, shape.length));
    coords.set(listed, end);
    end += listed.length;
  }
}
