import fc, { type Arbitrary } from 'fast-check';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import { MAX_DIMENSIONS } from '../grid';
import { checkChance } from '../random';
import { parseRule } from '../rule/parse';
import type { Rule, RuleSpec } from '../rule/rule';

/** Exactly that number, or any from `min` to `max`. */
export type Bounds = number | { readonly min?: number; readonly max?: number };

export const PLAIN_EDGES = ['wrap', 'dead', 'mirror'] as const;
const EDGES = [...PLAIN_EDGES, 'klein', 'cross', 'sphere', 'twisted'] as const;
export type EdgeName = (typeof EDGES)[number];

export interface GridConstraints {
  /** @default 1 to 4, as far as the rule and the edges allow */
  readonly dimensions?: Bounds;
  /** @default 1 to 12 */
  readonly sides?: Bounds;
  /** Sides are cut down to fit, but never below their least. @default 1000 */
  readonly maxCells?: number;
  /** The edges to choose from. All but the first three are for 2D. @default every one */
  readonly edges?: EdgeName | readonly EdgeName[];
}

export interface BoardConstraints extends GridConstraints {
  /** A rule, or an arbitrary of rules. @default 'B3/S23' */
  readonly rule?: RuleSpec | Arbitrary<RuleSpec>;
  /** In place of `rule`: any rule of `arbitraryRule` with so many states. */
  readonly states?: Bounds;
  /** Each cell's chance of life, before shrinking. @default any, and often only along the edges */
  readonly density?: Bounds;
}

export type PatternConstraints = Omit<BoardConstraints, 'edges'>;

export interface Range {
  readonly min: number;
  readonly max: number;
}

/** Constraints, checked and filled in. */
export interface Allowed {
  readonly dimensions: Range;
  readonly sides: Range;
  readonly maxCells: number;
  readonly edges: readonly EdgeName[];
  /** Or else the states of a rule that is drawn to suit the dimensions. */
  readonly rules: Arbitrary<Rule> | Range;
  readonly density: Range | undefined;
  /** Whether the box may lie away from the origin. */
  readonly isPlaced?: boolean;
}

export function allowedBy(constraints: BoardConstraints, mostDimensions = MAX_DIMENSIONS): Allowed {
  const { rule = 'B3/S23', states, density, maxCells = 1000 } = constraints;
  if (states !== undefined && constraints.rule !== undefined)
    throw new LifeError('Give rule or states, not both; arbitraryRule({ states }) is a rule');
  const edges = [constraints.edges ?? EDGES].flat();
  if (edges.length === 0 || !edges.every((edge) => EDGES.includes(edge)))
    throw new LifeError(
      `edges must be some of ${EDGES.join(', ')}, but got ${show(constraints.edges)}`,
    );
  const given = isArbitrary(rule) ? undefined : parseRule(rule);
  const own = given?.dimensions;
  const usual = own && own > 4 ? { min: own, max: own } : { min: 1, max: 4 };
  const dimensions = wholeRange('dimensions', constraints.dimensions, usual, mostDimensions);
  return {
    dimensions,
    sides: wholeRange('sides', constraints.sides, { min: 1, max: 12 }, 2 ** 20),
    maxCells: checkInteger('maxCells', maxCells, 1, 2 ** 20),
    edges,
    rules:
      states === undefined
        ? (isArbitrary(rule) ? rule : fc.constant(rule)).map((spec) =>
            parseRule(spec, dimensions.min === dimensions.max ? dimensions.min : undefined),
          )
        : statesRange(states),
    density:
      density === undefined
        ? undefined
        : rangeOf('density', density, { min: 0, max: 1 }, checkChance),
  };
}

const isArbitrary = (rule: unknown): rule is Arbitrary<RuleSpec> => 'generate' in Object(rule);

export const statesRange = (states: Bounds): Range =>
  rangeOf('states', states, { min: 2, max: 8 }, (name, value) => checkInteger(name, value, 2, 256));

const wholeRange = (name: string, bounds: Bounds | undefined, usual: Range, most: number): Range =>
  rangeOf(name, bounds ?? usual, usual, (name, value) => checkInteger(name, value, 1, most));

function rangeOf(
  name: string,
  bounds: Bounds,
  usual: Range,
  check: (name: string, value: number) => number,
): Range {
  if (typeof bounds === 'number') return { min: check(name, bounds), max: bounds };
  checkKeys(name, bounds, ['min', 'max']);
  const { min = usual.min, max = Math.max(min, usual.max) } = bounds;
  if (check(name, min) <= check(name, max)) return { min, max };
  throw new LifeError(`${name} has a min of ${min}, which is above its max of ${max}`);
}
