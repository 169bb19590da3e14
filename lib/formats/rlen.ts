// This project's own format, for any board or pattern. docs/files.md is its specification.
import { Board, checkBoardSize, fromPlanes } from '../board';
import type { Edge } from '../edges';
import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import { placesOf } from '../cells/tree-queries';
import { checkInteger, LifeError, show } from '../errors';
import { edgesFrom } from '../gluing';
import { type Grid, MAX_DIMENSIONS } from '../grid';
import { gridOrigin, type Pattern, treeOf } from '../pattern';
import type { Draft } from './draft';
import { readNodes, writeNodes } from './nodes';
import { taggedNotes } from './notes';
import { Output } from './output';
import { readRuns, readTree } from './read-runs';
import { readVector } from './rle';
import { BoardSheet, runsOfBoard } from './sheet';
import { after, type Line } from './source';
import { boxOf, fitsRuns, listingOf, writeRuns } from './write-runs';

const VERSION = 1;
const KEYS = ['dimensions', 'rule', 'states', 'shape', 'edges', 'generation', 'position', 'cells'];

/** Gives a board only if the file has more axes than a pattern can. */
export function readRlen(draft: Draft): Pattern | Board {
  const { source } = draft;
  const header = readHeader(draft);
  const field = <T>(key: string, read: (line: Line) => T): T | undefined => {
    const line = header.get(key);
    return line && source.blame(line.at, () => read(line));
  };
  const dimensions = field('dimensions', (line) =>
    checkInteger('dimensions', Number(draft.whole(line)), 1, MAX_DIMENSIONS),
  );
  if (!dimensions)
    throw source.error("The header ends here, without a line such as 'dimensions = 2'");
  const shape = field('shape', ({ text }) => listOf(text, dimensions).map(sideFrom));
  const edges = field('edges', ({ text }) => readEdges(text, shape));
  draft.settle(
    dimensions,
    header.get('rule'),
    shape && { shape, edges: edges ?? edgesFrom('wrap', shape) },
  );
  draft.generation = field('generation', (line) => draft.count(line)) ?? 0n;
  field('states', (line) => draft.checkStates(Number(draft.whole(line))));
  const corner =
    field('position', (line) => readVector(draft, line, dimensions)) ??
    cornerOn(draft.grid, Array<bigint>(dimensions).fill(0n));

  if (field('cells', isNodes)) {
    if (header.has('position'))
      throw source.error('Nodes take no position', header.get('position')!.at);
    return draft.finish(() => {
      const tree = readNodes(draft, dimensions);
      if (source.done) throw source.error("The file is cut short: its nodes do not end with '!'");
      return tree;
    });
  }
  if (dimensions > MAX_PATTERN_DIMENSIONS)
    return source.blame(undefined, () => readBoard(draft, corner));
  return draft.finish(() => readTree(draft, { corner }));
}

function readHeader(draft: Draft): Map<string, Line> {
  const { source } = draft;
  const version = after(source.line(), '#RLEN'.length);
  if (version.text !== `${VERSION}`) {
    throw source.error(
      `This release reads version ${VERSION} of .rlen, but the file's is ${show(version.text)}`,
      version.at,
    );
  }
  const header = new Map<string, Line>();
  while (source.skipSpace()) {
    const line = source.line();
    const [label, key] = /^([a-z]+)\s*=/.exec(line.text.toLowerCase()) ?? [];
    if (line.text.startsWith('#')) draft.tagged(line);
    else if (!label) return ((source.at = line.at), header);
    else if (header.has(key)) throw source.error(`The header gives ${key} twice`, line.at);
    else if (KEYS.includes(key)) header.set(key, after(line, label.length));
    else throw source.error(`Unknown key ${show(key)}; the keys are ${KEYS.join(', ')}`, line.at);
  }
  return header;
}

function listOf(text: string, count: number): string[] {
  const items = text.split(',', count + 1).map((item) => item.trim().toLowerCase());
  if (items.length === count) return items;
  throw new LifeError(`Expected an entry for each of ${count} axes, but found ${show(text)}`);
}

const sideFrom = (text: string): number =>
  text === 'unbounded'
    ? Infinity
    : checkInteger('Each side of shape', /^\d+$/.test(text) ? Number(text) : text, 1);

function readEdges(text: string, shape: readonly number[] | undefined): Edge[] {
  if (!shape) throw new LifeError('Edges need a shape');
  const edges = listOf(text, shape.length).map((name): Edge => {
    const [twist, kind, shift = 0] = /^(flip|wrap(?=[+-]))([+-]\d+)?$/.exec(name) ?? [];
    if (!twist) return name as Edge;
    if (!shape.includes(Infinity)) return { flip: kind === 'flip', shift: Number(shift) };
    throw new LifeError(`The edge ${name} needs both axes to be bounded`);
  });
  if (edges.includes('sphere') && shape.includes(Infinity))
    throw new LifeError('A sphere is bounded');
  return edgesFrom(edges, shape);
}

function spell(edge: Edge): string {
  if (typeof edge === 'string') return edge;
  const shift = edge.shift > 0 ? `+${edge.shift}` : `${edge.shift || ''}`;
  return (edge.flip ? 'flip' : 'wrap') + shift;
}

function isNodes({ text }: Line): boolean {
  if (/^(runs|nodes)$/i.test(text)) return /nodes/i.test(text);
  throw new LifeError(`cells must be runs or nodes, but got ${show(text)}`);
}

/** Cells start at the grid's first cell, or on an unbounded axis at `free`. */
const cornerOn = (grid: Grid | undefined, free: readonly bigint[]): readonly bigint[] =>
  grid ? gridOrigin(grid).map((at, axis) => (at === -Infinity ? free[axis] : BigInt(at))) : free;

function readBoard(draft: Draft, corner: readonly bigint[]): Board {
  const { grid, rule } = draft;
  if (!grid || grid.shape.includes(Infinity)) {
    throw new LifeError(`Above ${MAX_PATTERN_DIMENSIONS} dimensions, every axis needs a size`);
  }
  checkBoardSize(grid.shape, rule);
  const generation = checkInteger('generation', Number(draft.generation), 0);
  const sheet = new BoardSheet(grid.shape, rule);
  readRuns(draft, sheet, { corner });
  return fromPlanes({ grid, rule, generation }, sheet.planes);
}

export function writeRlen(cells: Pattern | Board): Uint8Array {
  const { dimensions, rule } = cells;
  const isBoard = cells instanceof Board;
  const grid = isBoard ? cells : cells.grid;
  const sides = grid?.shape.map((side) => (side === Infinity ? 'unbounded' : side));
  const output = new Output().lines([
    `#RLEN ${VERSION}`,
    ...(isBoard ? [] : taggedNotes(cells)),
    `dimensions = ${dimensions}`,
    `rule = ${rule.toString(dimensions)}`,
    `states = ${rule.states}`,
    ...(grid
      ? [`shape = ${sides!.join(', ')}`, `edges = ${grid.edges.map(spell).join(', ')}`]
      : []),
    `generation = ${isBoard ? cells.generation : cells.exact.generation}`,
  ]);
  if (isBoard)
    return writeRuns(output, { runs: runsOfBoard(cells), first: gridOrigin(cells) }, rule.states);
  if (needsNodes(cells)) {
    return writeNodes(output.lines(['cells = nodes']), treeOf(cells))
      .text('!\n')
      .done();
  }
  const corner = cornerOn(grid, boxOf(cells).corner);
  if (!sides || sides.includes('unbounded')) output.lines([`position = ${corner.join(', ')}`]);
  return writeRuns(output, listingOf(cells, corner), rule.states);
}

/** Runs are for people to read, so nodes serve only where runs cannot, or would be vast repeats. */
function needsNodes(pattern: Pattern): boolean {
  const tree = treeOf(pattern);
  const [places, distinct] = [placesOf(tree), tree.leaves.length / tree.leaf.words];
  return !fitsRuns(pattern) || (places > 2 ** 18 && places > 16 * distinct);
}
