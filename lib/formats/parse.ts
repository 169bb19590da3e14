import { type Board, boardFrom } from '../board';
import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import { checkKeys, LifeError, show } from '../errors';
import type { Noise } from '../noise';
import { rememberShape } from '../only-shape';
import { createPattern, type Pattern } from '../pattern';
import { parseRule } from '../rule/parse';
import type { RuleSpec } from '../rule/rule';
import { type Space, withParts } from '../space';
import { textBytes } from './bytes';
import { isNpy, parseNpy } from './exports/npy';
import { checkFileSize } from './file-size';
import { gunzip, isGzip } from './gzip';
import { openText } from './open-text';
import { readText } from './parse-text';
import type { ReadingOptions } from './reading';
import { type RuleFinder, Tables } from './tables';
import { Archive, isZip } from './zip';

type FileContent = string | Uint8Array | ArrayBuffer;

export interface ParseOptions extends ReadingOptions {
  /** Gives the text of the .rule file for a name, where the file does not hold that table itself. */
  readonly rules?: RuleFinder;
  /** The path of the pattern to open, in a zip archive that holds several. */
  readonly entry?: string;
  /** Told the file's noise, which a pattern cannot have. Without it `parsePattern` refuses such a file. */
  readonly onNoise?: (noise: Noise) => void;
}

/** Reads a pattern in any known format, gzipped or not. The content tells which. */
export function parsePattern(content: FileContent, options?: ParseOptions): Pattern {
  const cells = parseFile(content, options);
  if (cells.noise) {
    if (options?.onNoise) options.onNoise(cells.noise);
    else throw new LifeError('The file has noise, which a pattern cannot; read it with parseBoard');
  }
  if (cells.dimensions <= MAX_PATTERN_DIMENSIONS)
    return createPattern(cells.noise ? withParts(cells, { noise: undefined }) : cells);
  throw new LifeError(
    `The file holds a ${cells.dimensions}D board, and a pattern has at most ${MAX_PATTERN_DIMENSIONS} dimensions; read it with parseBoard`,
  );
}

/** Reads a file onto a board: the grid that it names, or else a box with room around the cells. */
export function parseBoard(content: FileContent, options?: ParseOptions): Board {
  return rememberShape(boardFrom({ pattern: parseFile(content, options) }));
}

/** A pattern, or a board if the file is an array, or has noise or too many dimensions for a pattern. */
export function parseFile(content: FileContent, options: ParseOptions = {}): Space {
  // `texts.map(parsePattern)` passes an index.
  if (typeof options !== 'number') checkOptions(options);
  const whole = bytesOf(content);
  if (isZip(whole)) return readArchive(whole, options);
  const tables = new Tables(options.rules);
  if (isNpy(whole)) return readArray(whole, tables, options.rule);
  return openText(whole, options, tables, readText);
}

function checkOptions(options: ParseOptions): void {
  const functions = ['rules', 'onDropped', 'onNoise'] as const;
  checkKeys('the options of parsePattern', options, ['rule', 'entry', ...functions]);
  for (const key of functions) {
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

function bytesOf(content: FileContent): Uint8Array {
  let bytes: Uint8Array;
  if (typeof content === 'string') {
    checkFileSize(content.length);
    bytes = textBytes(content);
  } else if (ArrayBuffer.isView(content)) {
    bytes = new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  } else if (Object.prototype.toString.call(content) === '[object ArrayBuffer]') {
    bytes = new Uint8Array(content);
  } else throw new LifeError(`Give a file's text or its bytes, not ${show(content)}`);
  checkFileSize(bytes.length);
  return isGzip(bytes) ? gunzip(bytes) : bytes;
}

/** An array is a box, so its cells keep their indices on a board of its shape. */
function readArray(bytes: Uint8Array, tables: Tables, spec: RuleSpec = 'B3/S23'): Board {
  const { shape, cells } = parseNpy(bytes);
  const rule = parseRule(tables.lookedUp(spec, shape.length), shape.length);
  const highest = cells.reduce((a, b) => (a > b ? a : b), 0);
  if (highest < rule.states) return boardFrom({ shape, cells, rule });
  throw new LifeError(
    `The array has cells in state ${highest}, but the rule ${rule} has only ${rule.states} states; give the rule that it was made under, or save array > 0`,
  );
}
