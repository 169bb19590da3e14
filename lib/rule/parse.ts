import { boundedCache } from '../cache';
import type { Grid } from '../edges';
import { apartFromGrid, parseNotation } from './notation';
import { definitionOf, Rule, type RuleSpec } from './rule';
import { readSuffix } from './suffix';
import { builtInTable } from './table/built-in';
import { isRuleFile, readRuleFile } from './table/file';
import { write3D } from './three-d';

/**
 * Reads a rule. With `dimensions`, it is read for those and checked against them; without, what
 * depends on them is read for 2D. A grid suffix stays with the rule, as its `grid`.
 */
export const parseRule = (spec: RuleSpec, dimensions?: number): Rule =>
  parseNotation(tableIn(spec) ?? spec, dimensions);

/** A rule and, apart from it, the grid that its suffix names. */
export const readRule = (
  spec: RuleSpec,
  dimensions?: number,
): { rule: Rule; grid: Grid | undefined } => apartFromGrid(parseRule(spec, dimensions));

/** Options for a board, with their rule read if it is a table. */
export function withTableRead<Options extends { readonly rule?: RuleSpec }>(options: Options) {
  const rule = tableIn(options?.rule);
  return rule ? { ...options, rule } : options;
}

const recent = boundedCache<Rule>(8);

/** The rule, if a spec is the text of a .rule file or the name of a table that is built in. */
function tableIn(spec: unknown): Rule | undefined {
  if (typeof spec !== 'string') return undefined;
  if (isRuleFile(spec)) return recent(spec, () => new Rule(readRuleFile(spec)));
  const [name, suffix] = spec.replace(/\s/g, '').split(/:(.*)/);
  const table = builtInTable(name);
  const grid = () => (suffix === undefined ? undefined : readSuffix(suffix));
  return table && recent(spec, () => new Rule(table, grid()));
}

/** The rule as Golly's 3D script spells it, if that can run it. */
export function gollyRule3D(rule: Rule): string | undefined {
  const text = write3D(definitionOf(parseRule(rule, 3)));
  return text?.startsWith('3D') ? text : undefined;
}
