import { LifeError } from '../errors';
import { planesOf } from '../rule/law';
import { BlockMap } from './interner';
import { addRow, type Leaf, leafOf, MAX_PATTERN_DIMENSIONS } from './leaf';
import { Forest, type Tree } from './tree';

/** Leaves listed one by one, repeats included, may take this much memory. */
const MAX_LISTED_BYTES = 2 ** 29;
export const MAX_RUN = 2 ** 26;

export function checkListable({ words, dimensions }: Leaf, leaves: number): void {
  if (leaves * (4 * words + 8 * dimensions) <= MAX_LISTED_BYTES) return;
  throw new LifeError(
    `The pattern's cells take more than the limit of ${MAX_LISTED_BYTES / 2 ** 20} MB when written out one by one; a macrocell (.mc) file holds larger regular patterns`,
  );
}

export function checkDimensions(dimensions: number): void {
  if (dimensions >= 1 && dimensions <= MAX_PATTERN_DIMENSIONS) return;
  throw new LifeError(
    `A pattern has 1 to ${MAX_PATTERN_DIMENSIONS} dimensions, but got ${dimensions}; a board may have more`,
  );
}

/**
 * Unbounded space to draw on, in any order, without allocating for each stroke. Pick a row with
 * `moveTo`, then draw along the first axis. Coordinates must be safe integers.
 */
export class Canvas {
  readonly leaf: Leaf;
  private readonly leaves: BlockMap;
  private row = 0;
  /** The leaf last drawn on in this row, and its first word. */
  private column = NaN;
  private start = 0;

  constructor(dimensions: number, states: number) {
    checkDimensions(dimensions);
    this.leaf = leafOf(dimensions, planesOf({ states }));
    this.leaves = new BlockMap(dimensions, this.leaf.words);
  }

  /** Picks the row through a cell, whose first coordinate is ignored. */
  moveTo(coord: ArrayLike<number>): void {
    const { dimensions, side } = this.leaf;
    this.column = NaN;
    this.row = 0;
    for (let axis = dimensions - 1; axis > 0; axis--) {
      this.leaves.key[axis] = Math.floor(coord[axis] / side) + 0;
      this.row = this.row * side + (coord[axis] & (side - 1));
    }
  }

  /** Puts `length` cells from `x` on into a state, over whatever was there. */
  run(x: number, length: number, state = 1): void {
    if (length > MAX_RUN) {
      throw new LifeError(`A run of ${length} live cells is past the limit of ${MAX_RUN}`);
    }
    const { side, planes, rows, pitch } = this.leaf;
    while (length > 0) {
      const from = x & (side - 1);
      const taken = Math.min(length, side - from);
      const start = this.leafAt(x - from);
      const { blocks } = this.leaves;
      for (let plane = 0; plane < planes; plane++) {
        const bit = (plane * rows + this.row) * pitch + from;
        const mask = (-1 >>> (32 - taken)) << bit;
        if ((state >> plane) & 1) blocks[start + (bit >> 5)] |= mask;
        else blocks[start + (bit >> 5)] &= ~mask;
      }
      x += taken;
      length -= taken;
    }
  }

  /** Turns on one bit of the state in up to 32 cells from `x` on: those set in `bits`. */
  bits(x: number, bits: number, plane = 0): void {
    const { leaf } = this;
    while (bits !== 0) {
      const from = x & (leaf.side - 1);
      const taken = leaf.side - from;
      if (((bits << from) & leaf.rowMask) !== 0) {
        const start = this.leafAt(x - from);
        addRow(leaf, this.leaves.blocks, start, plane * leaf.rows + this.row, bits << from);
      }
      bits = taken === 32 ? 0 : bits >>> taken;
      x += taken;
    }
  }

  cell(coord: ArrayLike<number>, state = 1): void {
    this.moveTo(coord);
    this.run(coord[0], 1, state);
  }

  toTree(): Tree {
    const { leaf, leaves } = this;
    const forest = new Forest(leaf);
    const ids = new Int32Array(leaves.count + 1);
    for (let i = 1; i < ids.length; i++) ids[i] = forest.leafFrom(leaves.blocks, i * leaf.words);
    return treeOfLeaves(forest, ids, leaves.coords);
  }

  private leafAt(column: number): number {
    if (column !== this.column) {
      this.column = column;
      this.leaves.key[0] = column / this.leaf.side + 0;
      const id = this.leaves.id();
      checkListable(this.leaf, id);
      this.start = id * this.leaf.words;
    }
    return this.start;
  }
}

/** Joins leaves, at interleaved coordinates counted in leaves, level by level into one tree. */
export function treeOfLeaves(forest: Forest, ids: Int32Array, coords: Float64Array): Tree {
  const { dimensions, corners } = forest.leaf;
  for (let level = forest.leaf.level + 1; ; level++) {
    // The root is centred on the origin, so its children lie at -1 and 0.
    const isRoot = coords.subarray(0, ids.length * dimensions).every((at) => at === 0 || at === -1);
    const parents = new BlockMap(dimensions, corners);
    for (let i = 0; i < ids.length; i++) {
      if (ids[i] === 0) continue;
      let corner = 0;
      for (let axis = 0; axis < dimensions; axis++) {
        const at = coords[i * dimensions + axis] + (isRoot ? 1 : 0);
        parents.key[axis] = Math.floor(at / 2);
        corner |= (at & 1) << axis;
      }
      const parent = parents.id();
      parents.blocks[parent * corners + corner] = ids[i];
    }
    ids = new Int32Array(parents.count + 1);
    for (let i = 1; i < ids.length; i++) ids[i] = forest.nodeFrom(parents.blocks, i * corners);
    coords = parents.coords;
    if (isRoot) return forest.tree(ids[parents.count], level);
  }
}
