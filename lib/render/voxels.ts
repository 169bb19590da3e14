// Lit cubes, z up, on a floor that catches their shadow.
import type { Point } from '../cells/slices';
import { coordsIn } from '../grid';
import { floorIn, OUTLINE } from '../palette';
import { drawCubes, type Scene } from './cubes';
import { AZIMUTH, ELEVATION, facesOf, project, projectionAt, spanOf, towardsCamera } from './faces';
import { usualProjection } from './faces';
import { type Lighting, lightUp } from './light';
import type { PictureOptions } from './options';
import type { Painter } from './painter';

interface VoxelOptions extends Pick<PictureOptions, 'azimuth' | 'elevation' | 'turntable'> {
  /** Runs the ramp from top to bottom, which gives depth to cells of a single state. */
  readonly byHeight?: boolean;
}

/** A pixel is sampled just off its centre, so that no sample lies on the border of two faces. */
const SAMPLE = [0.500013, 0.500001];

export function voxelPainter(
  shape: readonly number[],
  scale: number,
  options: VoxelOptions = {},
): Painter {
  const { azimuth = AZIMUTH, elevation = ELEVATION, turntable, byHeight = false } = options;
  const isUsual = azimuth === AZIMUTH && elevation === ELEVATION && !turntable;
  const projectionAfter = (turns: number) =>
    isUsual ? usualProjection(scale) : projectionAt(scale, azimuth + 360 * turns, elevation);

  // A box that turns needs room for the circle round its floor.
  const diagonal = Math.hypot(shape[0], shape[1]);
  const span = turntable
    ? spanOf([diagonal, diagonal, shape[2]], projectionAt(scale, 0, elevation))
    : spanOf(shape, projectionAfter(0));
  const margin = Math.ceil(Math.max(...span) / 40);
  const [width, height] = span.map((pixels) => Math.round(pixels) + 2 * margin);

  function paint(inks: Uint8Array, turns = 0): Uint8Array {
    const projection = projectionAfter(turns);
    const [across, down] = project(shape, projection);
    const origin: Point = [(width - across) / 2 - SAMPLE[0], (height - down) / 2 - SAMPLE[1]];
    const pixels = new Uint8Array(width * height);
    const scene = { width, pixels, shape, scale, projection, origin };
    const lighting = lightUp(inks, shape);
    drawCubes(scene, inks, lighting, byHeight);
    drawFloor(scene, lighting);
    drawOutline(scene);
    return pixels;
  }

  return { width, height, paint };
}

/** The floor shows only from above, where it lies as the top of a cube does. */
function drawFloor({ width, pixels, shape, projection, origin }: Scene, lighting: Lighting): void {
  const top = facesOf(projection, 1).find(({ axis, sign }) => axis === 2 && sign > 0);
  if (!top) return;
  const [columns, rows] = shape;
  const [{ right, down }, { strides, sun }] = [top, lighting];
  const middle = origin[1] + project([columns / 2, rows / 2, 0], projection)[1];
  const [, reach] = spanOf([columns / 2, rows / 2], projection);
  for (let y = Math.ceil(middle - reach) | 0; y < middle + reach; y++) {
    for (let x = 0; x < width; x++) {
      if (pixels[y * width + x]) continue;
      const u = (x - origin[0]) * right[0] + (y - origin[1]) * down[0];
      const v = (x - origin[0]) * right[1] + (y - origin[1]) * down[1];
      if (u < 0 || u >= columns || v < 0 || v >= rows) continue;
      const above = strides[2] + ((v | 0) + 1) * strides[1] + (u | 0) + 1;
      pixels[y * width + x] = floorIn(sun[above] / 255);
    }
  }
}

/** Only the edges of the far walls, which never cross in front of a cube, and not the floor's. */
function drawOutline({ width, pixels, shape, projection, origin }: Scene): void {
  const facing = towardsCamera(projection);
  const nearest = String(facing.map((part) => Number(part > 0)));
  const placeOf = (corner: number[]) => corner.map((end, axis) => end * shape[axis]);
  const onScreen = (corner: number[]) =>
    project(placeOf(corner), projection).map((at, way) => at + origin[way] + SAMPLE[way]);
  for (const from of coordsIn([2, 2, 2])) {
    for (const to of [0, 1, 2].filter((axis) => !from[axis]).map((axis) => from.with(axis, 1))) {
      if ([String(from), String(to)].includes(nearest) || (!to[2] && facing[2] > 0)) continue;
      const [[x0, y0], [x1, y1]] = [onScreen(from), onScreen(to)];
      const length = Math.round(Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1));
      for (let i = 0; i <= length; i++) {
        const [x, y] = [x0 + ((x1 - x0) * i) / length, y0 + ((y1 - y0) * i) / length];
        pixels[Math.round(y) * width + Math.round(x)] ||= OUTLINE;
      }
    }
  }
}
