// Where the cells of a diagram, a grid or slices lie on the screen.
import { fromScreen, toScreen } from '../model/camera';
import { cellsIn, clamp, holds, mapPoint, minus, mixed, nearestIn } from '../model/geometry';
import { overlap, plus, type Point, type Position, range, type Region } from '../model/geometry';
import { SQUARE } from '../model/geometry';
import { type Caption, captionsOf, cellNear, cellOn, flatSlices, squareOf } from '../model/slices';
import type { Label, Shot, Surface } from './surface';

export function surfaceOf(shot: Shot): Surface {
  const { frame, camera, size } = shot;
  const dimensions = shot.status.extent.shape.length;
  const layout = (dimensions === 1 ? diagram : dimensions === 2 ? plane : slices)(shot);
  const squareAt = (pixel: Point) => mapPoint(fromScreen(camera, size, pixel), Math.floor);
  const rectangle = ([x, y]: Point, [width, height = 1]: readonly number[]) =>
    SQUARE.map(([across, down]) => {
      const pixel = toScreen(camera, size, [x + width * across, y + height * down]);
      return mapPoint(pixel, (at) => clamp(at, -FAR, FAR));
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
      const corners = { ...shown, shape: mixed(shown.shape, [0, 1], [1, 1]) };
      return Array.from(cellsIn(corners), (cell) => rectangle(layout.squareOf(cell)!, shown.shape));
    },
  };
}

/** A canvas loses a path whose corners are further off. */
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
    return range(now + 1).flatMap((row): Label[] => {
      const generation = latest - BigInt(now - row);
      if (row < now && (generation % BigInt(every) || (now - row) * camera.zoom < 14)) return [];
      const [x, y] = toScreen(camera, size, [status.limits.origin[0], row + 0.5]);
      const text = String(generation);
      return [{ text, at: [Math.max(x - 6, 4 + 7 * text.length), y], align: 'right' }];
    });
  },
});

function slices(shot: Shot): Mapping {
  const { frame, camera } = shot;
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
      captionsOf(slices, frame.origin, 34 / camera.zoom).flatMap((each) => placed(each, shot)),
  };
}

/** A caption stands by its slices, and stays at the stage's edge while any of them is in view. */
function placed(caption: Caption, { camera, size }: Shot): Label[] {
  const { text, origin, shape, side, within, beyond } = caption;
  const [[left, top], [right, bottom]] = [origin, plus(origin, shape)].map((corner) =>
    toScreen(camera, size, corner),
  );
  const x = (Math.max(left, 0) + Math.min(right, size[0])) / 2;
  const y = (Math.max(top, 0) + Math.min(bottom, size[1])) / 2;
  if (right < 20 || bottom < 20 || left > size[0] - 20 || top > size[1] - 20) return [];
  return side === 'top'
    ? [{ text, at: [x, Math.max(top - 8 - 14 * within, 10 + 14 * beyond)], align: 'center' }]
    : [{ text, at: [Math.max(left - 5 - 30 * within, 34 + 30 * beyond), y], align: 'right' }];
}
