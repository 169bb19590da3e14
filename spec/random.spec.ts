import fc from 'fast-check';
import { randomBits } from '../lib/random';

const cellsOf = (count, options) => {
  const words = randomBits(count, options);
  return Array.from({ length: count }, (_, i) => (words[i >>> 5] >>> i) & 1);
};
const sum = (cells) => cells.reduce((a, b) => a + b, 0);

/** Within five standard deviations of `count` fair draws at chance `p`. */
const expectChance = (hits, count, p) =>
  expect(Math.abs(hits - count * p)).toBeLessThanOrEqual(5 * Math.sqrt(count * p * (1 - p)));

it('is pinned, since users keep seeds across releases', () => {
  expect([...randomBits(96, { seed: 1 })]).toEqual([0x5946519a, 0x14397bef, 0xf942fc1e]);
  expect([...randomBits(96, { seed: 'soup', density: 0.3 })]).toEqual([
    0x440022, 0x1108101, 0x288b9100,
  ]);
  expect([...randomBits(96, { seed: 2 ** 40, density: 1 / 3 })]).toEqual([
    0x44db081b, 0x2f0d6c, 0x8889c01,
  ]);
});

it('runs in index order, so a longer fill begins with a shorter one', () => {
  const densities = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(fc.nat(200), fc.integer(), densities, (count, seed, density) => {
      const longer = cellsOf(200, { seed, density });
      expect(cellsOf(count, { seed, density })).toEqual(longer.slice(0, count));
    }),
  );
});

it('leaves the spare bits of the last word clear', () => {
  expect([...randomBits(35, { seed: 1, density: 1 })]).toEqual([0xffffffff, 7]);
});

it.each([0, 0.0005, 0.1, 0.25, 1 / 3, 0.5, 0.999, 1])(
  'fills to a density of %d, with each cell on its own',
  (density) => {
    const cells = cellsOf(2 ** 17, { seed: 5, density });
    expectChance(sum(cells), cells.length, density);
    for (const lag of [1, 32]) {
      const pairs = cells.flatMap((cell, i) => (i & lag ? [] : [cell & cells[i + lag]]));
      expectChance(sum(pairs), pairs.length, density ** 2);
    }
  },
);

it('gives neighbouring seeds unrelated cells from the first word', () => {
  const soups = Array.from({ length: 2001 }, (_, seed) => cellsOf(32, { seed }));
  for (let i = 0; i < 32; i++) {
    expectChance(sum(soups.slice(1).map((soup, seed) => soup[i] ^ soups[seed][i])), 2000, 0.5);
  }
});

it('tells seeds apart past 32 bits, and reads a numeral as its number', () => {
  expect(randomBits(64, { seed: 2 ** 32 + 1 })).not.toEqual(randomBits(64, { seed: 1 }));
  expect(randomBits(64, { seed: '7' })).toEqual(randomBits(64, { seed: 7 }));
});

it.each([
  [{}, /needs a seed/],
  [{ seed: NaN }, /needs a seed/],
  [{ seed: 1, density: 50 }, /from 0 to 1, but got 50/],
  [{ seed: 1, density: NaN }, /from 0 to 1/],
  [{ seed: 1, densty: 0.5 }, /Unknown key 'densty'/],
  [true, /must be an object/],
])('refuses %j', (options, message) => expect(() => randomBits(8, options)).toThrow(message));
