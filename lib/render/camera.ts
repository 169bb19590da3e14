import { type Box, shapeOf } from '../cells/box';
import type { Point } from '../cells/slices';
import { LifeError } from '../errors';
import { volume } from '../grid';
import { type Colour, paletteOf } from '../palette';
import type { Space } from '../space';
import type { View } from '../space/parts';
import { flatPainter } from './flat';
import { viewOf } from './framing';
import { inksOf } from './inks';
import { MAX_SIDE, type PictureOptions, roomOf } from './options';
import type { Painter } from './painter';
import { voxelPainter } from './voxels';

/** A picture as palette indices, row by row from the top left. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
  readonly palette: readonly Colour[];
}

export interface Camera {
  readonly view: Required<View>;
  expose(space: Space): Uint8Array;
  develop(inks: Uint8Array): Picture;
}

interface Subject {
  readonly box: Box;
  readonly states: number;
  /** The rows of a space-time diagram; only 1D uses it. */
  readonly rows: number;
}

/** With no size given, cells grow until the picture is `usual` pixels, and merge past `largest`. */
export interface Room {
  readonly usual: number;
  readonly largest: number;
}

export const STILL: Room = { usual: 800, largest: 2048 };
export const MOVING: Room = { usual: 640, largest: 1024 };

const MAX_VOXELS = 2 ** 24;
const SCALES = { flat: { least: 1, most: 24 }, voxels: { least: 2, most: 48 } };

/** Picks the finest view of the subject that fits: whole pixels a cell, or else 2ᵏ cells a sample. */
export function cameraFor(subject: Subject, options: PictureOptions, room = MOVING): Camera {
  const { box, states, rows } = subject;
  const { size, cellSize, history = 0, theme = 'dark' } = options;
  const sides = shapeOf(box);
  const lit = sides.length === 3 && !options.slices;
  const { least, most } = SCALES[lit ? 'voxels' : 'flat'];

  function painterAt(block: number, scale: number): Painter {
    const { shape, ...view } = viewOf(box, block);
    if (lit) return voxelPainter(shape, scale, states === 2 && history === 0);
    return flatPainter({ ...view, shape: shape.length > 1 ? shape : [shape[0], rows] }, scale);
  }

  function fits(block: number, scale: number, [across, down]: Point): boolean {
    if (lit && volume(viewOf(box, block).shape) > MAX_VOXELS) return false;
    const { width, height } = painterAt(block, scale);
    return width <= across && height <= down;
  }

  let [block, scale] = [1, Math.max(cellSize ?? least, least)];
  const limit = cellSize ? MAX_SIDE : room.largest;
  const largest = roomOf(size ?? [limit, sides.length > 1 ? limit : Math.max(limit, rows)]);
  while (!fits(block, scale, largest)) {
    if (cellSize || block > 2 * Math.max(...sides)) {
      const { width, height } = painterAt(block, scale);
      const cure = cellSize ? 'leave out the cell size' : 'give a larger size';
      throw new LifeError(
        `A picture of ${sides.join('×')} cells needs ${width}×${height} pixels, past the limit of ${largest.join('×')}${lit ? ' and 2^24 voxels' : ''}; ${cure}`,
      );
    }
    block *= 2;
  }
  if (!cellSize) {
    const [usual, cap] = [roomOf(size ?? room.usual), size ? Infinity : most];
    while (scale < cap && fits(block, scale + 1, usual)) scale++;
  }

  const { width, height, paint } = painterAt(block, scale);
  const palette = paletteOf(theme, { lit });
  const view = viewOf(box, block);
  return {
    view,
    expose: (space) => inksOf(space, view, !lit),
    develop: (inks) => ({ width, height, pixels: paint(inks), palette }),
  };
}
