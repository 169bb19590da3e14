// Cells that are taken off the board or brought to it, and the boxes that they are taken from.
import { createBoard, createPattern, LifeError, type Pattern, type RandomOptions } from '../../lib';
import { type Space } from '../../lib';
import { between, boxOf, type Position, range, type Region, sizeInWords, volume } from './geometry';
import type { Change, Mode } from './scene';
import { withCommas } from './wording';
import { fillsEmptySpace, inertRule } from './world';

/** The cells of a box of this shape whose first corner is the origin. */
export interface Part {
  readonly cells: Pattern;
  readonly shape: readonly number[];
}

const MAX_SOUP = 2 ** 26;
/** Lifting goes cell by cell. */
const MAX_LIFTED = 2 ** 20;

const blankFor = ({ dimensions, rule }: Space): Pattern =>
  createPattern({ dimensions, rule: inertRule(rule) });

export const partIn = (world: Space, region: Region): Part => ({
  cells: blankFor(world)
    .union(world.crop(boxOf(region)))
    .translate(region.origin.map((at) => -at)),
  shape: region.shape,
});

/** All the live cells of a space, in the least box. */
function partOf(space: Space): Part {
  const { bounds } = space;
  if (!bounds) throw new LifeError('It has no live cell');
  return partIn(space, between(bounds.min, bounds.max));
}

/** A pattern as a part for a world, as one layer if it has fewer dimensions. */
export function partFor(world: Space, pattern: Pattern): Part {
  if (pattern.dimensions > world.dimensions) {
    throw new LifeError(`It is ${pattern.dimensions}D, and this world is ${world.dimensions}D`);
  }
  const { cells, shape } = partOf(pattern);
  const isFlatter = pattern.dimensions < world.dimensions;
  if (isFlatter && pattern.exact.population > MAX_LIFTED)
    throw new LifeError(`It has too many cells to be a layer of a ${world.dimensions}D world`);
  return {
    cells: blankFor(world).union(isFlatter ? cells.lift(world.dimensions) : cells),
    shape: range(world.dimensions).map((axis) => shape[axis] ?? 1),
  };
}

export function soupPart(world: Space, shape: readonly number[], random: RandomOptions): Part {
  if (volume(shape) > MAX_SOUP) {
    const most = withCommas(MAX_SOUP);
    throw new LifeError(`A box of ${sizeInWords(shape)} is past the ${most} cells that are filled`);
  }
  return { cells: blankFor(world).union(createBoard({ shape, random })), shape };
}

/** A part under the world's rule: in unbounded space, or in its box if the rule would fill that. */
export function partAlone({ cells, shape }: Part, world: Space): Space {
  const { rule, dimensions, grid, exact } = world;
  const empty =
    grid?.shape.every(Number.isFinite) && fillsEmptySpace(world)
      ? createBoard({ shape, edges: 'dead', rule })
      : createPattern({ dimensions, rule, generation: exact.generation });
  return empty.union(cells);
}

export function changedPart(part: Part, change: Change, world: Space): Part {
  const { cells, shape } = part;
  // A reflection is about the origin, and leaves the box on the far side of it.
  const backInBox = (cells: Pattern, shape: readonly number[], axis: number): Part => ({
    cells: cells.translate(shape.map((side, each) => (each === axis ? side - 1 : 0))),
    shape,
  });
  switch (change.kind) {
    case 'turn': {
      const { from, to } = change;
      const turned = shape.with(from, shape[to]).with(to, shape[from]);
      return backInBox(cells.rotate(from, to), turned, from);
    }
    case 'flip':
      return backInBox(cells.reflect(change.axis), shape, change.axis);
    case 'advance': {
      const next = partAlone(part, world).step();
      if (next.exact.population > 0n) return partOf(next);
      throw new LifeError('The part dies out in the next generation, so it was left as it is');
    }
  }
}

export const clearedInside = (world: Space, region: Region): Space =>
  world.subtract(world.crop(boxOf(region)));

/** The world with a part put down, its first corner at `origin`. */
export function landed(world: Space, { cells, shape }: Part, origin: Position, mode: Mode): Space {
  const placed = cells.translate(origin);
  switch (mode) {
    case 'or':
      return world.union(placed);
    case 'xor':
      return world.xor(placed);
    case 'copy':
      return clearedInside(world, { origin, shape }).union(placed);
  }
}
