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
import { bothSides, MAX_SIDE, type PictureOptions, showsVoxels, sizeOf } from './options';
import type { Painter } from './painter';
import { centred, clearScenery, type Picture } from './picture';
import { voxelPainter } from './voxels';

/** Draws any generation within one box, at one size and in one palette. */
export interface Camera {
  readonly view: Required<View>;
  /** An ink, or 0, for each entry of the view. */
  inksOf(space: Space): Uint8Array;
  /** `turns` is how far a turntable has gone round. */
  pictureOf(inks: Uint8Array, turns?: number): Picture;
}

interface Subject {
  readonly box: Box;
  readonly rule: Rule;
  /** The rows of a space-time diagram; only 1D uses it. */
  readonly rows: number;
}

/** With no size given, cells grow until the picture is `usual` pixels, and merge past `largest`. */
export interface PixelLimits {
  readonly usual: number;
  readonly largest: number;
}

export const STILL_LIMITS: PixelLimits = { usual: 800, largest: 2048 };
export const GIF_LIMITS: PixelLimits = { usual: 640, largest: 1024 };

/** The second limit counts the cells behind the voxels too, along the axes that are not drawn. */
const [MAX_VOXELS, MAX_BEHIND] = [2 ** 24, 2 ** 26];
const SCALES = { flat: { least: 1, most: 24 }, voxels: { least: 2, most: 48 } };

export function cameraFor(subject: Subject, options: PictureOptions, limits = GIF_LIMITS): Camera {
  const { axes, at, history = 0, background } = options;
  const box = layerOf(subject.box, options);
  const lit = showsVoxels(box.min.length, options);
  const { view, painter } = finestView({ ...subject, box }, options, limits);
  const transparent = background === 'transparent';
  const { palette, inks: inkOfState } = colouringOf(subject.rule, {
    ...options,
    background: background === undefined || transparent ? undefined : toColour(background),
    lit,
    shaded: lit || history > 0 || view.scale > 1,
    sliced: !lit && box.min.length > 2,
  });
  return {
    view,
    inksOf(space) {
      // Merged cells would take in the layers beside the one that is asked for.
      const inks = inksOf(at ? space.crop(box) : space, view, inkOfState, !lit);
      return axes ? seenAlong(inks, view.shape, axes) : inks;
    },
    pictureOf(inks, turns) {
      const { width, height, paint } = painter;
      const pixels = paint(inks, turns);
      if (transparent) clearScenery(pixels);
      const picture = { width, height, pixels, palette, transparent };
      return centred(picture, options.width, options.height);
    },
  };
}

/** The finest view that fits: `scale` pixels a cell, or else one entry for each `block` of 2ᵏ cells. */
function finestView({ box, rule, rows }: Subject, options: PictureOptions, limits: PixelLimits) {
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
  const limit = cellSize ? MAX_SIDE : limits.largest;
  const largest = bothSides(size ?? [limit, sides.length > 1 ? limit : Math.max(limit, rows)]);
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
    const [usual, cap] = [bothSides(size ?? limits.usual), size ? Infinity : most];
    while (scale < cap && fits(block, scale + 1, usual)) scale++;
  }
  return { view: viewOf(box, block), painter: painterAt(block, scale) };
}
