/** Questions answered on a tree's graph, in time that follows its parts and not its cells. */
import { stridesOf, volume } from '../grid';
import { forEachCellIn, populationIn, readCell } from './leaf';
import type { Tree } from './tree';

export interface Box<N = number> {
  readonly min: readonly N[];
  /** Inclusive. */
  readonly max: readonly N[];
}

/** For each node, the sum of a value over every place in it that a leaf appears. */
function totals({ leaf, root, nodes, leaves }: Tree, valueAt: (start: number) => number): bigint[] {
  const values = new Int32Array(leaves.length / leaf.words);
  for (let id = 1; id < values.length; id++) values[id] = valueAt(id * leaf.words);
  const sums = [0n];
  for (let id = 1; id <= root; id++) {
    let [inLeaves, inNodes] = [0, 0n];
    for (let at = id * leaf.corners; at < (id + 1) * leaf.corners; at++) {
      if (nodes[at] > 0) inNodes += sums[nodes[at]];
      else inLeaves += values[0 - nodes[at]];
    }
    sums.push(inNodes + BigInt(inLeaves));
  }
  return sums;
}

const counted = new WeakMap<Tree, bigint[]>();

function populations(tree: Tree): bigint[] {
  const sums =
    counted.get(tree) ?? totals(tree, (start) => populationIn(tree.leaf, tree.leaves, start));
  counted.set(tree, sums);
  return sums;
}

export const populationOf = (tree: Tree): bigint => populations(tree)[tree.root];

/** How many leaves the tree has when repeats are counted. */
export const placesOf = (tree: Tree): number => Number(totals(tree, () => 1)[tree.root]);

export function boundsOf(tree: Tree): Box<bigint> | undefined {
  if (tree.root === 0) return undefined;
  const end = (upper: number) =>
    Object.freeze(Array.from({ length: tree.leaf.dimensions }, (_, i) => extreme(tree, i, upper)));
  return Object.freeze({ min: end(0), max: end(1) });
}

/** Descends with all the parts that touch the lower or upper end of an axis. */
function extreme({ leaf, level, root, nodes, leaves }: Tree, axis: number, upper: number): bigint {
  let front = new Set([root]);
  let at = -(1n << BigInt(level - 1));
  while (level-- > leaf.level) {
    const halves = [new Set<number>(), new Set<number>()];
    for (const id of front) {
      for (let corner = 0; corner < leaf.corners; corner++) {
        const child = nodes[id * leaf.corners + corner];
        if (child !== 0) halves[(corner >> axis) & 1].add(child);
      }
    }
    const half = halves[upper].size > 0 ? upper : 1 - upper;
    front = halves[half];
    at += BigInt(half) << BigInt(level);
  }
  let best = upper ? 0 : leaf.side;
  const pick = upper ? Math.max : Math.min;
  for (const id of front) {
    forEachCellIn(leaf, leaves, -id * leaf.words, (x, row) => {
      best = pick(best, ((row * leaf.side + x) >> (axis * leaf.level)) & (leaf.side - 1));
    });
  }
  return at + BigInt(best);
}

export function highestState({ leaf, leaves }: Tree): number {
  let highest = 0;
  for (let start = leaf.words; start < leaves.length; start += leaf.words) {
    forEachCellIn(leaf, leaves, start, (_x, _row, state) => (highest = Math.max(highest, state)));
  }
  return highest;
}

export function stateAt({ leaf, level, root, nodes, leaves }: Tree, coord: bigint[]): number {
  const fromCorner = coord.map((at) => at + (1n << BigInt(level - 1)));
  if (fromCorner.some((at) => at >> BigInt(level) !== 0n)) return 0;
  const digits = (low: number, width: number) =>
    fromCorner.reduceRight(
      (all, at) => (all << width) | Number(BigInt.asUintN(width, at >> BigInt(low))),
      0,
    );
  let id = root;
  while (id > 0) id = nodes[id * leaf.corners + digits(--level, 1)];
  return readCell(leaf, leaves, -id * leaf.words + 0, digits(0, leaf.level));
}

/** A box of `shape` entries from `origin` on, each of which covers a cube of side `scale`. */
export interface View {
  readonly origin: readonly number[];
  readonly shape: readonly number[];
  /** A power of two that divides the origin. @default 1 */
  readonly scale?: number;
}

/**
 * Reports the live cells by blocks of side 2^level, in time that follows the blocks. `coord` counts
 * blocks, and the array is reused; a block may come several times, with a share of its population
 * and one of its states. `within` prunes the walk to a box of blocks.
 */
export function forEachBlock(
  tree: Tree,
  level: number,
  visit: (coord: readonly number[], population: number, state: number) => void,
  within?: Box,
): void {
  const { leaf, nodes, leaves } = tree;
  const scale = 2 ** level;
  const counts = level > leaf.level ? populations(tree) : [];
  const [low, coord] = [0, 0].map(() => Array<number>(leaf.dimensions).fill(0));

  /** Sets `coord` for the cube of this side at a cell from `low`, and says whether it is wanted. */
  const locate = (side: number, cell = 0): boolean => {
    for (let axis = 0; axis < coord.length; axis++, cell >>= leaf.level) {
      const at = low[axis] + (cell & (leaf.side - 1));
      coord[axis] = Math.floor(at / scale);
      if (within && (coord[axis] > within.max[axis] || at + side <= within.min[axis] * scale)) {
        return false;
      }
    }
    return true;
  };
  const visitCell = (x: number, row: number, state: number) => {
    if (locate(1, row * leaf.side + x)) visit(coord, 1, state);
  };
  const visitChildren = (id: number, side: number, base: number[]) => {
    for (let corner = 0; corner < leaf.corners; corner++) {
      const child = nodes[id * leaf.corners + corner];
      if (child === 0) continue;
      base.forEach((at, axis) => (low[axis] = at + ((corner >> axis) & 1) * side));
      if (!locate(side)) continue;
      if (side <= scale) {
        const count = child > 0 ? counts[child] : populationIn(leaf, leaves, -child * leaf.words);
        visit(coord, Number(count), someState(tree, child));
      } else if (child > 0) visitChildren(child, side / 2, [...low]);
      else forEachCellIn(leaf, leaves, -child * leaf.words, visitCell);
    }
  };
  const half = 2 ** (tree.level - 1);
  visitChildren(tree.root, half, Array<number>(leaf.dimensions).fill(-half));
}

function someState({ leaf, nodes, leaves }: Tree, id: number): number {
  if (leaf.planes === 1) return 1;
  while (id > 0) {
    let at = id * leaf.corners;
    while (nodes[at] === 0) at++;
    id = nodes[at];
  }
  let state = 0;
  for (let cell = 0; state === 0; cell++) state = readCell(leaf, leaves, -id * leaf.words, cell);
  return state;
}

/** For each entry of a view, 0 if it is empty, or else one of its states. */
export function sampleOf(tree: Tree, { origin, shape, scale = 1 }: View): Uint8Array {
  const entries = new Uint8Array(volume(shape));
  const strides = stridesOf(shape);
  const min = origin.map((at) => at / scale);
  const max = min.map((at, axis) => at + shape[axis] - 1);
  const paint = (coord: readonly number[], _population: number, state: number) => {
    let index = 0;
    for (let axis = 0; axis < min.length; axis++)
      index += (coord[axis] - min[axis]) * strides[axis];
    entries[index] = state;
  };
  forEachBlock(tree, Math.round(Math.log2(scale)), paint, { min, max });
  return entries;
}
