/**
 * Lays the 2D slices of a box out flat. Further axes nest in pairs, across and down, and a last axis
 * that has no partner wraps into rows like text:
 *
 *         z=0  z=1        z=0  z=1
 *    w=0  [xy] [xy]       [xy] [xy]
 *    w=1  [xy] [xy]       [xy] [xy]
 *            v=0             v=1
 */
export interface SliceLayout {
  /** The nested tiers from left to right, and from top to bottom, innermost first. */
  readonly tiers: readonly [across: readonly Tier[], down: readonly Tier[]];
  readonly size: Point;
}

export type Point = readonly [x: number, y: number];

/** `count` blocks, `pitch` apart, each `step` cells further along `axis` than the last. */
export interface Tier {
  readonly axis: number;
  readonly count: number;
  readonly pitch: number;
  readonly step: number;
}

export interface SliceSpacing {
  /** The room that one slice takes. */
  readonly slice: Point;
  /** The gap between blocks of this size, which differ along `axis` and the next. */
  gap(axis: number, block: Point): number;
  /** The width that a wrapped axis aims for, as a multiple of the height. @default 1 */
  readonly aspect?: number;
}

export function layOutSlices(
  shape: readonly number[],
  { slice, gap: gapOf, aspect = 1 }: SliceSpacing,
): SliceLayout {
  const tiers: [Tier[], Tier[]] = [[], []];
  const size: [number, number] = [...slice];
  for (let axis = 2; axis < shape.length; axis += 2) {
    const wraps = axis === shape.length - 1;
    const columns = Math.ceil(Math.sqrt((shape[axis] * size[1] * aspect) / size[0]));
    const count = wraps ? Math.min(columns, shape[axis]) : shape[axis];
    const down = wraps
      ? { axis, count: Math.ceil(shape[axis] / count), step: count }
      : { axis: axis + 1, count: shape[axis + 1], step: 1 };
    const gap = gapOf(axis, size);
    [{ axis, count, step: 1 }, down].forEach((tier, way) => {
      tiers[way].push({ ...tier, pitch: size[way] + gap });
      size[way] = tier.count * (size[way] + gap) - gap;
    });
  }
  return { tiers, size };
}

/** Where the tiers put a cell, which for `layOutSlices` is the corner of its slice. */
export function placeInLayout({ tiers }: SliceLayout, cell: readonly number[]): Point {
  const [x, y] = tiers.map((way) =>
    way.reduce(
      (at, { axis, count, pitch, step }) => at + (Math.floor(cell[axis] / step) % count) * pitch,
      0,
    ),
  );
  return [x, y];
}

export const axisNames = (dimensions: number): string[] =>
  Array.from({ length: dimensions }, (_, axis) => (dimensions <= 6 ? 'xyzwvu'[axis] : `x${axis}`));
