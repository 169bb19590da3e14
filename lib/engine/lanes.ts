import { coordOf, stridesOf, volume } from '../grid';
import { countBits, emptyPlanes, type Planes } from './bits';
import type { Packed } from './contents';
import { type Block, dot, laneCount, type Layout, overlaps, startOf } from './layout';

/** A board's cells as the dense engines hold them. Margins and spare lanes may hold anything. */
export class Lanes implements Packed {
  constructor(
    readonly layout: Layout,
    readonly block: Block,
    readonly words: Int32Array,
  ) {}

  /** Overwrites every position with the given cells. */
  pack(planes: Planes): void {
    const { words } = this;
    const groups = this.layout.words;
    const squares = new Squares(this.layout, this.block);
    const { addresses, laneStarts, runStarts, runLengths } = squares;
    while (squares.next()) {
      const { runs, filled } = squares;
      for (let word = 0; word < planes.length * groups; word++) {
        const cells = planes[(word / groups) | 0];
        const firstLane = (word % groups) * 32;
        let any = 0;
        for (let lane = 0; lane < 32; lane++) {
          let bits = 0;
          for (let run = runs - 1; run >= 0 && firstLane + lane < laneStarts.length; run--) {
            const at = (laneStarts[firstLane + lane] + runStarts[run]) | 0;
            const length = runLengths[run];
            let found = cells[at >>> 5] >>> at;
            if ((at & 31) + length > 32) found |= cells[(at >>> 5) + 1] << -at;
            bits = (bits << length) | (found & (-1 >>> -length));
          }
          any |= square[lane] = bits;
        }
        if (any !== 0) transpose();
        for (let i = 0; i < filled; i++) words[addresses[i] + word] = square[i];
      }
    }
  }

  unpack(): Planes {
    const { words } = this;
    const groups = this.layout.words;
    const planes = emptyPlanes(volume(this.layout.shape), this.block.planes);
    const squares = new Squares(this.layout, this.block);
    const { addresses, laneStarts, runStarts, runLengths } = squares;
    while (squares.next()) {
      const { runs, filled } = squares;
      for (let word = 0; word < planes.length * groups; word++) {
        const cells = planes[(word / groups) | 0];
        const firstLane = (word % groups) * 32;
        let any = 0;
        for (let i = 0; i < 32; i++) any |= square[i] = i < filled ? words[addresses[i] + word] : 0;
        if (any === 0) continue;
        transpose();
        for (let lane = 0; lane < 32 && firstLane + lane < laneStarts.length; lane++) {
          for (let run = 0, bits = square[lane]; run < runs && bits !== 0; run++) {
            const at = (laneStarts[firstLane + lane] + runStarts[run]) | 0;
            const length = runLengths[run];
            const found = bits & (-1 >>> -length);
            cells[at >>> 5] |= found << at;
            if ((at & 31) + length > 32) cells[(at >>> 5) + 1] |= found >>> -at;
            bits = (bits >>> length) | 0;
          }
        }
      }
    }
    return planes;
  }

  population(): number {
    const { layout, block, words } = this;
    const { spans } = layout;
    // At the last position along an axis, the lanes that hold only a copy are left out.
    const [used, ...owners] = [-1, ...spans.keys()].map((axis) =>
      laneMask(layout, (part) => axis < 0 || part[axis] >= overlaps(layout, axis)),
    );
    const stride = block.planes * layout.words;
    const rows = new Rows(layout, block);
    let population = 0;
    do {
      for (let group = 0; group < layout.words; group++) {
        let mask = used[group];
        for (let axis = 1; axis < spans.length; axis++) {
          if (rows.at[axis] === spans[axis] - 1) mask &= owners[axis][group];
        }
        const last = rows.address + group + (spans[0] - 1) * stride;
        for (let at = rows.address + group; at <= last; at += stride) {
          let bits = words[at];
          for (let plane = layout.words; plane < stride; plane += layout.words)
            bits |= words[at + plane];
          population += countBits(bits & (at < last ? mask : mask & owners[0][group]));
        }
      }
    } while (rows.next());
    return population;
  }
}

function laneMask(layout: Layout, test: (part: number[]) => boolean): Int32Array {
  const mask = new Int32Array(layout.words);
  for (let lane = 0; lane < laneCount(layout); lane++) {
    if (test(coordOf(lane, layout.parts))) mask[lane >> 5] |= 1 << lane;
  }
  return mask;
}

/** Walks the rows of a block, knowing each one's first word, and its first cell in lane 0. */
class Rows {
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

  next(): boolean {
    const { spans, strides } = this.block;
    for (let axis = 1; axis < spans.length; axis++) {
      const by = this.at[axis] + 1 < spans[axis] ? 1 : 1 - spans[axis];
      this.at[axis] += by;
      this.address += by * strides[axis] * this.layout.words;
      this.cell += by * this.cellStrides[axis];
      if (by > 0) return true;
    }
    return false;
  }
}

const laneStartsOf = new WeakMap<Layout, Int32Array>();

/** Walks a block 32 positions at a time. Those of one row are a run of consecutive cells. */
class Squares {
  readonly addresses = addresses;
  readonly runStarts = runStarts;
  readonly runLengths = runLengths;
  /** Each lane's first cell. Indices wrap to 32 bits, which is all that they need. */
  readonly laneStarts: Int32Array;
  filled = 0;
  runs = 0;
  private readonly rows: Rows;
  private x = 0;
  private more = true;

  constructor(
    private readonly layout: Layout,
    private readonly block: Block,
  ) {
    this.rows = new Rows(layout, block);
    if (!laneStartsOf.has(layout)) {
      const strides = stridesOf(layout.shape);
      const firstCell = (lane: number) =>
        dot(
          coordOf(lane, layout.parts).map((part, axis) => startOf(layout, axis, part)),
          strides,
        );
      laneStartsOf.set(
        layout,
        new Int32Array(laneCount(layout)).map((_, lane) => firstCell(lane)),
      );
    }
    this.laneStarts = laneStartsOf.get(layout)!;
  }

  next(): boolean {
    const { rows } = this;
    const [width, stride] = [this.block.spans[0], this.block.planes * this.layout.words];
    let [filled, runs] = [0, 0];
    while (filled < 32 && this.more) {
      const length = Math.min(32 - filled, width - this.x);
      runStarts[runs] = rows.cell + this.x;
      runLengths[runs++] = length;
      const first = rows.address + this.x * stride;
      for (let i = 0; i < length; i++) addresses[filled++] = first + i * stride;
      if ((this.x += length) === width) {
        this.x = 0;
        this.more = rows.next();
      }
    }
    this.filled = filled;
    this.runs = runs;
    return filled > 0;
  }
}

const [square, addresses, runStarts, runLengths] = [0, 1, 2, 3].map(() => new Int32Array(32));

/** Turns the square of 32 by 32 bits over its diagonal, by swapping ever smaller quarters. */
function transpose(): void {
  for (let half = 16, mask = 0xffff; half > 0; half >>= 1, mask ^= mask << half) {
    for (let row = 0; row < 32; row = (row + half + 1) & ~half) {
      const swapped = ((square[row] >>> half) ^ square[row + half]) & mask;
      square[row] ^= swapped << half;
      square[row + half] ^= swapped;
    }
  }
}
