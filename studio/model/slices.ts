// The slices of a region laid out flat, with a square for each cell.
import { layOutSlices, placeInLayout, type SliceLayout } from '../../lib';
import { AXIS_NAMES, type Point, type Position, range } from './geometry';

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
export function cellOn({ shape, tiers }: FlatSlices, square: Point): Position | undefined {
  const cell = shape.map(() => 0);
  for (const way of [0, 1]) {
    let rest = square[way];
    for (const { axis, count, pitch, step } of tiers[way].toReversed()) {
      const block = Math.floor(rest / pitch);
      if (block < 0 || block >= count) return undefined;
      cell[axis] += block * step;
      rest -= block * pitch;
    }
  }
  return cell.every((at, axis) => at < shape[axis]) ? cell : undefined;
}

/** Names a block. `at` is the middle of its top or left side; outer tiers stand further off. */
export interface Caption {
  readonly text: string;
  readonly at: Point;
  readonly side: 'top' | 'left';
  readonly tier: number;
}

/** Where blocks lie closer than `spacing` squares, only every few of them are named. */
export function captionsOf(slices: FlatSlices, origin: Position, spacing: number): Caption[] {
  const { shape, tiers } = slices;
  const captions: Caption[] = [];
  const extent = (way: number, level: number): number =>
    level < 0
      ? 1
      : (tiers[way][level].count - 1) * tiers[way][level].pitch + extent(way, level - 1);

  const name = (level: number, corner: Position): void => {
    if (level < 1) return;
    const [across, down] = [tiers[0][level], tiers[1][level]];
    const [width, height] = [extent(0, level - 1), extent(1, level - 1)];
    const [skipX, skipY] = [across, down].map(({ pitch }) => Math.ceil(spacing / pitch));
    const wraps = across.axis === down.axis;
    const inner = level > 1 && Math.min(width, height) > 3 * spacing;
    for (const row of range(down.count).filter((row) => row % skipY === 0)) {
      for (const column of range(across.count).filter((column) => column % skipX === 0)) {
        const cell = corner.with(across.axis, column) as number[];
        cell[down.axis] += row * down.step;
        if (cell[down.axis] >= shape[down.axis]) continue;
        const [x, y] = squareOf(slices, cell);
        const add = (axis: number, side: Caption['side'], at: Point) => {
          const text = `${AXIS_NAMES[axis]}=${cell[axis] + origin[axis]}`;
          captions.push({ text, at, side, tier: inner ? 1 : 0 });
        };
        if (wraps || row === 0) add(across.axis, 'top', [x + width / 2, y]);
        if (!wraps && column === 0) add(down.axis, 'left', [x, y + height / 2]);
        if (inner) name(level - 1, cell);
      }
    }
  };
  name(
    tiers[0].length - 1,
    shape.map(() => 0),
  );
  return captions;
}
