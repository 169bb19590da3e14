import { type Board, createBoard, createPattern, type Grid, LifeError } from '../../lib';
import { type Noise, parseRule, type Rule, type Space, toIndex } from '../../lib';
import { type Form, starter } from './form';
import { around, middleOf, range, volume } from './geometry';
import { checkRoomForNoise, noiseIn, withoutNoise } from './noise';
import type { Tables } from './tables';
import { extentOf, fitsBoard, inertRule, packedIfSmall, settingOf, shapeOf } from './world';

/** A rule's grid suffix outranks the shape and edges beside it. */
export function parseForm(
  form: Form,
  world: Space,
  tables: Tables,
): { grid: Grid | undefined; rule: Rule; noise: Noise | undefined } {
  const [name, ...suffix] = form.rule.trim().split(':');
  if (!name) throw new LifeError('Give a rule, such as B3/S23');
  const isOwn = name === settingOf(world).rule && form.dimensions === world.dimensions;
  const table = isOwn && !form.renews ? world.rule : tables.get(name);
  const rule = parseRule(table ?? form.rule, form.dimensions);
  const named = table && suffix.length > 0 ? parseRule(['Life', ...suffix].join(':')) : rule;
  const [grid, noise] = [named.grid ?? gridFrom(form), noiseIn(form.noise)];
  if (noise) checkRoomForNoise(grid?.shape);
  if (noise?.flip && rule.states > 2)
    throw new LifeError('Flip needs a rule with two states; set it to 0');
  return { rule, grid, noise };
}

/** Undefined for unbounded space. */
function gridFrom({ dimensions, shape: typed, edges }: Form): Grid | undefined {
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
  const shape = range(dimensions).map((axis) =>
    Number((sides[axis] ?? sides[0]).replace('∞', 'Infinity')),
  );
  return createPattern({ grid: { shape, edges } }).grid;
}

/**
 * The same cells about the middle of another grid. More axes get one layer, and fewer keep the
 * middle one. On a board, cells that the grid or the rule has no room for are left out.
 */
export function reshaped(world: Space, form: Form, tables: Tables): Space {
  const [{ grid, rule, noise }, { dimensions }] = [parseForm(form, world, tables), form];
  if (grid && fitsBoard(grid.shape)) return onBoard(world, grid, rule).withNoise(noise);
  world = withoutNoise(world);
  if (dimensions < world.dimensions) {
    const shape = extentOf(world).shape.slice(0, dimensions);
    world = onBoard(world, { shape, edges: shape.map(() => 'dead') }, parseRule(inertRule(rule)));
  }
  const empty = createPattern({ dimensions, grid });
  const free = createPattern(world.withRule(inertRule(world.rule)), { bounded: false });
  const lifted = dimensions > free.dimensions ? free.lift(dimensions) : free;
  const placed = lifted.translate(centring(world, empty)).crop(empty.extent);
  return placed.withGrid(grid).withRule(rule);
}

/** A packed world is centred as it is, and a sparse one moves only along an axis that changes. */
function centring(world: Space, to: Space): number[] {
  const [from, sides] = [world, to].map(shapeOf);
  const middle = middleOf(extentOf(world));
  return sides.map((side, axis) =>
    world.isPacked || side === Infinity || side === from[axis] ? 0 : -(middle[axis] ?? 0),
  );
}

function onBoard(world: Space, { shape, edges }: Grid, rule: Rule): Board {
  const shared = range(world.dimensions).map((axis) => shape[axis] ?? 1);
  const layer = world.sample(around(middleOf(extentOf(world)), shared));
  const cells = new Uint8Array(volume(shape));
  const first = shape.map((side, axis) => (axis < world.dimensions ? 0 : Math.floor(side / 2)));
  const kept =
    rule.states < world.rule.states
      ? layer.map((state) => (state < rule.states ? state : 0))
      : layer;
  cells.set(kept, toIndex(first, { shape }));
  return createBoard({ shape, edges, rule, cells, generation: Number(world.exact.generation) });
}

/** The same grid, rule and noise at generation 0, with no live cell. */
export function emptied(world: Space): Space {
  const { rule, dimensions, grid, noise } = world;
  return world.isPacked
    ? createBoard({ ...grid, rule, noise })
    : packedIfSmall(createPattern({ dimensions, rule, grid }));
}
