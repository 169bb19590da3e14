// Drawing and looking around by keyboard, with the stage in focus.
import {
  clamp,
  type Position,
  middleOf,
  minus,
  nearestIn,
  type Point,
  range,
} from '../model/geometry';
import { depthRecedes, planeAxes } from '../model/view';
import type { Surface } from '../view/surface';
import { keep } from './memory';
import { dragBy, isCloseEnoughToDraw, panBy } from './navigation';
import { paint } from './session';
import { changeView, dimensions, planeShown, pointed, size, status, tell, view } from './state';

/** Pairs of keys that move the cursor back and forth along each axis, those on screen first. */
const MOVES = [
  'ArrowLeft',
  'ArrowRight',
  'ArrowUp',
  'ArrowDown',
  'PageUp',
  'PageDown',
  'Home',
  'End',
  '{',
  '}',
  '(',
  ')',
];

/** A cursor that is brought into view comes this many pixels clear of the stage's edge. */
const MARGIN = 48;

export function onStageKey(event: KeyboardEvent, surface: Surface | undefined): void {
  if (!surface || event.ctrlKey || event.metaKey || event.altKey) return;
  const move = MOVES.indexOf(event.key);
  const [way, by] = [move >> 1, move % 2 ? 1 : -1];
  if (event.shiftKey && event.key.startsWith('Arrow'))
    dragBy(([0, 0] as Point).with(way, -40 * by) as [number, number]);
  else if (move >= 0) moveCursor(way, by, surface);
  else if (event.key === 'Escape') pointed.value = undefined;
  else if (['Enter', 'Backspace', 'Delete'].includes(event.key) && pointed.value) {
    // A key that repeats may have been pressed in a dialog, and closed it.
    if (!event.repeat) paintAt(pointed.value, event.key === 'Enter' ? 1 : 0, surface);
  } else return;
  event.preventDefault();
}

function paintAt(cell: Position, fill: number, surface: Surface): void {
  if (!isInView(cell, surface)) {
    reveal(cell, surface);
    tell('The cursor was out of view, so no cell was changed');
  } else if (isCloseEnoughToDraw()) {
    paint([cell], fill, false);
    void keep();
  }
}

function moveCursor(way: number, by: number, surface: Surface): void {
  const { extent, limits } = status.value;
  const { voxels, focus } = view.value;
  const onScreen = voxels ? planeAxes(view.value) : [];
  const axis = [...new Set([...onScreen, ...range(dimensions.value)])][way];
  if (axis === undefined) return;
  const from = pointed.value;
  const to = from
    ? from.with(axis, from[axis] + (runsAgainstKeys(axis, way) ? -by : by))
    : voxels
      ? focus
      : firstCursor(surface);
  pointed.value = nearestIn(dimensions.value > 2 ? extent : limits, to);
  reveal(pointed.value, surface);
}

/** Among voxels, up leads up or away from the eye, and right leads right or away. */
function runsAgainstKeys(axis: number, way: number): boolean {
  const { voxels, axes } = view.value;
  return voxels && (axis === axes[1] || (axis === axes[2] && depthRecedes(view.value) === way > 0));
}

function firstCursor(surface: Surface): Position {
  const middle = middleOf(status.value.extent);
  if (isInView(middle, surface)) return middle;
  return surface.pointedAt([size.value[0] / 2, size.value[1] / 2]) ?? middle;
}

/** The pixel at the middle of a cell; none if it lies in a layer that is not shown. */
function pixelOf(cell: Position, surface: Surface): Point | undefined {
  const [corner, , opposite] = surface.outline(cell);
  return corner && [(corner[0] + opposite[0]) / 2, (corner[1] + opposite[1]) / 2];
}

const isInView = (cell: Position, surface: Surface): boolean =>
  pixelOf(cell, surface)?.every((at, way) => at >= 0 && at <= size.value[way]) ?? false;

function reveal(cell: Position, surface: Surface): void {
  if (view.value.voxels) {
    changeView({ focus: cell });
    planeShown.value = true;
  }
  const pixel = pixelOf(cell, surface);
  if (!pixel || isInView(cell, surface)) return;
  const wanted = pixel.map((at, way) => clamp(at, MARGIN, size.value[way] - MARGIN));
  const [x, y] = minus(wanted, pixel);
  panBy([x, y]);
}
