// The slices of a region laid out flat, with a square for each cell.
import { layOutSlices, placeInLayout, type SliceLayout, type Tier } from '../../lib';
import { AXIS_NAMES, clamp, type Point, type Position, range, type Region, same } from './geometry';

/** The innermost tiers are the cells of one slice. */
export interface FlatSlices extends SliceLayout {
  readonly shape: readonly number[];
}

export function flatSlices(shape: readonly number[]): FlatSlices {
  const gapUnit = Math.ceil(Math.max(shape[0], shape[1]) / 10);
  const { tiers, size } = layOutSlices(shape, {
    slice: [shape[0], shape[1]],
    gap(axis, block) {
      const isLabelled = axis > 2 || axis === shape.length - 1;
      return Math.max(gapUnit * (axis - 1), isLabelled ? Math.ceil(Math.max(...block) / 5) : 0);
    },
  });
  const [across, down] = tiers.map((way, axis) => [
    { axis, count: shape[axis], pitch: 1, step: 1 },
    ...way,
  ]);
  return { shape, tiers: [across, down], size };
}

export const squareOf: (slices: FlatSlices, cell: Position) => Point = placeInLayout;

/** The cell on a square, or undefined off the slices and between them. */
export function cellOn(slices: FlatSlices, square: Point): Position | undefined {
  const cell = cellNear(slices, square);
  return same(squareOf(slices, cell), square) ? cell : undefined;
}

/** The cell on a square, or else one at the edge of the nearest slice. */
export function cellNear({ shape, tiers }: FlatSlices, square: Point): Position {
  const cell = shape.map(() => 0);
  for (const way of [0, 1]) {
    let rest = square[way];
    for (const [level, { axis, count, pitch, step }] of [...tiers[way].entries()].reverse()) {
      const gap = pitch - lengthOf(tiers[way], level - 1);
      const block = clamp(Math.floor((rest + gap / 2) / pitch), 0, count - 1);
      cell[axis] += block * step;
      rest -= block * pitch;
    }
  }
  return cell.map((at, axis) => Math.min(at, shape[axis] - 1));
}

/** How many squares the tiers take, up to and with a level. */
const lengthOf = (tiers: readonly Tier[], level: number): number =>
  tiers.slice(0, level + 1).reduce((length, { count, pitch }) => length + (count - 1) * pitch, 1);

type Side = 'top' | 'left';

/** Names the slices on a region of squares, from one side of it. */
export interface Caption extends Region {
  readonly text: string;
  readonly side: Side;
  /** How many captions on that side stand between it and the slices, and how many further out. */
  readonly within: number;
  readonly beyond: number;
}

/** Where blocks lie closer than `spacing` squares, only every few of them are named. */
export function captionsOf(slices: FlatSlices, first: Position, spacing: number): Caption[] {
  const { shape, tiers } = slices;
  const captions: Caption[] = [];

  const name = (level: number, corner: Position, beyond: Record<Side, number>): void => {
    if (level < 1) return;
    const [across, down] = [tiers[0][level], tiers[1][level]];
    const [width, height] = tiers.map((way) => lengthOf(way, level - 1));
    const [fullWidth, fullHeight] = tiers.map((way) => lengthOf(way, level));
    const [skipX, skipY] = [across, down].map(({ pitch }) => Math.ceil(spacing / pitch));
    const wraps = across.axis === down.axis;
    const inner = level > 1 && Math.min(width, height) > 3 * spacing;
    for (const row of range(down.count).filter((row) => row % skipY === 0)) {
      for (const column of range(across.count).filter((column) => column % skipX === 0)) {
        const cell = corner.with(across.axis, column) as number[];
        cell[down.axis] += row * down.step;
        if (cell[down.axis] >= shape[down.axis]) continue;
        const origin = squareOf(slices, cell);
        const add = (axis: number, side: Side, shape: Point) => {
          const text = `${AXIS_NAMES[axis]}=${cell[axis] + first[axis]}`;
          captions.push({ text, origin, shape, side, within: Number(inner), beyond: beyond[side] });
        };
        if (wraps || row === 0) add(across.axis, 'top', [width, wraps ? height : fullHeight]);
        if (!wraps && column === 0) add(down.axis, 'left', [fullWidth, height]);
        if (inner) name(level - 1, cell, { top: 1, left: wraps ? 0 : 1 });
      }
    }
  };
  const zero = shape.map(() => 0);
  name(tiers[0].length - 1, zero, { top: 0, left: 0 });
  return captions;
}
