// Which part of space a picture or an export covers.
import { Board } from '../board';
import { asPattern, type Cells, gridOf } from '../formats/cells';
import { gridOrigin, Pattern } from '../pattern';

export interface Box {
  readonly min: readonly number[];
  readonly shape: readonly number[];
}

export const axisNames = (dimensions: number): string[] =>
  Array.from({ length: dimensions }, (_, axis) => (dimensions <= 6 ? 'xyzwvu'[axis] : `x${axis}`));

/** The grid's size along an axis, or Infinity. */
const sideOf = (source: Cells, axis: number): number => gridOf(source)?.shape[axis] ?? Infinity;

export const isOpen = (source: Cells, axis: number): boolean => sideOf(source, axis) === Infinity;

/** The whole grid, and along an unbounded axis the live cells. It is never less than one cell. */
export function boxOf(source: Cells): Box {
  if (source instanceof Board) return { min: source.shape.map(() => 0), shape: source.shape };
  return onGrid(source, liveBoxOf(source) ?? originOf(source));
}

const originOf = ({ dimensions }: Cells): Box => ({
  min: Array<number>(dimensions).fill(0),
  shape: Array<number>(dimensions).fill(1),
});

function liveBoxOf({ bounds }: Pattern): Box | undefined {
  return bounds && { min: bounds.min, shape: bounds.max.map((at, i) => at - bounds.min[i] + 1) };
}

function onGrid(pattern: Pattern, box: Box): Box {
  const shape = box.shape.map((size, i) => (isOpen(pattern, i) ? size : sideOf(pattern, i)));
  const min = box.min.map((at, i) => (isOpen(pattern, i) ? at : gridOrigin({ shape })[i]));
  return { min, shape };
}

export function union(a: Box, b: Box): Box {
  const min = a.min.map((at, axis) => Math.min(at, b.min[axis]));
  const endOf = (box: Box, axis: number) => box.min[axis] + box.shape[axis];
  return { min, shape: min.map((at, axis) => Math.max(endOf(a, axis), endOf(b, axis)) - at) };
}

/** The box with `spare[axis]` more cells at both ends of each axis. */
export const padded = ({ min, shape }: Box, spare: readonly number[]): Box => ({
  min: min.map((at, axis) => at - spare[axis]),
  shape: shape.map((size, axis) => size + 2 * spare[axis]),
});

/** The aligned cubes of side `block` that cover a box. `min` still counts cells. */
export function inBlocks(box: Box, block: number): Box {
  const min = box.min.map((at) => Math.floor(at / block) * block);
  return {
    min,
    shape: box.shape.map((size, i) => Math.ceil((box.min[i] - min[i] + size) / block)),
  };
}

/** On a grid any wider, a pattern would be lost to sight. */
const WIDEST_SHOWN_WHOLE = 2048;

/**
 * One box that holds every generation of a run, and what to draw in it for each of them.
 * The run is only read if the box depends on it.
 */
export function framing(start: Cells, run: Iterable<Cells>, crop?: boolean) {
  const sides = axisNames(start.dimensions).map((_, axis) => sideOf(start, axis));
  crop ??= start instanceof Pattern && sides.some((n) => n > WIDEST_SHOWN_WHOLE && n < Infinity);
  if (!crop && !sides.includes(Infinity)) return { box: boxOf(start), placed: (now: Cells) => now };

  let reach: Box | undefined;
  for (const now of run) {
    const live = liveBoxOf(asPattern(now));
    if (live) reach = union(reach ?? live, live);
  }
  reach ??= originOf(start);
  // Empty slices and layers would only waste room, so only x and y get a margin.
  const margin = 1 + Math.floor(Math.max(...reach.shape) / 50);
  const box = padded(
    reach,
    sides.map((_, axis) => (axis < 2 ? margin : 0)),
  );
  return { box: crop ? box : onGrid(asPattern(start), box), placed: asPattern };
}
