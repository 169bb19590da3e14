import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { List } from 'immutable';

/** The package as a new script finds it, with no shape remembered. */
let life;
beforeEach(async () => {
  jest.resetModules();
  life = await import('../lib');
});

describe('toCoord and toIndex', () => {
  it('take options, a game or a board', () => {
    const options = { size: 3, dimensions: 3, edges: 'dead', random: { seed: 1 } };
    const implied = { size: 3, rule: '4555' };
    for (const place of [options, implied, life.gameFactory(options), life.createBoard(options)]) {
      expect(life.toCoord(11, place)).toEqual([2, 0, 1]);
      expect(life.toIndex([0, 0, 1], place)).toBe(9);
    }
  });

  it('need no grid while all games and boards have one shape', () => {
    life.gameFactory({ size: 3, dimensions: 3 }, 1);
    life.createBoard({ shape: [3, 3, 3], edges: 'dead' });
    expect(() => life.gameFactory(5, 2, 99)).toThrow(/off the/);
    expect(life.toCoord(11)).toEqual([2, 0, 1]);
    expect([11, 9].map(life.toCoord).map(life.toIndex)).toEqual([11, 9]);
    expect(List([11, 9]).map(life.toCoord).toSet().map(life.toIndex).toArray()).toEqual([11, 9]);
  });

  it('never guess', () => {
    expect(() => life.toCoord(1)).toThrow(/No game.*toCoord\(index, grid\)/);
    life.gameFactory(3, 3);
    expect(() => life.toCoord(11, 4, 2)).toThrow(/must be an object/);
    expect(() => life.toCoord(11, { sise: 4 })).toThrow(/Unknown key 'sise'/);
    expect(() => life.toCoord(11, { pattern: 'glider' })).toThrow(/game or board/);
    life.createBoard({ size: 4 });
    life.gameFactory(3, 3);
    expect(() => [1].map(life.toCoord)).toThrow(/several shapes.*toCoord\(index, grid\)/);
    expect(() => life.toIndex([1, 1])).toThrow(/several shapes.*toIndex\(coord, grid\)/);
  });
});

it.each([
  ['toBoard', () => life.catalogue('glider').toBoard({ size: 8 })],
  ['parseBoard', () => life.parseBoard('x = 3, y = 1, rule = B3/S23:T8,8\n3o!')],
  ['seedBoard', () => life.seedBoard('B3/S23', { size: 8 })],
])('counts a board from %s among those made', (_, make) => {
  make();
  expect(life.toCoord(11)).toEqual([3, 1]);
  life.gameFactory(3, 3);
  expect(() => life.toCoord(11)).toThrow(/several shapes/);
});

it('counts no board that the package makes for itself', async () => {
  const { renderPng } = await import('../lib/render');
  life.gameFactory(3, 3);
  const bounded = life.parsePattern('x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!').step(50);
  life.identify(bounded);
  life.formatPattern(bounded);
  renderPng(bounded, { generations: 2 });
  expect(life.toCoord(11)).toEqual([2, 0, 1]);
});

it('does not guess whether undefined stands for the options or the size', () => {
  expect(() => life.gameFactory(undefined, 1, 2)).toThrow(/options or a size/);
  expect(life.gameFactory(undefined, undefined).shape).toEqual([4, 4]);
});

it('exports exactly what the manual lists', () => {
  const manual = readFileSync(join(__dirname, '../docs/api.md'), 'utf8');
  const rows = manual.slice(manual.indexOf('`game-of-life-n`'), manual.indexOf('/render`'));
  const names = [...rows.matchAll(/`(\w+)`/g)].map(([, name]) => name);
  expect(Object.keys(life).sort()).toEqual(names.sort());
});

describe('the pattern option', () => {
  it('centres a pattern or a catalogue name', () => {
    const row = life.parsePattern('#Life 1.06\n10 -3\n11 -3\n12 -3');
    expect(
      life
        .gameFactory({ shape: [5, 3], pattern: row })
        .next()
        .value.join(''),
    ).toBe('000000111000000');
    const named = life.createBoard({ pattern: 'glider' });
    expect(named.equals(life.createBoard({ pattern: life.catalogue('glider') }))).toBe(true);
    expect(named.step(20).population).toBe(5);
  });

  it('brings its rule and grid unless they are given', () => {
    const pattern = life.parsePattern('x = 3, y = 1, rule = B36/S23:P9,7\n3o!');
    const summary = ({ shape, edges, rule }) => `${shape} ${edges} ${rule.toString(2)}`;
    expect(summary(life.gameFactory({ pattern }))).toBe('9,7 dead,dead B36/S23');
    const given = { size: 5, edges: 'wrap', rule: 'B2/S' };
    expect(summary(life.createBoard({ pattern, ...given }))).toBe('5,5 wrap,wrap B2/S');
    expect(life.createBoard({ size: 12, pattern: 'glider-4555' }).shape).toEqual([12, 12, 12]);
  });

  it.each([
    [{ pattern: 'glider', size: 2 }, /does not fit/],
    [{ pattern: 'glider', size: 6000 }, /createBoard/],
    [{ pattern: 'glider', alive: [1] }, /only one of/],
    [{ pattern: 'glyder' }, /not in the catalogue/],
  ])('refuses %j', (options, message) => expect(() => life.gameFactory(options)).toThrow(message));
});

describe('neighbours', () => {
  it('lists indices in stencil order, once for each offset', () => {
    expect(life.neighbours(0, { size: 4, dimensions: 2 })).toEqual([15, 12, 13, 3, 1, 7, 4, 5]);
    expect(life.neighbours(0, { shape: [2] })).toEqual([1, 1]);
  });

  it('leaves out those past a dead edge', () => {
    expect(life.neighbours([0, 0], { size: 4, edges: 'dead' })).toEqual([1, 4, 5]);
  });

  it("follows the rule's stencil, or the one given", () => {
    const options = { size: 4, rule: 'B2/S1V' };
    for (const place of [options, life.gameFactory(options), life.createBoard(options)]) {
      expect(life.neighbours(5, place)).toEqual([1, 4, 6, 9]);
    }
    expect(life.neighbours(0, { shape: [9], radius: 2 })).toEqual([7, 8, 1, 2]);
  });

  it('needs a grid, and a cell on it', () => {
    expect(() => life.neighbours(0)).toThrow(/grid must be an object/);
    expect(() => life.neighbours(16, {})).toThrow(/off the 4×4 grid/);
  });
});
