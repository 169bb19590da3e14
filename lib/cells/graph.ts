/** Trees to and from node graphs whose smallest cubes have another size, as in macrocell files. */
import { coordsIn, indexOf } from '../grid';
import { planesOf } from '../rule/law';
import { Interner } from './interner';
import { addRow, type Leaf, leafOf, readCell, readRow } from './leaf';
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
  /** No two ids are this far apart. */
  readonly size: number;
  /** A cube of side 2^level, centred on the origin. It may be a block, of level 1 or more. */
  readonly root: number;
  readonly level: number;
  readonly blockLevel: number;
  child(node: number, corner: number, level: number): number;
  /** One bit of the states in a row of a block, first cell lowest. */
  row(block: number, row: number, plane: number): number;
}

/** Within a leaf: the first cell of each corner of a cube of side 2, and the rows of a block. */
export function placesWithin({ dimensions, side }: Leaf, blockLevel: number) {
  const cube = (length: number) => Array<number>(dimensions).fill(length);
  const cells = (shape: number[]) => coordsIn(shape).map((coord) => indexOf(coord, cube(side)));
  const blockRows = cells(cube(2 ** blockLevel).with(0, 1)).map((cell) => cell / side);
  return { cornerCells: cells(cube(2)), blockRows };
}

export function treeOfGraph(graph: Graph): Tree {
  checkLevel(graph.level);
  const leaf = leafOf(graph.dimensions, planesOf(graph));
  const { corners } = leaf;
  const forest = new Forest(leaf);
  const { cornerCells, blockRows } = placesWithin(leaf, graph.blockLevel);
  const words = new Int32Array(leaf.words);

  const paint = (id: number, level: number, first: number): void => {
    if (level > graph.blockLevel) {
      for (let corner = 0; corner < corners; corner++) {
        const child = graph.child(id, corner, level);
        if (child !== 0) paint(child, level - 1, first + (cornerCells[corner] << (level - 1)));
      }
      return;
    }
    const [x, y] = [first & (leaf.side - 1), first >> leaf.level];
    for (let plane = 0; plane < leaf.planes; plane++) {
      for (let row = 0; row < blockRows.length; row++)
        addRow(
          leaf,
          words,
          0,
          plane * leaf.rows + y + blockRows[row],
          graph.row(id, row, plane) << x,
        );
    }
  };
  const UNMADE = 2 ** 31 - 1;
  const made = new Int32Array(graph.size).fill(UNMADE);
  const stack = new Int32Array((graph.level + 1) * corners);
  const make = (id: number, level: number): number => {
    const place = id < 0 ? id + made.length : id;
    if (id === 0 || made[place] !== UNMADE) return id && made[place];
    if (level <= leaf.level) {
      for (let i = 0; i < words.length; i++) words[i] = 0;
      paint(id, level, 0);
      return (made[place] = forest.leafFrom(words));
    }
    for (let corner = 0; corner < corners; corner++)
      stack[level * corners + corner] = make(graph.child(id, corner, level), level - 1);
    return (made[place] = forest.nodeFrom(stack, level * corners));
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
  /** The rows of each plane in turn. The array is reused. */
  block(rows: Int32Array): number;
  /** The array is reused. */
  node(level: number, children: Int32Array): number;
}

/** Tells a tree's graph to a writer; the root comes last, and nothing comes for an empty tree. */
export function writeGraph(tree: Tree, writer: GraphWriter): void {
  const { leaf } = tree;
  const { corners } = leaf;
  const { cornerCells, blockRows } = placesWithin(leaf, writer.blockLevel);
  const rows = new Int32Array(leaf.planes * blockRows.length);
  const children = Array.from({ length: leaf.level + 1 }, () => new Int32Array(corners));
  const levels = [0];
  const at = (level: number, id: number) => ((levels[id] = level), id);

  const once = (width: number, write: (record: Int32Array) => number) => {
    const [seen, ids] = [new Interner(width), [0]];
    return (record: Int32Array) =>
      isBlank(record, 0, width) ? 0 : (ids[seen.idOf(record)] ??= write(record));
  };
  const node = (ids: Int32Array): number => {
    let some = 0;
    for (let corner = 0; corner < corners; corner++) some ||= ids[corner];
    return at(levels[some] + 1, writer.node(levels[some] + 1, ids));
  };
  const block = once(rows.length, (cells) => at(writer.blockLevel, writer.block(cells)));
  // The tree's own parts are distinct already, but the pieces of its leaves are not.
  const piece = once(corners, node);
  const mask = 2 ** (2 ** writer.blockLevel) - 1;
  const split = (start: number, level: number, first: number): number => {
    if (level > writer.blockLevel) {
      for (let corner = 0; corner < corners; corner++)
        children[level][corner] = split(
          start,
          level - 1,
          first + (cornerCells[corner] << (level - 1)),
        );
      return (level === leaf.level ? node : piece)(children[level]);
    }
    const [x, y] = [first & (leaf.side - 1), first >> leaf.level];
    for (let plane = 0, i = 0; plane < leaf.planes; plane++) {
      for (let row = 0; row < blockRows.length; row++)
        rows[i++] =
          (readRow(leaf, tree.leaves, start, plane * leaf.rows + y + blockRows[row]) >>> x) & mask;
    }
    return block(rows);
  };
  rebuild(tree, {
    leafFrom: (_, start) => split(start, leaf.level, 0),
    nodeFrom(stack, top) {
      for (let corner = 0; corner < corners; corner++) children[0][corner] = stack[top + corner];
      return node(children[0]);
    },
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
    size: nodes.length / leaf.corners + leaves.length / leaf.words,
    root: place >> BigInt(level) === 0n ? tree.root : 0,
    level,
    blockLevel: leaf.level,
    child: (id, corner, above) =>
      nodes[id * leaf.corners + withDigit(corner, 1, digitOf(place, above - 1))],
    row(id, row, plane) {
      let bits = 0;
      for (let x = 0; x < leaf.side; x++) {
        const cell = withDigit(row * leaf.side + x, leaf.level, inLeaf);
        bits |= ((readCell(leaf, leaves, -id * leaf.words, cell) >> plane) & 1) << x;
      }
      return bits;
    },
  });
}
