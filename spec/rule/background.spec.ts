import fc from 'fast-check';
import { createPattern, identify, parsePattern } from '../../lib';
import { coordsOf, lifeLike, moore, oracle } from '../oracle';
import { counts, soup } from './arbitraries';

test('under birth on 0, a pattern is the cells that differ from the background', () => {
  const games = fc.tuple(fc.integer({ min: 1, max: 3 }), counts(1, 8), counts(0, 7), fc.boolean());
  fc.assert(
    fc.property(games, fc.nat(), ([dimensions, born, survive, survivesFull], seed) => {
      const full = moore(dimensions).length;
      const birth = [0, ...born.filter((count) => count <= full)];
      const survival = [
        ...survive.filter((count) => count < full),
        ...(survivesFull ? [full] : []),
      ];
      const [shape, first] = [Array(dimensions).fill(dimensions > 2 ? 10 : 22), seed % 2];
      const coords = coordsOf(shape);
      const isSeeded = (at) =>
        at.every((x) => Math.abs(x - shape[0] / 2 + 0.5) < (dimensions > 2 ? 1 : 3));
      const differing = soup(seed, shape).map((state, i) => (isSeeded(coords[i]) ? state : 0));
      const rule = { birth, survival };
      const patternOf = (states) =>
        createPattern({ rule, alive: coords, states, generation: first });

      // A torus that the cells cannot get round stands for all of space.
      let cells = differing.map((state) => state ^ (survivesFull ? 1 : first));
      const [start, generations] = [patternOf(differing), dimensions > 2 ? 3 : 7];
      for (let i = 0; i < generations; i++)
        cells = oracle(cells, { shape, next: lifeLike(birth, survival) });
      const expected = patternOf(cells.map((state) => state ^ cells[0]));
      for (const engine of ['tiles', 'hashlife'])
        expect(start.step(generations, { engine }).equals(expected)).toBe(true);
      expect(
        start
          .step(1)
          .step(generations - 1)
          .equals(expected),
      ).toBe(true);
    }),
    { numRuns: 15 },
  );
});

test('AntiLife looks like Life, with or without History', () => {
  const glider = (rule) => parsePattern(`x = 3, y = 3, rule = ${rule}\nbo$2bo$3o!`);
  const cells = (rule) => [glider(rule).step(9).alive(), glider(rule).step(9).states()];
  expect(cells('AntiLife')).toEqual(cells('Life'));
  expect(cells('AntiLifeHistory')).toEqual(cells('LifeHistory'));
  expect(identify(glider('AntiLife'))).toMatchObject({ kind: 'spaceship', period: 4 });
});

test('a tube follows the background too, and a bounded grid stays literal', () => {
  const cell = (grid) => parsePattern(`x = 2, y = 2, rule = B03/S23${grid}\n2o$o!`);
  expect(cell(':T0,40').step(7).population).toBe(cell('').step(7).population);
  expect(cell(':T40,40').step(7).population).toBe(1600 - cell('').step(7).population);
});

test('a period under a flashing background is even', () => {
  // The cell is dead in odd generations, and all others alive.
  const lone = createPattern({ rule: 'B012345678/S', alive: [[0, 0]] });
  expect(lone.step().equals(lone)).toBe(true);
  expect(identify(lone)).toMatchObject({ kind: 'oscillator', period: 2 });
});
