/** Noise in SIMD. Cells are picked in index order, which no layout changes, and then moved to lanes. */
import { assemble, type Code, type Declare, doWhile, i32, i32x4, i64x2 } from '../../circuit/wasm';
import { type Local, moveOn, repeat, routine, v128, VECTOR_BYTES, when } from '../../circuit/wasm';
import { scramble } from '../../random';
import { times } from '../../range';
import { transposeRows } from '../lane-routines';

export interface NoiseRoutines {
  /** `Lottery.picks`, for whole vectors from one address to another, given a table of digits. */
  pick(to: number, end: number, first: number, digits: number, last: number, queue: number): void;
  /** Gives back to a row of `next` the states in `own` of the cells that were not picked. */
  update(...row: Row): void;
  /** Flips the cells of a row of `next` that were picked. */
  flip(...row: Row): void;
}

/** `cell` is the row's first in lane 0, and `work` has a vector for each lane that starts with its first cell. */
type Row = [
  own: number,
  next: number,
  positions: number,
  planes: number,
  picks: number,
  cell: number,
  work: number,
];

const [FIRST_DIGITS, LATER_DIGITS] = [6, 2];
export const DIGIT_BYTES = 8;
/** The least double has 1074 binary digits. */
export const TABLE_BYTES = 1088 * DIGIT_BYTES;
/** The most picks that are made in one call. */
export const BATCH_BYTES = 512 * VECTOR_BYTES;
const ENTRY_BYTES = 3 * VECTOR_BYTES;
export const QUEUE_BYTES = 3 * BATCH_BYTES;
const LANES = 8 * VECTOR_BYTES;
const SQUARE = LANES * VECTOR_BYTES;
export const WORK_BYTES = 2 * SQUARE;

/** The constants of `scramble`. */
const SCRAMBLE = { shifts: [16, 13, 16], factors: [0x85ebca6b, 0xc2b2ae35] };

let made: WebAssembly.Module | undefined;

export const noiseModule = (): WebAssembly.Module =>
  (made ??= assemble([
    routine('pick', 6, pick),
    blend('update', (own, next, picked) => v128.select(next, own, picked)),
    blend('flip', (_, next, picked) => v128.xor(next, picked)),
  ]));

const { const: int, add } = i32;

/**
 * How many digits a vector needs cannot be predicted, and a wrong guess costs more than a digit.
 * So all take the first few, and those with cells still undecided queue up for a few more.
 */
function pick(declare: Declare, ...[to, end, first, digits, last, queue]: Local[]): Code {
  const [own, undecided, picked, drawn, counter, coming, four, ...factors] = times(9, () =>
    declare('v128'),
  );
  const [head, tail, queued, at] = times(4, () => declare('i32'));

  const fold = (x: Local, stage: number) =>
    x.set(v128.xor(x.get, i32x4.shrU(x.get, int(SCRAMBLE.shifts[stage]))));
  // All of `scramble` but its first fold, which passes through a xor and so is done beforehand.
  const finish = (x: Local) =>
    factors.map((factor, i) => [x.set(i32x4.mul(x.get, factor.get)), fold(x, i + 1)]);
  const compare = (place: number) => [
    drawn.set(v128.xor(own.get, v128.loadSplat(digits.get, DIGIT_BYTES * place))),
    finish(drawn),
    when(
      i32.load(digits.get, DIGIT_BYTES * place + 4),
      picked.set(v128.or(picked.get, v128.andNot(undecided.get, drawn.get))),
      drawn.set(v128.not(drawn.get)),
    ),
    undecided.set(v128.andNot(undecided.get, drawn.get)),
  ];
  const decide = (count: number, at: Local) => [
    times(count, compare),
    v128.store(at.get, picked.get),
    v128.store(tail.get, own.get),
    v128.store(tail.get, undecided.get, VECTOR_BYTES),
    i32.store(tail.get, at.get, 2 * VECTOR_BYTES),
    tail.set(add(tail.get, i32.mul(v128.anyTrue(undecided.get), int(ENTRY_BYTES)))),
  ];

  // Every draw waits on its vector's own words, so those are made a turn ahead.
  const prepare = [
    [coming.set(counter.get), fold(coming, 0), finish(coming), fold(coming, 0)],
    counter.set(i32x4.add(counter.get, four.get)),
  ];
  const firstRound = [
    [own.set(coming.get), prepare],
    [undecided.set(i32x4.splat(int(-1))), picked.set(i32x4.splat(int(0)))],
    decide(FIRST_DIGITS, to),
    moveOn(to, VECTOR_BYTES),
  ];
  const laterRound = [
    [own.set(v128.load(head.get)), undecided.set(v128.load(head.get, VECTOR_BYTES))],
    [at.set(i32.load(head.get, 2 * VECTOR_BYTES)), picked.set(v128.load(at.get))],
    [decide(LATER_DIGITS, at), moveOn(head, ENTRY_BYTES)],
  ];
  const isOpen = i32.and(i32.ltU(queue.get, tail.get), i32.ltU(digits.get, last.get));
  const laterRounds = [
    [queued.set(tail.get), head.set(queue.get), tail.set(queue.get)],
    doWhile(laterRound, i32.ltU(head.get, queued.get)),
    moveOn(digits, DIGIT_BYTES * LATER_DIGITS),
  ];
  return [
    factors.map((factor, i) => factor.set(i32x4.splat(int(SCRAMBLE.factors[i])))),
    counter.set(
      i32x4.add(
        i32x4.splat(first.get),
        i32x4.const((lane) => lane),
      ),
    ),
    [four.set(i32x4.splat(int(4))), tail.set(queue.get), prepare],
    doWhile(firstRound, i32.ltU(to.get, end.get)),
    moveOn(digits, DIGIT_BYTES * FIRST_DIGITS),
    when(isOpen, doWhile(laterRounds, isOpen)),
  ];
}

/** What `pick` reads for each digit: its key, folded once, and then the digit. Zeros follow the last. */
export function writeDigits(words: Int32Array, digits: Int32Array, second: number): void {
  for (let place = 0; place < digits.length + FIRST_DIGITS; place++) {
    const key = scramble(second + place);
    words[2 * place] = key ^ (key >>> SCRAMBLE.shifts[0]);
    words[2 * place + 1] = place < digits.length ? digits[place] : 0;
  }
}

/**
 * Takes up to 128 positions at a time. Each lane's picks are then one vector, and the square of them
 * is transposed: first by bytes, sixteen lanes at a time, and then by the bits within those.
 */
const blend = (name: string, merge: (own: Code, next: Code, picked: Code) => Code) =>
  routine(name, 7, (declare, own, next, positions, planes, picks, cell, work) => {
    const [at, bit, shift, taken] = times(4, () => declare('i32'));
    const vectors = (count: number) => times(count, () => declare('v128'));
    const inSquare = (row: number) => SQUARE + row * VECTOR_BYTES;

    const readLane = (row: Local, i: number) => [
      bit.set(add(cell.get, i32.load(at.get, 8 * VECTOR_BYTES * i))),
      shift.set(i32.and(bit.get, int(7))),
      bit.set(add(picks.get, i32.shrU(bit.get, int(3)))),
      row.set(
        v128.or(
          i64x2.shrU(v128.load(bit.get), shift.get),
          i64x2.shl(v128.load(bit.get, 1), i32.sub(int(8), shift.get)),
        ),
      ),
    ];
    const rounds = times(5, () => vectors(16));
    const interleave = (from: Local[], to: Local[]) =>
      to.map((row, i) => {
        const bytes = times(16, (byte) => 8 * (i % 2) + (byte >> 1) + 16 * (byte % 2));
        return row.set(v128.shuffle(from[i >> 1].get, from[8 + (i >> 1)].get, bytes));
      });
    const transposeBytes = [
      rounds[0].map(readLane),
      times(4, (round) => interleave(rounds[round], rounds[round + 1])),
      rounds[4].map((row, i) => v128.store(at.get, row.get, inSquare(8 * i))),
      moveOn(at, VECTOR_BYTES),
    ];
    const rows = vectors(8);
    const transposeBits = [
      rows.map((row, i) => row.set(v128.load(at.get, inSquare(i)))),
      transposeRows(declare, rows),
      rows.map((row, i) => v128.store(at.get, row.get, inSquare(i))),
      moveOn(at, 8 * VECTOR_BYTES),
    ];
    const mergePlane = [
      v128.store(
        next.get,
        merge(v128.load(own.get), v128.load(next.get), v128.load(at.get, SQUARE)),
      ),
      [own, next].map((pointer) => moveOn(pointer, VECTOR_BYTES)),
    ];
    const sweep = (count: Code, ...body: Code[]) => [
      at.set(work.get),
      repeat(declare, count, body),
    ];
    return doWhile(
      [
        taken.set(i32.select(positions.get, int(LANES), i32.ltU(positions.get, int(LANES)))),
        sweep(int(8), transposeBytes),
        sweep(i32.shrU(add(taken.get, int(7)), int(3)), transposeBits),
        sweep(taken.get, repeat(declare, planes.get, mergePlane), moveOn(at, VECTOR_BYTES)),
        [moveOn(cell, LANES), moveOn(positions, -LANES)],
      ],
      i32.gtS(positions.get, int(0)),
    );
  });
