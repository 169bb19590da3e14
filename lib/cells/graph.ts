/** Trees to and from node graphs whose smallest cubes have another size, as in macrocell files. */
import { coordsIn, indexOf } from '../grid';
import { planesOf } from '../rule/law';
import { Interner } from './interner';
import { addCell, type Leaf, leafOf, readCell } from './leaf';
import { checkLevel, digitOf, Forest, fromCorner, isBlank, rebuild, type Tree } from './tree';
import { translated } from './tree-algebra';

/**
 * Id 0 is empty space; other ids are the caller's own, each used at one level only. A block is a
 * cube of side 2^blockLevel, no larger than a leaf (16 in 2D), whose cells run first axis fastest.
 * Bit `axis` of a corner is set for the upper half: in 2D the order is NW, NE, SW, SE.
 */
interface Graph {
  readonly dimensions: number;
  readonly states: number;
  /** A cube of side 2^level, centred on the origin. It may be a block, of level 1 or more. */
  readonly root: number;
  readonly level: number;
  readonly blockLevel: number;
  child(node: number, corner: number, level: number): number;
  state(block: number, cell: number): number;
}

/** Where each cell of a cube of side `count` lies among a leaf's cells. */
function cellsWithin({ dimensions, side }: Leaf, count: number): number[] {
  const cube = (length: number) => Array<number>(dimensions).fill(length);
  return coordsIn(cube(count)).map((coord) => indexOf(coord, cube(side)));
}

export function treeOfGraph(graph: Graph): Tree {
  checkLevel(graph.level);
  const leaf = leafOf(graph.dimensions, planesOf(graph));
  const forest = new Forest(leaf);
  const [blockCells, cornerCells] = [2 ** graph.blockLevel, 2].map((n) => cellsWithin(leaf, n));
  const words = new Int32Array(leaf.words);

  const paint = (id: number, level: number, first: number): void => {
    if (id === 0) return;
    if (level === graph.blockLevel) {
      blockCells.forEach((cell, i) => addCell(leaf, words, first + cell, graph.state(id, i)));
    } else {
      cornerCells.forEach((cell, corner) =>
        paint(graph.child(id, corner, level), level - 1, first + (cell << (level - 1))),
      );
    }
  };
  const made = new Map([[0, 0]]);
  const make = (id: number, level: number): number => {
    let part = made.get(id);
    if (part !== undefined) return part;
    if (level > leaf.level) part = forest.node((at) => make(graph.child(id, at, level), level - 1));
    else {
      words.fill(0);
      paint(id, level, 0);
      part = forest.leafFrom(words);
    }
    made.set(id, part);
    return part;
  };
  if (graph.level > leaf.level) return forest.tree(make(graph.root, graph.level), graph.level);

  // A root no larger than a leaf goes into the corner of one, which then moves to the centre.
  const small = make(graph.root, graph.level);
  const root = forest.node((corner) => (corner === leaf.corners - 1 ? small : 0));
  const back = Array<bigint>(leaf.dimensions).fill(-(1n << BigInt(graph.level - 1)));
  return translated(forest.tree(root, leaf.level + 1), back);
}

/** Is told each distinct block and node once, children first, and gives it an id above 0. */
interface GraphWriter {
  readonly blockLevel: number;
  /** The array is reused. */
  block(states: Int32Array): number;
  /** The array is reused. */
  node(level: number, children: Int32Array): number;
}

/** Tells a tree's graph to a writer; the root comes last, and nothing comes for an empty tree. */
export function writeGraph(tree: Tree, writer: GraphWriter): void {
  const { leaf } = tree;
  const [blockCells, cornerCells] = [2 ** writer.blockLevel, 2].map((n) => cellsWithin(leaf, n));
  const levels: number[] = [];

  const once = (width: number, write: (record: Int32Array) => number) => {
    const [seen, ids] = [new Interner(width), [0]];
    return (record: Int32Array) =>
      isBlank(record, 0, width) ? 0 : (ids[seen.idOf(record)] ??= write(record));
  };
  const at = (level: number, id: number) => ((levels[id] = level), id);
  const block = once(blockCells.length, (states) => at(writer.blockLevel, writer.block(states)));
  const node = once(leaf.corners, (children) => {
    const level = levels[children.find(Boolean)!] + 1;
    return at(level, writer.node(level, children));
  });

  const states = new Int32Array(blockCells.length);
  const children = Array.from({ length: leaf.level + 1 }, () => new Int32Array(leaf.corners));
  const split = (start: number, level: number, first: number): number => {
    if (level === writer.blockLevel) {
      for (let i = 0; i < states.length; i++)
        states[i] = readCell(leaf, tree.leaves, start, first + blockCells[i]);
      return block(states);
    }
    cornerCells.forEach((cell, corner) => {
      children[level][corner] = split(start, level - 1, first + (cell << (level - 1)));
    });
    return node(children[level]);
  };
  rebuild(tree, {
    leafFrom: (_, start) => split(start, leaf.level, 0),
    nodeFrom: (stack, top) => node(stack.subarray(top, top + leaf.corners)),
  });
}

/** The layer at one coordinate, as a tree with an axis fewer. */
export function sliced(tree: Tree, axis: number, at: bigint): Tree {
  const { leaf, level, nodes, leaves } = tree;
  const place = fromCorner(tree, at);
  /** Puts the digit of this axis back among those of the others, each `width` bits wide. */
  const withDigit = (index: number, width: number, digit: number) =>
    ((((index >> (axis * width)) << width) | digit) << (axis * width)) |
    (index & ((1 << (axis * width)) - 1));
  const inLeaf = Number(BigInt.asUintN(leaf.level, place));
  return treeOfGraph({
    dimensions: leaf.dimensions - 1,
    states: 2 ** leaf.planes,
    root: place >> BigInt(level) === 0n ? tree.root : 0,
    level,
    blockLevel: leaf.level,
    child: (id, corner, above) =>
      nodes[id * leaf.corners + withDigit(corner, 1, digitOf(place, above - 1))],
    state: (id, cell) =>
      readCell(leaf, leaves, -id * leaf.words, withDigit(cell, leaf.level, inLeaf)),
  });
}
