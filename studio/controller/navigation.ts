import { panned, turned, zoomed } from '../model/camera';
import { clamp, middleOf, type Point, type Position, same } from '../model/geometry';
import { aim, byKeys, camera, changeView, pointed, pointedAge, size, status } from './state';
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
  return corner && [(corner[0] + opposite[0]) / 2, (corner[1] + opposite[1]) / 2];
}

export const isInView = (cell: Position): boolean =>
  pixelOf(cell)?.every((at, way) => at >= 0 && at <= size.value[way]) ?? false;

const middleOfStage = (): Point => [size.value[0] / 2, size.value[1] / 2];

/** Where the cursor or a part starts. */
export function middleOfView(): Position {
  if (view.value.voxels) return view.value.focus;
  const middle = middleOf(status.value.extent);
  const square = isInView(middle) ? undefined : surface.value?.squareAt(middleOfStage());
  return square ? surface.value!.cellNear(square) : middle;
}

const pixelOfCursor = (): Point | undefined =>
  byKeys.value && pointed.value ? pixelOf(pointed.value) : undefined;

export function zoomBy(factor: number, pixel = pixelOfCursor() ?? middleOfStage()): void {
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
