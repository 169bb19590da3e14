import { panned, turned, zoomed } from '../model/camera';
import { clamp, halfway, mapPoint, middleOf, type Point, type Position } from '../model/geometry';
import { same } from '../model/geometry';
import { aim, camera, changeView, pointed, pointedAge, pointedByKeys, size, status } from './state';
import { surface, tell, view } from './state';

/** Below this, one pixel of a stroke would cross too many cells to mean anything. */
const MIN_DRAWING_ZOOM = 1 / 16;

/** Tells the user if not. */
export function isCloseEnoughToDraw(): boolean {
  const isClose = view.value.voxels || camera.value.zoom >= MIN_DRAWING_ZOOM;
  if (!isClose) tell('Zoom in to draw');
  return isClose;
}

/** A held part stays where it was last aimed, when nothing is pointed at. */
export function pointAt(cell: Position | undefined, age = 0): void {
  if (!cell || !pointed.value || !same(cell, pointed.value)) pointed.value = cell;
  pointedAge.value = age;
  if (cell) aim.value = pointed.value!;
}

/** The pixel at the middle of a cell; none if it lies in a layer that is not shown. */
export function pixelOf(cell: Position): Point | undefined {
  const [corner, , opposite] = surface.value?.outline(cell) ?? [];
  return corner && halfway(corner, opposite);
}

export const isInView = (cell: Position): boolean =>
  pixelOf(cell)?.every((at, way) => at >= 0 && at <= size.value[way]) ?? false;

const middleOfStage = (): Point => halfway([0, 0], size.value);

/** Where the cursor or a part starts. */
export function middleOfView(): Position {
  if (view.value.voxels) return view.value.focus;
  const middle = middleOf(status.value.extent);
  const square = isInView(middle) ? undefined : surface.value?.squareAt(middleOfStage());
  return square ? surface.value!.cellNear(square) : middle;
}

const pixelOfCursor = (): Point | undefined =>
  pointedByKeys.value && pointed.value ? pixelOf(pointed.value) : undefined;

export function zoomBy(factor: number, pixel = pixelOfCursor() ?? middleOfStage()): void {
  const { voxels, orbit } = view.value;
  if (voxels) changeView({ orbit: { ...orbit, zoom: clamp(orbit.zoom * factor, 0.3, 40) } });
  else changeView({ camera: zoomed(camera.value, size.value, pixel, factor) });
}

export function panBy(pixels: Position): void {
  const { voxels, orbit } = view.value;
  const slide = mapPoint(orbit.slide, (at, way) => at + pixels[way] / size.value[1]);
  changeView(voxels ? { orbit: { ...orbit, slide } } : { camera: panned(camera.value, pixels) });
}

/** What a plain drag does: it orbits voxels and pans the rest. */
export function dragBy(pixels: Position): void {
  if (view.value.voxels) changeView({ orbit: turned(view.value.orbit, pixels) });
  else panBy(pixels);
}
