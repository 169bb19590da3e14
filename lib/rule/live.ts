import { unmarked } from './marks';
import { definitionOf, Rule } from './rule';

/** Whether it is a History or a Super rule. */
export const hasMarks = (rule: Rule): boolean => definitionOf(rule).transition.kind === 'marked';

/** The rule that the live cells of a History or Super rule follow; any other rule as it is. */
export const withoutMarks = (rule: Rule): Rule =>
  hasMarks(rule) ? new Rule(unmarked(definitionOf(rule)), rule.grid) : rule;
