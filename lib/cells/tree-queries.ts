/** Questions answered on a tree's graph, in time that follows its parts and not its cells. */
import type { Whole } from '../whole';
import { type Box, frozenBox, shapeOf } from './box';
import type { Blocks } from './cells';
import { forEachCellIn, populationIn, readCell } from './leaf';
import { emptyBlocks } from './plane-queries';
import { fromCorner, type Tree } from './tree';

/** For each node, the sum of a value over every place in it that a leaf appears. */
function totals<N extends Whole>(
  { leaf, root, nodes, leaves }: Tree,
  valueAt: (start: number) => N,
  sums: Record<number, N>,
): typeof sums {
  const { corners, words } = leaf;
  const values = Array.from({ length: leaves.length / words }, (_, id) => valueAt(id * words));
  sums[0] = valueAt(0);
  for (let id = 1; id <= root; id++) {
    // The two kinds of number add alike, which TypeScript cannot be told.
    let sum = sums[0] as number;
    for (let at = id * corners; at < (id + 1) * corners; at++)
      sum += (nodes[at] >= 0 ? sums[nodes[at]] : values[-nodes[at]]) as number;
    sums[id] = sum as N;
  }
  return sums;
}

const roughTotals = (tree: Tree, valueAt: (start: number) => number) =>
  totals(tree, valueAt, new Float64Array(tree.root + 1));

const counted = new WeakMap<Tree, Record<number, number>>();

/** Exact up to 2^53. */
function populations(tree: Tree): Record<number, number> {
  const sums =
    counted.get(tree) ?? roughTotals(tree, (start) => populationIn(tree.leaf, tree.leaves, start));
  counted.set(tree, sums);
  return sums;
}

export function populationOfTree(tree: Tree): bigint {
  const { leaf, leaves, root } = tree;
  const rough = populations(tree)[root];
  if (Number.isSafeInteger(rough)) return BigInt(rough);
  return totals<bigint>(tree, (start) => BigInt(populationIn(leaf, leaves, start)), [])[root];
}

/** How many leaves the tree has when repeats are counted. */
export const placesOf = (tree: Tree): number => roughTotals(tree, Math.sign)[tree.root];

/** A tree in any store. */
interface Walkable extends Pick<Tree, 'leaf' | 'level' | 'root' | 'leaves'> {
  child(id: number, corner: number): number;
  /** Where in `leaves` a leaf starts. */
  start(id: number): number;
}

export const boundsOf = (tree: Tree): Box<bigint> | undefined =>
  boundsByWalking({
    ...tree,
    child: (id, corner) => tree.nodes[id * tree.leaf.corners + corner],
    start: (id) => -id * tree.leaf.words,
  });

export function boundsByWalking(tree: Walkable): Box<bigint> | undefined {
  if (tree.root === 0) return undefined;
  const end = (upper: number) =>
    Array.from({ length: tree.leaf.dimensions }, (_, axis) => extreme(tree, axis, upper));
  return frozenBox({ min: end(0), max: end(1) });
}

/** Descends with all the parts that touch the lower or upper end of an axis. */
function extreme(tree: Walkable, axis: number, upper: number): bigint {
  const { leaf, root, leaves } = tree;
  let { level } = tree;
  let front = new Set([root]);
  let at = -(1n << BigInt(level - 1));
  while (level-- > leaf.level) {
    const halves = [new Set<number>(), new Set<number>()];
    for (const id of front) {
      for (let corner = 0; corner < leaf.corners; corner++) {
        const child = tree.child(id, corner);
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
    forEachCellIn(leaf, leaves, tree.start(id), (x, row) => {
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

export function stateInTree(tree: Tree, coord: bigint[]): number {
  const { leaf, root, nodes, leaves } = tree;
  let { level } = tree;
  const place = coord.map((at) => fromCorner(tree, at));
  if (place.some((at) => at >> BigInt(level) !== 0n)) return 0;
  const digits = (low: number, width: number) =>
    place.reduceRight(
      (all, at) => (all << width) | Number(BigInt.asUintN(width, at >> BigInt(low))),
      0,
    );
  let id = root;
  while (id > 0) id = nodes[id * leaf.corners + digits(--level, 1)];
  return readCell(leaf, leaves, -id * leaf.words + 0, digits(0, leaf.level));
}

/**
 * Visits each place of a part that meets a box and is no wider than `side`, or else is a leaf.
 * `corner` is its first cell, and the array is reused.
 */
export function forEachPart(
  { leaf, level, root, nodes }: Tree,
  side: number,
  within: Box | undefined,
  visit: (id: number, corner: readonly number[]) => void,
): void {
  const { dimensions, corners } = leaf;
  // One array for each depth: far from the origin, undoing a sum would round.
  const firsts = [Array<number>(dimensions).fill(-(2 ** (level - 1)))];
  const visitChildren = (id: number, half: number, depth: number): void => {
    const [parent, first] = [firsts[depth], (firsts[depth + 1] ??= [...firsts[0]])];
    for (let corner = 0; corner < corners; corner++) {
      const child = nodes[id * corners + corner];
      let isWanted = child !== 0;
      for (let axis = 0; isWanted && axis < dimensions; axis++) {
        const at = (first[axis] = parent[axis] + ((corner >> axis) & 1) * half);
        isWanted = !within || (at <= within.max[axis] && at + half > within.min[axis]);
      }
      if (!isWanted) continue;
      if (child < 0 || half <= side) visit(child, first);
      else visitChildren(child, half / 2, depth + 1);
    }
  };
  visitChildren(root, 2 ** (level - 1), 0);
}

/** In time that follows the blocks, which must be aligned to `scale`, a power of two. */
export function blocksOfTree(tree: Tree, view: Box, scale: number): Blocks {
  const { leaf, leaves } = tree;
  const blocks = emptyBlocks(view, scale);
  const shape = shapeOf(view).map((side) => side / scale);
  const add = (corner: readonly number[], cell: number, population: number, state: number) => {
    let index = 0;
    for (let axis = shape.length - 1; axis >= 0; axis--) {
      const within = (cell >> (axis * leaf.level)) & (leaf.side - 1);
      const at = Math.floor((corner[axis] + within - view.min[axis]) / scale);
      if (at < 0 || at >= shape[axis]) return;
      index = index * shape[axis] + at;
    }
    blocks.populations[index] += population;
    blocks.states[index] = state;
  };
  forEachPart(tree, scale, view, (id, corner) => {
    const start = -id * leaf.words;
    if (scale < leaf.side) {
      forEachCellIn(leaf, leaves, start, (x, row, state) =>
        add(corner, row * leaf.side + x, 1, state),
      );
    } else {
      const population = id > 0 ? populations(tree)[id] : populationIn(leaf, leaves, start);
      add(corner, 0, population, someState(tree, id));
    }
  });
  return blocks;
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
