// Every move of packed cells, be it a crop, a slice, a mirror image or a turn, is one strided copy.
import { addBits, lowestBit, type Planes, readBits } from './planes';

/** Where the cells of a box lie among some planes. A stride may be negative. */
export interface Placement {
  readonly planes: Planes;
  readonly start: number;
  readonly strides: readonly number[];
}

/** Draws a box of cells over dead ones. The source's first stride is 1. */
export function copyBox(shape: readonly number[], source: Placement, target: Placement): void {
  source.planes.forEach((words, plane) => {
    const copy = (axis: number, from: number, to: number): void => {
      if (axis === 0)
        return copyRow(words, from, shape[0], target.planes[plane], to, target.strides[0]);
      for (let at = 0; at < shape[axis]; at++) {
        copy(axis - 1, from + at * source.strides[axis], to + at * target.strides[axis]);
      }
    };
    copy(shape.length - 1, source.start, target.start);
  });
}

function copyRow(
  source: Uint32Array,
  from: number,
  length: number,
  target: Uint32Array,
  to: number,
  stride: number,
): void {
  for (let x = 0; x < length; x += 32) {
    const count = Math.min(32, length - x);
    let bits = readBits(source, from + x, count);
    if (bits === 0) continue;
    if (stride === 1) addBits(target, to + x, bits);
    else if (stride === -1) addBits(target, to - x - count + 1, reversed(bits) >>> (32 - count));
    else {
      for (; bits !== 0; bits &= bits - 1) addBits(target, to + (x + lowestBit(bits)) * stride, 1);
    }
  }
}

function reversed(word: number): number {
  word = ((word >>> 1) & 0x55555555) | ((word & 0x55555555) << 1);
  word = ((word >>> 2) & 0x33333333) | ((word & 0x33333333) << 2);
  word = ((word >>> 4) & 0x0f0f0f0f) | ((word & 0x0f0f0f0f) << 4);
  word = ((word >>> 8) & 0x00ff00ff) | ((word & 0x00ff00ff) << 8);
  return (word >>> 16) | (word << 16);
}
