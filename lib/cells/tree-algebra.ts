/** Trees from trees, each distinct part worked out once. */
import { coordsIn, indexOf } from '../grid';
import { Interner } from './interner';
import { addCell, addRow, forEachCellIn, type Leaf, leafOf, occupied, readRow } from './leaf';
import { checkLevel, Forest, rebuild, type Tree } from './tree';

/** Remembers a function of two ids, whose level they imply. Empty space gives empty space. */
function byPair(compute: (a: number, b: number, level: number) => number): typeof compute {
  const [pairs, pair, results] = [new Interner(2), new Int32Array(2), [0]];
  return (a, b, level) => {
    if (a === 0 && b === 0) return 0;
    pair[0] = a;
    pair[1] = b;
    const id = pairs.idOf(pair);
    if (id < results.length) return results[id];
    results.push(0);
    return (results[id] = compute(a, b, level));
  };
}

export const bitLength = (value: bigint): number =>
  (value < 0n ? -value : value).toString(2).length;

export function translated(tree: Tree, offset: readonly bigint[]): Tree {
  if (tree.root === 0 || offset.every((by) => by === 0n)) return tree;
  const level = Math.max(tree.level, ...offset.map((by) => bitLength(by) + 1)) + 1;
  checkLevel(level - 2);
  const forest = new Forest(tree.leaf);
  const root = offset.reduce(
    (root, by, axis) => {
      if (by === 0n) return root;
      const cut = cutter(forest, axis, BigInt.asUintN(level, -by));
      return by < 0n ? cut(root, 0, level) : cut(0, root, level);
    },
    forest.plant(tree, level),
  );
  return forest.tree(root, level);
}

/** Given two cubes side by side on an axis, gives the cube that starts `offset` into the first. */
function cutter(forest: Forest, axis: number, offset: bigint) {
  const { leaf } = forest;
  const digits = [...offset.toString(2)].reverse().map(Number);
  const alignedLevel = digits.indexOf(1);
  const by = Number(offset % BigInt(leaf.side));
  const words = new Int32Array(leaf.words);

  const cutLeaves = (a: number, b: number): number => {
    const row = (id: number, at: number) =>
      readRow(leaf, forest.leaves.words, (0 - id) * leaf.words, at);
    const stride = leaf.side ** (axis - 1);
    words.fill(0);
    for (let at = 0; at < leaf.planes * leaf.rows; at++) {
      let bits;
      if (axis === 0) bits = (row(a, at) >>> by) | (row(b, at) << (leaf.side - by));
      else if (((at / stride) & (leaf.side - 1)) + by < leaf.side) bits = row(a, at + by * stride);
      else bits = row(b, at + (by - leaf.side) * stride);
      addRow(leaf, words, 0, at, bits);
    }
    return forest.leafFrom(words);
  };
  const cut = byPair((a, b, level): number => {
    if (level <= alignedLevel) return a;
    if (level === leaf.level) return cutLeaves(a, b);
    return forest.node((corner) => {
      const quarter = (i: number) =>
        forest.child(i < 2 ? a : b, (corner & ~(1 << axis)) | ((i & 1) << axis));
      const first = ((corner >> axis) & 1) + (digits[level - 1] ?? 0);
      return cut(quarter(first), quarter(first + 1), level - 1);
    });
  });
  return cut;
}

/** `top` drawn over `bottom`, or with `erase`, cut out of it. */
export function overlaid(bottom: Tree, top: Tree, { erase = false } = {}): Tree {
  const { leaf } = bottom;
  const forest = new Forest(leaf);
  const words = new Int32Array(leaf.words);
  const merge = byPair((a, b, level): number => {
    if (b === 0) return a;
    if (a === 0) return erase ? 0 : b;
    if (level > leaf.level) {
      return forest.node((at) => merge(forest.child(a, at), forest.child(b, at), level - 1));
    }
    const cells = forest.leaves.words;
    words.forEach((_, word) => {
      const covered = occupied(leaf, cells, -b * leaf.words, word % (leaf.words / leaf.planes));
      const drawn = erase ? 0 : cells[word - b * leaf.words];
      words[word] = (cells[word - a * leaf.words] & ~covered) | drawn;
    });
    return forest.leafFrom(words);
  });
  const level = Math.max(bottom.level, top.level);
  return forest.tree(merge(forest.plant(bottom, level), forest.plant(top, level), level), level);
}

/** Moves the cells in every leaf, and the children in every node, as `move` moves coordinates. */
function rearranged(tree: Tree, leaf: Leaf, move: (coord: number[], side: number) => number[]) {
  const tableFor = (side: number) =>
    coordsIn(cube(side)).map((coord) => indexOf(move(coord, side), cube(side)));
  const cube = (side: number) => Array<number>(leaf.dimensions).fill(side);
  const [cellTo, cornerTo] = [tableFor(leaf.side), tableFor(2)];
  const forest = new Forest(leaf);
  const [words, children] = [new Int32Array(leaf.words), new Int32Array(leaf.corners)];
  const root = rebuild(tree, {
    leafFrom(source, start) {
      words.fill(0);
      forEachCellIn(tree.leaf, source, start, (x, row, state) =>
        addCell(leaf, words, cellTo[row * leaf.side + x], state),
      );
      return forest.leafFrom(words);
    },
    nodeFrom(source, start) {
      cornerTo.forEach((to, corner) => (children[to] = source[start + corner]));
      return forest.nodeFrom(children);
    },
  });
  return forest.tree(root, tree.level);
}

/** Sends each coordinate on an axis to -1 minus itself. */
export const mirrored = (tree: Tree, axis: number): Tree =>
  rearranged(tree, tree.leaf, (coord, side) => coord.with(axis, side - 1 - coord[axis]));

/** Makes axis i what axis `order[i]` was. */
export const permuted = (tree: Tree, order: readonly number[]): Tree =>
  rearranged(tree, tree.leaf, (coord) => order.map((axis) => coord[axis]));

/** The same cells, in as many planes as given. They must be enough for its states. */
export const withPlanes = (tree: Tree, planes: number): Tree =>
  planes === tree.leaf.planes
    ? tree
    : rearranged(tree, leafOf(tree.leaf.dimensions, planes), (coord) => coord);
