// What the element shows of each generation.
import { type Box, boxAt, contains, finiteBox, padded, sameBox, shapeOf } from '../cells/box';
import { shownBox } from '../cells/box';
import type { Point } from '../cells/slices';
import type { Theme } from '../palette';
import { type Camera, cameraFor } from '../render/camera';
import type { Picture } from '../render/picture';
import type { Space } from '../space';

export type Screen = (now: Space) => Picture;

/** Cells take whole pixels, so a picture is drawn large, and the browser shrinks it smoothly. */
const OVERSAMPLING = 2;
/** Drawn pixels for a cell of a diagram, and for the smallest that a flat view zooms out to. */
const SMALL_CELL = 6;
const MOST_ROWS = 256;

/** `frame` is in CSS pixels. */
export function screenFor(start: Space, frame: Point, theme?: Theme): Screen {
  const [width, height] = frame.map((pixels) => OVERSAMPLING * pixels);
  const { rule, dimensions } = start;
  if (dimensions > 1) {
    const cameraOn = (box: Box) => cameraFor({ box, rule, rows: 1 }, { theme, width, height });
    // The grid has one more line than it has cells.
    return following(start, [width - 1, height - 1], cameraOn);
  }
  const box = around(start, (side) => Math.max(side, width / SMALL_CELL));
  const rows = Math.min(Math.ceil((shapeOf(box)[0] * height) / width), MOST_ROWS, height);
  return diagram(cameraFor({ box, rule, rows }, { theme, size: [width, height] }), rows);
}

/** The top row is the present, so even a view that stands still shows what the rule does. */
const diagram =
  ({ view, inksOf, pictureOf }: Camera, rows: number): Screen =>
  (now) => {
    const inks = new Uint8Array(view.shape[0] * rows);
    let row = 0;
    for (const later of now.trajectory(rows - 1)) inks.set(inksOf(later), view.shape[0] * row++);
    return pictureOf(inks);
  };

/**
 * The view holds still until the pattern leaves it, and then takes it in again. Once that would
 * make the cells too small it only widens as far as it may, so a gun is not lost among its gliders.
 */
function following(start: Space, size: Point, cameraOn: (box: Box) => Camera): Screen {
  const { dimensions, extent } = start;
  function roomFor(now: Space, atLeast: readonly number[]): Box {
    const sides = shapeOf(shownBox(now)).map((side, axis) =>
      Math.max((dimensions < 4 ? 1.4 : 1) * side + 2, atLeast[axis]),
    );
    if (dimensions > 2) return around(now, (_, axis) => sides[axis]);
    const cell = Math.min(size[0] / sides[0], size[1] / sides[1]);
    return around(now, (_, axis) => size[axis] / (Math.floor(cell) || cell));
  }
  function widened(box: Box): Box {
    const spare = shapeOf(box).map((side, axis) =>
      Math.floor(Math.max(widest[axis] - side, 0) / 2),
    );
    return finiteBox(extent, () => padded(box, spare));
  }

  const [least, most] = sidesOfView(dimensions, size);
  let box = roomFor(start, least);
  let camera = cameraOn(box);
  const widest = shapeOf(box).map((side, axis) => Math.max(2 * side, most[axis]));
  return (now) => {
    if (now.bounds && !contains(box, now.bounds)) {
      const whole = roomFor(now, shapeOf(box));
      const next = shapeOf(whole).every((side, axis) => side <= widest[axis])
        ? whole
        : widened(box);
      if (!sameBox(next, box)) [box, camera] = [next, cameraOn(next)];
    }
    return camera.pictureOf(camera.inksOf(now));
  };
}

/** The fewest cells that a view shows along each axis, and the most that it grows to. */
function sidesOfView(dimensions: number, size: Point): number[][] {
  if (dimensions === 2) return [[20, 20], size.map((pixels) => Math.floor(pixels / SMALL_CELL))];
  return (dimensions === 3 ? [10, 64] : [0, 16]).map((side) => Array(dimensions).fill(side));
}

/** The grid, and along each unbounded axis a span of some length, centred on the live cells. */
function around(space: Space, lengthFor: (side: number, axis: number) => number): Box {
  const shown = shownBox(space);
  const sides = shapeOf(shown);
  const shape = sides.map((side, axis) => Math.floor(lengthFor(side, axis)));
  const min = shown.min.map((at, axis) => at - Math.floor((shape[axis] - sides[axis]) / 2));
  return finiteBox(space.extent, () => boxAt(min, shape));
}
