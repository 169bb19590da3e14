import { panned, turned, zoomed } from '../model/camera';
import { clamp, type Point } from '../model/geometry';
import { camera, changeView, size, tell, view } from './state';

/** Below this, one pixel of a stroke would cross too many cells to mean anything. */
const MIN_DRAWING_ZOOM = 1 / 16;

/** Tells the user if not. */
export function isCloseEnoughToDraw(): boolean {
  const isClose = view.value.voxels || camera.value.zoom >= MIN_DRAWING_ZOOM;
  if (!isClose) tell('Zoom in to draw');
  return isClose;
}

export function zoomBy(
  factor: number,
  pixel: Point = [size.value[0] / 2, size.value[1] / 2],
): void {
  const { voxels, orbit } = view.value;
  if (voxels) changeView({ orbit: { ...orbit, zoom: clamp(orbit.zoom * factor, 0.3, 40) } });
  else changeView({ camera: zoomed(camera.value, size.value, pixel, factor) });
}

export function panBy(pixels: Point): void {
  const { voxels, orbit } = view.value;
  const [x, y] = orbit.slide.map((at, way) => at + pixels[way] / size.value[1]);
  changeView(
    voxels ? { orbit: { ...orbit, slide: [x, y] } } : { camera: panned(camera.value, pixels) },
  );
}

/** What a plain drag does: it orbits voxels and pans the rest. */
export function dragBy(pixels: Point): void {
  if (view.value.voxels) changeView({ orbit: turned(view.value.orbit, pixels) });
  else panBy(pixels);
}
