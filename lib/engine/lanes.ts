import { stridesOf, volume } from '../grid';
import { emptyPlanes, type Planes, populationOf } from '../cells/planes';
import type { Packed } from './contents';
import { MASK, openDesk, WINDOW, WINDOW_WORDS } from '../cells/bit-routines';
import { type Block, laneCount, type Layout, overlaps, VECTOR_BYTES } from './layout';
import { Rows, Squares } from './transposer';

/** A board's cells as the dense engines hold them. Margins and spare lanes may hold anything. */
export class Lanes implements Packed {
  constructor(
    readonly layout: Layout,
    readonly block: Block,
    readonly words: Int32Array,
  ) {}

  /** Overwrites every position with the given cells. */
  pack(planes: Planes): void {
    const squares = new Squares(this.layout, this.block);
    while (squares.next()) {
      for (let plane = 0; plane < planes.length; plane++) squares.readCells(planes[plane], plane);
      squares.transpose();
      squares.writeVectors(this.words);
    }
  }

  unpack(): Planes {
    const planes = emptyPlanes(volume(this.layout.shape), this.block.planes);
    const squares = new Squares(this.layout, this.block);
    while (squares.next()) {
      if (!squares.readVectors(this.words)) continue;
      squares.transpose();
      for (let plane = 0; plane < planes.length; plane++) squares.writeCells(planes[plane], plane);
    }
    return planes;
  }

  population(): number {
    const { layout, block, words } = this;
    if (layout.words !== VECTOR_BYTES / 4) return populationOf(this.unpack());
    const { spans } = layout;
    const desk = openDesk();
    const stride = block.planes * layout.words;
    let windowAt = -Infinity;
    const count = (from: number, positions: number): number => {
      let total = 0;
      while (positions > 0) {
        const length = Math.min(positions, Math.floor(WINDOW_WORDS / stride));
        if (from + length * stride > windowAt + WINDOW_WORDS) {
          desk.words.set(words.subarray((windowAt = from), from + WINDOW_WORDS), WINDOW);
        }
        total += desk.count(WINDOW + from - windowAt, length, block.planes);
        from += length * stride;
        positions -= length;
      }
      return total;
    };
    const narrow = (lanes: Int32Array) => {
      for (let i = 0; i < lanes.length; i++) desk.words[MASK + i] &= lanes[i];
    };

    // At the last position along an axis, the lanes that hold only a copy are left out.
    const used = laneMask(layout, 0, 0);
    const owners = spans.map((_, axis) => laneMask(layout, axis, overlaps(layout, axis)));
    // Axes with neither copies nor margins run on into the next.
    const along = spans.findIndex(
      (_, axis) => axis === spans.length - 1 || overlaps(layout, axis) + block.margins[axis] > 0,
    );
    const slice = volume(spans.slice(0, along));
    const rows = new Rows(layout, block);
    let population = 0;
    do {
      for (let i = 0; i < used.length; i++) desk.words[MASK + i] = used[i];
      for (let axis = along + 1; axis < spans.length; axis++) {
        if (rows.at[axis] === spans[axis] - 1) narrow(owners[axis]);
      }
      population += count(rows.address, (spans[along] - 1) * slice);
      narrow(owners[along]);
      population += count(rows.address + (spans[along] - 1) * slice * stride, slice);
    } while (rows.next(along));
    return population;
  }
}

/** The lanes whose part along an axis is `least` or later. */
function laneMask(layout: Layout, axis: number, least: number): Int32Array {
  const mask = new Int32Array(layout.words);
  const [lanes, stride] = [laneCount(layout), stridesOf(layout.parts)[axis]];
  for (let lane = 0; lane < lanes; lane++) {
    if (Math.floor(lane / stride) % layout.parts[axis] >= least) mask[lane >> 5] |= 1 << lane;
  }
  return mask;
}
