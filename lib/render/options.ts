import type { Point } from '../cells/slices';
import type { ColourSpec } from '../colour';
import type { ColourOptions } from '../palette';
import type { AxesOptions } from './axes';

export interface PictureOptions extends ColourOptions, AxesOptions {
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
  /** Exactly so many pixels across, instead of `size`. The cells are centred. */
  readonly width?: number;
  /** Exactly so many pixels down, instead of `size`. */
  readonly height?: number;
  /** Pixels for each cell, instead of `size`. */
  readonly cellSize?: number;
  /** Frames the live cells instead of the whole grid. */
  readonly crop?: boolean;
  /** Shows a 3D grid as flat slices instead of voxels. @default false */
  readonly slices?: boolean;
  /** Degrees that the camera has gone round from looking along y, towards +x. @default 35 */
  readonly azimuth?: number;
  /** Degrees that the camera stands above the horizon, -90 to 90. @default 28 */
  readonly elevation?: number;
  /** Takes the camera once round in so many frames. A shorter run is slowed to last as long. */
  readonly turntable?: number;
  /** A colour, or `'transparent'`, which leaves only the cells and labels. @default the theme's */
  readonly background?: ColourSpec;
  /** Frames a second of a GIF, 1 to 50. @default 12.5 */
  readonly fps?: number;
}

export const [MAX_SIDE, MAX_FRAMES] = [8192, 10_000];

export const showsVoxels = (dimensions: number, { slices, axes }: PictureOptions): boolean =>
  !slices && (axes ? dimensions >= 3 : dimensions === 3);

export const bothSides = (size: number | Point): Point =>
  Array.isArray(size) && size.length === 2 ? [size[0], size[1]] : [size as number, size as number];

/** The most pixels that the user allows, in either way of saying so. */
export const sizeOf = ({ size, width, height }: PictureOptions): PictureOptions['size'] =>
  (width ?? height) ? [width ?? MAX_SIDE, height ?? MAX_SIDE] : size;
