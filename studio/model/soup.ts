// What Random fill does with a rule and a grid.
import { createBoard, livelyDensity, type RandomOptions, type Recipe, recipeFor } from '../../lib';
import { type Rule, type Space } from '../../lib';
import { around, clamp, middleOf, same, sizeInWords } from './geometry';
import { landed, soupPart } from './parts';
import type { SoupAdvice } from './scene';
import { limitsOf, settingOf, shapeOf } from './world';

/** By dimensions: the side of a soup in unbounded space, and on a grid too large to fill. */
const OPEN_SIDES = [64, 64, 12, 6, 4, 3];
const LARGE_SIDES = [2 ** 20, 1024, 100, 32, 16, 10];

/** Cached, as each frame asks and `recipeFor` parses every named rule. */
const recipes = new WeakMap<Rule, Recipe | undefined>();

function recipeOf({ rule, dimensions }: Space): Recipe | undefined {
  if (!recipes.has(rule)) recipes.set(rule, recipeFor(rule));
  const recipe = recipes.get(rule);
  return recipe?.shape.length === dimensions ? recipe : undefined;
}

export function soupAdviceFor(world: Space): SoupAdvice {
  const recipe = recipeOf(world);
  const density = recipe?.density ?? livelyDensity(world.rule, world.dimensions);
  return { density: Math.max(1, Math.round(100 * density)) / 100, recipe: recipe?.rule };
}

function patchOf(world: Space): number[] {
  const recipe = recipeOf(world);
  const [open, large] = [OPEN_SIDES, LARGE_SIDES].map((sides) => sides[world.dimensions - 1]);
  const most = (side: number) => (side < Infinity ? large : clamp(recipe?.shape[0] ?? 0, open, 64));
  return shapeOf(world).map((side) =>
    Math.min(side, recipe?.core ?? (world.isPacked ? side : most(side))),
  );
}

/** A soup in the middle of an empty world. */
export function withSoup(empty: Space, random: RandomOptions): Space {
  const [patch, limits] = [patchOf(empty), limitsOf(empty)];
  if (empty.isPacked && same(patch, limits.shape))
    return createBoard({ ...settingOf(empty), rule: empty.rule, random });
  const { origin } = around(middleOf(limits), patch);
  return landed(empty, soupPart(empty, patch, random), origin, 'or');
}

/** Nothing if the soup fills the grid. */
export function remarkOnSoup(world: Space): string | undefined {
  const [patch, recipe] = [patchOf(world), recipeOf(world)];
  if (same(patch, shapeOf(world))) return undefined;
  const why = recipe?.core ? `as ${recipe.rule} grows from a seed` : 'as the world is so large';
  return `Filled the middle ${sizeInWords(patch)}, ${why}. Select a box to fill another.`;
}
