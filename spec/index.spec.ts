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
