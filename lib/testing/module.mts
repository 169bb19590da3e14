// The entry's types for ES modules. fast-check declares `Arbitrary` once for `require` and once for
// `import`, and TypeScript will not take one for the other, though they mix at run time.
import type { Arbitrary } from 'fast-check';
import type { Board, Grid, Pattern, Rule, RuleSpec } from '../index.js';
import type * as required from './index.js';

export * from './index.js';

export interface BoardConstraints extends Omit<required.BoardConstraints, 'rule'> {
  /** A rule, or an arbitrary of rules. @default 'B3/S23' */
  readonly rule?: RuleSpec | Arbitrary<RuleSpec>;
}
export type PatternConstraints = Omit<BoardConstraints, 'edges'>;

export declare function arbitraryGrid(constraints?: required.GridConstraints): Arbitrary<Grid>;
export declare function arbitraryRule(constraints?: required.RuleConstraints): Arbitrary<Rule>;
export declare function arbitraryBoard(constraints?: BoardConstraints): Arbitrary<Board>;
export declare function arbitraryPattern(constraints?: PatternConstraints): Arbitrary<Pattern>;
