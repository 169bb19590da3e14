import { boundedCache, perObject } from '../cache';
import type { Grid } from '../edges';
import { checkInteger, LifeError, show } from '../errors';
import { MAX_DIMENSIONS } from '../grid';
import { MOORE } from '../stencil';
import { flipHexMap, readMap, readWolfram } from './arrangement';
import { lawOf, proportional } from './bind';
import { readBirthSurvival } from './birth-survival';
import { readCatagolue } from './catagolue';
import { readCode } from './code';
import { type Definition, dimensionsOf, type Reader } from './definition';
import { withMarks } from './marks';
import { ruleNamed } from './names';
import { readRanged } from './ranged';
import { definitionOf, Rule, type RuleSpec } from './rule';
import { readSuffix } from './suffix';
import { readBays, readGolly3D, readSoftology } from './three-d';
import { WIREWORLD } from './wireworld';

/** `parseRule` without the readers of tables, which a bundle of `gameFactory` alone does without. */
export function parseNotation(spec: RuleSpec, dimensions?: number): Rule {
  if (dimensions === undefined) return ruleFrom(spec, undefined);
  let rule = ruleFrom(spec, checkInteger('dimensions', dimensions, 1, MAX_DIMENSIONS));
  if (rule.key === 'proportional') rule = new Rule(proportional(dimensions), rule.grid);
  if (rule.grid && dimensions !== 2) {
    throw new LifeError(
      `The rule's grid suffix names a 2D grid, which does not fit ${dimensions}D`,
    );
  }
  lawOf(rule, dimensions);
  return rule;
}

const withoutGrid = perObject((rule: Rule) => new Rule(definitionOf(rule)));

/** A rule and, apart from it, the grid that its suffix names. An unbounded axis has size Infinity. */
export function apartFromGrid(rule: Rule): { rule: Rule; grid: Grid | undefined } {
  return { rule: rule.grid ? withoutGrid(rule) : rule, grid: rule.grid };
}

const recent = boundedCache<Rule>(256);

function ruleFrom(spec: RuleSpec, dimensions: number | undefined): Rule {
  if (spec instanceof Rule) return spec;
  const read = () => readSpec(spec, dimensions, (definition, grid) => new Rule(definition, grid));
  return typeof spec === 'string' ? recent(`${dimensions} ${spec}`, read) : read();
}

/** What a rule says of its space. */
export type Outline = Pick<Rule, 'dimensions' | 'grid'>;

/** It makes no `Rule`, so that a bundle of `toCoord` alone need not spell any. */
export const outlineOf = (spec: RuleSpec, dimensions: number | undefined): Outline =>
  typeof spec === 'object' && spec !== null && 'isCompiled' in spec
    ? spec
    : readSpec(spec, dimensions, (definition, grid) => ({
        dimensions: dimensionsOf(definition),
        grid,
      }));

type Maker<Made> = (definition: Definition, grid?: Grid) => Made;

function readSpec<Made>(
  spec: Exclude<RuleSpec, Rule>,
  dimensions: number | undefined,
  make: Maker<Made>,
): Made {
  if (typeof spec === 'function') return readSpec({ byCell: spec }, dimensions, make);
  if (typeof spec === 'object' && spec !== null) return make(readCode(spec, dimensions));
  if (typeof spec !== 'string') {
    throw new LifeError(
      `A rule is a string such as 'B3/S23', an object or a function, but got ${show(spec)}`,
    );
  }
  if (/@RULE|^\s*(Langton'?s.?Ant|JvN29|Nobili32|Hutton32)\b/i.test(spec))
    throw new LifeError('Here a table must be a Rule; write rule: parseRule(...)');
  return readText(spec, dimensions, make);
}

function readText<Made>(spec: string, dimensions: number | undefined, make: Maker<Made>): Made {
  // Spaces mean nothing, except that they part numbers. Word processors lengthen dashes and dots.
  const tidy = spec
    .replace(/(?<=\d)\s+(?=\d)/g, ',')
    .replace(/\s/g, '')
    .replace(/,$/, '')
    .replace(/[–−]/g, '-')
    .replaceAll('…', '..');
  const [text, ...suffix] = tidy.split(':');
  try {
    const grid = suffix.length > 0 ? readSuffix(suffix.join(':')) : undefined;
    const definition = readMarked(text, dimensions, grid);
    const own = dimensionsOf(definition) ?? 2;
    if (grid && own !== 2)
      throw new LifeError(`the grid ${show(`:${suffix}`)} is 2D, but the rule is ${own}D`);
    return make(definition, grid);
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    throw new LifeError(`Cannot read the rule ${show(spec)}: ${error.message}`);
  }
}

const readName: Reader = (text, dimensions) => {
  if (/^proportional$/i.test(text)) {
    return { states: 2, neighbourhood: MOORE, transition: { kind: 'proportional' } };
  }
  if (/^wire-?world$/i.test(text)) return WIREWORLD;
  const named = ruleNamed(text, dimensions);
  return named === undefined ? undefined : readNotation(named, 2);
};

const READERS = [
  readName,
  readWolfram,
  readMap,
  readBays,
  readGolly3D,
  readSoftology,
  readCatagolue,
  readRanged,
  readBirthSurvival,
];

function readMarked(text: string, dimensions: number | undefined, grid?: Grid): Definition {
  if (/.Investigator$/i.test(text)) throw new LifeError('Investigator rules are not supported');
  const [, bare = text, suffix] = /^(.+)(History|Super)$/i.exec(text) ?? [];
  // A grid suffix, or marks, settle a name that has a meaning in 2D and another in 3D.
  if ((grid ?? suffix) && ruleNamed(bare)) dimensions ??= 2;
  if (!suffix) return readNotation(text, dimensions);
  return withMarks(readNotation(flipHexMap(bare), dimensions), suffix);
}

function readNotation(text: string, dimensions: number | undefined): Definition {
  for (const read of READERS) {
    const definition = read(text, dimensions);
    if (definition) return definition;
  }
  throw new LifeError(
    /^[a-z]{2}/i.test(text)
      ? `${show(text)} is not a known name, as Life, HighLife and WireWorld are; for a rule table, give the text of its .rule file`
      : 'it is in no known notation; examples are B3/S23, 345/2/4, 4555, 3D5..7/6, R5,C0,M1,S34..58,B34..45,NM and W30',
  );
}
