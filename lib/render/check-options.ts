import { toColour } from '../colour';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import { checkColours } from '../palette';
import { checkSpace, type Space } from '../space';
import { type AxesOptions, hiddenAxes } from './axes';
import { bothSides, MAX_FRAMES, MAX_SIDE, type PictureOptions, showsVoxels } from './options';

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

function checkAxes({ dimensions, extent }: Space, { axes, at }: AxesOptions): void {
  if (axes === undefined) {
    if (at === undefined) return;
    throw new LifeError('at places the axes that are not drawn, so it needs axes');
  }
  if (!Array.isArray(axes) || axes.length !== 3 || new Set(axes).size !== 3) {
    throw new LifeError(`axes must be three different axes, but got ${show(axes)}`);
  }
  for (const axis of axes)
    checkInteger(`An axis of a ${dimensions}D space`, axis, 0, dimensions - 1);
  if (at === undefined) return;
  const hidden = hiddenAxes(dimensions, axes);
  if (!Array.isArray(at) || at.length !== hidden.length) {
    throw new LifeError(
      `at must list a coordinate for each axis that is not drawn, here ${hidden.length}, but got ${show(at)}`,
    );
  }
  hidden.forEach((axis, i) => checkInteger('at', at[i], extent.min[axis], extent.max[axis]));
}
