/**
 * Cells in index order, one bit each: bit `i % 32` of word `i / 32` of plane `p` is bit `p` of the
 * state of cell `i`. Spare bits are zero, so equal cells have equal words.
 */
export type Planes = readonly Uint32Array[];

export const emptyPlanes = (cells: number, planes: number): Uint32Array[] =>
  Array.from({ length: planes }, () => new Uint32Array(Math.ceil(cells / 32)));

export function planesFromCells(cells: ArrayLike<number>, count: number): Uint32Array[] {
  const planes = emptyPlanes(cells.length, count);
  planes.forEach((words, plane) => {
    for (let at = 0; at < words.length; at++) {
      const [first, length] = [at * 32, Math.min(32, cells.length - at * 32)];
      let word = 0;
      for (let bit = 0; bit < length; bit++) word |= ((cells[first + bit] >> plane) & 1) << bit;
      words[at] = word;
    }
  });
  return planes;
}

export function cellsFromPlanes(planes: Planes, length: number): Uint8Array {
  const cells = new Uint8Array(length);
  const wholeWords = Math.floor(length / 32);
  planes.forEach((words, plane) => {
    if (wholeWords > 2) spread(words, plane, new Int32Array(cells.buffer, 0, wholeWords * 8));
    // Asking a tiny array for its buffer costs more than unpacking it bit by bit.
    for (let at = wholeWords > 2 ? wholeWords * 32 : 0; at < length; at++) {
      cells[at] |= ((words[at >>> 5] >>> at) & 1) << plane;
    }
  });
  return cells;
}

/** One multiplication moves four bits into four bytes. */
function spread(words: Uint32Array, plane: number, quads: Int32Array): void {
  const [factor, mask] = [0x00204081 << plane, 0x01010101 << plane];
  for (let at = 0; at < quads.length; at += 8) {
    let word = words[at >> 3] | 0;
    if (word === 0) continue;
    for (let quad = at; quad < at + 8; quad += 2, word >>= 8) {
      const low = Math.imul(word & 15, factor) & mask;
      const high = Math.imul((word >> 4) & 15, factor) & mask;
      // Storing without loading touches each fresh page of memory once, not twice.
      quads[quad] = plane === 0 ? low : quads[quad] | low;
      quads[quad + 1] = plane === 0 ? high : quads[quad + 1] | high;
    }
  }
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

/** Fills `coords` with the coordinates of the occupied cells, interleaved, in index order. */
export function listCoords(planes: Planes, shape: readonly number[], coords: Int32Array): void {
  const words = occupied(planes);
  const [dimensions, width] = [shape.length, shape[0]];
  const row = new Int32Array(Math.max(3, dimensions));
  let [rowStart, rowEnd, y, z, end] = [0, width, 0, 0, 0];
  for (let at = 0; at < words.length; at++) {
    for (let word = words[at] | 0; word !== 0; word &= word - 1) {
      const index = at * 32 + 31 - Math.clz32(word & -word);
      if (index >= rowEnd) {
        let rest = Math.floor(index / width);
        rowStart = rest * width;
        rowEnd = rowStart + width;
        for (let axis = 1; axis < dimensions; axis++) {
          const above = Math.floor(rest / shape[axis]);
          row[axis] = rest - above * shape[axis];
          rest = above;
        }
        y = row[1];
        z = row[2];
      }
      coords[end] = index - rowStart;
      if (dimensions > 1) coords[end + 1] = y;
      if (dimensions > 2) coords[end + 2] = z;
      for (let axis = 3; axis < dimensions; axis++) coords[end + axis] = row[axis];
      end += dimensions;
    }
  }
}

export function samePlanes(planes: Planes, others: Planes): boolean {
  return planes.every((words, plane) => {
    const other = others[plane];
    for (let at = 0; at < words.length; at++) if (words[at] !== other[at]) return false;
    return true;
  });
}

export function hashPlanes(planes: Planes, hash: number): number {
  for (const words of planes) {
    for (let at = 0; at < words.length; at++) {
      hash = Math.imul(hash ^ words[at], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
  }
  return hash;
}
