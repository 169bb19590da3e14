import { bitRoutines, MASK, WINDOW, WINDOW_WORDS } from '../cells/bit-routines';
import type { Packed } from '../cells/plane-cells';
import { emptyPlanes, type Planes, populationOf } from '../cells/planes';
import { combinedWord, type SetOperation } from '../cells/set-operations';
import { VECTOR_BYTES } from '../circuit/wasm';
import { stridesOf, volume } from '../grid';
import { type Block, laneCount, type Layout, overlaps, vectorBytesOf } from './layout';
import { Rows, Transposer } from './transposer';

/** A board's cells as the dense engines hold them. Margins and spare lanes may hold anything. */
export class Lanes implements Packed {
  constructor(
    readonly layout: Layout,
    readonly block: Block,
    readonly words: Int32Array,
  ) {}

  /** Overwrites every position with the given cells. */
  pack(planes: Planes): void {
    const transposer = new Transposer(this.layout, this.block);
    while (transposer.next()) {
      for (let plane = 0; plane < planes.length; plane++)
        transposer.readCells(planes[plane], plane);
      transposer.transpose();
      transposer.writeVectors(this.words);
    }
  }

  unpack(): Planes {
    const planes = emptyPlanes(volume(this.layout.shape), this.block.planes);
    const transposer = new Transposer(this.layout, this.block);
    while (transposer.next()) {
      if (!transposer.readVectors(this.words)) continue;
      transposer.transpose();
      for (let plane = 0; plane < planes.length; plane++)
        transposer.writeCells(planes[plane], plane);
    }
    return planes;
  }

  combined(operation: SetOperation, theirs: Packed): Lanes | undefined {
    if (!(theirs instanceof Lanes) || theirs.block !== this.block || this.block.planes > 1)
      return undefined;
    const [a, b, words] = [this.words, theirs.words, new Int32Array(this.words.length)];
    for (let at = 0; at < words.length; at++)
      words[at] = combinedWord(operation, a[at], b[at], a[at] & b[at]);
    return new Lanes(this.layout, this.block, words);
  }

  population(): number {
    const { layout, block, words } = this;
    if (vectorBytesOf(layout) < VECTOR_BYTES) return populationOf(this.unpack());
    const { spans } = layout;
    const routines = bitRoutines();
    const stride = block.planes * layout.words;
    let windowAt = -Infinity;
    const count = (from: number, positions: number): number => {
      let total = 0;
      while (positions > 0) {
        const length = Math.min(positions, Math.floor(WINDOW_WORDS / stride));
        if (from + length * stride > windowAt + WINDOW_WORDS) {
          routines.words.set(words.subarray((windowAt = from), from + WINDOW_WORDS), WINDOW);
        }
        total += routines.count(
          WINDOW + from - windowAt,
          length,
          block.planes,
          vectorBytesOf(layout),
        );
        from += length * stride;
        positions -= length;
      }
      return total;
    };
    const narrow = (lanes: Int32Array) => {
      for (let i = 0; i < lanes.length; i++) routines.words[MASK + i] &= lanes[i];
    };

    // At the last position along an axis, the lanes that hold only a copy are left out.
    const used = laneMask(layout);
    const owners = spans.map((_, axis) => laneMask(layout, axis, overlaps(layout, axis)));
    // Axes with neither copies nor margins run on into the next.
    const along = spans.findIndex(
      (_, axis) => axis === spans.length - 1 || overlaps(layout, axis) + block.margins[axis] > 0,
    );
    const slice = volume(spans.slice(0, along));
    const rows = new Rows(layout, block);
    let population = 0;
    do {
      for (let i = 0; i < used.length; i++) routines.words[MASK + i] = used[i];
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
export function laneMask(layout: Layout, axis = 0, least = 0): Int32Array {
  const mask = new Int32Array(layout.words);
  const [lanes, stride] = [laneCount(layout), stridesOf(layout.parts)[axis]];
  for (let lane = 0; lane < lanes; lane++) {
    if (Math.floor(lane / stride) % layout.parts[axis] >= least) mask[lane >> 5] |= 1 << lane;
  }
  return mask;
}
