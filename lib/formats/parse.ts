import type { Board } from '../board';
import { boardFrom } from '../board/options';
import { Canvas } from '../cells/canvas';
import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import { TreeCells } from '../cells/tree-cells';
import { cellsOfApgcode, isApgcode } from '../discover/apgcode';
import { isObjectId, patternOfId } from '../discover/object-id';
import { checkKeys, LifeError, show } from '../errors';
import { rememberShape } from '../only-shape';
import { createPattern, type Pattern } from '../pattern';
import { readRule } from '../rule/parse';
import type { RuleSpec } from '../rule/rule';
import { partsOf, type Space } from '../space';
import { detect } from './detect';
import { isNpy, parseNpy } from './exports/npy';
import { checkFileSize, gunzip, isGzip } from './gzip';
import type { TextLayout } from './layout';
import { readMacrocell } from './macrocell';
import { readLife, readPlaintext } from './plain';
import { piecesOf } from './prose';
import { Reading } from './reading';
import { readRle } from './rle';
import { readRle3 } from './rle3';
import { readRlen } from './rlen';
import { type Line, Source } from './source';
import { readCsv, readJson } from './table';

export type FileContent = string | Uint8Array | ArrayBuffer;

export interface ParseOptions {
  /** Replaces the file's rule, which then need not be one that can be run. Its grid stays. */
  readonly rule?: RuleSpec;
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
  if (typeof options !== 'number') checkKeys('the options of parsePattern', options, ['rule']);
  const bytes = bytesOf(content);
  if (isNpy(bytes)) return readArray(bytes, options.rule);
  const layout = detect(new Source(bytes));
  const source = new Source(bytes.subarray(0, layout.end));
  const cells = readText(new Reading(source, options.rule), layout, options.rule);
  if (!layout.needsCells || cells.population > 0) return cells;
  throw source.error('The file holds no pattern: it has no header and no live cell', layout.start);
}

function readText(reading: Reading, { kind, start }: TextLayout, rule?: RuleSpec): Space {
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
    case 'csv':
      return readCsv(noted());
    case 'json':
      return readJson(noted());
    case 'id':
      return readId(noted(), rule);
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
function readId(reading: Reading, override: RuleSpec | undefined): Pattern {
  const { source } = reading;
  const { text, at } = source.line();
  if (source.skipSpace()) throw source.error('A file holds one id, but this one goes on');
  source.at = at;
  if (text.length > 2 ** 24) throw source.error('This id is past the limit of 16 MB');
  if (isObjectId(text)) {
    const pattern = source.blame(at, () => patternOfId(text, override));
    reading.rule = pattern.rule;
    reading.grid = pattern.grid;
    return reading.finish(() => TreeCells.of(partsOf(pattern).cells).tree);
  }
  if (!isApgcode(text)) throw source.error(`${show(text)} is not an apgcode such as xq4_153`);
  reading.settle(2);
  return reading.finish(() => {
    const { states } = reading.rule;
    const canvas = new Canvas(2, states);
    for (const [x, y, state] of cellsOfApgcode(text, states)) canvas.cell([x, y], state);
    return reading.placed(canvas.toTree());
  });
}

/** An array is a box, so its cells keep their indices on a board of its shape. */
function readArray(bytes: Uint8Array, spec: RuleSpec = 'B3/S23'): Board {
  const { shape, cells } = parseNpy(bytes);
  const { rule } = readRule(spec, shape.length);
  const highest = cells.reduce((a, b) => (a > b ? a : b), 0);
  if (highest < rule.states) return boardFrom({ shape, cells, rule: spec });
  throw new LifeError(
    `The array has cells in state ${highest}, but the rule ${rule} has only ${rule.states} states; give the rule that it was made under (--rule), or save array > 0`,
  );
}
