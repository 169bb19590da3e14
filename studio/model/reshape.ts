import { type Board, createBoard, createPattern, type Grid, LifeError } from '../../lib';
import { parseRule, type RandomOptions, type Rule, type Space, toIndex } from '../../lib';
import { type Form, starter } from './form';
import { middleOf, range, volume } from './geometry';
import { extentOf, fitsBoard, settingOf, settled } from './world';

/** The side of a soup in unbounded space, by dimensions. */
const SOUP_SIDES = [64, 64, 12, 6, 4, 3];

/** A rule's grid suffix outranks the shape and edges beside it. */
export function resolved(form: Form): { grid: Grid | undefined; rule: Rule } {
  if (!form.rule.trim()) throw new LifeError('Give a rule, such as B3/S23');
  const rule = parseRule(form.rule, form.dimensions);
  return { rule, grid: rule.grid ?? gridFrom(form) };
}

/** Undefined for unbounded space. */
function gridFrom({ dimensions, shape: typed, edges }: Form): Grid | undefined {
  const axes = range(dimensions);
  if (edges === 'unbounded') return undefined;
  const sides = typed.trim().split(/\s*[x×*,]\s*|\s+/i);
  if (
    ![1, dimensions].includes(sides.length) ||
    !sides.every((side) => /^([1-9]\d*|∞)$/.test(side))
  ) {
    throw new LifeError(
      `A ${dimensions}D shape is one whole number, or one for each axis as in ${starter(dimensions).shape}, but got '${typed.slice(0, 60)}'`,
    );
  }
  const shape = axes.map((axis) => Number((sides[axis] ?? sides[0]).replace('∞', 'Infinity')));
  return createPattern({ grid: { shape, edges } }).grid;
}

/**
 * The same cells about the middle of another grid. More axes get one layer, and fewer keep the
 * middle one. On a board, cells that the grid or the rule has no room for are left out.
 */
export function reshaped(world: Space, form: Form): Space {
  const [{ grid, rule }, { dimensions }] = [resolved(form), form];
  if (grid && fitsBoard(grid.shape)) return onBoard(world, grid, rule);
  if (dimensions < world.dimensions) {
    const shape = extentOf(world).shape.slice(0, dimensions);
    world = onBoard(world, { shape, edges: shape.map(() => 'dead') }, parseRule(`${rule}`));
  }
  const pattern = createPattern(world);
  const ruled =
    dimensions > world.dimensions ? pattern.lift(dimensions, { rule }) : pattern.withRule(rule);
  return ruled.withGrid(grid);
}

function onBoard(world: Space, { shape, edges }: Grid, rule: Rule): Board {
  const shared = range(world.dimensions).map((axis) => shape[axis] ?? 1);
  const origin = middleOf(extentOf(world)).map((at, axis) => at - Math.floor(shared[axis] / 2));
  const layer = world.sample({ origin, shape: shared });
  const cells = new Uint8Array(volume(shape));
  const first = shape.map((side, axis) => (axis < world.dimensions ? 0 : Math.floor(side / 2)));
  cells.set(
    rule.states < world.rule.states
      ? layer.map((state) => (state < rule.states ? state : 0))
      : layer,
    toIndex(first, { shape }),
  );
  return createBoard({ shape, edges, rule, cells, generation: Number(world.exact.generation) });
}

/** The same grid and rule at generation 0, empty or filled with a soup. */
export function refilled(world: Space, random?: RandomOptions): Space {
  const { shape, edges } = settingOf(world);
  const { rule, dimensions } = world;
  if (world.isPacked) return createBoard({ shape, edges, rule, random });
  const patch = shape.map((side) => Math.min(side, SOUP_SIDES[dimensions - 1]));
  return settled(createPattern(createBoard({ shape: patch, rule, random })).withGrid(world.grid));
}
