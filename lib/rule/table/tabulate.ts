import { checkInteger, checkKeys, LifeError, repeatable, show } from '../../errors';
import { offsetsOf } from '../../stencil';
import { lawOf } from '../bind';
import { diagramOf } from '../diagram';
import { parseRule } from '../parse';
import type { Rule, RuleSpec } from '../rule';
import { stencilOf } from './lines';
import { gollyOrder, writeTree } from './tree';

export interface TabulateOptions {
  /** What files call it. @default 'Table' and a number that tells it from others */
  readonly name?: string;
  /** @default those of the neighbourhood, or else 2 */
  readonly dimensions?: number;
}

const MAX_CASES = 2 ** 27;

/** Asks a cell function about every case, and gives a table that acts alike. Any other rule stays. */
export function tabulateRule(spec: RuleSpec, options: TabulateOptions = {}): Rule {
  checkKeys('the options of tabulateRule', options, ['name', 'dimensions']);
  const { name } = options;
  if (name !== undefined && (typeof name !== 'string' || !/^[A-Za-z][\w-]*$/.test(name))) {
    throw new LifeError(`A table's name has letters, digits, - and _, but got ${show(name)}`);
  }
  const rule = parseRule(spec, options.dimensions);
  const dimensions = options.dimensions ?? rule.dimensions ?? 2;
  const { states, neighbourhood, transition } = lawOf(rule, dimensions);
  if (transition.kind !== 'cell') return rule;
  const given = offsetsOf(neighbourhood, dimensions);
  const others = given.filter((offset) => offset.some(Boolean));
  const cases = states ** (others.length + 1);
  if (cases > MAX_CASES || others.length === 0) {
    throw new LifeError(
      `A table needs a neighbour, and at most 2^27 cases, but ${states} states and ${others.length} neighbours make ${states}^${others.length + 1}`,
    );
  }

  // Golly can run the table if it reads in Golly's order.
  const [places, golly] = [others.map(String), gollyOrder(others.length)];
  const reads = golly?.every((offset) => places.includes(`${offset}`)) ? golly : others;
  const levelOf = given.map((offset) => reads.map(String).indexOf(`${offset}`));
  const levels = levelOf.map((level) => (level < 0 ? reads.length : level));
  const cells = Array<number>(reads.length + 1).fill(0);
  const result = () => {
    const [own, around] = [cells[reads.length], levels.map((level) => cells[level])];
    const next = transition.next(own, around);
    if (next === (next | 0) && next >= 0 && next < states) return next;
    const what = `What the rule returns for a cell in state ${own} among ${show(around)}`;
    return checkInteger(what, next, 0, states - 1);
  };
  const { order, ...stencil } = stencilOf(reads);
  const after = (_: number, state: number, level: number) => (cells[level] = state);
  const text = repeatable('The cell function', cases, () => {
    const transition = diagramOf(states, [...order, 0], { start: 0, after, result });
    return writeTree('Table', { states, ...stencil, transition });
  });
  const named = name ?? `Table${parseRule(text).hashCode() >>> 0}`;
  return parseRule(text.replace('Table', named));
}
