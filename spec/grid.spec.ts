import fc from 'fast-check';
import { List } from 'immutable';
import { cellAt } from '../lib/edges';
import { LifeError } from '../lib/errors';
import { checkedIndex, gridFrom, indexOf, toCoord, toIndex, volume } from '../lib/grid';
import { coordsOf, oracle } from './oracle';

const flip = (shift = 0) => ({ flip: true, shift });
const slide = (shift) => ({ flip: false, shift });

describe('indices and coordinates', () => {
  it('run along the first axis fastest, and round-trip', () => {
    const shapes = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 5 });
    fc.assert(
      fc.property(shapes, (shape) => {
        const coords = coordsOf(shape);
        expect(coords.map((_, index) => toCoord(index, { shape }))).toEqual(coords);
        expect(coords.map((coord) => toIndex(coord, { shape }))).toEqual([...coords.keys()]);
      }),
    );
  });

  it('stay exact past 32 bits', () => {
    const shape = [2 ** 20 + 1, 2 ** 20 - 1, 8191];
    fc.assert(
      fc.property(fc.maxSafeNat(), (draw) => {
        const index = draw % volume(shape);
        expect(toIndex(toCoord(index, { shape }), { shape })).toBe(index);
      }),
    );
  });

  it.each([[7], [[3, 1]], [Int32Array.of(3, 1)], [List([3, 1])]])('may name a cell: %#', (cell) => {
    expect(checkedIndex(cell, [4, 2])).toBe(7);
  });

  it.each([[-1], [8], [1.5], [NaN], [[4, 0]], [[0, -1]], [[0, 0.5]], [['1', 1]]])(
    'refuse %p, which is off the grid',
    (cell) => expect(() => checkedIndex(cell, [4, 2])).toThrow(/is off the 4×2 grid/),
  );

  it.each([['1'], [null], [{ x: 1, y: 1 }]])('refuse %p, which names no cell', (cell) => {
    expect(() => checkedIndex(cell, [4, 2])).toThrow(/An index is a number/);
  });

  it.each([[[1]], [[1, 1, 0]], [3], ['11']])('refuse the coordinate %p in 2D', (coord) => {
    expect(() => toIndex(coord, { shape: [4, 2] })).toThrow(/list of length 2/);
  });
});

describe('gridFrom', () => {
  it('defaults to a 4×4 torus', () => {
    expect(gridFrom()).toEqual({ shape: [4, 4], edges: ['wrap', 'wrap'] });
  });

  it('keeps nothing that the caller can change', () => {
    const shape = [3, 4];
    const grid = gridFrom({ shape, edges: ['wrap', slide(1)] });
    shape[0] = 9;
    expect(grid.shape).toEqual([3, 4]);
    expect([grid.shape, grid.edges, grid.edges[1]].every(Object.isFrozen)).toBe(true);
  });

  it.each([
    ['dead', ['dead', 'dead']],
    ['klein', ['wrap', flip()]],
    ['cross', [flip(), flip()]],
    ['sphere', ['sphere', 'sphere']],
    [
      ['mirror', 'dead'],
      ['mirror', 'dead'],
    ],
    [
      ['wrap', slide(-1)],
      ['wrap', slide(5)],
    ],
    [
      [slide(12), 'dead'],
      ['wrap', 'dead'],
    ],
    [
      [flip(5), 'wrap'],
      [flip(-1), 'wrap'],
    ],
  ])('spells the edges %j as %j, and takes those back', (edges, expected) => {
    const grid = gridFrom({ size: 6, edges });
    expect(grid.edges).toEqual(expected);
    expect(gridFrom(JSON.parse(JSON.stringify(grid)))).toEqual(grid);
  });

  it.each([
    ...[0, -1, 2.5, NaN, '4', null].map((size) => [{ size }, /size must be a whole number/]),
    ...[0, 17, 1.5].map((dimensions) => [{ dimensions }, /dimensions must be .* 1 to 16/]),
    [{ shape: [] }, /1 to 16 sides/],
    [{ shape: 4 }, /1 to 16 sides/],
    [{ shape: [4, 0] }, /Each side/],
    [{ shape: Array(2) }, /Each side/],
    [{ shape: [4, 4], size: 4 }, /not both/],
    [{ shape: [4, 4], dimensions: 3 }, /is 2D, but dimensions is 3/],
    [{ size: 100, dimensions: 16 }, /2\^53/],
    [{ edges: 'torus' }, /edges must be 'wrap'/],
    [{ edges: ['wrap'] }, /for a 1D grid/],
    [{ edges: ['wrap', 'klein'] }, /edge of axis 1/],
    [{ edges: 'klein', dimensions: 3 }, /for a 2D grid/],
    [{ edges: 'sphere', shape: [4, 5] }, /square/],
    [{ edges: ['sphere', 'wrap'] }, /edge of both/],
    [{ edges: ['dead', flip()] }, /needs 'wrap'/],
    [{ edges: [slide(1), slide(1)] }, /needs 'wrap'/],
    [{ edges: [flip(), flip(-1)] }, /needs 'wrap'/],
    [{ edges: ['wrap', flip(2)] }, /shift of 0/],
    [{ edges: ['wrap', flip(-1)], size: 5 }, /shift of 0/],
    [{ edges: ['wrap', slide(0.5)] }, /whole shift/],
  ])('refuses %j', (options, message) => {
    expect(() => gridFrom(options)).toThrow(message);
    expect(() => gridFrom(options)).toThrow(LifeError);
  });
});

it.each([
  ...['wrap', 'dead', 'mirror', 'klein', 'cross', 'sphere'].map((edges) => [edges]),
  [['mirror', 'wrap']],
  [['wrap', slide(1)]],
  [[slide(3), 'wrap']],
  [['wrap', flip(-1)]],
  [[flip(-1), 'wrap']],
])('reads the same cells as the oracle, laps past %j edges', (option) => {
  const { shape, edges } = gridFrom({ shape: [4, option === 'sphere' ? 4 : 6], edges: option });
  const labels = coordsOf(shape).map((_, index) => index + 1);
  for (const far of coordsOf([27, 27]).map((coord) => coord.map((at) => at - 13))) {
    const [label] = oracle(labels, { shape, edges, offsets: [far], next: (_, [read]) => read });
    const cell = cellAt(far, { shape, edges });
    expect([far, cell ? indexOf(cell, shape) + 1 : 0]).toEqual([far, label]);
  }
});
