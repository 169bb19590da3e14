// From the [input] argument and its flags to cells.
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { boardFrom } from '../board';
import { catalogue } from '../catalogue';
import { entryNamed } from '../catalogue/entries';
import { livelyDensity, recipeFor, seedBoard } from '../catalogue/recipes';
import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import { LifeError, show } from '../errors';
import { checkFileSize } from '../formats/file-size';
import { parseFile, type ParseOptions } from '../formats/parse';
import { patternUnder } from '../formats/reading';
import { onNoisyBoard } from '../formats/rlen-noise';
import type { EdgesOption } from '../gluing';
import { type Noise, noiseFrom } from '../noise';
import { centredCells, createPattern } from '../pattern';
import { ruleNamed } from '../rule/names';
import { parseRule } from '../rule/parse';
import type { RuleSpec } from '../rule/rule';
import { builtInTable } from '../rule/table/built-in';
import { type Space, withParts } from '../space';
import { fileError, isFile } from './files';
import { type InputOptions, UsageError } from './flags';
import { warn } from './messages';
import { ruleFinder, ruleSpec, ruleText } from './rule-folders';

/** The side of a soup for which no box is given, by its dimensions. */
const SIDES = [256, 128, 32, 16, 8, 6];

/** RLE, or an id that does not end as a file's name would. */
const TYPED_PATTERN = /^(x[spq]\d+|yl\d+|zz)_(?!.*\.(rle|cells|lif|mc|txt|gz)\w?$)|!$/;

export async function spaceFrom(input: string | undefined, flags: InputOptions): Promise<Space> {
  const [cells, own] = await cellsFrom(input, flags);
  const { seed = own?.seed ?? 1, update = own?.update, flip = own?.flip } = flags;
  const noise = noiseFrom({ seed, update, flip });
  if (!noise) return cells;
  if (cells.grid?.shape.every(Number.isFinite)) return onNoisyBoard(cells, noise);
  const cure = own ? '--update 1 --flip 0 to drop it' : 'one with --size or --shape';
  throw new LifeError(`Noise is drawn for every cell, so it needs a bounded grid; give ${cure}`);
}

/** The cells without noise, and the noise that their file had. */
async function cellsFrom(input: string | undefined, flags: InputOptions): Promise<[Space, Noise?]> {
  const { shape, size, dimensions, density, seed, entry } = flags;
  if (shape && size) throw new UsageError('Give --shape or --size, not both');
  const folder = input !== undefined && isFile(input) ? dirname(input) : '.';
  const rules = ruleFinder(folder, flags.rules);
  const rule = flags.rule === undefined ? undefined : ruleSpec(flags.rule, rules);
  if (input === undefined) {
    if ((rule ?? shape ?? size ?? dimensions ?? density ?? seed) !== undefined)
      return [soup(rule, flags)];
    throw new UsageError('Give a file, a catalogue name, or a soup such as --shape 80x50');
  }
  const cells = await open(input, { rule, rules, entry, onDropped: warnOfDropped });
  if (cells === undefined) return [soup(rule ?? ruleText(input), flags)];
  const { noise } = cells;
  const seedsNoise = (noise ?? flags.update ?? flags.flip) !== undefined;
  if (density !== undefined || (seed !== undefined && !seedsNoise)) {
    throw new UsageError('--density and --seed make a soup, so they take no input');
  }
  return [placed(noise ? withParts(cells, { noise: undefined }) : cells, flags), noise];
}

function warnOfDropped(count: number): void {
  const cells = count === 1 ? '1 cell lies' : `${count.toLocaleString('en')} cells lie`;
  warn(`${cells} off the file's grid, and will be left out, as in Golly`);
}

/** A file comes before a name. Gives nothing for the name or the file of a rule. */
async function open(input: string, options: ParseOptions): Promise<Space | undefined> {
  if (input === '-') return parse('stdin', await readAll(process.stdin), options);
  if (/\.rule$/i.test(input)) return undefined;
  const found = await stat(input).catch((error: Error) => error);
  if ('message' in found || found.isDirectory()) {
    if (entryNamed(input)) return patternUnder(catalogue(input), options.rule);
    if (ruleNamed(input) ?? builtInTable(input) ?? /^wire-?world$/i.test(input)) return undefined;
    if (TYPED_PATTERN.test(input)) return parseFile(input, options);
  }
  if ('message' in found)
    throw new LifeError(fileError('read', input, found).message + hint(input));
  let bytes;
  try {
    checkFileSize(found.size, `${input} is`);
    bytes = await (found.isFile() ? readFile(input) : readAll(createReadStream(input)));
  } catch (error) {
    throw fileError('read', input, error);
  }
  return parse(input, bytes, options);
}

/** What an input that is no file may have been meant as. */
function hint(input: string): string {
  if (/^https?:/.test(input)) return '; download it, or pipe it to -';
  try {
    parseRule(input);
    return `; for a soup under that rule, give --rule ${show(input)}`;
  } catch {
    if (/[./\\]/.test(input)) return '';
    return `, and ${show(input)} is not in the catalogue (run --help lists it)`;
  }
}

/** A pipe has no size to check beforehand. */
async function readAll(stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks = [];
  let size = 0;
  for await (const chunk of stream) {
    checkFileSize((size += chunk.length), 'The input is');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function parse(name: string, bytes: Uint8Array, options: ParseOptions): Space {
  try {
    return parseFile(bytes, options);
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    throw new LifeError(`${name}: ${error.message.replace('choose the entry', 'choose --entry')}`);
  }
}

const edgesOf = ({ edges }: InputOptions) =>
  (edges?.length === 1 ? edges[0] : edges) as EdgesOption | 'unbounded' | undefined;

function soup(rule: RuleSpec | undefined, flags: InputOptions): Space {
  const { shape, density, seed = 1 } = flags;
  const asked = edgesOf(flags);
  const edges = asked === 'unbounded' ? undefined : asked;
  const stated = flags.dimensions ?? shape?.length;
  const parsed = parseRule(rule ?? 'B3/S23', stated);
  const dimensions = stated ?? parsed.dimensions ?? 2;
  const isNamed = typeof rule === 'string' && ruleNamed(rule) !== undefined;
  const recipe = isNamed && density === undefined ? recipeFor(rule) : undefined;
  const size = flags.size ?? (shape || parsed.grid ? undefined : (SIDES[dimensions - 1] ?? 3));
  const random = { seed, density: density ?? livelyDensity(parsed, dimensions) };
  const board =
    recipe?.shape.length === dimensions
      ? seedBoard(parsed, { size: flags.size, shape, edges, seed })
      : boardFrom({ rule: parsed, size, shape, dimensions, edges, random });
  return asked === 'unbounded' ? createPattern(board, { bounded: false }) : board;
}

/** The input on the grid that the flags ask for. It stays a pattern, to keep its name and comments. */
function placed(cells: Space, flags: InputOptions): Space {
  const { shape, size, dimensions = cells.dimensions } = flags;
  const edges = edgesOf(flags);
  const isRegridded = (shape ?? size ?? edges) !== undefined;
  if (!isRegridded && dimensions === cells.dimensions) return cells;
  if (cells.dimensions > MAX_PATTERN_DIMENSIONS) {
    throw new LifeError(`A ${cells.dimensions}D board cannot change its grid`);
  }
  const own = createPattern(cells);
  const pattern = dimensions > own.dimensions ? own.lift(dimensions) : own;
  if (dimensions !== pattern.dimensions) {
    throw new LifeError(`The input is ${own.dimensions}D, but --dimensions is ${dimensions}`);
  }
  if (!isRegridded) return pattern;
  if (edges === 'unbounded') {
    if (shape ?? size) throw new UsageError('Unbounded space takes no --shape or --size');
    return pattern.withGrid(undefined);
  }
  const board = pattern.toBoard({ shape, size, edges, generation: 0 });
  return withParts(pattern, { cells: centredCells(board), grid: board.grid, rule: board.rule });
}
