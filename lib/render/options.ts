import type { Point } from '../cells/slices';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import { type Theme, THEMES } from '../palette';

export interface PictureOptions {
  /**
   * How many generations to run. A PNG shows the last of them, and a GIF or a 1D diagram shows
   * them all, the start first. @default 0 for a PNG, and at most 99 steps of `every` for a GIF
   */
  readonly generations?: number;
  /** Generations from one frame, or one row of a diagram, to the next. @default 1 */
  readonly every?: number;
  /** How many earlier frames show as a fading trail. @default 0 */
  readonly history?: number;
  /** The most pixels across and down, as one number or two. */
  readonly size?: number | readonly [width: number, height: number];
  /** Pixels for each cell, instead of `size`. */
  readonly cellSize?: number;
  /** Frames the live cells instead of the whole grid. */
  readonly crop?: boolean;
  /** Shows a 3D grid as flat slices instead of voxels. @default false */
  readonly slices?: boolean;
  /** @default 'dark' */
  readonly theme?: Theme;
  /** Frames a second of a GIF, 1 to 50. @default 12.5 */
  readonly fps?: number;
}

export const MAX_SIDE = 8192;

const KEYS = 'generations every history size cellSize crop slices theme fps'.split(' ');

export function checkOptions(options: PictureOptions): void {
  checkKeys('the picture options', options, KEYS);
  const { generations = 0, every = 1, history = 0, size, cellSize, theme = 'dark', fps } = options;
  checkInteger('generations', generations, 0);
  checkInteger('every', every, 1);
  checkInteger('history', history, 0, 250);
  if (size !== undefined) roomOf(size).forEach((side) => checkInteger('size', side, 16, MAX_SIDE));
  if (cellSize !== undefined) checkInteger('cellSize', cellSize, 1, 512);
  if (size !== undefined && cellSize !== undefined) {
    throw new LifeError('Give the size of the picture or of a cell, not both');
  }
  for (const key of ['crop', 'slices'] as const) {
    if (options[key] === undefined || typeof options[key] === 'boolean') continue;
    throw new LifeError(`${key} must be true or false, but got ${show(options[key])}`);
  }
  if (!Object.hasOwn(THEMES, theme)) {
    throw new LifeError(`theme must be 'dark' or 'light', but got ${show(theme)}`);
  }
  // Browsers slow down a GIF whose frames are under two hundredths of a second apart.
  if (fps !== undefined && !(typeof fps === 'number' && fps >= 1 && fps <= 50)) {
    throw new LifeError(`fps must be a number from 1 to 50, but got ${show(fps)}`);
  }
}

export const roomOf = (size: number | Point): Point =>
  Array.isArray(size) && size.length === 2 ? [size[0], size[1]] : [size as number, size as number];
