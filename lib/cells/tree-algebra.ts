/** Trees from trees, each distinct part worked out once. */
import { coordsIn, indexOf, reordered } from '../grid';
import { bitLength, type Whole } from '../whole';
import { type Box, contains, overlap } from './box';
import { Interner } from './interner';
import { addCell, addRow, forEachCellIn, leafOf, occupiedIn, readRow } from './leaf';
import { combinedWord, type SetOperation } from './set-operations';
import { checkLevel, digitOf, Forest, fromCorner, rebuild, type Tree } from './tree';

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

export function combined(operation: SetOperation, ours: Tree, theirs: Tree): Tree {
  const { leaf } = ours;
  const forest = new Forest(leaf);
  const words = new Int32Array(leaf.words);
  const merge = byPair((a, b, level): number => {
    if (b === 0) return a & operation.oursAlone;
    if (a === 0) return b & operation.theirsAlone;
    if (a === b) return a & (operation.oursOfBoth | operation.theirsOfBoth);
    if (level > leaf.level) {
      return forest.node((at) => merge(forest.child(a, at), forest.child(b, at), level - 1));
    }
    const [cells, own, other] = [forest.leaves.words, -a * leaf.words, -b * leaf.words];
    for (let word = 0; word < words.length; word++) {
      const inPlane = word % (leaf.words / leaf.planes);
      const both = occupiedIn(leaf, cells, own, inPlane) & occupiedIn(leaf, cells, other, inPlane);
      words[word] = combinedWord(operation, cells[own + word], cells[other + word], both);
    }
    return forest.leafFrom(words);
  });
  const level = Math.max(ours.level, theirs.level);
  return forest.tree(merge(forest.plant(ours, level), forest.plant(theirs, level), level), level);
}

/** The cells within a box. `bounds` are the tree's own. */
export function cropped(tree: Tree, bounds: Box<bigint> | undefined, box: Box<Whole>): Tree {
  if (!bounds || contains(box, bounds)) return tree;
  const [forest, kept] = [new Forest(tree.leaf), overlap<Whole>(bounds, box)];
  let root = kept ? forest.plant(tree, tree.level) : 0;
  for (const [half, end] of (['max', 'min'] as const).entries()) {
    kept?.[end].forEach((at, axis) => {
      if (at === bounds[end][axis]) return;
      root = trimmer(forest, axis, fromCorner(tree, BigInt(at)), half)(root, 0, tree.level);
    });
  }
  return forest.tree(root, tree.level);
}

/** Keeps the cells at `limit` on an axis, and those below it for half 0 or above it for half 1. */
function trimmer(forest: Forest, axis: number, limit: bigint, half: number) {
  const { leaf } = forest;
  const [mask, words] = [new Int32Array(leaf.words), new Int32Array(leaf.words)];
  const last = Number(limit % BigInt(leaf.side));
  for (let cell = 0; cell < leaf.rows * leaf.side; cell++) {
    const at = (cell >> (axis * leaf.level)) & (leaf.side - 1);
    if (half ? at >= last : at <= last) addCell(leaf, mask, cell, 2 ** leaf.planes - 1);
  }
  const trim = byPair((id, _, level): number => {
    if (level === leaf.level) {
      mask.forEach((bits, at) => (words[at] = bits & forest.leaves.words[at - id * leaf.words]));
      return forest.leafFrom(words);
    }
    return forest.node((corner) => {
      const [child, own] = [forest.child(id, corner), (corner >> axis) & 1];
      if (own === digitOf(limit, level - 1)) return trim(child, 0, level - 1);
      return own === half ? child : 0;
    });
  });
  return trim;
}

/** Moves the cells in every leaf, and the children in every node, as `move` moves coordinates. */
function rearranged(tree: Tree, move: (coord: number[], side: number) => number[]): Tree {
  const { leaf } = tree;
  const tableFor = (side: number) =>
    coordsIn(cube(side)).map((coord) => indexOf(move(coord, side), cube(side)));
  const cube = (side: number) => Array<number>(leaf.dimensions).fill(side);
  const [cellTo, cornerTo] = [tableFor(leaf.side), tableFor(2)];
  const forest = new Forest(leaf);
  const [words, children] = [new Int32Array(leaf.words), new Int32Array(leaf.corners)];
  const root = rebuild(tree, {
    leafFrom(source, start) {
      words.fill(0);
      forEachCellIn(leaf, source, start, (x, row, state) =>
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
  rearranged(tree, (coord, side) => coord.with(axis, side - 1 - coord[axis]));

/** Makes axis i what axis `order[i]` was. */
export const permuted = (tree: Tree, order: readonly number[]): Tree =>
  rearranged(tree, (coord) => reordered(coord, order));

/** The same cells in so many planes. Those that are dropped fold into the first. */
export function withPlanes(tree: Tree, planes: number): Tree {
  const old = [...Array(tree.leaf.planes).keys()];
  const sourcesOf = (plane: number) => old.filter((from) => (from < planes ? from : 0) === plane);
  return remapped(tree, [...Array(planes).keys()].map(sourcesOf));
}

/** A tree each of whose planes is the union of some planes of another. */
export function remapped(tree: Tree, sources: readonly (readonly number[])[]): Tree {
  const forest = new Forest(leafOf(tree.leaf.dimensions, sources.length));
  const words = new Int32Array(forest.leaf.words);
  const size = words.length / sources.length;
  const root = rebuild(tree, {
    leafFrom(source, start) {
      words.fill(0);
      sources.forEach((planes, to) => {
        for (const from of planes)
          for (let at = 0; at < size; at++)
            words[to * size + at] |= source[start + from * size + at];
      });
      return forest.leafFrom(words);
    },
    nodeFrom: (children, start) => forest.nodeFrom(children, start),
  });
  return forest.tree(root, tree.level);
}
