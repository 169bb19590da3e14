// Most rules die or boil from a half-full box. A recipe is the start that shows what one is known for.
import { type Board, boardFrom } from '../board';
import { checkKeys, LifeError } from '../errors';
import { gridFrom, type GridOptions } from '../grid';
import { rememberShape } from '../only-shape';
import type { RandomOptions } from '../random';
import { lawOf } from '../rule/bind';
import { NAMED_RULES } from '../rule/names';
import { parseRule } from '../rule/parse';
import type { RuleSpec } from '../rule/rule';
import { sizeOf } from '../stencil';

export interface Recipe {
  /** The rule's name. */
  readonly rule: string;
  readonly shape: readonly number[];
  readonly edges: 'wrap' | 'dead';
  /** The side of a cube in the centre that is seeded. Without it, the whole box is. */
  readonly core?: number;
  readonly density: number;
}

/** The grid, where it is not the recipe's own, and the seed. @default seed 1 */
export type SeedOptions = Omit<GridOptions, 'dimensions'> & Partial<Pick<RandomOptions, 'seed'>>;

const [SQUARE, CUBE] = [Object.freeze([192, 192]), Object.freeze([63, 63, 63])];

const flat = (rule: string, density: number, core?: number): Recipe =>
  Object.freeze({ rule, shape: SQUARE, edges: 'wrap', core, density });

/** A growth that wrapped would meet itself, and one off centre would lose its symmetry. */
const solid = (rule: string, density: number, core?: number): Recipe =>
  Object.freeze({ rule, shape: CUBE, edges: core ? 'dead' : 'wrap', core, density });

export const RECIPES: readonly Recipe[] = Object.freeze([
  flat('Life', 0.35),
  flat('HighLife', 0.35),
  flat('Seeds', 0.3, 8),
  flat('Day & Night', 0.5),
  flat('Life without Death', 0.3, 12),
  flat('2x2', 0.35),
  flat('34 Life', 0.5, 32),
  flat('Anneal', 0.5),
  flat('Diamoeba', 0.5, 128),
  flat('Maze', 0.4, 12),
  flat('Morley', 0.35),
  flat('Replicator', 0.5, 6),
  flat('Just Friends', 0.2),
  flat("Brian's Brain", 0.2),
  flat('Star Wars', 0.35),
  flat('Bosco', 0.5),
  solid('445', 0.15),
  solid('Amoeba', 0.4, 10),
  solid('Builder', 0.35, 8),
  solid('Clouds', 0.5),
  solid('Coral', 0.3, 10),
  solid('Crystal', 1, 1),
  solid('Pyroclastic', 0.3, 10),
]);

/**
 * Half, up to 2D. With more neighbours, counts crowd round their mean and most half-full soups die
 * at once, so there the mean is set to the least count that gives birth.
 */
export function livelyDensity(spec: RuleSpec, dimensions: number): number {
  const { transition, neighbourhood } = lawOf(parseRule(spec, dimensions), dimensions);
  if (dimensions <= 2 || transition.kind !== 'count') return 0.5;
  const birth = transition.bands[0].find(({ next }) => next !== 0)?.from;
  return birth ? Math.min(0.5, birth / sizeOf(neighbourhood, dimensions)) : 0.5;
}

/** The recipe of a named rule, however the rule is spelt. */
export function recipeFor(spec: RuleSpec): Recipe | undefined {
  const rule = parseRule(spec);
  return RECIPES.find((recipe) => parseRule(NAMED_RULES[recipe.rule]).equals(rule));
}

/** A board seeded so that a named rule looks as it should. */
export function seedBoard(rule: RuleSpec, options: SeedOptions = {}): Board {
  checkKeys('the options of seedBoard', options, ['size', 'shape', 'edges', 'seed']);
  const recipe = recipeFor(rule);
  if (!recipe) {
    throw new LifeError(
      `The rule ${parseRule(rule)} has no recipe; give createBoard a random fill, or choose from ${RECIPES.map((known) => known.rule).join(', ')}`,
    );
  }
  const { size, seed = 1, edges = recipe.edges } = options;
  const box =
    size === undefined
      ? { shape: options.shape ?? recipe.shape }
      : { size, shape: options.shape, dimensions: recipe.shape.length };
  const { shape } = gridFrom(box);
  const [{ core }, random] = [recipe, { seed, density: recipe.density }];
  if (!core) return rememberShape(boardFrom({ shape, edges, rule, random }));

  const sides = shape.map((side) => Math.min(side, core));
  const corner = shape.map((side, axis) => (side >> 1) - (sides[axis] >> 1));
  const soup = boardFrom({ shape: sides, random }).alive();
  const alive = soup.map((cell) => cell.map((at, axis) => corner[axis] + at));
  return rememberShape(boardFrom({ shape, edges, rule, alive }));
}
