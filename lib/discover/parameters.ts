import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import { shapeFrom, volume } from '../grid';
import { createPattern } from '../pattern';
import { randomBits } from '../random';
import { ruleToStore, storedRule } from '../rule/arrangement';
import { lawOf } from '../rule/bind';
import { fillsEmptySpace } from '../rule/law';
import { withoutMarks } from '../rule/live';
import { parseRule } from '../rule/parse';
import type { RuleSpec } from '../rule/rule';
import { ruleName } from './object-id';
import { movesOf, type SoupSymmetry } from './soup-symmetry';

export interface SoupOptions {
  /** 1 to 6. @default what the rule or the shape implies, or else 2 */
  readonly dimensions?: number;
  /** The side of a cubic soup. @default 32, 16, 10, 6, 4 and 4, from 1D to 6D */
  readonly size?: number;
  /** Any box, instead of `size`. */
  readonly shape?: readonly number[];
  /** The chance that a cell of a soup is alive. @default 0.5, and 0.25 above 2D */
  readonly density?: number;
  /** @default 'none' */
  readonly symmetry?: SoupSymmetry;
  /** Each seed has its own endless list of soups. `7` and `'7'` are one seed. @default 1 */
  readonly seed?: number | string;
  /** A soup still busy at this generation is `unsettled`. @default 32768, and 4096 above 2D */
  readonly maxGenerations?: number;
  /** A soup with more cells has `exploded`. @default 10000, or four times the soup's box if more */
  readonly maxPopulation?: number;
}

/** All that decides how a soup looks and how long it may run, spelt one way. */
export interface SoupParameters extends Required<Omit<SoupOptions, 'size'>> {
  readonly seed: string;
}

/** With the numbers of its soups, all that a census depends on. */
export interface CensusParameters extends SoupParameters {
  readonly rule: string;
}

export const SOUP_KEYS = [
  'dimensions',
  'size',
  'shape',
  'density',
  'symmetry',
  'seed',
  'maxGenerations',
  'maxPopulation',
] as const;

export const MAX_GENERATIONS = 2 ** 23;
const MAX_POPULATION = 2 ** 22;
const MAX_SOUP = MAX_POPULATION / 4;
const SIDES = [32, 16, 10, 6, 4, 4];

export function soupParametersFrom(options: SoupOptions, implied = 2): SoupParameters {
  const { symmetry = 'none', seed = 1 } = options;
  const dimensions =
    options.dimensions ?? (Array.isArray(options.shape) ? options.shape.length : implied);
  checkInteger('dimensions', dimensions, 1, MAX_PATTERN_DIMENSIONS);
  const size = options.size ?? (options.shape ? undefined : SIDES[dimensions - 1]);
  const shape = Object.freeze(shapeFrom({ size, dimensions, shape: options.shape }));
  if (volume(shape) > MAX_SOUP) {
    throw new LifeError(
      `A soup of ${shape.join('×')} cells is past the limit of ${MAX_SOUP}; use a smaller one`,
    );
  }
  const {
    density = dimensions > 2 ? 0.25 : 0.5,
    maxGenerations = dimensions > 2 ? 4096 : 32768,
    maxPopulation = Math.max(10_000, 4 * volume(shape)),
  } = options;
  // Both of these refuse what they cannot use.
  randomBits(0, { seed, density });
  movesOf(symmetry, shape);
  return Object.freeze({
    dimensions,
    shape,
    density,
    symmetry,
    seed: String(seed),
    maxGenerations: checkInteger('maxGenerations', maxGenerations, 1, MAX_GENERATIONS),
    maxPopulation: checkInteger('maxPopulation', maxPopulation, 1, MAX_POPULATION),
  });
}

export function parametersFrom(
  options: SoupOptions & { readonly rule?: RuleSpec },
): CensusParameters {
  const { rule: spec = 'B3/S23' } = options;
  const given = options.dimensions ?? options.shape?.length;
  const soup = soupParametersFrom(options, given ?? parseRule(spec).dimensions);
  const { dimensions } = soup;
  const rule = withoutMarks(parseRule(spec, dimensions));
  if (rule.grid) throw new LifeError('Soups run in unbounded space; leave the grid off the rule');
  // An empty pattern refuses the rules that unbounded space cannot run.
  createPattern({ alive: [], rule, dimensions });
  if (fillsEmptySpace(lawOf(rule, dimensions))) {
    throw new LifeError(`Soups run in unbounded space, which birth on 0 under ${rule} would fill`);
  }
  const name = rule.table ?? ruleToStore(ruleName(rule, dimensions));
  return Object.freeze({ rule: name, ...soup });
}

/** Checks parameters that came from a file or a queue, where none may be left to a default. */
export function storedParameters(stored: CensusParameters): CensusParameters {
  checkKeys("a census's parameters", stored, ['rule', ...SOUP_KEYS]);
  const parameters = parametersFrom({ ...stored, rule: storedRule(stored.rule) });
  const missing = Object.keys(parameters).find((key) => !(key in stored));
  if (missing) throw new LifeError(`The census is damaged: its parameters have no ${missing}`);
  return parameters;
}

export function checkSameParameters<T extends object>(verb: string, ours: T, theirs: T): void {
  for (const key of Object.keys(ours) as (keyof T & string)[]) {
    if (String(ours[key]) === String(theirs[key])) continue;
    throw new LifeError(
      `Cannot ${verb}: the ${key} differs, ${show(ours[key])} and ${show(theirs[key])}`,
    );
  }
}
