// Where the cells of a diagram, a grid or a sheet of slices lie on the screen.
import { fromScreen, toScreen } from '../model/camera';
import { cellsIn, clamp, holds, minus, nearestIn, overlap, plus, range } from '../model/geometry';
import type { Point, Position, Region } from '../model/geometry';
import { type Caption, captionsOf, cellNear, cellOn, flatSlices, squareOf } from '../model/slices';
import type { Inscription, Shot, Surface } from './surface';

export function surfaceOf(picture: Shot): Surface {
  const { frame, camera, size } = picture;
  const dimensions = picture.status.extent.shape.length;
  const layout = (dimensions === 1 ? diagram : dimensions === 2 ? plane : slices)(picture);
  const squareAt = (pixel: Point): Point => {
    const [x, y] = fromScreen(camera, size, pixel);
    return [Math.floor(x), Math.floor(y)];
  };
  const rectangle = ([x, y]: Point, [width, height = 1]: readonly number[]) =>
    [0, 1, 3, 2].map((corner) => {
      const pixel = toScreen(camera, size, [x + width * (corner & 1), y + height * (corner >> 1)]);
      // A canvas loses a path whose corners are very far off.
      return [clamp(pixel[0], -FAR, FAR), clamp(pixel[1], -FAR, FAR)] as const;
    });
  return {
    squareAt,
    cellOn: layout.cellOn,
    cellNear: layout.cellNear,
    pointedAt: (pixel) => layout.cellOn(squareAt(pixel)),
    ageAt: (pixel) => (frame.now ? clamp(frame.now.row - squareAt(pixel)[1], 0, frame.now.row) : 0),
    labels: layout.labels,
    outline(cell, age = 0) {
      const square = layout.squareOf(cell);
      return square ? rectangle([square[0], square[1] - age], [1, 1]) : [];
    },
    faces(region) {
      const shown: Region | undefined = dimensions > 2 ? overlap(region, frame) : region;
      if (!shown) return [];
      const corners = { ...shown, shape: shown.shape.map((side, axis) => (axis < 2 ? 1 : side)) };
      return Array.from(cellsIn(corners), (cell) => rectangle(layout.squareOf(cell)!, shown.shape));
    },
  };
}

const FAR = 2 ** 20;

interface Mapping extends Pick<Surface, 'cellOn' | 'cellNear' | 'labels'> {
  squareOf(cell: Position): Point | undefined;
}

const plane = ({ status }: Shot): Mapping => ({
  cellOn: (square) => (holds(status.limits, square) ? square : undefined),
  cellNear: (square) => nearestIn(status.limits, square),
  squareOf: ([x, y]) => [x, y],
  labels: () => [],
});

/** Only the present can be drawn on, so every row leads to the latest. */
const diagram = ({ status, frame, camera, size }: Shot): Mapping => ({
  cellOn: ([x]) => (holds(status.limits, [x]) ? [x] : undefined),
  cellNear: (square) => nearestIn(status.limits, square),
  squareOf: ([x]) => [x, frame.now!.row],
  labels() {
    const { row: now, generation: latest } = frame.now!;
    const every = [1, 2, 5, 10, 20, 50, 100].find((rows) => rows * camera.zoom > 28) ?? 1000;
    return range(now + 1).flatMap((row): Inscription[] => {
      const generation = latest - BigInt(now - row);
      if (row < now && (generation % BigInt(every) || (now - row) * camera.zoom < 14)) return [];
      const [x, y] = toScreen(camera, size, [status.limits.origin[0], row + 0.5]);
      const text = String(generation);
      return [{ text, at: [Math.max(x - 6, 4 + 7 * text.length), y], align: 'right' }];
    });
  },
});

function slices(picture: Shot): Mapping {
  const { frame, camera } = picture;
  const slices = flatSlices(frame.shape);
  return {
    cellOn(square) {
      const cell = cellOn(slices, square);
      return cell && plus(cell, frame.origin);
    },
    cellNear: (square) => plus(cellNear(slices, square), frame.origin),
    squareOf: (cell) =>
      holds(frame, cell) ? squareOf(slices, minus(cell, frame.origin)) : undefined,
    labels: () =>
      captionsOf(slices, frame.origin, 34 / camera.zoom).flatMap((each) => placed(each, picture)),
  };
}

/** A caption stands by its slices, and stays at the stage's edge while any of them is in view. */
function placed(
  { text, corners, side, tier, depth }: Caption,
  { camera, size }: Shot,
): Inscription[] {
  const [[left, top], [right, bottom]] = corners.map((corner) => toScreen(camera, size, corner));
  const [x, y] = [
    Math.max(left, 0) + Math.min(right, size[0]),
    Math.max(top, 0) + Math.min(bottom, size[1]),
  ];
  if (right < 20 || bottom < 20 || left > size[0] - 20 || top > size[1] - 20) return [];
  return side === 'top'
    ? [{ text, at: [x / 2, Math.max(top - 8 - 14 * tier, 10 + 14 * depth)], align: 'center' }]
    : [{ text, at: [Math.max(left - 5 - 30 * tier, 34 + 30 * depth), y / 2], align: 'right' }];
}
