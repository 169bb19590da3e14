/**
 * The camera is orthographic, so every cube looks the same: three parallelograms, which are worked
 * out once for a picture. From the usual place:
 *
 *          z   y         ╱ top ╲
 *          │ ╱          │╲     ╱│
 *          o            │front right
 *            ╲ x         ╲  │  ╱
 */
import type { Point } from '../cells/slices';

/** Where each unit vector lands on the screen. */
export type Projection = readonly [x: Point, y: Point, z: Point];

/** In degrees. At 0 and 0 the camera looks along y, with x to the right. */
export const [AZIMUTH, ELEVATION] = [35, 28];

/** For cubes `scale` pixels on an edge. */
export function projectionAt(scale: number, azimuth: number, elevation: number): Projection {
  const [round, up] = [azimuth % 360, elevation].map((degrees) => (degrees * Math.PI) / 180);
  const [sin, cos, tilt] = [scale * Math.sin(round), scale * Math.cos(round), Math.sin(up)];
  return [
    [cos, sin * tilt],
    [sin, -cos * tilt],
    [0, -scale * Math.cos(up)],
  ];
}

/** The usual camera, with each step a whole number of pixels, so that all cubes are equally crisp. */
export function usualProjection(scale: number): Projection {
  const whole = (length: number) => Math.sign(length) * Math.max(1, Math.round(Math.abs(length)));
  const [x, y, z] = projectionAt(scale, AZIMUTH, ELEVATION).map(([across, down]): Point => [
    whole(across),
    whole(down),
  ]);
  return [x, y, z];
}

export const project = ([x, y, z]: readonly number[], [ex, ey, ez]: Projection): Point => [
  x * ex[0] + y * ey[0] + z * ez[0],
  x * ex[1] + y * ey[1] + z * ez[1],
];

/** How wide and how high a box looks. */
export const spanOf = (shape: readonly number[], projection: Projection): Point => {
  const span = (way: number) =>
    shape.reduce((sum, size, axis) => sum + size * Math.abs(projection[axis][way]), 0);
  return [span(0), span(1)];
};

/** The way to the camera. Each part is also the area of the faces across that axis, in pixels. */
export const towardsCamera = (projection: Projection): number[] =>
  projection.map((_, axis) => {
    const [[ux, uy], [vx, vy]] = [projection[(axis + 1) % 3], projection[(axis + 2) % 3]];
    return uy * vx - ux * vy;
  });

/** The light that a face has in shadow, and what the sun can add: by axis, low end first. */
// prettier-ignore
const LIGHT = [
  [[0.44, 0.22], [0.42, 0.16]],
  [[0.5, 0.3], [0.52, 0.24]],
  [[0.36, 0], [0.66, 0.34]],
];

/** A face of a cube, as the camera sees it. All places are from the centre of the cube. */
export interface Face {
  readonly axis: number;
  /** 1 at the high end of its axis, and -1 at the low. */
  readonly sign: number;
  /** The axes that it lies along. */
  readonly along: readonly [u: number, v: number];
  readonly ambient: number;
  readonly sunlit: number;
  readonly centre: Point;
  /** Half its width and half its height. */
  readonly reach: Point;
  /** How far a pixel to the right, and a pixel down, move along u and v. The face is 1 by 1. */
  readonly right: Point;
  readonly down: Point;
}

/** The faces that show of a cube whose edge is `size` cells. */
export function facesOf(projection: Projection, size: number): Face[] {
  return towardsCamera(projection).flatMap((facing, axis) => {
    if (Math.abs(facing) < 1e-9) return [];
    const sign = Math.sign(facing);
    const [u, v] = [0, 1, 2].filter((other) => other !== axis);
    const [[ux, uy], [vx, vy]] = [projection[u], projection[v]];
    const area = (ux * vy - uy * vx) * size;
    const [ambient, sunlit] = LIGHT[axis][Number(sign > 0)];
    return {
      axis,
      sign,
      along: [u, v],
      ambient,
      sunlit,
      centre: project([0, 0, 0].with(axis, (sign * size) / 2), projection),
      reach: spanOf([size / 2, size / 2, size / 2].with(axis, 0), projection),
      right: [vy / area, -uy / area],
      down: [-vx / area, ux / area],
    };
  });
}
