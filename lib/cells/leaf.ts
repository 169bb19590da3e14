import { countBits, lowestBit } from './planes';

export const MAX_PATTERN_DIMENSIONS = 6;

/**
 * How a cube of cells is packed. Each row along the first axis is `pitch` bits, lowest cell in the
 * lowest bit; rows follow one another, second axis fastest; and each bit of the state has its own
 * plane of rows, one after the other.
 */
export interface Cube {
  readonly dimensions: number;
  readonly planes: number;
  readonly side: number;
  /** The side, padded to a whole number of bytes that is a power of two. */
  readonly pitch: number;
  /** Rows in one plane. */
  readonly rows: number;
  /** 32-bit words in all planes together. */
  readonly words: number;
}

export function cubeOf(dimensions: number, planes: number, side: number): Cube {
  const pitch = Math.max(8, 2 ** Math.ceil(Math.log2(side)));
  const rows = side ** (dimensions - 1);
  return { dimensions, planes, side, pitch, rows, words: (planes * rows * pitch) / 32 };
}

/** The cube at the bottom of a tree. Its side is 2 to the power `level`. */
export interface Leaf extends Cube {
  readonly level: number;
  /** The children of each node above it. */
  readonly corners: number;
  readonly rowMask: number;
}

/** Large enough to keep a kernel busy, small enough that a lone cell stays cheap. */
const LEAF_LEVELS = [5, 4, 3, 2, 2, 2];

export function leafOf(
  dimensions: number,
  planes: number,
  level = LEAF_LEVELS[dimensions - 1],
): Leaf {
  const side = 1 << level;
  const corners = 1 << dimensions;
  return { ...cubeOf(dimensions, planes, side), level, corners, rowMask: -1 >>> (32 - side) };
}

/** Row `row` of the leaf that starts at word `start`, counting rows through all its planes. */
export function readRow(leaf: Leaf, words: Int32Array, start: number, row: number): number {
  const bit = row * leaf.pitch;
  return (words[start + (bit >> 5)] >>> bit) & leaf.rowMask;
}

/** Turns on `bits` in a row. */
export function addRow(leaf: Leaf, words: Int32Array, start: number, row: number, bits: number) {
  const bit = row * leaf.pitch;
  words[start + (bit >> 5)] |= (bits & leaf.rowMask) << bit;
}

/** The state of a leaf's `cell`-th cell, first axis fastest. */
export function readCell(leaf: Leaf, words: Int32Array, start: number, cell: number): number {
  let state = 0;
  for (let plane = 0; plane < leaf.planes; plane++) {
    const bits = readRow(leaf, words, start, plane * leaf.rows + (cell >> leaf.level));
    state |= ((bits >>> (cell & (leaf.side - 1))) & 1) << plane;
  }
  return state;
}

/** Gives a state to a cell that is still dead. */
export function addCell(leaf: Leaf, words: Int32Array, cell: number, state: number): void {
  for (let plane = 0; state >> plane !== 0; plane++) {
    const bits = ((state >> plane) & 1) << (cell & (leaf.side - 1));
    addRow(leaf, words, 0, plane * leaf.rows + (cell >> leaf.level), bits);
  }
}

/** The cells of a cube's `word`-th word that are in any state but 0. */
export function occupiedIn(cube: Cube, words: Int32Array, start: number, word: number): number {
  const planeWords = cube.words / cube.planes;
  let bits = 0;
  for (let at = word; at < cube.words; at += planeWords) bits |= words[start + at];
  return bits;
}

export function populationIn(cube: Cube, words: Int32Array, start: number): number {
  const planeWords = cube.words / cube.planes;
  let count = 0;
  for (let at = start, end = start + planeWords; at < end; at++) {
    let bits = words[at];
    for (let plane = 1; plane < cube.planes; plane++) bits |= words[at + plane * planeWords];
    if (bits !== 0) count += countBits(bits);
  }
  return count;
}

/** Calls `visit` with the place and state of each live cell of a cube, first axis fastest. */
export function forEachCellIn(
  cube: Cube,
  words: Int32Array,
  start: number,
  visit: (x: number, row: number, state: number) => void,
): void {
  const planeWords = cube.words / cube.planes;
  const pitchLevel = lowestBit(cube.pitch);
  for (let word = 0; word < planeWords; word++) {
    for (let bits = occupiedIn(cube, words, start, word); bits !== 0; bits &= bits - 1) {
      const bit = lowestBit(bits);
      let state = 0;
      for (let plane = 0; plane < cube.planes; plane++) {
        state |= ((words[start + plane * planeWords + word] >>> bit) & 1) << plane;
      }
      visit((32 * word + bit) & (cube.pitch - 1), (32 * word + bit) >> pitchLevel, state);
    }
  }
}
