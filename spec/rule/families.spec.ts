import fc from 'fast-check';
import { createBoard, gameFactory, parseRule } from '../../lib';
import { lawOf } from '../../lib/rule/bind';
import { oracle } from '../oracle';
import { henselSide, range, rulesWithMeaning, soup, withKernel } from './arbitraries';

const conway = (state, neighbours) => {
  const live = neighbours.filter(Boolean).length;
  return live === 3 || (state === 1 && live === 2) ? 1 : 0;
};

function gridsOf(dimensions) {
  const each = (item) => fc.array(item, { minLength: dimensions, maxLength: dimensions });
  const side = fc.integer({ min: 1, max: [70, 12, 5, 3][dimensions - 1] });
  const plain = fc.record({
    shape: each(side),
    edges: each(fc.constantFrom('wrap', 'dead', 'mirror')),
  });
  const surfaces = fc
    .tuple(side, side)
    .chain(([w, h]) =>
      fc.constantFrom(
        { shape: [w, h], edges: 'klein' },
        { shape: [w, h], edges: 'cross' },
        { shape: [w, w], edges: 'sphere' },
        { shape: [w, h], edges: ['wrap', { flip: false, shift: 3 }] },
        { shape: [w, 2 * h], edges: [{ flip: true, shift: -1 }, 'wrap'] },
      ),
    );
  return dimensions === 2 ? fc.oneof(plain, surfaces) : plain;
}

it('runs every family on every edge as the oracle does', () => {
  const games = rulesWithMeaning.chain((rule) =>
    fc.tuple(fc.constant(rule), gridsOf(rule.dimensions), fc.nat()),
  );
  fc.assert(
    fc.property(games, ([{ spec, dimensions, offsets, next }, grid, seed]) => {
      const cells = soup(seed, grid.shape, parseRule(spec, dimensions).states);
      const board = createBoard({ ...grid, rule: spec, cells });
      const step = (frame) =>
        oracle(frame, { shape: board.shape, edges: board.edges, offsets, next });
      const expected = step(step(cells));
      expect([...board.step(2).cells()]).toEqual(expected);
      expect([...withKernel(board).step(2).cells()]).toEqual(expected);
    }),
    { numRuns: 150 },
  );
});

describe('Hensel letters', () => {
  const bornOn = (side) => {
    const { lives } = lawOf(parseRule(`B${side}/S1e`), 2).transition;
    return range(0, 255).filter((arrangement) => lives[2 * arrangement]);
  };

  it.each([
    [1, 'ce', [4, 4]],
    [2, 'cekain', [4, 4, 8, 8, 2, 2]],
    [3, 'cekainyqjr', [4, 4, 4, 4, 4, 8, 4, 8, 8, 8]],
    [4, 'cekainyqjrtwz', [1, 1, 8, 8, 4, 8, 8, 4, 8, 8, 4, 4, 4]],
    [6, 'cekain', [4, 4, 8, 8, 2, 2]],
  ])('share out the arrangements of %i neighbours', (count, letters, sizes) => {
    const classes = [...letters].map((letter) => bornOn(count + letter));
    expect(classes.map((members) => members.length)).toEqual(sizes);
    expect(classes.flat().sort((a, b) => a - b)).toEqual(bornOn(count));
  });

  it('survive a round trip', () => {
    fc.assert(
      fc.property(
        henselSide(0),
        henselSide(0),
        fc.constantFrom(2, 7),
        (birth, survival, states) => {
          const rule = parseRule(`${survival}/${birth}/${states}`);
          expect(lawOf(parseRule(`${rule}`), 2)).toEqual(lawOf(rule, 2));
        },
      ),
      { numRuns: 50 },
    );
  });
});

describe('a cell function', () => {
  it.each([[[16, 13]], [[7, 6, 5]]])("gives Conway's frames on %j", (shape) => {
    const options = { shape, random: { seed: 3, density: shape.length === 2 ? 0.4 : 0.2 } };
    const frames = (rule) => {
      const game = gameFactory({ ...options, rule });
      return range(0, 12).map(() => game.next().value);
    };
    expect(frames(conway)).toEqual(frames('B3/S23'));
    expect(new Set(frames(conway).map(String)).size).toBe(13);
  });

  it('is told which cell it gave an impossible state', () => {
    const board = createBoard({ alive: [[2, 1]], rule: (state) => 2 * state });
    expect(() => board.step()).toThrow(/returned 2 for the cell at \[2, 1\]/);
  });

  it('equals only itself, and is not compiled', () => {
    const rule = parseRule(conway);
    expect(rule.isCompiled).toBe(false);
    expect(rule.equals(parseRule({ byCell: conway }))).toBe(true);
    expect(rule.equals(parseRule({ byCell: conway, radius: 2 }))).toBe(false);
    expect(rule).not.toEqual(parseRule((state) => state));
  });
});

it('does not carry a table made for one dimension into another', () => {
  const majority = { byCount: (_, live) => +(live > 4) };
  expect(`${createBoard({ dimensions: 3, rule: majority }).rule}`).toBe('3D5..26/5..26');
  expect(() => createBoard({ dimensions: 3, rule: parseRule(majority) })).toThrow(
    /worked out for 2D/,
  );
});
