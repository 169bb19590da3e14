import { Board, createBoard, createPattern, type Grid, LifeError, type Rule } from '../../lib';
import { asPattern, generationOf } from '../../lib/formats/cells';
import { indexOf, volume } from '../../lib/grid';
import { withParts } from '../../lib/pattern';
import type { RandomOptions } from '../../lib/random';
import { readRule } from '../../lib/rule/parse';
import { type Draft, settingFrom } from './draft';
import { middleOf, range } from './geometry';
import { extentOf, fitsBoard, settingOf, settled, type World } from './world';

/** The side of a soup in unbounded space, by dimensions. */
const SOUP_SIDES = [64, 64, 12, 6, 4, 3];

/** A rule's grid suffix outranks the shape and edges beside it. */
export function resolved(draft: Draft): { grid: Grid; rule: Rule } {
  if (!draft.rule.trim()) throw new LifeError('Give a rule, such as B3/S23');
  const { rule, grid } = readRule(draft.rule, draft.dimensions);
  return { rule, grid: grid ?? settingFrom(draft) };
}

/**
 * The same cells about the middle of another grid. More axes get one layer, and fewer keep the
 * middle one. On a board, cells that the grid or the rule has no room for are left out.
 */
export function reshaped(world: World, grid: Grid, rule: Rule): World {
  const dimensions = grid.shape.length;
  if (fitsBoard(grid.shape)) return onBoard(world, grid, rule);
  if (dimensions < world.dimensions) {
    const shape = extentOf(world).shape.slice(0, dimensions);
    return reshaped(onBoard(world, { shape, edges: shape.map(() => 'dead') }, rule), grid, rule);
  }
  const pattern = asPattern(world);
  return withParts(
    dimensions > world.dimensions ? pattern.lift(dimensions, { rule }) : pattern.withRule(rule),
    { grid },
  );
}

function onBoard(world: World, { shape, edges }: Grid, rule: Rule): Board {
  const shared = range(world.dimensions).map((axis) => shape[axis] ?? 1);
  const middle = world instanceof Board ? shared.map(() => 0) : middleOf(extentOf(world));
  const origin = middle.map((at, axis) => at - Math.floor(shared[axis] / 2));
  const layer = asPattern(world).sample({ origin, shape: shared });
  const cells = new Uint8Array(volume(shape));
  const first = shape.map((side, axis) => (axis < world.dimensions ? 0 : Math.floor(side / 2)));
  cells.set(
    rule.states < world.rule.states
      ? layer.map((state) => (state < rule.states ? state : 0))
      : layer,
    indexOf(first, shape),
  );
  return createBoard({ shape, edges, rule, cells, generation: Number(generationOf(world)) });
}

/** The same grid and rule at generation 0, empty or filled with a soup. */
export function refilled(world: World, random?: RandomOptions): World {
  const { shape, edges } = settingOf(world);
  const { rule, dimensions } = world;
  if (world instanceof Board) return createBoard({ shape, edges, rule, random });
  const patch = shape.map((side) => Math.min(side, SOUP_SIDES[dimensions - 1]));
  return settled(
    withParts(createPattern(createBoard({ shape: patch, rule, random })), { grid: world.grid }),
  );
}
