import fc, { type Arbitrary } from 'fast-check';
import { checkInteger, checkKeys } from '../errors';
import { parseRule } from '../rule/parse';
import type { Rule } from '../rule/rule';
import type { StencilOptions } from '../stencil';
import { type Bounds, statesRange } from './constraints';

export interface RuleConstraints extends StencilOptions {
  /** Counts go up to the number of neighbours in so many dimensions. @default 2 */
  readonly dimensions?: number;
  /** @default 2 */
  readonly states?: Bounds;
  /** Whether a cell may be born with no live neighbour. @default false */
  readonly birthOnZero?: boolean;
}

const KEYS = ['dimensions', 'states', 'birthOnZero', 'radius', 'neighbourhood'];

/** Rules of birth and survival, which shrink toward fewer counts, lower ones and fewer states. */
export function arbitraryRule(constraints: RuleConstraints = {}): Arbitrary<Rule> {
  checkKeys('the constraints of arbitraryRule', constraints, KEYS);
  const { dimensions = 2, states = 2, birthOnZero = false, ...stencil } = constraints;
  checkInteger('dimensions', dimensions, 1);
  const lifeless = parseRule({ birth: [], survival: [], ...stencil }, dimensions);
  const most = lifeless.neighbourCount(dimensions);
  // Among many neighbours only low counts are ever met, and the highest tries a counter's width.
  const counts = (min: number) =>
    fc.uniqueArray(
      fc.oneof(fc.integer({ min, max: Math.min(most, 8) }), fc.integer({ min, max: most })),
      { maxLength: 16, size: 'max' },
    );
  return fc
    .record({
      birth: counts(birthOnZero ? 0 : 1),
      survival: counts(0),
      states: fc.integer(statesRange(states)),
    })
    .map((lists) => parseRule({ ...lists, ...stencil }, dimensions));
}
