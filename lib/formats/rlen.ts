// This project's own format, for any board or pattern. docs/files.md is its specification.
import { type Board, boardOf } from '../board';
import { boxOfShape, centredBox } from '../cells/box';
import type { Cells } from '../cells/cells';
import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import { PlaneCells, planeDrawing } from '../cells/plane-cells';
import { checkBoardSize } from '../cells/planes';
import { TreeCells } from '../cells/tree-cells';
import { placesOf } from '../cells/tree-queries';
import type { Edge, Grid } from '../edges';
import { checkInteger, LifeError, show } from '../errors';
import { edgesFrom } from '../gluing';
import { MAX_DIMENSIONS } from '../grid';
import { flipHexMap } from '../rule/arrangement';
import { planesOf } from '../rule/law';
import type { Space } from '../space';
import type { Parts } from '../space/parts';
import { readNodes, writeNodes } from './nodes';
import { taggedNotes } from './notes';
import { Output } from './output';
import { readRuns, readTree } from './read-runs';
import type { Reading } from './reading';
import { NOISE_KEYS, noiseLines, withNoiseOf } from './rlen-noise';
import { withBits } from './run-canvas';
import { after, type Line } from './source';
import { tableComments } from './tables';
import { cornerAndSides, fitsRuns, runListOf, writeRuns } from './write-runs';

const MANY_LEAVES = 2 ** 18;
const KEYS = 'dimensions rule states shape edges generation position cells'
  .split(' ')
  .concat(NOISE_KEYS);

/** Gives a board only if the file has noise, or more axes than a pattern can. */
export function readRlen(reading: Reading): Space {
  const header = readHeader(reading);
  return withNoiseOf(header, reading.source, () => readCells(reading, header));
}

function readCells(reading: Reading, header: Map<string, Line>): Space {
  const { source } = reading;
  const field = <T>(key: string, read: (line: Line) => T): T | undefined => {
    const line = header.get(key);
    return line && source.locate(line.at, () => read(line));
  };
  const dimensions = field('dimensions', (line) =>
    checkInteger('dimensions', Number(reading.integer(line)), 1, MAX_DIMENSIONS),
  );
  if (!dimensions)
    throw source.error("The header ends here, without a line such as 'dimensions = 2'");
  const shape = field('shape', ({ text }) => listOf(text, dimensions).map(sideFrom));
  const edges = field('edges', ({ text }) => readEdges(text, shape));
  reading.setRule(
    dimensions,
    // This format has a hexagonal MAP table in reading order, however many states there are.
    field('rule', ({ text, at }) => ({ text: flipHexMap(text), at })),
    shape && { shape, edges: edges ?? edgesFrom('wrap', shape) },
  );
  reading.generation = field('generation', (line) => reading.generationIn(line)) ?? 0n;
  field('states', (line) => reading.checkStates(Number(reading.integer(line))));
  const corner =
    field('position', (line) => reading.vector(line, dimensions)) ??
    firstCellOf(reading.grid, Array<bigint>(dimensions).fill(0n));

  if (field('cells', isNodes)) {
    if (header.has('position'))
      throw source.error('Nodes take no position', header.get('position')!.at);
    return reading.finish(() => {
      const tree = readNodes(reading, dimensions);
      if (source.done) throw source.error("The file is cut short: its nodes do not end with '!'");
      return tree;
    });
  }
  if (dimensions > MAX_PATTERN_DIMENSIONS)
    return source.locate(undefined, () => readBoard(reading, corner));
  return reading.finish(() => readTree(reading, { corner }));
}

function readHeader(reading: Reading): Map<string, Line> {
  const { source } = reading;
  const version = after(source.line(), '#RLEN'.length);
  if (!/^[12]$/.test(version.text)) {
    throw source.error(
      `This release reads versions 1 and 2 of .rlen, but the file's is ${show(version.text)}`,
      version.at,
    );
  }
  const header = new Map<string, Line>();
  while (source.skipSpace()) {
    const line = source.line();
    const [label, key] = /^([a-z]+)\s*=/.exec(line.text.toLowerCase()) ?? [];
    if (line.text.startsWith('#')) reading.note(line);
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

function edgeName(edge: Edge): string {
  if (typeof edge === 'string') return edge;
  const shift = edge.shift > 0 ? `+${edge.shift}` : `${edge.shift || ''}`;
  return (edge.flip ? 'flip' : 'wrap') + shift;
}

function isNodes({ text }: Line): boolean {
  if (/^(runs|nodes)$/i.test(text)) return /nodes/i.test(text);
  throw new LifeError(`cells must be runs or nodes, but got ${show(text)}`);
}

/** Cells start at the grid's first cell, or on an unbounded axis at `free`. */
const firstCellOf = (grid: Grid | undefined, free: readonly bigint[]): readonly bigint[] =>
  grid
    ? centredBox(grid.shape).min.map((at, axis) => (at === -Infinity ? free[axis] : BigInt(at)))
    : free;

function readBoard(reading: Reading, corner: readonly bigint[]): Board {
  const { grid, rule } = reading;
  if (!grid || grid.shape.includes(Infinity)) {
    throw new LifeError(`Above ${MAX_PATTERN_DIMENSIONS} dimensions, every axis needs a size`);
  }
  checkBoardSize(grid.shape, rule);
  const box = centredBox(grid.shape);
  const drawing = planeDrawing(box, planesOf(rule));
  readRuns(reading, withBits(drawing), { corner });
  const cells = new PlaneCells(boxOfShape(grid.shape), drawing.finish().planesIn(box));
  return boardOf({ cells, grid, rule, generation: reading.generation });
}

export function writeRlen({ cells, rule, grid, noise, generation, notes }: Parts): Uint8Array {
  const { dimensions } = cells;
  const sides = grid?.shape.map((side) => (side === Infinity ? 'unbounded' : side));
  const output = new Output().lines([
    `#RLEN ${rule.table === undefined && !noise ? 1 : 2}`,
    ...taggedNotes(notes),
    ...tableComments(rule),
    `dimensions = ${dimensions}`,
    `rule = ${flipHexMap(rule.toString(dimensions))}`,
    `states = ${rule.states}`,
    ...(grid
      ? [`shape = ${sides!.join(', ')}`, `edges = ${grid.edges.map(edgeName).join(', ')}`]
      : []),
    ...noiseLines(noise),
    `generation = ${generation}`,
  ]);
  if (needsNodes(cells)) {
    output.lines(['cells = nodes']);
    return writeNodes(output, TreeCells.of(cells).tree).text('!\n').done();
  }
  const corner = firstCellOf(grid, cornerAndSides(cells).corner);
  if (!sides || sides.includes('unbounded')) output.lines([`position = ${corner.join(', ')}`]);
  return writeRuns(output, runListOf(cells, corner), rule.states);
}

/** Runs are for people to read, so nodes serve only where runs cannot, or would be vast repeats. */
function needsNodes(cells: Cells): boolean {
  if (!fitsRuns(cells)) return true;
  if (cells.population <= MANY_LEAVES || cells.dimensions > MAX_PATTERN_DIMENSIONS) return false;
  const { tree } = TreeCells.of(cells);
  return placesOf(tree) > Math.max(MANY_LEAVES, (16 * tree.leaves.length) / tree.leaf.words);
}
