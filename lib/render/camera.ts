import { type Box, shapeOf } from '../cells/box';
import type { Point } from '../cells/slices';
import { toColour } from '../colour';
import { LifeError } from '../errors';
import { reordered, volume } from '../grid';
import { colouringOf } from '../palette';
import type { Rule } from '../rule/rule';
import type { Space } from '../space';
import type { View } from '../space/parts';
import { layerOf, seenAlong } from './axes';
import { flatPainter } from './flat';
import { viewOf } from './framing';
import { inksOf } from './inks';
import { MAX_SIDE, type PictureOptions, roomOf, showsVoxels, sizeOf } from './options';
import type { Painter } from './painter';
import { centred, clearScenery, type Picture } from './picture';
import { voxelPainter } from './voxels';

export interface Camera {
  readonly view: Required<View>;
  expose(space: Space): Uint8Array;
  develop(inks: Uint8Array, turns?: number): Picture;
}

interface Subject {
  readonly box: Box;
  readonly rule: Rule;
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

/** The second limit counts the cells behind the voxels too, along the axes that are not drawn. */
const [MAX_VOXELS, MAX_BEHIND] = [2 ** 24, 2 ** 26];
const SCALES = { flat: { least: 1, most: 24 }, voxels: { least: 2, most: 48 } };

export function cameraFor(subject: Subject, options: PictureOptions, room = MOVING): Camera {
  const { axes, at, history = 0, background } = options;
  const box = layerOf(subject.box, options);
  const lit = showsVoxels(box.min.length, options);
  const { view, painter } = focus({ ...subject, box }, options, room);
  const transparent = background === 'transparent';
  const { palette, inks } = colouringOf(subject.rule, {
    ...options,
    background: background === undefined || transparent ? undefined : toColour(background),
    lit,
    shaded: lit || history > 0 || view.scale > 1,
    sliced: !lit && box.min.length > 2,
  });
  return {
    view,
    expose(space) {
      // Merged cells would take in the layers beside the one that is asked for.
      const exposed = inksOf(at ? space.crop(box) : space, view, inks, !lit);
      return axes ? seenAlong(exposed, view.shape, axes) : exposed;
    },
    develop(exposed, turns) {
      const { width, height, paint } = painter;
      const pixels = paint(exposed, turns);
      if (transparent) clearScenery(pixels);
      const picture = { width, height, pixels, palette, transparent };
      return centred(picture, options.width, options.height);
    },
  };
}

/** Picks the finest view of the subject that fits: whole pixels a cell, or else 2ᵏ cells a sample. */
function focus({ box, rule, rows }: Subject, options: PictureOptions, room: Room) {
  const { cellSize, history, axes = [0, 1, 2] } = options;
  const [size, sides] = [sizeOf(options), shapeOf(box)];
  const lit = showsVoxels(sides.length, options);
  const { least, most } = SCALES[lit ? 'voxels' : 'flat'];

  function painterAt(block: number, scale: number): Painter {
    const { shape, ...view } = viewOf(box, block);
    const byHeight = rule.states === 2 && !history;
    if (lit) return voxelPainter(reordered(shape, axes), scale, { ...options, byHeight });
    return flatPainter({ ...view, shape: shape.length > 1 ? shape : [shape[0], rows] }, scale);
  }

  function fits(block: number, scale: number, [across, down]: Point): boolean {
    const { shape } = viewOf(box, block);
    if (lit && (volume(reordered(shape, axes)) > MAX_VOXELS || volume(shape) > MAX_BEHIND)) {
      return false;
    }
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
  return { view: viewOf(box, block), painter: painterAt(block, scale) };
}
