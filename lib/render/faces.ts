/**
 * The camera is orthographic, and one step along each axis moves a whole number of pixels. So
 * every cube covers the same pixels, and its three visible faces are worked out once.
 *
 *          z   y         ╱ top ╲
 *          │ ╱          │╲     ╱│
 *          o            │front right
 *            ╲ x         ╲  │  ╱
 */
import type { Point } from '../cells/slices';

export type Vector = readonly [x: number, y: number, z: number];

/** Where each unit vector lands on the screen, for cubes about `scale` pixels on an edge. */
type Projection = readonly [x: Point, y: Point, z: Point];

const [AZIMUTH, ELEVATION] = [35, 28].map((degrees) => (degrees * Math.PI) / 180);

export function projectionAt(scale: number): Projection {
  const [sin, cos, tilt] = [Math.sin(AZIMUTH), Math.cos(AZIMUTH), Math.sin(ELEVATION)];
  const pixels = (length: number) => Math.max(1, Math.round(length * scale));
  return [
    [pixels(cos), pixels(sin * tilt)],
    [pixels(sin), -pixels(cos * tilt)],
    [0, -pixels(Math.cos(ELEVATION))],
  ];
}

export const project = ([x, y, z]: Vector, [ex, ey, ez]: Projection): Point => [
  x * ex[0] + y * ey[0] + z * ez[0],
  x * ex[1] + y * ey[1] + z * ez[1],
];

/** A face of the unit cube: the square from `corner` along the axes `u` and `v`. */
interface Face {
  readonly corner: Vector;
  readonly normal: Vector;
  readonly u: number;
  readonly v: number;
  /** The light that it has in shadow, and what the sun can add. */
  readonly ambient: number;
  readonly sunlit: number;
}

export const FACES: readonly Face[] = [
  { corner: [0, 0, 1], normal: [0, 0, 1], u: 0, v: 1, ambient: 0.66, sunlit: 0.34 },
  { corner: [0, 0, 0], normal: [0, -1, 0], u: 0, v: 2, ambient: 0.5, sunlit: 0.3 },
  { corner: [1, 0, 0], normal: [1, 0, 0], u: 1, v: 2, ambient: 0.42, sunlit: 0.16 },
];

/** The pixels of one face: each one's offset from the cell's origin, and its place on the face. */
export interface Sprite {
  readonly offsets: Int32Array;
  readonly us: Float32Array;
  readonly vs: Float32Array;
}

/** `size` shrinks the cube about its centre; `width` is the picture's. */
export function spriteOf(face: Face, projection: Projection, size: number, width: number): Sprite {
  const [x, y, z] = face.corner.map((at) => 0.5 + (at - 0.5) * size);
  const [left, top] = project([x, y, z], projection);
  const [[ux, uy], [vx, vy]] = [projection[face.u], projection[face.v]];
  const area = (ux * vy - uy * vx) * size;
  const reach = Math.abs(ux) + Math.abs(uy) + Math.abs(vx) + Math.abs(vy) + 1;
  const [offsets, us, vs]: number[][] = [[], [], []];
  for (let row = Math.floor(top) - reach; row < top + reach; row++) {
    for (let column = Math.floor(left); column < left + reach; column++) {
      // Just off the pixel's centre, so that no sample lies on the border of two faces.
      const [dx, dy] = [column + 0.500013 - left, row + 0.500001 - top];
      const [u, v] = [(dx * vy - dy * vx) / area, (ux * dy - uy * dx) / area];
      if (u < 0 || u >= 1 || v < 0 || v >= 1) continue;
      offsets.push(row * width + column);
      us.push(u);
      vs.push(v);
    }
  }
  return { offsets: new Int32Array(offsets), us: new Float32Array(us), vs: new Float32Array(vs) };
}
