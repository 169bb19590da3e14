import { AXIS_NAMES, type Coord, type Point, range } from './geometry';

/**
 * Lays a box of any dimension out flat. Axes nest in pairs, and a last axis that has no partner is
 * wrapped into rows like text:
 *
 *         z=0  z=1        z=0  z=1
 *    w=0  [xy] [xy]       [xy] [xy]
 *    w=1  [xy] [xy]       [xy] [xy]
 *            v=0             v=1
 */
export interface Sheet {
  readonly shape: readonly number[];
  /** The nested runs from left to right, and from top to bottom, innermost first. */
  readonly runs: readonly [across: readonly Run[], down: readonly Run[]];
  readonly size: Point;
}

/** `count` blocks, `pitch` squares apart, each `step` cells further along `axis` than the last. */
export interface Run {
  readonly axis: number;
  readonly count: number;
  readonly pitch: number;
  readonly step: number;
}

export function sheetOf(shape: readonly number[]): Sheet {
  const runs: [Run[], Run[]] = [[], []];
  const size: [number, number] = [1, 1];
  const gapUnit = Math.ceil(Math.max(shape[0], shape[1]) / 10);
  for (let axis = 0; axis < shape.length; axis += 2) {
    const wraps = axis === shape.length - 1;
    const labelRoom = wraps || axis > 2 ? Math.ceil(Math.max(...size) / 5) : 0;
    const gap = axis && Math.max(gapUnit * (axis - 1), labelRoom);
    const columns = Math.ceil(Math.sqrt((shape[axis] * size[1]) / size[0]));
    const count = wraps ? Math.min(columns, shape[axis]) : shape[axis];
    const pair = [
      { axis, count, step: 1 },
      wraps
        ? { axis, count: Math.ceil(shape[axis] / count), step: count }
        : { axis: axis + 1, count: shape[axis + 1], step: 1 },
    ];
    pair.forEach((run, way) => {
      runs[way].push({ ...run, pitch: size[way] + gap });
      size[way] = run.count * (size[way] + gap) - gap;
    });
  }
  return { shape, runs, size };
}

export function squareOf({ runs }: Sheet, cell: Coord): Point {
  const [x, y] = runs.map((way) =>
    way.reduce(
      (at, run) => at + (Math.floor(cell[run.axis] / run.step) % run.count) * run.pitch,
      0,
    ),
  );
  return [x, y];
}

/** The cell on a square, or undefined off the sheet and between its slices. */
export function cellOn({ shape, runs }: Sheet, square: Point): Coord | undefined {
  const cell = shape.map(() => 0);
  for (const way of [0, 1]) {
    let rest = square[way];
    for (const { axis, count, pitch, step } of runs[way].toReversed()) {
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
export function captionsOf(sheet: Sheet, origin: Coord, spacing: number): Caption[] {
  const { shape, runs } = sheet;
  const captions: Caption[] = [];
  const extent = (way: number, level: number): number =>
    level < 0 ? 1 : (runs[way][level].count - 1) * runs[way][level].pitch + extent(way, level - 1);

  const name = (level: number, corner: Coord): void => {
    if (level < 1) return;
    const [across, down] = [runs[0][level], runs[1][level]];
    const [width, height] = [extent(0, level - 1), extent(1, level - 1)];
    const [skipX, skipY] = [across, down].map(({ pitch }) => Math.ceil(spacing / pitch));
    const wraps = across.axis === down.axis;
    const inner = level > 1 && Math.min(width, height) > 3 * spacing;
    for (const row of range(down.count).filter((row) => row % skipY === 0)) {
      for (const column of range(across.count).filter((column) => column % skipX === 0)) {
        const cell = corner.with(across.axis, column) as number[];
        cell[down.axis] += row * down.step;
        if (cell[down.axis] >= shape[down.axis]) continue;
        const [x, y] = squareOf(sheet, cell);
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
    runs[0].length - 1,
    shape.map(() => 0),
  );
  return captions;
}
