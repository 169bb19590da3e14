import fc from 'fast-check';
import { parseRule, soupOf } from '../../lib';
import { cellsOf, inOrder } from '../../lib/discover/cell-list';
import { FateFinder } from '../../lib/discover/fate';
import { parametersFrom } from '../../lib/discover/parameters';
import { objectsIn } from '../../lib/discover/products';
import { SoupMaker } from '../../lib/discover/soup';
import { cohortFor } from '../../lib/discover/soup-engine';
import { lawOf } from '../../lib/rule/bind';
import { arbitraryRule } from '../../lib/testing';
import { coordsOf, lifeLike, moore, oracle } from '../oracle';

function loaded(options, count) {
  const parameters = parametersFrom(options);
  const rule = parseRule(parameters.rule, parameters.dimensions);
  const maker = new SoupMaker(parameters);
  const cohort = cohortFor(lawOf(rule, parameters.dimensions), parameters, maker.orbits);
  const soups = Array.from({ length: Math.min(count, cohort.capacity) }, (_, i) => maker.bits(i));
  cohort.load(soups);
  return { parameters, rule, maker, cohort, soups };
}

describe.each(['', 'avx2', 'off'])('a cohort, with machine code set to "%s",', (setting) => {
  beforeEach(() => jest.replaceProperty(process, 'env', { GAME_OF_LIFE_N_MACHINE_CODE: setting }));
  afterEach(() => jest.restoreAllMocks());

  test.each([2, 3])('steps as the oracle does in %iD', (dimensions) => {
    const symmetries = fc.constantFrom('none', 'mirror', 'mirrors');
    const sizes = fc.integer({ min: 1, max: dimensions === 2 ? 30 : 5 });
    fc.assert(
      fc.property(arbitraryRule(), symmetries, sizes, ({ birth, survival }, symmetry, size) => {
        const { cohort, maker, soups } = loaded(
          { rule: { birth, survival }, dimensions, symmetry, size },
          600,
        );
        cohort.step(4);
        const last = soups.length - 1;
        const shape = Array(dimensions).fill(size + 8);
        const coords = coordsOf(shape).map((coord) => coord.map((at) => at - 4));
        const alive = new Set(maker.cells(last).map(String));
        let cells = coords.map((coord) => Number(alive.has(`${coord},1`)));
        const game = {
          shape,
          edges: 'dead',
          offsets: moore(dimensions),
          next: lifeLike(birth, survival),
        };
        for (let generation = 0; generation < 4; generation++) cells = oracle(cells, game);
        const expected = coords.filter((_, i) => cells[i]).map((coord) => [...coord, 1]);
        expect(cohort.cells(last)).toEqual(expected.sort(inOrder));
        expect(cohort.population(last)).toBe(expected.length);
      }),
      { seed: 1, numRuns: 5 },
    );
  });

  test.each([
    { rule: 'B3/S23', generations: 600 },
    { rule: 'B2-a/S12', generations: 96 },
    { rule: 'B2/S34H', generations: 48 },
    { rule: '345/2/5', generations: 96 },
    { rule: '4555', symmetry: 'full', size: 7, generations: 24 },
    { rule: '4/4/5/M', symmetry: 'mirror', shape: [5, 4, 6], generations: 16 },
    { rule: '0-6/1,3/2/N', symmetry: 'mirrors', size: 1, density: 1, generations: 12 },
    { rule: 'B12,13/S12..16', dimensions: 4, symmetry: 'mirrors', size: 5, generations: 8 },
  ])(
    'gives the cells of a pattern under $rule, unless it says otherwise',
    ({ generations, ...options }) => {
      const { cohort, parameters, soups } = loaded(options, 5);
      let patterns = soups.map((_, soup) => soupOf({ parameters }, soup));
      let compared = 0;
      for (let generation = 0; generation < generations; generation += 4) {
        cohort.step(4);
        patterns = patterns.map((pattern) => pattern.step(4));
        patterns.forEach((pattern, soup) => {
          if (cohort.roomOf(soup) === 'lost') return;
          compared++;
          expect(cohort.population(soup)).toBe(pattern.population);
          expect(cohort.cells(soup).join()).toBe(
            cellsOf(pattern.coords(), pattern.states()).join(),
          );
        });
      }
      expect(compared).toBeGreaterThanOrEqual(5);
    },
  );
});

test.each([
  { rule: 'B3/S23', maxGenerations: 1001 },
  { rule: 'B34/S34', maxPopulation: 500 },
  { rule: '4555', symmetry: 'mirror' },
  { rule: 'B5/S3..6', dimensions: 3, maxGenerations: 50, maxPopulation: 600 },
])('soups of $rule end in a cohort as they do alone', (options) => {
  const { cohort, parameters, rule, maker, soups } = loaded(options, 60);
  const finder = new FateFinder(rule, parameters.dimensions, parameters);
  const told = ({ kind, samples, pieces = [] }) => [
    kind,
    samples,
    objectsIn(pieces, finder.cycleCache),
  ];
  finder.settleAll(soups, cohort).forEach((result, soup) => {
    const alone = finder.settle({ cells: maker.cells(soup) });
    if (result) expect(told(result.kind ? result : finder.settle(result))).toEqual(told(alone));
  });
});
