import { bitRoutines, ROW_WORDS } from '../cells/bit-routines';
import { coordOf, dot, stridesOf } from '../grid';
import { type Block, laneCount, type Layout, startOf } from './layout';

/** Walks the rows of a block, knowing each one's first word, and its first cell in lane 0. */
export class Rows {
  readonly at: number[];
  address: number;
  cell = 0;
  private readonly cellStrides: number[];

  constructor(
    private readonly layout: Layout,
    private readonly block: Block,
  ) {
    this.at = layout.shape.map(() => 0);
    this.address = block.origin * layout.words;
    this.cellStrides = stridesOf(layout.shape);
  }

  /** A row takes in every axis up to `along`. */
  next(along = 0): boolean {
    const { spans, strides } = this.block;
    for (let axis = along + 1; axis < spans.length; axis++) {
      const by = this.at[axis] + 1 < spans[axis] ? 1 : 1 - spans[axis];
      this.at[axis] += by;
      this.address += by * strides[axis] * this.layout.words;
      this.cell += by * this.cellStrides[axis];
      if (by > 0) return true;
    }
    return false;
  }
}

const laneStarts = new WeakMap<Layout, Int32Array>();

/** Each lane's first cell. Indices wrap to 32 bits, which is all that they need. */
export function laneStartsOf(layout: Layout): Int32Array {
  if (!laneStarts.has(layout)) {
    const strides = stridesOf(layout.shape);
    const cornerOf = (lane: number) =>
      coordOf(lane, layout.parts).map((part, axis) => startOf(layout, axis, part));
    laneStarts.set(
      layout,
      new Int32Array(laneCount(layout)).map((_, lane) => dot(cornerOf(lane), strides)),
    );
  }
  return laneStarts.get(layout)!;
}

/** Where a lane's 32 cells lie in a transposed square, given its plane's first column. */
const wordOf = (lane: number, column: number): number =>
  (lane & 31) * ROW_WORDS + column + (lane >> 5);

/** For each run of the present square: its first word, its first cell in lane 0, and its length. */
const runAddresses = new Int32Array(32);
const runCells = new Int32Array(32);
const runLengths = new Int32Array(32);

/**
 * Moves cells between index order and lanes, 32 positions at a time. As vectors they are a square
 * with a row for each position, and transposed, one with a row for each lane. The positions that
 * lie in one row of the block are a run, and in each lane a run is consecutive cells.
 */
export class Transposer {
  private readonly routines = bitRoutines();
  private readonly rows: Rows;
  private readonly laneStarts: Int32Array;
  /** Words at each position. */
  private readonly stride: number;
  private runs = 0;
  private x = 0;
  private more = true;

  constructor(
    private readonly layout: Layout,
    block: Block,
  ) {
    this.rows = new Rows(layout, block);
    this.laneStarts = laneStartsOf(layout);
    this.stride = block.planes * layout.words;
  }

  next(): boolean {
    const { rows } = this;
    const width = this.layout.spans[0];
    this.runs = 0;
    for (let room = 32; room > 0 && this.more; this.runs++) {
      const length = Math.min(room, width - this.x);
      runAddresses[this.runs] = rows.address + this.x * this.stride;
      runCells[this.runs] = rows.cell + this.x;
      runLengths[this.runs] = length;
      room -= length;
      this.x = (this.x + length) % width;
      if (this.x === 0) this.more = rows.next();
    }
    return this.runs > 0;
  }

  transpose(): void {
    this.routines.transpose((this.stride + 3) >> 2);
  }

  /** Says whether any cell is set. */
  readVectors(words: Int32Array): boolean {
    const { stride, runs } = this;
    const square = this.routines.words;
    let any = 0;
    for (let run = 0, row = 0; run < runs; run++) {
      const first = runAddresses[run];
      const end = row + runLengths[run] * ROW_WORDS;
      for (let word = 0; word < stride; word++) {
        for (let to = row + word, at = first + word; to < end; to += ROW_WORDS, at += stride)
          any |= square[to] = words[at];
      }
      row = end;
    }
    return any !== 0;
  }

  writeVectors(words: Int32Array): void {
    const { stride, runs } = this;
    const square = this.routines.words;
    for (let run = 0, row = 0; run < runs; run++) {
      for (
        let i = 0, at = runAddresses[run], length = runLengths[run];
        i < length;
        i++, row += ROW_WORDS
      ) {
        for (let word = 0; word < stride; word++) words[at++] = square[row + word];
      }
    }
  }

  readCells(cells: Uint32Array, plane: number): void {
    const { laneStarts, runs } = this;
    const square = this.routines.words;
    const column = plane * this.layout.words;
    for (let run = 0, skipped = 0; run < runs; skipped += runLengths[run++]) {
      const first = runCells[run];
      const length = runLengths[run];
      for (let lane = 0; lane < laneStarts.length; lane++) {
        const at = (laneStarts[lane] + first) | 0;
        let bits = (cells[at >>> 5] >>> at) | 0;
        if ((at & 31) + length > 32) bits |= cells[(at >>> 5) + 1] << -at;
        const word = wordOf(lane, column);
        // What overshoots the run is overwritten by the next, or lies past the last position.
        square[word] = (square[word] & ~(-1 << skipped)) | (bits << skipped);
      }
    }
    // Spare lanes are stepped too, and life in them would keep a settled board awake.
    for (let lane = laneStarts.length; lane < 32 * this.layout.words; lane++) {
      square[wordOf(lane, column)] = 0;
    }
  }

  writeCells(cells: Uint32Array, plane: number): void {
    const { laneStarts, runs } = this;
    const square = this.routines.words;
    const column = plane * this.layout.words;
    for (let run = 0, skipped = 0; run < runs; skipped += runLengths[run++]) {
      const first = runCells[run];
      const length = runLengths[run];
      const mask = (-1 >>> -length) | 0;
      for (let lane = 0; lane < laneStarts.length; lane++) {
        const at = (laneStarts[lane] + first) | 0;
        const bits = (square[wordOf(lane, column)] >> skipped) & mask;
        cells[at >>> 5] |= bits << at;
        if ((at & 31) + length > 32) cells[(at >>> 5) + 1] |= bits >>> -at;
      }
    }
  }
}
