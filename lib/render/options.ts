import type { Point } from '../cells/slices';
import { type ColourSpec, toColour } from '../colour';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import { checkColours, type ColourOptions } from '../palette';
import { checkSpace, type Space } from '../space';
import { type AxesOptions, checkAxes } from './axes';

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

const VOXEL_KEYS = ['axes', 'at', 'azimuth', 'elevation', 'turntable'] as const;
const KEYS = [
  ...'generations every history size width height cellSize crop slices'.split(' '),
  ...VOXEL_KEYS,
  ...'theme palette background fps'.split(' '),
];

export function checkOptions(start: Space, options: PictureOptions): void {
  checkSpace(start);
  checkKeys('the picture options', options, KEYS);
  const { generations = 0, every = 1, history = 0, background, fps } = options;
  checkInteger('generations', generations, 0);
  checkInteger('every', every, 1);
  checkInteger('history', history, 0, 250);
  for (const key of ['crop', 'slices'] as const) {
    if (options[key] === undefined || typeof options[key] === 'boolean') continue;
    throw new LifeError(`${key} must be true or false, but got ${show(options[key])}`);
  }
  checkSizes(options);
  checkCamera(start, options);
  checkColours(options);
  if (background !== undefined && background !== 'transparent') toColour(background);
  // Browsers slow down a GIF whose frames are under two hundredths of a second apart.
  if (fps !== undefined) checkNumber('fps', fps, 1, 50);
}

function checkSizes({ size, width, height, cellSize }: PictureOptions): void {
  if (width !== undefined) checkInteger('width', width, 16, MAX_SIDE);
  if (height !== undefined) checkInteger('height', height, 16, MAX_SIDE);
  if (cellSize !== undefined) checkInteger('cellSize', cellSize, 1, 512);
  if (size === undefined) return;
  bothSides(size).forEach((side) => checkInteger('size', side, 16, MAX_SIDE));
  if (cellSize) throw new LifeError('Give the size of the picture or of a cell, not both');
  if (width ?? height) throw new LifeError('Give size, or an exact width and height, not both');
}

function checkCamera(start: Space, options: PictureOptions): void {
  const { azimuth = 0, elevation = 0, turntable = 2, slices } = options;
  checkNumber('azimuth', azimuth, -360, 360);
  checkNumber('elevation', elevation, -90, 90);
  checkInteger('turntable', turntable, 2, MAX_FRAMES);
  const given = VOXEL_KEYS.find((key) => options[key] !== undefined);
  if (given && !showsVoxels(start.dimensions, options)) {
    const cure = start.dimensions < 3 ? '' : slices ? '; leave out slices' : '; give three axes';
    throw new LifeError(
      `${given} is for voxels, but this ${start.dimensions}D picture is flat${cure}`,
    );
  }
  checkAxes(start, options);
}

function checkNumber(name: string, value: unknown, min: number, max: number): void {
  if (typeof value === 'number' && value >= min && value <= max) return;
  throw new LifeError(`${name} must be a number from ${min} to ${max}, but got ${show(value)}`);
}

export const showsVoxels = (dimensions: number, { slices, axes }: PictureOptions): boolean =>
  !slices && (axes ? dimensions >= 3 : dimensions === 3);

export const bothSides = (size: number | Point): Point =>
  Array.isArray(size) && size.length === 2 ? [size[0], size[1]] : [size as number, size as number];

/** The most pixels that the user allows, in either way of saying so. */
export const sizeOf = ({ size, width, height }: PictureOptions): PictureOptions['size'] =>
  (width ?? height) ? [width ?? MAX_SIDE, height ?? MAX_SIDE] : size;
