import fc from 'fast-check';
import { coordOf } from '../../lib/grid';
import { project, projectionAt } from '../../lib/render/faces';
import { inkOf, isInk, strengthOf, toneOf } from '../../lib/palette';
import { voxelPainter } from '../../lib/render/voxels';

const inkedPixels = (pixels) => [...pixels.keys()].filter((at) => isInk(pixels[at]));

function painted(shape, scale, inkAt) {
  const painter = voxelPainter(shape, scale, false);
  const inks = Uint8Array.from({ length: shape[0] * shape[1] * shape[2] }, (_, cell) =>
    inkAt(coordOf(cell, shape), cell),
  );
  return { ...painter, pixels: painter.paint(inks) };
}

const only = (coord) => (other) => (String(other) === String(coord) ? inkOf(0) : 0);

it('has x running right and nearer, y right and away, and z up', () => {
  const centreOf = (coord) => {
    const { width, pixels } = painted([3, 3, 3], 10, only(coord));
    const first = inkedPixels(pixels)[0];
    return [first % width, Math.floor(first / width)];
  };
  const origin = centreOf([0, 0, 0]);
  const moves = ['100', '010', '001'].map((unit) =>
    centreOf([...unit]).map((at, axis) => Math.sign(at - origin[axis])),
  );
  expect(moves).toEqual([
    [1, 1],
    [1, -1],
    [0, -1],
  ]);
});

it.each([2, 3, 4, 5, 6, 7, 13, 48])('leaves no crack in a solid box at scale %i', (scale) => {
  const shape = [3, 4, 2];
  const [x, y, z] = [0, 1, 2].map((axis) =>
    project(
      shape.map((size, i) => (i === axis ? size : 0)),
      projectionAt(scale),
    ),
  );
  const area = (a, b) => Math.abs(a[0] * b[1] - a[1] * b[0]);
  const { pixels } = painted(shape, scale, () => inkOf(0));
  expect(inkedPixels(pixels)).toHaveLength(area(x, y) + area(x, z) + area(y, z));
});

it('shows at each pixel the cube nearest to the camera', () => {
  const shape = [3, 3, 3];
  const nearness = ([x, y, z]) => x - y + z;
  const tones = fc.array(fc.integer({ min: -10, max: 15 }), { minLength: 27, maxLength: 27 });
  fc.assert(
    fc.property(tones, fc.integer({ min: 2, max: 8 }), (tones, scale) => {
      const { pixels } = painted(shape, scale, (_, i) => (tones[i] < 0 ? 0 : inkOf(tones[i])));
      const expected = Array(pixels.length).fill(-1);
      const farFirst = [...tones.keys()]
        .filter((cell) => tones[cell] >= 0)
        .sort((a, b) => nearness(coordOf(a, shape)) - nearness(coordOf(b, shape)));
      for (const cell of farFirst) {
        const alone = painted(shape, scale, only(coordOf(cell, shape)));
        for (const at of inkedPixels(alone.pixels)) expected[at] = tones[cell];
      }
      expect(Array.from(pixels, (ink) => (isInk(ink) ? toneOf(ink) : -1))).toEqual(expected);
    }),
    { numRuns: 15 },
  );
});

it('lights the three faces differently', () => {
  const { pixels } = painted([1, 1, 1], 6, () => inkOf(0));
  expect(new Set(pixels.filter(isInk).map(strengthOf)).size).toBe(3);
});

it('draws a weak ink as a smaller cube', () => {
  const sizes = [2, 8, 13].map(
    (strength) => inkedPixels(painted([1, 1, 1], 20, () => inkOf(0, strength)).pixels).length,
  );
  expect(sizes[0]).toBeGreaterThan(0);
  expect(sizes[1]).toBeGreaterThan(sizes[0]);
  expect(sizes[2]).toBeGreaterThan(sizes[1]);
});
