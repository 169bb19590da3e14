import { type Board, boardFrom } from '../board';
import { Canvas } from '../cells/canvas';
import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import { TreeCells } from '../cells/tree-cells';
import { cellsOfApgcode, isApgcode } from '../discover/apgcode';
import { isObjectId, patternOfId } from '../discover/object-id';
import { checkKeys, LifeError, show } from '../errors';
import { rememberShape } from '../only-shape';
import { createPattern, type Pattern } from '../pattern';
import { parseRule } from '../rule/parse';
import type { RuleSpec } from '../rule/rule';
import type { Space } from '../space';
import { partsOf } from '../space/parts';
import { detect } from './detect';
import { isNpy, parseNpy } from './exports/npy';
import { checkFileSize, gunzip, isGzip } from './gzip';
import type { TextLayout } from './layout';
import { readMacrocell } from './macrocell';
import { readMCell } from './mcell';
import { readLife, readPlaintext } from './plain';
import { piecesOf } from './prose';
import { Reading, type ReadingOptions } from './reading';
import { readRle } from './rle';
import { readRle3 } from './rle3';
import { readRlen } from './rlen';
import { type Line, Source } from './source';
import { readCsv, readJson } from './table';
import { type RuleFinder, Tables } from './tables';
import { Archive, isZip } from './zip';

export type FileContent = string | Uint8Array | ArrayBuffer;

export interface ParseOptions extends ReadingOptions {
  /** Gives the text of the .rule file for a name, where the file does not hold that table itself. */
  readonly rules?: RuleFinder;
  /** The path of the pattern to open, in a zip archive that holds several. */
  readonly entry?: string;
}

/** Reads a pattern in any known format, gzipped or not. The content tells which. */
export function parsePattern(content: FileContent, options?: ParseOptions): Pattern {
  const cells = parseFile(content, options);
  if (cells.dimensions <= MAX_PATTERN_DIMENSIONS) return createPattern(cells);
  throw new LifeError(
    `The file holds a ${cells.dimensions}D board, and a pattern has at most ${MAX_PATTERN_DIMENSIONS} dimensions; read it with parseBoard`,
  );
}

/** Reads a file onto a board: the grid that it names, or else a box with room around the cells. */
export function parseBoard(content: FileContent, options?: ParseOptions): Board {
  return rememberShape(boardFrom({ pattern: parseFile(content, options) }));
}

/** A pattern, or a board if the file is an array or has too many dimensions for a pattern. */
export function parseFile(content: FileContent, options: ParseOptions = {}): Space {
  // `texts.map(parsePattern)` passes an index.
  if (typeof options !== 'number') checkOptions(options);
  const whole = bytesOf(content);
  if (isZip(whole)) return readArchive(whole, options);
  const tables = new Tables(options.rules);
  if (isNpy(whole)) return readArray(whole, tables, options.rule);
  const bytes = tables.takeFrom(whole);
  const layout = detect(new Source(bytes));
  const source = new Source(bytes.subarray(0, layout.end));
  const reading = new Reading(source, tables, options);
  reading.dropsCells = !['rlen', 'rle3', 'csv', 'json', 'id'].includes(layout.kind);
  const cells = readText(reading, layout);
  if (!layout.needsCells || cells.population > 0) return cells;
  throw source.error('The file holds no pattern: it has no header and no live cell', layout.start);
}

function checkOptions(options: ParseOptions): void {
  checkKeys('the options of parsePattern', options, ['rule', 'rules', 'entry', 'onDropped']);
  for (const key of ['rules', 'onDropped'] as const) {
    if (options[key] === undefined || typeof options[key] === 'function') continue;
    throw new LifeError(`${key} must be a function, but got ${show(options[key])}`);
  }
}

function readArchive(bytes: Uint8Array, options: ParseOptions): Space {
  const archive = new Archive(bytes);
  const pattern = bytesOf(archive.pattern(options.entry));
  if (isZip(pattern)) throw new LifeError('The zip archive holds another; unpack it first');
  const find = (name: string) => archive.table(name) ?? options.rules?.(name);
  const where = () =>
    `in the archive, or ${options.rules?.where?.() ?? "given by the option 'rules'"}`;
  return parseFile(pattern, { ...options, rules: Object.assign(find, { where }) });
}

function readText(reading: Reading, { kind, start }: TextLayout): Space {
  const above = linesAbove(reading, start);
  const noted = () => {
    for (const line of above) reading.tagged(line);
    return reading;
  };
  switch (kind) {
    case 'rle':
      return readRle(reading, above);
    case 'life105':
    case 'life106':
      return readLife(reading, above, { pairs: kind === 'life106' });
    case 'plaintext':
    case 'hashes':
      return readPlaintext(reading, above, { hash: kind === 'hashes' });
    case 'rlen':
      return readRlen(noted());
    case 'rle3':
      return readRle3(noted());
    case 'macrocell':
      return readMacrocell(noted());
    case 'mcell':
      return readMCell(noted());
    case 'csv':
      return readCsv(noted());
    case 'json':
      return readJson(noted());
    case 'id':
      return readId(noted());
  }
}

/** The comments and sentences before `start`, where the cursor is left once all are taken. */
function* linesAbove({ source }: Reading, start: number): Generator<Line> {
  for (const piece of piecesOf(source, { end: start })) if (!piece.isFence) yield piece;
  source.at = start;
}

function bytesOf(content: FileContent): Uint8Array {
  let bytes: Uint8Array;
  if (typeof content === 'string') {
    checkFileSize(content.length);
    bytes = new TextEncoder().encode(content);
  } else if (ArrayBuffer.isView(content)) {
    bytes = new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  } else if (Object.prototype.toString.call(content) === '[object ArrayBuffer]') {
    bytes = new Uint8Array(content);
  } else throw new LifeError(`Give a file's text or its bytes, not ${show(content)}`);
  checkFileSize(bytes.length);
  return isGzip(bytes) ? gunzip(bytes) : bytes;
}

/** An apgcode, or the id of an object that has none. */
function readId(reading: Reading): Pattern {
  const { source, tables } = reading;
  const { text, at } = source.line();
  if (source.skipSpace()) throw source.error('A file holds one id, but this one goes on');
  source.at = at;
  if (text.length > 2 ** 24) throw source.error('This id is past the limit of 16 MB');
  if (isObjectId(text)) {
    const spec = reading.override ?? /@(.+)/.exec(text)?.[1];
    const axes = text.split(/[_.]/)[1].split('x').length;
    const pattern = source.blame(at, () => patternOfId(text, spec && tables.lookedUp(spec, axes)));
    reading.rule = pattern.rule;
    reading.grid = pattern.grid;
    return reading.finish(() => TreeCells.of(partsOf(pattern).cells).tree);
  }
  // Catagolue puts the rule after the code.
  const [code, rule] = text.split(/\/(.+)/);
  if (!isApgcode(code)) throw source.error(`${show(text)} is not an apgcode such as xq4_153`);
  reading.settle(2, rule ? { text: rule, at: at + code.length + 1 } : undefined);
  return reading.finish(() => {
    const { states } = reading.rule;
    const canvas = new Canvas(2, states);
    for (const [x, y, state] of cellsOfApgcode(code, states)) canvas.cell([x, y], state);
    return reading.placed(canvas.toTree());
  });
}

/** An array is a box, so its cells keep their indices on a board of its shape. */
function readArray(bytes: Uint8Array, tables: Tables, spec: RuleSpec = 'B3/S23'): Board {
  const { shape, cells } = parseNpy(bytes);
  const rule = parseRule(tables.lookedUp(spec, shape.length), shape.length);
  const highest = cells.reduce((a, b) => (a > b ? a : b), 0);
  if (highest < rule.states) return boardFrom({ shape, cells, rule });
  throw new LifeError(
    `The array has cells in state ${highest}, but the rule ${rule} has only ${rule.states} states; give the rule that it was made under (--rule), or save array > 0`,
  );
}
