// The studio holds a Board when the grid is small enough, and a Pattern otherwise.
import { createBoard, type Pattern, type Rule, type RuleCode, type Space } from '../../lib';
import { around, between, cellRegion, clamp, encloses, middleOf, nudgedInto } from './geometry';
import { overlap, range, type Region, volume } from './geometry';
import type { SampleWindow, Setting } from './scene';

/** Above two dimensions a frame holds the whole board, and a texture holds 2^24 cells. */
export const fitsBoard = (shape: readonly number[]): boolean =>
  volume(shape) <= (shape.length === 2 ? 2 ** 26 : 2 ** 24);

/** How far the studio looks along an unbounded axis, leaving doubles room to add exactly. */
const REACH = 2 ** 50;

/** By dimensions: the least side, and the least margin, of the room around unbounded cells. */
const ROOM = [128, 32, 12, 8, 5, 4];
const MARGIN = [32, 12, 4, 2, 1, 1];
/** The cells that a frame of a sparse world holds, above 2D. */
const MAX_ROOM = 2 ** 22;

export const packedIfSmall = (pattern: Pattern): Space =>
  pattern.grid && fitsBoard(pattern.grid.shape) && pattern.exact.generation < REACH
    ? pattern.toBoard()
    : pattern;

/** A rule with the same states that fits any grid, for cells that are only being moved. */
export const inertRule = ({ states }: Rule): RuleCode => ({ states, birth: [], survival: [] });

/** Whether the rule gives birth with no live neighbour. */
export const fillsEmptySpace = ({ rule, dimensions }: Space): boolean =>
  createBoard({ size: 1, dimensions, edges: 'dead', rule }).step().population > 0;

export function settingOf(world: Space): Setting {
  const shape = shapeOf(world);
  return {
    shape,
    edges: world.grid?.edges ?? shape.map(() => 'dead'),
    rule: world.rule.toString(world.dimensions),
    ...(world.noise && { noise: world.noise }),
  };
}

export const shapeOf = (world: Space): readonly number[] =>
  world.grid?.shape ?? range(world.dimensions).map(() => Infinity);

export function limitsOf(world: Space): Region {
  const origin = world.extent.min.map((at) => Math.max(at, -REACH));
  return { origin, shape: shapeOf(world).map((side) => Math.min(side, 2 * REACH)) };
}

/** The box of the live cells, as far as the studio reaches. */
export function boundsOf({ exact: { bounds } }: Space): Region | undefined {
  const near = (corner: readonly bigint[]) =>
    corner.map((at) => clamp(Number(at), -REACH, REACH - 1));
  return bounds && between(near(bounds.min), near(bounds.max));
}

/** What lies on the grid of a region that is wanted as the extent, if that much can be shown. */
export function asExtent(world: Space, wanted: Region): Region | undefined {
  const region = overlap(wanted, limitsOf(world));
  const fits = region && (world.dimensions <= 2 || volume(region.shape) <= MAX_ROOM);
  return fits && !world.isPacked ? region : undefined;
}

export const showsAll = (world: Space, extent: Region): boolean =>
  world.isPacked || world.exact.population === 0n || encloses(extent, boundsOf(world)!);

/** A board's grid, or a box with room around a pattern's cells. */
export function extentOf(world: Space): Region {
  const limits = limitsOf(world);
  if (world.isPacked) return limits;
  const { dimensions } = world;
  const cells = boundsOf(world) ?? cellRegion(range(dimensions).map(() => 0));
  const longest = dimensions > 2 ? Math.floor(MAX_ROOM ** (1 / dimensions)) : Infinity;
  const shape = limits.shape.map((limit, axis) => {
    const span = cells.shape[axis];
    // Room along these axes is whole slices, and soon leaves each too small to see.
    const [room, margin] =
      dimensions > 3 && axis > 1 ? [3, 1] : [ROOM[dimensions - 1], MARGIN[dimensions - 1]];
    const wanted = span + 2 * Math.max(margin, Math.floor(span / 12));
    return Math.min(limit, longest, Math.max(room, wanted));
  });
  return nudgedInto(limits, around(middleOf(cells), shape));
}

/** Whether the world is too large to frame whole, and flat enough to frame by the camera. */
export const isWindowed = (world: Space): boolean =>
  world.dimensions <= 2 &&
  !(world.isPacked && volume(limitsOf(world).shape) <= 2 ** (11 * world.dimensions));

/** The part of a window that lies on the world, in whole samples; at least one. */
export function clipped({ origin, shape, scale }: SampleWindow, limits: Region): SampleWindow {
  const spans = limits.origin.map((first, axis) => {
    const low = Math.floor(first / scale);
    const high = Math.ceil((first + limits.shape[axis]) / scale);
    const from = clamp(origin[axis] / scale, low, high - 1);
    const to = clamp((origin[axis] + shape[axis]) / scale, from + 1, high);
    return [from * scale, (to - from) * scale];
  });
  return { origin: spans.map(([from]) => from), shape: spans.map(([, length]) => length), scale };
}

/**
 * A state for each sample of a window, 0 only if all its cells are dead. On a board so crowded that
 * this would fill every sample, one cell stands for each instead.
 */
export function sample(world: Space, { origin, shape: cells, scale }: SampleWindow): Uint8Array {
  const shape = cells.map((side) => side / scale);
  const perSample = () =>
    (world.population / volume(limitsOf(world).shape)) * scale ** shape.length;
  if (scale === 1 || !world.isPacked || perSample() <= 2)
    return world.sample({ origin, shape, scale });
  const [across, down = 1] = shape;
  const samples = new Uint8Array(across * down);
  for (let y = 0; y < down; y++) {
    const row = world.sample({
      origin: origin.map((at, axis) => at + axis * y * scale),
      shape: cells.map((side, axis) => (axis ? 1 : side)),
    });
    for (let x = 0; x < across; x++) samples[y * across + x] = row[x * scale];
  }
  return samples;
}
