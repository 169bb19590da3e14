import { LifeError } from '../errors';
import { volume } from '../grid';
import { planesOf } from '../rule/law';
import { combinedWord, type SetOperation } from './set-operations';

/**
 * Cells in index order, one bit each: bit `i % 32` of word `i / 32` of plane `p` is bit `p` of the
 * state of cell `i`. Spare bits are zero, so equal cells have equal words.
 */
export type Planes = readonly Uint32Array[];

export const emptyPlanes = (cells: number, planes: number): Uint32Array[] =>
  Array.from({ length: planes }, () => new Uint32Array(Math.ceil(cells / 32)));

/** Fewer are sooner moved one by one than the views and tables for doing it faster are made. */
const FEW_CELLS = 1024;

export function planesFromCells(cells: ArrayLike<number>, count: number): Uint32Array[] {
  const planes = emptyPlanes(cells.length, count);
  if (cells.length < FEW_CELLS) {
    for (let at = 0; at < cells.length; at++) if (cells[at] !== 0) setState(planes, at, cells[at]);
    return planes;
  }
  const bytes = new Uint8Array(32 * Math.ceil(cells.length / 32));
  bytes.set(cells);
  const quads = new Int32Array(bytes.buffer);
  planes.forEach((words, plane) => gather(quads, plane, words));
  return planes;
}

/** One multiplication moves a bit from each of four bytes to the top of a word. */
function gather(quads: Int32Array, plane: number, words: Uint32Array): void {
  for (let at = 0; at < words.length; at++) {
    let word = 0;
    for (let quad = 8 * at; quad < 8 * at + 8; quad++) {
      word =
        (word >>> 4) | (Math.imul((quads[quad] >> plane) & 0x01010101, 0x10204080) & 0xf0000000);
    }
    words[at] = word;
  }
}

export function cellsFromPlanes(planes: Planes, length: number): Uint8Array {
  const cells = new Uint8Array(length);
  const bytes = length < FEW_CELLS ? 0 : Math.floor(length / 8);
  planes.forEach((words, plane) => {
    if (bytes > 0)
      spread(
        new Uint8Array(words.buffer, words.byteOffset, bytes),
        plane,
        new BigInt64Array(cells.buffer, 0, bytes),
      );
    for (let at = 8 * bytes; at < length; at++)
      cells[at] |= ((words[at >>> 5] >>> at) & 1) << plane;
  });
  return cells;
}

/** For each plane, the eight cells that each byte of it stands for. */
const spreads: BigInt64Array[] = [];

function spread(bytes: Uint8Array, plane: number, octets: BigInt64Array): void {
  const table = (spreads[plane] ??= new BigInt64Array(
    new Uint8Array(2048).map((_, i) => ((i >> (3 + (i & 7))) & 1) << plane).buffer,
  ));
  if (plane > 0) return merge(bytes, table, octets);
  // Eight bytes move fastest as a double, and storing without loading faults each page in once.
  lookUp(bytes, new Float64Array(table.buffer), new Float64Array(octets.buffer, 0, octets.length));
}

function lookUp(bytes: Uint8Array, table: Float64Array, octets: Float64Array): void {
  for (let at = 0; at < bytes.length; at++) octets[at] = table[bytes[at]];
}

function merge(bytes: Uint8Array, table: BigInt64Array, octets: BigInt64Array): void {
  for (let at = 0; at < bytes.length; at++) octets[at] |= table[bytes[at]];
}

const ZEROS = Array.from(new Uint8Array(2048));

/** Joining runs of zeros is several times faster than `new Array`. */
export function blankFrame(length: number): number[] {
  if (length <= ZEROS.length) return ZEROS.slice(0, length);
  const runs = Array<number[]>(Math.floor(length / ZEROS.length)).fill(ZEROS);
  return ZEROS.slice(0, length % ZEROS.length).concat(...runs);
}

export function frameFromPlanes(planes: Planes, length: number): number[] {
  const frame = blankFrame(length);
  planes.forEach((words, plane) => {
    for (let at = 0; at < words.length; at++) {
      for (let word = words[at] | 0; word !== 0; word &= word - 1) {
        frame[32 * at + lowestBit(word)] |= 1 << plane;
      }
    }
  });
  return frame;
}

export const stateAt = (planes: Planes, index: number): number =>
  planes.reduce(
    (state, words, plane) => state | (((words[index >>> 5] >>> index) & 1) << plane),
    0,
  );

export function setState(planes: Planes, index: number, state: number): void {
  for (let plane = 0; plane < planes.length; plane++) {
    if ((state >> plane) & 1) planes[plane][index >>> 5] |= 1 << index;
    else planes[plane][index >>> 5] &= ~(1 << index);
  }
}

/** From 1 to 32 bits, which may lie across two words. */
export function readBits(words: Uint32Array, start: number, count: number): number {
  const shift = start & 31;
  const high = shift + count > 32 ? words[(start >>> 5) + 1] << (32 - shift) : 0;
  return ((words[start >>> 5] >>> shift) | high) & (-1 >>> (32 - count));
}

/** Turns on up to 32 bits. */
export function addBits(words: Uint32Array, start: number, bits: number): void {
  const shift = start & 31;
  words[start >>> 5] |= bits << shift;
  if (shift > 0 && bits >>> (32 - shift) !== 0) words[(start >>> 5) + 1] |= bits >>> (32 - shift);
}

/** Gives a state to a run of dead cells. */
export function addRun(planes: Planes, start: number, length: number, state: number): void {
  for (let plane = 0; state >> plane !== 0; plane++) {
    for (let x = 0; (state >> plane) & 1 && x < length; x += 32) {
      addBits(planes[plane], start + x, -1 >>> Math.max(0, x + 32 - length));
    }
  }
}

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

export function countBits(word: number): number {
  word = (word - ((word >>> 1) & 0x55555555)) | 0;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A bit for each cell that is in any state but 0. */
export function occupied(planes: Planes): Uint32Array {
  if (planes.length === 1) return planes[0];
  const any = planes[0].slice();
  for (const words of planes.slice(1)) for (let at = 0; at < any.length; at++) any[at] |= words[at];
  return any;
}

export function populationOf(planes: Planes): number {
  const words = occupied(planes);
  let population = 0;
  for (let at = 0; at < words.length; at++) population += countBits(words[at] | 0);
  return population;
}

export function combinedPlanes(operation: SetOperation, ours: Planes, theirs: Planes): Planes {
  const [oursAlive, theirsAlive] = [occupied(ours), occupied(theirs)];
  return ours.map((own, plane) => {
    const [other, words] = [theirs[plane], new Uint32Array(own.length)];
    for (let at = 0; at < words.length; at++) {
      words[at] = combinedWord(operation, own[at], other[at], oursAlive[at] & theirsAlive[at]);
    }
    return words;
  });
}

const MAX_BITS = 2 ** 32;

/** Refuses a board past the limit before anything is allocated for it. */
export function checkBoardSize(shape: readonly number[], rule: { readonly states: number }): void {
  const limit = Math.floor(MAX_BITS / planesOf(rule));
  if (volume(shape) > limit) {
    throw new LifeError(
      `A ${shape.join('×')} board has ${volume(shape)} cells, past the limit of ${limit} for ${rule.states} states; use a smaller grid, or createPattern if most of it is empty`,
    );
  }
}
