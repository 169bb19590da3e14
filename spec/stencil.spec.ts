import fc from 'fast-check';
import { List } from 'immutable';
import { stencil } from '../lib';
import { sizeOf } from '../lib/stencil';
import { moore } from './oracle';

const sum = (numbers) => numbers.reduce((a, b) => a + b);
const knight = (offset) => offset.map(Math.abs).filter(Boolean).sort().join() === '1,2';

it('lists each ball, first axis fastest, and knows its size without listing', () => {
  const BALLS = {
    moore: () => true,
    vonNeumann: (offset, radius) => sum(offset.map(Math.abs)) <= radius,
    circular: (offset, radius) => sum(offset.map((x) => x * x)) <= radius * radius + radius,
  };
  const small = fc.integer({ min: 1, max: 4 });
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.keys(BALLS)),
      small,
      small,
      (kind, dimensions, radius) => {
        const expected = moore(dimensions, radius).filter((offset) => BALLS[kind](offset, radius));
        expect(stencil(dimensions, { neighbourhood: kind, radius }).join(' ')).toBe(
          expected.join(' '),
        );
        expect(sizeOf({ kind, radius }, dimensions)).toBe(expected.length);
      },
    ),
    { numRuns: 40 },
  );
});

it('counts balls that are too large to list, and refuses to list them', () => {
  expect(sizeOf({ kind: 'moore', radius: 1 }, 16)).toBe(3 ** 16 - 1);
  expect(sizeOf({ kind: 'vonNeumann', radius: 500 }, 2)).toBe(2 * 500 * 501);
  expect(sizeOf({ kind: 'circular', radius: 500 }, 2) / (Math.PI * 500.5 ** 2)).toBeCloseTo(1, 3);
  expect(stencil(16, { neighbourhood: 'vonNeumann' })).toHaveLength(32);
  expect(() => stencil(16)).toThrow(/43046720 offsets, past the 1048576/);
  expect(() => sizeOf({ kind: 'circular', radius: 500 }, 8)).toThrow(/smaller radius/);
});

it('leaves the north-east and south-west out of a hexagon', () => {
  expect(stencil(2, { neighbourhood: 'hexagonal' }).join(' ')).toBe('-1,-1 0,-1 -1,0 1,0 0,1 1,1');
  expect(stencil(2, { neighbourhood: 'hexagonal', radius: 2 })).toHaveLength(18);
});

it('keeps a list in its own order, as a copy', () => {
  const list = [
    [3, -0],
    [0, 0],
    [-1, 2],
  ];
  const offsets = stencil(2, { neighbourhood: list });
  expect(offsets).toEqual([
    [3, 0],
    [0, 0],
    [-1, 2],
  ]);
  expect(offsets[1]).not.toBe(list[1]);
  expect(stencil(2, { neighbourhood: List(list.map((offset) => List(offset))) })).toEqual(offsets);
});

describe('a relation', () => {
  it.each([2, 3, 4])("finds a knight's moves in %iD with no radius given", (dimensions) => {
    expect(stencil(dimensions, { neighbourhood: knight })).toEqual(
      moore(dimensions, 2).filter(knight),
    );
  });

  it('finds the faces in 9D, where the search is one step deep', () => {
    const within = (steps) => (offset) =>
      offset.reduce((sum, at) => sum + Math.abs(at), 0) <= steps;
    expect(stencil(9, { neighbourhood: within(1) })).toEqual(
      stencil(9, { neighbourhood: 'vonNeumann' }),
    );
    expect(() => stencil(9, { neighbourhood: within(2) })).toThrow(/give a radius/);
  });

  it('is never asked about the cell itself', () => {
    expect(stencil(2, { neighbourhood: ([x, y]) => Math.hypot(x, y) < 1.5 })).toEqual(moore(2));
  });

  it('takes the radius, 1 by default, if it has no end of its own', () => {
    const diagonal = ([x, y]) => Math.abs(x) === Math.abs(y);
    expect(stencil(2, { neighbourhood: diagonal })).toHaveLength(4);
    expect(stencil(2, { neighbourhood: diagonal, radius: 3 })).toHaveLength(12);
  });

  it('is not cut short in silence', () => {
    const neighbourhood = ([x]) => Math.abs(x) <= 40;
    expect(() => stencil(1, { neighbourhood })).toThrow(/give a radius/);
    expect(stencil(1, { neighbourhood, radius: 50 })).toHaveLength(80);
  });
});

it.each([
  [0, {}, /dimensions must be/],
  [2, { radius: 0 }, /radius must be/],
  [2, { neighborhood: 'moore' }, /Unknown key 'neighborhood'/],
  [2, { neighbourhood: 'square' }, /Unknown neighbourhood 'square'/],
  [2, { neighbourhood: 8 }, /but got 8/],
  [3, { neighbourhood: 'hexagonal' }, /is 2D.* the grid is 3D/],
  [13, { neighbourhood: knight }, /box of radius 1 that this 13D neighbourhood is picked from/],
  [2, { neighbourhood: [] }, /no offsets/],
  [1, { neighbourhood: [-1, 1] }, /offset -1 must be a list/],
  [2, { neighbourhood: [[1, 0.5]] }, /but got 0.5/],
  [2, { neighbourhood: [[1, 0], [1]] }, /\[1\] is not 2D/],
  [1, { neighbourhood: [[1], [1]] }, /\[1\] is listed twice/],
  [1, { neighbourhood: [[3]], radius: 2 }, /from -2 to 2, but got 3/],
  [2, { neighbourhood: knight, radius: 1 }, /accepts no 2D offset within radius 1/],
  [2, { neighbourhood: (x, y) => Math.abs(x * y) === 2 }, /it gets one array/],
])('refuses %iD with %j', (dimensions, options, message) => {
  expect(() => stencil(dimensions, options)).toThrow(message);
});
