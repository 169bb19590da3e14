import fc from 'fast-check';
import { List, Set } from 'immutable';
import { createBoard, toSet } from '../../lib';
import { arbitraryBoard, arbitraryGrid, arbitraryPattern } from '../../lib/testing';
import { arbitraryRule, referenceStep } from '../../lib/testing';
import { lifeLike, oracle } from '../oracle';

const sorted = (cells) =>
  cells
    .map((cell) => cell.join())
    .toArray()
    .sort();
const smallest = (arbitrary, fails, seed = 1) =>
  fc.check(
    fc.property(arbitrary, (value) => !fails(value)),
    { seed },
  ).counterexample[0];

describe('referenceStep', () => {
  it('agrees with the oracle on every grid', () => {
    const property = fc.property(arbitraryBoard({ states: 2, maxCells: 60 }), (board) => {
      const next = lifeLike(board.rule.birth, board.rule.survival);
      const cells = oracle([...board.cells()], { ...board.grid, next });
      const expected = toSet(createBoard({ ...board.grid, cells }));
      expect(sorted(referenceStep(toSet(board), board))).toEqual(sorted(expected));
    });
    fc.assert(property);
  });

  it.each(['B3/S23', 'B2-a/S12', { birth: [1], survival: [], neighbourhood: [[2, 1]] }])(
    'agrees with a pattern under %j',
    (rule) => {
      const property = fc.property(
        arbitraryPattern({ rule, dimensions: 2, sides: { max: 5 } }),
        (pattern) => {
          expect(referenceStep(pattern.alive(), { rule }).equals(toSet(pattern.step()))).toBe(true);
        },
      );
      fc.assert(property, { numRuns: 30 });
    },
  );

  it('takes plain options and coordinates', () => {
    const row = [
      [4, 0],
      [0, 0],
      [1, 0],
    ];
    const column = Set([4, 0, 1].map((y) => List([0, y])));
    expect(referenceStep(row, { size: 5 }).equals(column)).toBe(true);
    expect(referenceStep(row, { shape: [5, 5], edges: 'dead' }).size).toBe(0);
    expect(referenceStep([]).size).toBe(0);
  });

  it.each([
    [{ rule: 'B2/S/3' }, 'two states'],
    [{ rule: 'B0/S' }, 'needs a size or a shape'],
    [{ edges: 'dead' }, 'edges need a size or a shape'],
    [{ size: 2 }, 'off the 2×2 grid'],
    [createBoard({ noise: { seed: 1, flip: 1 } }), 'has no noise'],
  ])('refuses what it cannot state: %#', (options, message) => {
    expect(() => referenceStep([[3, 0]], options)).toThrow(message);
  });
});

describe('the arbitraries', () => {
  it('keep to their constraints, also while they shrink', () => {
    const boards = arbitraryBoard({
      dimensions: { min: 2, max: 3 },
      sides: { min: 3, max: 6 },
      edges: ['mirror', 'sphere'],
      states: { min: 3, max: 4 },
    });
    const seen = [];
    for (const seed of [1, 2, 3, 4])
      smallest(boards, (board) => seen.push(board) && board.population > 9, seed);
    seen.push(...fc.sample(boards, 50));
    const all = (read) => Set(seen.flatMap(read)).toArray().sort();
    expect(all(({ shape }) => shape)).toEqual([3, 4, 5, 6]);
    expect(all(({ dimensions }) => dimensions)).toEqual([2, 3]);
    expect(all(({ edges }) => edges)).toEqual(['mirror', 'sphere']);
    expect(all(({ rule }) => rule.states)).toEqual([3, 4]);
  });

  it('take their dimensions from a rule or an edge, and their density from its bounds', () => {
    const dimensionsOf = (arbitrary) => [
      ...Set(fc.sample(arbitrary, 30).map(({ shape }) => shape.length)),
    ];
    expect(dimensionsOf(arbitraryBoard({ rule: '4555' }))).toEqual([3]);
    expect(dimensionsOf(arbitraryGrid({ edges: 'klein' }))).toEqual([2]);
    for (const { population } of fc.sample(
      arbitraryBoard({ dimensions: 2, sides: 50, density: 0.2 }),
      5,
    ))
      expect(population / 2500).toBeCloseTo(0.2, 1);
  });

  it('favour sides of 1 and 2, and cells on edges', () => {
    const sides = fc.sample(arbitraryGrid({ dimensions: 1, sides: { max: 100 } }), 500);
    expect(sides.filter(({ shape }) => shape[0] <= 2).length).toBeGreaterThan(30);
    const boards = fc.sample(arbitraryBoard({ dimensions: 2, sides: 12 }), 100);
    const isRim = (board) =>
      board.population > 0 && !board.crop({ min: [1, 1], max: [10, 10] }).population;
    expect(boards.filter(isRim).length).toBeGreaterThan(20);
  });

  it.each([1, 2, 3, 4, 5])(
    'shrink to the fewest cells on the smallest grid, from seed %i',
    (seed) => {
      const board = smallest(arbitraryBoard(), ({ population }) => population >= 3, seed);
      expect(board.population).toBe(3);
      expect(board.cells().length).toBeLessThanOrEqual(9);
      expect(board.edges.every((edge) => edge === 'wrap')).toBe(true);
      const pattern = smallest(
        arbitraryPattern({ dimensions: 2 }),
        ({ population }) => population > 0,
        seed,
      );
      expect(pattern.alive()).toEqual([[0, 0]]);
    },
  );

  it('shrink a rule, alone or under a board', () => {
    const hasBirth = (rule) => rule.birth.length > 0;
    expect(`${smallest(arbitraryRule(), hasBirth)}`).toBe('B1/S');
    const boards = arbitraryBoard({ rule: arbitraryRule({ states: { max: 5 } }), dimensions: 2 });
    expect(`${smallest(boards, ({ rule }) => hasBirth(rule)).rule}`).toBe('B1/S');
  });

  it.each([
    [{ size: 3 }, "Unknown key 'size'"],
    [{ sides: { min: 5, max: 2 } }, 'above its max'],
    [{ edges: 'torus' }, 'edges must be some of'],
    [{ edges: 'klein', dimensions: 3 }, 'are for 2 dimensions'],
    [{ rule: 'B3/S23', states: 3 }, 'not both'],
    [{ rule: '4555', dimensions: 2 }, 'does not fit 2D'],
    [{ density: 50 }, 'from 0 to 1'],
  ])('refuse %j', (constraints, message) => {
    expect(() => fc.sample(arbitraryBoard(constraints), 1)).toThrow(message);
  });
});
