// The entry `game-of-life-n/render`: pictures of boards and patterns, with no browser or canvas.
import type { Space } from '../space';
import { animationOf, stillOf } from './animation';
import { encodeGif, encodePng } from './encode';
import type { PictureOptions } from './options';
import type { Picture } from './picture';

export type { Colour, ColourSpec } from '../colour';
export type { PictureOptions } from './options';
export type { Theme } from '../palette';
export { type Picture, toRgba } from './picture';

/** A PNG file: 1D as a space-time diagram, 2D as a grid, 3D as voxels, and higher as slices. */
export const renderPng = (start: Space, options: PictureOptions = {}): Uint8Array =>
  encodePng(stillOf(start, options));

/** A looping GIF file of a run, framed so that a pattern stays in view however it moves or grows. */
export const renderGif = (start: Space, options: PictureOptions = {}): Uint8Array =>
  encodeGif(animationOf(start, options).frames, options.fps);

/** The frames of `renderGif` one by one, for a canvas or a video encoder. */
export const renderFrames = (
  start: Space,
  options: PictureOptions = {},
): Generator<Picture, void> => animationOf(start, options).frames;
