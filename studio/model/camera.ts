import { type Region, clamp, type Point } from './geometry';

/** Looks at the point (x, y) of a flat view, with `zoom` pixels to a cell. */
export interface Viewpoint {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

/** A view's width and height in pixels. */
export type Size = Point;

const [MIN_ZOOM, MAX_ZOOM, MAX_FITTED_ZOOM] = [2 ** -40, 128, 56];

/** Shows the whole of a flat box, with `margin` pixels to spare on each side. */
export function fitted({ origin, shape }: Region, size: Size, margin: number): Viewpoint {
  const zooms = size.map((pixels, axis) => Math.max(1, pixels - 2 * margin) / shape[axis]);
  return {
    x: origin[0] + shape[0] / 2,
    y: origin[1] + shape[1] / 2,
    zoom: clamp(Math.min(...zooms), MIN_ZOOM, MAX_FITTED_ZOOM),
  };
}

export const fromScreen = ({ x, y, zoom }: Viewpoint, size: Size, pixel: Point): Point => [
  x + (pixel[0] - size[0] / 2) / zoom,
  y + (pixel[1] - size[1] / 2) / zoom,
];

export const toScreen = ({ x, y, zoom }: Viewpoint, size: Size, point: Point): Point => [
  (point[0] - x) * zoom + size[0] / 2,
  (point[1] - y) * zoom + size[1] / 2,
];

export const panned = ({ x, y, zoom }: Viewpoint, [dx, dy]: Point): Viewpoint => ({
  x: x - dx / zoom,
  y: y - dy / zoom,
  zoom,
});

/** Whatever lies under `pixel` stays under it. */
export function zoomed(camera: Viewpoint, size: Size, pixel: Point, factor: number): Viewpoint {
  const zoom = clamp(camera.zoom * factor, MIN_ZOOM, MAX_ZOOM);
  const [x, y] = fromScreen(camera, size, pixel);
  return panned({ x, y, zoom }, [pixel[0] - size[0] / 2, pixel[1] - size[1] / 2]);
}

/** Moves no more than keeps a box about the middle of the view, and zooms out if it must. */
export function keptInView(camera: Viewpoint, size: Size, { origin, shape }: Region): Viewpoint {
  const zooms = size.map((pixels, way) => (0.9 * pixels) / shape[way]);
  const zoom = Math.max(MIN_ZOOM, Math.min(camera.zoom, ...zooms));
  const [x, y] = [camera.x, camera.y].map((at, way) => {
    const middle = origin[way] + shape[way] / 2;
    const slack = Math.max(0, (0.5 * size[way]) / zoom - shape[way]) / 2;
    return clamp(at, middle - slack, middle + slack);
  });
  return x === camera.x && y === camera.y && zoom === camera.zoom ? camera : { x, y, zoom };
}

/** Circles a 3D view. Angles are in radians; `slide` is in heights of the view. */
export interface Orbit {
  readonly yaw: number;
  readonly pitch: number;
  readonly zoom: number;
  readonly slide: Point;
}

export const HOME_ORBIT: Orbit = { yaw: 0.55, pitch: 0.55, zoom: 0.98, slide: [0, 0] };

export const turned = (orbit: Orbit, [dx, dy]: Point): Orbit => ({
  ...orbit,
  yaw: orbit.yaw - dx / 150,
  pitch: clamp(orbit.pitch + dy / 150, -1.55, 1.55),
});
