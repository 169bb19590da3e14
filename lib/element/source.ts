// From an element's attributes and text to cells.
import { boardFrom } from '../board';
import { catalogue } from '../catalogue';
import { entryNamed } from '../catalogue/entries';
import { livelyDensity, recipeFor, seedBoard } from '../catalogue/recipes';
import { shapeOf } from '../cells/box';
import { LifeError, show } from '../errors';
import { patternUnder, type ReadingOptions } from '../formats/reading';
import { ruleNamed } from '../rule/names';
import { parseRule } from '../rule/parse';
import type { Space } from '../space';

interface Options extends ReadingOptions {
  readonly rule?: string;
}

interface Source extends Options {
  readonly pattern?: string;
  readonly src?: string;
  /** Counts only with no `pattern` or `src`, as it may be meant for readers with no scripts. */
  readonly text: string;
}

/** Soups that fill the usual frame, by their dimensions. */
const SHAPES = [[160], [128, 74], [32, 32, 32], [12, 12, 6, 3]];

export async function spaceFrom({ pattern, src, text, ...options }: Source): Promise<Space> {
  if (pattern && src) throw new LifeError('Give pattern or src, not both');
  if (src) return read(await download(src), options);
  if (pattern) return named(pattern, options);
  if (text.trim()) return read(text, options);
  if (options.rule) return soupUnder(options.rule);
  throw new LifeError('Give a pattern, a src or a rule, or put RLE inside the element');
}

function named(name: string, options: Options): Space | Promise<Space> {
  if (entryNamed(name)) return patternUnder(catalogue(name), options.rule);
  if (ruleNamed(name)) return soupUnder(options.rule ?? name);
  if (/[_!]/.test(name)) return read(name, options);
  throw new LifeError(`${show(name)} is not in the catalogue; for a file, give src`);
}

async function download(src: string): Promise<ArrayBuffer> {
  try {
    const response = await fetch(src);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await response.arrayBuffer();
  } catch (error) {
    throw new LifeError(`Cannot load ${src}: ${(error as Error).message}`);
  }
}

/** Gzip, zip and .npy all open with a control code. RLE is spared all other readers. */
async function parse(content: string | ArrayBuffer, options: Options): Promise<Space> {
  const bytes =
    typeof content === 'string' ? new TextEncoder().encode(content) : new Uint8Array(content);
  const isText = bytes.subarray(0, 8).every((byte) => byte > 8);
  const rle = isText && (await import('../formats/open-text')).parseIfRle(bytes, options);
  return rle || (await import('../formats/parse')).parseFile(bytes, options);
}

/** RLE is 2D, so under a 1D rule its single row is the line. */
async function read(content: string | ArrayBuffer, options: Options): Promise<Space> {
  const { rule } = options;
  if (!rule || parseRule(rule).dimensions !== 1) return parse(content, options);
  const cells = await parse(content, { ...options, rule: 'B/S' });
  const { bounds } = cells;
  const isRow = cells.dimensions === 2 && bounds && shapeOf(bounds)[1] === 1;
  return (isRow ? cells.slice(1, bounds.min[1]) : cells).withRule(rule);
}

function soupUnder(spec: string): Space {
  const rule = parseRule(spec);
  const dimensions = rule.dimensions ?? 2;
  const shape = rule.grid ? undefined : (SHAPES[dimensions - 1] ?? Array(dimensions).fill(4));
  if (!rule.grid && recipeFor(rule)) return seedBoard(rule, dimensions === 2 ? { shape } : {});
  return boardFrom({ rule, shape, random: { seed: 1, density: livelyDensity(rule, dimensions) } });
}
