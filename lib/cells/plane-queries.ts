/** Questions answered on planes that fill a box, a word at a time. */
import { stridesOf, volume } from '../grid';
import { type Box, frozenBox, mapBox, shapeOf } from './box';
import type { Blocks, RunVisitor } from './cells';
import { countBits, lowestBit, occupied, type Planes, readBits, stateAt } from './planes';
import { RunJoiner } from './run-joiner';

/** Visits the rows of `part`, with each one's first index in `box`. `coord` is reused. */
export function forEachRow(
  box: Box,
  part: Box,
  visit: (start: number, coord: readonly number[]) => void,
): void {
  const [strides, coord] = [stridesOf(shapeOf(box)), [...part.min]];
  const walk = (axis: number, start: number): void => {
    if (axis === 0) return visit(start + part.min[0] - box.min[0], coord);
    for (let at = part.min[axis]; at <= part.max[axis]; at++) {
      coord[axis] = at;
      walk(axis - 1, start + (at - box.min[axis]) * strides[axis]);
    }
  };
  walk(coord.length - 1, 0);
}

export function forEachRunOfPlanes(planes: Planes, box: Box, visit: RunVisitor): void {
  const joiner = new RunJoiner(box.min.length, planes.length, visit);
  const [width] = shapeOf(box);
  forEachRow(box, box, (start, coord) => {
    for (let axis = 1; axis < coord.length; axis++) joiner.coord[axis] = coord[axis];
    for (let x = 0; x < width; x += 32) {
      for (let plane = 0; plane < planes.length; plane++) {
        joiner.words[plane] = readBits(planes[plane], start + x, Math.min(32, width - x));
      }
      joiner.take(box.min[0] + x);
    }
    joiner.flush();
  });
}

/** Leaps from the end of each row that has a live cell to the next live cell. */
export function boundsOfPlanes(planes: Planes, box: Box): Box<bigint> | undefined {
  const [words, shape] = [occupied(planes), shapeOf(box)];
  const [min, max] = [Infinity, -Infinity].map((end) => shape.map(() => end));
  for (let first = nextBit(words, 0); first >= 0;) {
    let row = Math.floor(first / shape[0]);
    const start = row * shape[0];
    min[0] = Math.min(min[0], first - start);
    max[0] = Math.max(max[0], lastBit(words, start + shape[0] - 1) - start);
    for (let axis = 1; axis < shape.length; axis++) {
      const rest = Math.floor(row / shape[axis]);
      min[axis] = Math.min(min[axis], row - rest * shape[axis]);
      max[axis] = Math.max(max[axis], row - rest * shape[axis]);
      row = rest;
    }
    first = nextBit(words, start + shape[0]);
  }
  if (min[0] === Infinity) return undefined;
  return frozenBox(mapBox({ min, max }, (at, axis) => BigInt(at + box.min[axis])));
}

/** The first set bit from `from` on, or -1. */
function nextBit(words: Uint32Array, from: number): number {
  for (let at = Math.floor(from / 32), mask = -1 << from; at < words.length; at++, mask = -1) {
    if ((words[at] & mask) !== 0) return 32 * at + lowestBit(words[at] & mask);
  }
  return -1;
}

/** The last set bit up to `to`. There must be one. */
function lastBit(words: Uint32Array, to: number): number {
  for (let at = to >>> 5, mask = (-1 >>> ~to) | 0; ; at--, mask = -1) {
    if ((words[at] & mask) !== 0) return 32 * at + 31 - Math.clz32(words[at] & mask);
  }
}

/** Adds the cells of `part` to the blocks of side `scale` that fill `view`. */
export function countBlocks(
  planes: Planes,
  { box, part, view }: Record<'box' | 'part' | 'view', Box>,
  scale: number,
  { states, populations }: Blocks,
): void {
  const [words, [width]] = [occupied(planes), shapeOf(part)];
  const strides = stridesOf(shapeOf(view).map((side) => side / scale));
  forEachRow(box, part, (start, coord) => {
    let block = 0;
    for (let axis = 0; axis < coord.length; axis++) {
      block += Math.floor((coord[axis] - view.min[axis]) / scale) * strides[axis];
    }
    for (let x = 0, room = scale - ((coord[0] - view.min[0]) % scale); x < width;) {
      const count = Math.min(32, room, width - x);
      const bits = readBits(words, start + x, count);
      if (bits !== 0) {
        populations[block] += countBits(bits);
        states[block] ||= planes.length === 1 ? 1 : stateAt(planes, start + x + lowestBit(bits));
      }
      x += count;
      room -= count;
      if (room > 0) continue;
      room = scale;
      block++;
    }
  });
}

export function emptyBlocks(view: Box, scale: number): Blocks {
  const count = volume(shapeOf(view).map((side) => side / scale));
  return { states: new Uint8Array(count), populations: new Float32Array(count) };
}

/** From the top plane down, keeps the cells that have the bit, if any of them has. */
export function highestStateOfPlanes(planes: Planes): number {
  let [leaders, highest] = [occupied(planes), 0];
  for (let plane = planes.length - 1; plane >= 0; plane--) {
    const having = leaders.map((word, at) => word & planes[plane][at]);
    if (having.some(Boolean)) [leaders, highest] = [having, highest | (1 << plane)];
  }
  return highest;
}
