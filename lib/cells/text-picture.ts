import { coordsIn, volume } from '../grid';
import { type Box, boxOfShape } from './box';
import type { Cells } from './cells';
import { cellsFromPlanes } from './planes';
import { axisNames, layOutSlices, placeInLayout } from './slices';

/** The most characters across and down. */
const [WIDEST, TALLEST] = [128, 128];

/**
 * The cells of a box as lines of text, unless it is too large: `.` is dead, `O` is alive, and any
 * other state is its number. Above 2D, each slice stands under its coordinates.
 */
export function textPicture(cells: Cells, box: Box<bigint>, states: number): string[] | undefined {
  const shape = box.min.map((at, axis) => Number(box.max[axis] - at) + 1);
  if (volume(shape) > WIDEST * TALLEST) return undefined;
  const [width, height = 1, ...outer] = shape;
  const names = axisNames(shape.length).slice(2);
  const slices = coordsIn(outer);
  const labels = slices.map((coord) =>
    coord.map((at, i) => `${names[i]}=${box.min[i + 2] + BigInt(at)}`).join(' '),
  );
  const pitch = states <= 10 ? 1 : `${states - 1}`.length + 1;
  const heading = Math.min(1, outer.length);
  const longest = Math.max(width * pitch, ...labels.map(({ length }) => length));
  const layout = layOutSlices(shape, {
    slice: [longest + heading, height + heading],
    gap: (axis) => axis / 2,
    aspect: 8,
  });
  if (layout.size[0] > WIDEST || layout.size[1] > TALLEST) return undefined;

  const home = cells.cropped(box).translated(box.min.map((at) => -at));
  const frame = cellsFromPlanes(home.planesIn(boxOfShape(shape)), volume(shape));
  const symbolOf = (state: number) => ('.O'[state] ?? `${state}`).padStart(pitch);
  const lines = Array<string>(layout.size[1]).fill('');
  slices.forEach((coord, slice) => {
    const [left, top] = placeInLayout(layout, [0, 0, ...coord]);
    const write = (text: string, y: number) => {
      const line = lines[top + y].padEnd(left);
      lines[top + y] = line.slice(0, left) + text + line.slice(left + text.length);
    };
    if (heading) write(labels[slice], 0);
    for (let y = 0, at = slice * width * height; y < height; y++, at += width) {
      write(Array.from(frame.subarray(at, at + width), symbolOf).join(''), heading + y);
    }
  });
  return lines;
}
