// Flat pictures: the slices of a view side by side, each showing the first two axes.
import { axisNames, layOutSlices, placeInLayout, type Point } from '../cells/slices';
import { coordsIn } from '../grid';
import { GRID_LINE, LABEL, PANEL } from '../palette';
import type { View } from '../space/parts';
import { drawText, LETTER_HEIGHT, LETTER_WIDTH } from './font';
import { fillRectangle, type Painter, type Raster } from './painter';

/** From this many pixels a cell, a line parts the cells. */
const RULED_FROM = 6;
const MOST_LABELLED_AXES = 6;

/** Each entry of the view is `scale` pixels a side. */
export function flatPainter(
  { origin, shape, scale: block }: Required<View>,
  scale: number,
): Painter {
  const [columns, rows = 1, ...outer] = shape;
  const line = scale >= RULED_FROM ? 1 : 0;
  const slice: Point = [columns * scale + line, rows * scale + line];
  const gap = outer.length ? Math.min(Math.ceil(Math.min(...slice) / 10), 10) : 0;

  const names = axisNames(shape.length);
  const labelOf = (coord: readonly number[]) =>
    coord.map((at, i) => `${names[i + 2]}${origin[i + 2] + at * block}`).join(' ');
  const longest = Math.max(
    labelOf(outer.map(() => 0)).length,
    labelOf(outer.map((size) => size - 1)).length,
  );
  const labelled = outer.length > 0 && shape.length <= MOST_LABELLED_AXES;
  const zoom = labelled ? Math.min(Math.floor(slice[0] / (longest * LETTER_WIDTH)), 2) : 0;
  const heading = zoom * (LETTER_HEIGHT + 2);

  const layout = layOutSlices(shape, {
    slice: [slice[0], slice[1] + heading],
    gap: (axis) => gap * (axis - 1),
  });
  const [width, height] = layout.size.map((pixels) => pixels + 2 * gap);

  /** What every frame shares: where the slices lie, and the picture with no live cell. */
  function drawBlank() {
    const raster: Raster = { width, pixels: new Uint8Array(width * height) };
    const starts = Int32Array.from(coordsIn(outer), (coord) => {
      const [x, y] = placeInLayout(layout, [0, 0, ...coord]);
      const [left, top] = [gap + x, gap + heading + y];
      fillRectangle(raster, [left, top], slice, PANEL);
      for (let x = 0; line && x <= columns; x++) {
        fillRectangle(raster, [left + x * scale, top], [1, slice[1]], GRID_LINE);
      }
      for (let y = 0; line && y <= rows; y++) {
        fillRectangle(raster, [left, top + y * scale], [slice[0], 1], GRID_LINE);
      }
      if (zoom) {
        drawText(raster, labelOf(coord), [left, top - heading + zoom], { zoom, colour: LABEL });
      }
      return (top + line) * width + left + line;
    });
    return { pixels: raster.pixels, starts };
  }

  let blank: ReturnType<typeof drawBlank> | undefined;
  const side = scale - line;

  function paint(inks: Uint8Array): Uint8Array {
    blank ??= drawBlank();
    const pixels = blank.pixels.slice();
    let cell = 0;
    for (const start of blank.starts) {
      for (let y = 0, row = start; y < rows; y++, row += scale * width) {
        for (let x = 0, at = row; x < columns; x++, at += scale) {
          const ink = inks[cell++];
          if (ink) for (let dx = 0; dx < side; dx++) pixels[at + dx] = ink;
        }
        for (let dy = 1; dy < side; dy++) {
          pixels.copyWithin(row + dy * width, row, row + columns * scale);
        }
      }
    }
    return pixels;
  }

  return { width, height, paint };
}
