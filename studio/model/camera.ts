import { clamp, type Point, type Position, type Region } from './geometry';
import { rowsFor, type SampleWindow } from './scene';
import { flatSlices } from './slices';

/** Looks at the point (x, y) of a flat view, with `zoom` pixels to a cell. */
export interface Viewpoint {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

/** A view's width and height in pixels. */
export type Size = Point;

const [MIN_ZOOM, MAX_ZOOM, MAX_FITTED_ZOOM] = [2 ** -40, 128, 56];

/** Slices and diagrams keep room for their labels, which in 6D stand two deep on the left. */
export function homeCamera(extent: Region, size: Size): Viewpoint {
  const margin = { 2: size[0] < 600 ? 8 : 24, 6: 70 }[extent.shape.length] ?? 40;
  return fitted(flatBox(extent), size, margin);
}

/** The box that a flat view covers: time below a line, a plane as it is, and slices side by side. */
function flatBox({ origin, shape }: Region): Region {
  if (shape.length === 1) return { origin: [origin[0], 0], shape: [shape[0], rowsFor(shape[0])] };
  return shape.length === 2 ? { origin, shape } : { origin: [0, 0], shape: flatSlices(shape).size };
}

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

export const toScreen = ({ x, y, zoom }: Viewpoint, size: Size, point: Position): Point => [
  (point[0] - x) * zoom + size[0] / 2,
  (point[1] - y) * zoom + size[1] / 2,
];

export const panned = ({ x, y, zoom }: Viewpoint, [dx, dy]: Position): Viewpoint => ({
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

/** Snapped outwards, so that a small pan neither needs a new frame nor shows past the old one. */
export function windowOf(camera: Viewpoint, size: Size): SampleWindow {
  const scale = 2 ** Math.max(0, Math.ceil(Math.log2(1 / camera.zoom)));
  const snap = 64 * scale;
  const origin = fromScreen(camera, size, [0, 0]).map((at) => (Math.floor(at / snap) - 1) * snap);
  const end = fromScreen(camera, size, size).map((at) => (Math.ceil(at / snap) + 1) * snap);
  return { origin, shape: end.map((at, axis) => at - origin[axis]), scale };
}

/** Circles a 3D view. Angles are in radians; `slide` is in heights of the view. */
export interface Orbit {
  readonly yaw: number;
  readonly pitch: number;
  readonly zoom: number;
  readonly slide: Point;
}

export const HOME_ORBIT: Orbit = { yaw: 0.55, pitch: 0.55, zoom: 0.98, slide: [0, 0] };

export const turned = (orbit: Orbit, [dx, dy]: Position): Orbit => ({
  ...orbit,
  yaw: orbit.yaw - dx / 150,
  pitch: clamp(orbit.pitch + dy / 150, -1.55, 1.55),
});
