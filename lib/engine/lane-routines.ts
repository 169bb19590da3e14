/**
 * What `Lanes` does in WebAssembly. Cells move between index order and lanes in pieces of up to 32
 * positions of one row, by way of a square of bits:
 *
 *     planes                        square                         window
 *     a lane's piece   -gather->    a word for each lane,          a vector for each position
 *     is bits in a row <-scatter-   32 lanes to a column   <-transpose->
 */
import { perObject } from '../cache';
import { type Workspace, workspaceOf } from '../cells/workspace';
import { assemble, type Code, type Declare, doWhile, i32, i32x4, i64 } from '../circuit/wasm';
import { i64x2, instantiate, type Local, repeat, routine, v128 } from '../circuit/wasm';
import { VECTOR_BYTES, walk } from '../circuit/wasm';
import { times } from '../range';

/** A row of the square has room for eight planes of the widest vector, and an odd stride. */
export const SQUARE_ROW = 132 * 4;
export const WINDOW_BYTES = 2 ** 15;

// Addresses. `MASK` marks the lanes to count, and `LANES` has each one's first cell and word.
export const MASK = 32 * SQUARE_ROW;
export const LANES = MASK + 64;
export const WINDOW = LANES + 512 * 8;
/** Past the window, and past the rest of a square that starts near its end. */
export const PLANES = WINDOW + WINDOW_BYTES + MASK;

type MovePiece = (plane: number, column: number, lanes: number, cell: number, mask: number) => void;

export interface LaneRoutines extends Workspace {
  readonly gather: MovePiece;
  readonly scatter: MovePiece;
  /** Turns each column of 32 words over its diagonal, and says whether any bit is set. */
  transpose(from: number, fromRow: number, to: number, toRow: number, bytes: number): number;
  /** The marked lanes that are set in any plane, over some positions. */
  count(at: number, positions: number, planes: number, vectorBytes: number): number;
  /** Combines the window with as many bytes at `PLANES`, keeping what the masks say. */
  combine(oursAlone: number, theirsAlone: number, both: number, bytes: number): void;
}

let assembled: WebAssembly.Module | undefined;

const routinesIn = perObject((workspace: Workspace) => {
  assembled ??= assemble([
    routine('gather', 5, gather),
    routine('scatter', 5, scatter),
    { ...routine('transpose', 5, transpose), returns: true },
    { ...routine('count', 4, count), returns: true },
    routine('combine', 4, combine),
  ]);
  return { ...workspace, ...instantiate(assembled, workspace.memory) } as LaneRoutines;
});

/** The routines, with room for so many bytes at `PLANES`. */
export const laneRoutines = (bytes = 0): LaneRoutines =>
  routinesIn(workspaceOf(PLANES + bytes + 8));

const { const: int, add, and, shl, shrU } = i32;
const moveBy = (local: Local, by: Local) => local.set(add(local.get, by.get));

/** Runs some code for each lane, given the index of its piece's first cell, and its word's address. */
function eachLane(
  declare: Declare,
  [column, lanes, first]: Local[],
  body: (cell: Code, word: Code) => Code,
): Code {
  const [at, cell] = [declare('i32'), declare('i32')];
  return walk(at, int(0), shl(lanes.get, int(3)), 8, [
    cell.set(add(first.get, i32.load(at.get, LANES))),
    body(cell.get, add(column.get, i32.load(at.get, LANES + 4))),
  ]);
}

function gather(declare: Declare, ...[plane, column, lanes, first, mask]: Local[]): Code {
  return eachLane(declare, [column, lanes, first], (cell, word) => {
    const bytes = i64.load(64)(add(plane.get, shrU(cell, int(3))));
    return i32.store(word, and(mask.get, i32.wrap(i64.shrU(bytes, i64.extend(and(cell, int(7)))))));
  });
}

/** Writes whole words, as a store that partly overlaps the one before would have to wait for it. */
function scatter(declare: Declare, ...[plane, column, lanes, first, mask]: Local[]): Code {
  const [to, bits] = [declare('i32'), declare('i64')];
  return eachLane(declare, [column, lanes, first], (cell, word) => [
    to.set(add(plane.get, shl(shrU(cell, int(5)), int(2)))),
    bits.set(i64.shl(i64.extend(and(mask.get, i32.load(word))), i64.extend(and(cell, int(31))))),
    [bits.get, i64.shrU(bits.get, i64.const(32))].map((half, i) =>
      i32.store(to.get, i32.or(i32.load(to.get, 4 * i), i32.wrap(half)), 4 * i),
    ),
  ]);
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
          swapped.set(v128.and(v128.xor(i64x2.shrU(upper.get, int(half)), lower.get), lowHalves)),
          upper.set(v128.xor(upper.get, i64x2.shl(swapped.get, int(half)))),
          lower.set(v128.xor(lower.get, swapped.get)),
        ];
      });
    });
}

/** The last four columns go first, so that what they write past a row's end is overwritten. */
function transpose(declare: Declare, ...[from, fromRow, to, toRow, left]: Local[]): Code {
  const [at, any] = [declare('i32'), declare('v128')];
  const rows = times(32, () => declare('v128'));
  const eachRow = (start: Local, stride: Local, move: (row: Local) => Code) => [
    at.set(add(start.get, left.get)),
    rows.map((row) => [move(row), moveBy(at, stride)]),
  ];
  const fourColumns = [
    left.set(and(add(left.get, int(-1)), int(-VECTOR_BYTES))),
    eachRow(from, fromRow, (row) => [
      row.set(v128.load(at.get)),
      any.set(v128.or(any.get, row.get)),
    ]),
    transposeRows(declare, rows),
    eachRow(to, toRow, (row) => v128.store(at.get, row.get)),
  ];
  return [doWhile(fourColumns, left.get), v128.anyTrue(any.get)];
}

/** Takes each register's worth of the vectors in turn. */
function count(declare: Declare, ...[start, positions, planes, vectorBytes]: Local[]): Code {
  const [any, mask, totals] = [declare('v128'), declare('v128'), declare('v128')];
  const [at, part] = [declare('i32'), declare('i32')];
  const readPlane = [any.set(v128.or(any.get, v128.load(at.get))), moveBy(at, vectorBytes)];
  return [
    walk(part, int(0), vectorBytes.get, VECTOR_BYTES, [
      at.set(add(start.get, part.get)),
      mask.set(v128.load(part.get, MASK)),
      repeat(
        declare,
        positions.get,
        any.set(v128.xor(any.get, any.get)),
        repeat(declare, planes.get, readPlane),
        totals.set(i32x4.add(totals.get, i32x4.countBits(v128.and(any.get, mask.get)))),
      ),
    ]),
    [0, 1, 2, 3].map((lane) => i32x4.lane(totals.get, lane)).reduce((a, b) => add(a, b)),
  ];
}

function combine(declare: Declare, ...[oursAlone, theirsAlone, both, bytes]: Local[]): Code {
  const at = declare('i32');
  const [ours, theirs] = [WINDOW, PLANES].map((start) => v128.load(at.get, start));
  const [ifOurs, ifTheirs, ifBoth] = [oursAlone, theirsAlone, both].map(({ get }) =>
    i32x4.splat(get),
  );
  const kept = v128.select(v128.select(ifBoth, ifOurs, theirs), v128.and(theirs, ifTheirs), ours);
  return walk(at, int(0), bytes.get, VECTOR_BYTES, v128.store(at.get, kept, WINDOW));
}
