import fc from 'fast-check';
import { coordOf } from '../../lib/grid';
import { project, usualProjection } from '../../lib/render/faces';
import { inkOf, isInk, strengthOf, toneOf } from '../../lib/palette';
import { voxelPainter } from '../../lib/render/voxels';

const inkedPixels = (pixels) => [...pixels.keys()].filter((at) => isInk(pixels[at]));

function painted(shape, scale, inkAt, camera = {}) {
  const painter = voxelPainter(shape, scale, camera);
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
      usualProjection(scale),
    ),
  );
  const area = (a, b) => Math.abs(a[0] * b[1] - a[1] * b[0]);
  const { pixels } = painted(shape, scale, () => inkOf(0));
  expect(inkedPixels(pixels)).toHaveLength(area(x, y) + area(x, z) + area(y, z));
});

/** The first cube on the ray through a point of the screen, in cells from the box's centre. */
function cubeAt([across, up], cubes, shape, { azimuth, elevation }) {
  const [a, e] = [azimuth, elevation].map((degrees) => (degrees * Math.PI) / 180);
  const right = [Math.cos(a), Math.sin(a), 0];
  const upward = [-Math.sin(a) * Math.sin(e), Math.cos(a) * Math.sin(e), Math.cos(e)];
  const ahead = [-Math.sin(a) * Math.cos(e), Math.cos(a) * Math.cos(e), -Math.sin(e)];
  const eye = shape.map((size, i) => size / 2 + across * right[i] + up * upward[i]);
  let [nearest, found] = [Infinity, undefined];
  for (const cube of cubes) {
    const slabs = cube.coord.map((at, i) =>
      [at - eye[i], at + 1 - eye[i]].map((d) => d / ahead[i]),
    );
    const enters = Math.max(...slabs.map((ends) => Math.min(...ends)));
    const leaves = Math.min(...slabs.map((ends) => Math.max(...ends)));
    if (enters < leaves && enters < nearest) [nearest, found] = [enters, cube];
  }
  return found;
}

it('shows at each pixel the cube that a ray from the camera meets first', () => {
  const shape = [4, 2, 3];
  const tones = fc.array(fc.integer({ min: -6, max: 15 }), { minLength: 24, maxLength: 24 });
  const cameras = fc.record({
    azimuth: fc.oneof(fc.integer({ min: 36, max: 360 }), fc.constantFrom(0, 45, 90, 180, -90)),
    elevation: fc.oneof(fc.integer({ min: -90, max: 90 }), fc.constantFrom(0, 90, -90)),
  });
  fc.assert(
    fc.property(tones, fc.integer({ min: 2, max: 6 }), cameras, (tones, scale, camera) => {
      const inkAt = (_, i) => (tones[i] < 0 ? 0 : inkOf(tones[i]));
      const { width, height, pixels } = painted(shape, scale, inkAt, camera);
      const cubes = tones.flatMap((tone, i) =>
        tone < 0 ? [] : { tone, coord: coordOf(i, shape) },
      );
      const expected = Array.from(pixels, (_, at) => {
        const [x, y] = [(at % width) + 0.500013, Math.floor(at / width) + 0.500001];
        const point = [(x - width / 2) / scale, (height / 2 - y) / scale];
        return cubeAt(point, cubes, shape, camera)?.tone ?? -1;
      });
      expect(Array.from(pixels, (ink) => (isInk(ink) ? toneOf(ink) : -1))).toEqual(expected);
    }),
    { numRuns: 60 },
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
