import fc from 'fast-check';
import { coordOf, volume } from '../../lib/grid';
import { fitted, fromScreen, toScreen, zoomed } from '../../studio/model/camera';
import { line, range } from '../../studio/model/geometry';
import { captionsOf, cellOn, flatSlices, squareOf } from '../../studio/model/slices';
import {
  DEFAULT_VIEW,
  depthRecedes,
  viewFrom,
  withAxis,
  clampedView,
} from '../../studio/model/view';

const seeded = { seed: 1, numRuns: 40 };
const point = fc.tuple(fc.integer({ min: -50, max: 50 }), fc.integer({ min: -50, max: 50 }));

it('gives every cell one square of the sheet, and no other square a cell', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 2, maxLength: 6 }),
      (shape) => {
        const sheet = flatSlices(shape);
        const cells = range(volume(shape)).map((index) => coordOf(index, shape));
        expect(cells.map((cell) => cellOn(sheet, squareOf(sheet, cell)))).toEqual(cells);
        const around = sheet.size.map((side) => side + 2);
        const squares = range(volume(around)).map((index) =>
          coordOf(index, around).map((at) => at - 1),
        );
        expect(squares.filter((square) => cellOn(sheet, square))).toHaveLength(cells.length);
      },
    ),
    seeded,
  );
});

it('names slices by their own coordinates, and fewer where they are crowded', () => {
  const names = (shape, spacing) =>
    captionsOf(flatSlices(shape), [0, 0, -1, 5], spacing)
      .map(({ text }) => text)
      .sort();
  expect(names([4, 4, 3], 1)).toEqual(['z=-1', 'z=0', 'z=1']);
  expect(names([4, 4, 3, 2], 1)).toEqual(['w=5', 'w=6', 'z=-1', 'z=0', 'z=1']);
  expect(names([4, 4, 3, 2], 6)).toEqual(['w=5', 'z=-1', 'z=1']);
});

it.each([
  ['5D', [6, 6, 2, 2, 2], 0],
  ['6D', [6, 6, 2, 2, 2, 2], 1],
])('keeps room beyond the w labels of %s only for a label that is there', (_, shape, beyond) => {
  const captions = captionsOf(flatSlices(shape), [0, 0, 0, 0, 0, 0], 1);
  expect(captions.find(({ text }) => text === 'w=0')).toMatchObject({ side: 'left', beyond });
});

it('leaves no gap in a stroke', () => {
  fc.assert(
    fc.property(point, point, (from, to) => {
      const squares = [from, ...line(from, to)];
      expect(String(squares.at(-1))).toBe(String(to));
      const hops = squares
        .slice(1)
        .map(([x, y], i) => Math.max(Math.abs(x - squares[i][0]), Math.abs(y - squares[i][1])));
      expect(hops.filter((hop) => hop !== 1)).toEqual([]);
    }),
    seeded,
  );
});

it('fits a box, and zooms about the pointer', () => {
  const size = [420, 300];
  const camera = fitted({ origin: [-10, 0], shape: [40, 10] }, size, 10);
  expect(toScreen(camera, size, [-10, 0])).toEqual([10, 100]);
  expect(fromScreen(zoomed(camera, size, [10, 100], 4), size, [10, 100])).toEqual([-10, 0]);
});

it('keeps a view sound, whatever a link holds', () => {
  expect(viewFrom(JSON.parse(JSON.stringify(DEFAULT_VIEW)))).toEqual(DEFAULT_VIEW);
  const damaged = {
    pace: 99,
    cut: { place: 3, layers: -1 },
    axes: [0, 0, 1],
    plane: 7,
    focus: ['x'],
    camera: { zoom: 0 },
    orbit: {},
  };
  for (const stored of [null, 'text', damaged]) expect(viewFrom(stored)).toEqual(DEFAULT_VIEW);
  const far = { ...DEFAULT_VIEW, axes: [0, 1, 5], focus: [9, -9, 1] };
  expect(clampedView(far, { origin: [0, 0, 0], shape: [4, 4, 4] })).toMatchObject({
    axes: [0, 2, 1],
    focus: [3, 0, 1],
  });
  expect(withAxis(DEFAULT_VIEW, 0, 1).axes).toEqual([1, 2, 0]);
});

it('runs the depth axis whichever way keeps any three axes right-handed', () => {
  const orders = ['021', '102', '210', '012', '120', '201', '053', '351'];
  const receding = orders.filter((order) => depthRecedes({ axes: [...order].map(Number) }));
  expect(receding).toEqual(['021', '102', '210', '053']);
});
