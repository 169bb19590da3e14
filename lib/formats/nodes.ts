// A tree of cubes, one to a line, numbered from 1: the body of a macrocell file, in any dimension.
// `k a b c d` is a cube of side 2^k and its halves, first axis fastest; at k = 1 they are states.
// In 2D with two states, Golly's smallest cubes are instead pictures of 8×8 cells.
import { checkDimensions } from '../cells/canvas';
import { treeOfGraph, writeGraph } from '../cells/graph';
import { checkLevel, type Tree } from '../cells/tree';
import type { Output } from './output';
import type { Reading } from './reading';
import type { Source } from './source';

const PICTURE_LEVEL = 3;
const MAX_NODES = 16_000_000;
const [DEAD, ALIVE, ROW_END] = [...'.*$'].map((character) => character.charCodeAt(0));

/** Reads up to a `!` or the end of the file. The last node is the root, centred on the origin. */
export function readNodes(reading: Reading, dimensions: number): Tree {
  const { source } = reading;
  checkDimensions(dimensions);
  const corners = 2 ** dimensions;
  const levels = [0];
  let parts = new Int32Array(1024 * corners);
  let pictures: boolean | undefined;
  let highest = 0;

  const readParts = (level: number, first: number): void => {
    for (let corner = 0; corner < corners; corner++) {
      const { at } = source.skipBlanks();
      const part = source.integer(level === 1 ? 'a state' : 'the number of a node');
      if (part < 0) throw source.error('A node cannot hold a negative number', at);
      if (level > 1 && part >= levels.length) {
        throw source.error(`Node ${levels.length} refers forward, to node ${part}`, at);
      }
      if (level > 1 && part > 0 && levels[part] !== level - 1) {
        throw source.error(`A node of level ${level} cannot hold one of level ${levels[part]}`, at);
      }
      parts[first + corner] = level === 1 ? reading.stateOf(part, at) : part;
    }
  };

  while (source.skipSpace() && source.peek() !== '!') {
    const { at } = source;
    const first = levels.length * corners;
    if (source.peek() === '#') {
      reading.note(source.line());
      continue;
    }
    if (levels.length > MAX_NODES)
      throw source.error(`This is past the limit of ${MAX_NODES} nodes`);
    if (first + corners > parts.length) {
      const smaller = parts;
      (parts = new Int32Array(2 * parts.length)).set(smaller);
    }
    const isPicture = dimensions === 2 && '.*$'.includes(source.peek());
    const level = isPicture ? PICTURE_LEVEL : source.integer('a node');
    source.locate(at, () => checkLevel(level));
    if (level < 1) throw source.error(`A node's level is at least 1, but this is ${level}`, at);
    if (level <= PICTURE_LEVEL && isPicture !== (pictures ??= isPicture)) {
      throw source.error('A file cannot mix 8×8 pictures with nodes of levels 1 to 3', at);
    }
    if (isPicture) readPicture(source, parts, first);
    else readParts(level, first);
    source.endLine();
    levels.push(level);
    highest = Math.max(highest, level);
  }

  const root = levels.length - 1;
  if (levels[root] < highest) {
    throw source.error('The file is cut short: its last node is not its largest');
  }
  const child = (node: number, corner: number) => parts[node * corners + corner];
  return treeOfGraph({
    dimensions,
    states: reading.rule.states,
    size: levels.length,
    root,
    level: levels[root] || 1,
    blockLevel: pictures ? PICTURE_LEVEL : 1,
    child,
    row: pictures
      ? (node, y, plane) => (plane ? 0 : (child(node, y >> 2) >>> (8 * y)) & 255)
      : (node, row, plane) =>
          ((child(node, 2 * row) >> plane) & 1) | (((child(node, 2 * row + 1) >> plane) & 1) << 1),
  });
}

/** Packs 8×8 cells into two words. */
function readPicture(source: Source, words: Int32Array, first: number): void {
  for (let x = 0, y = 0; ; source.at++) {
    const byte = source.bytes[source.at];
    if (byte === ROW_END) {
      x = 0;
      y++;
    } else if (byte === DEAD) x++;
    else if (byte !== ALIVE) return;
    else if (x < 8 && y < 8) words[first + (y >> 2)] |= 1 << (8 * y + x++);
    else throw source.error('This cell lies outside its 8×8 leaf');
  }
}

export function writeNodes(output: Output, tree: Tree, { pictures = false } = {}): Output {
  const { corners, planes } = tree.leaf;
  let count = 0;
  const node = (level: number, parts: Int32Array) => {
    output.integer(level);
    for (let corner = 0; corner < corners; corner++) output.text(' ').integer(parts[corner]);
    output.text('\n');
    return ++count;
  };
  const states = new Int32Array(corners);
  const cube = (rows: Int32Array) => {
    for (let cell = 0; cell < corners; cell++) {
      states[cell] = 0;
      for (let plane = 0; plane < planes; plane++)
        states[cell] |= ((rows[(plane * corners + cell) >> 1] >> (cell & 1)) & 1) << plane;
    }
    return node(1, states);
  };
  const picture = (rows: Int32Array) => {
    for (let y = 0, last = rows.findLastIndex(Boolean); y <= last; y++) output.text(ROWS[rows[y]]);
    output.text('\n');
    return ++count;
  };
  writeGraph(tree, {
    blockLevel: pictures ? PICTURE_LEVEL : 1,
    block: pictures ? picture : cube,
    node,
  });
  return output;
}

/** A row of eight cells as text, without the dead ones at its end. */
const rowText = (bits: number): string => (bits ? '.*'[bits & 1] + rowText(bits >> 1) : '$');
const ROWS = Array.from({ length: 256 }, (_, bits) => rowText(bits));
