import assert from 'node:assert';
import fc from 'fast-check';
import { Set } from 'immutable';
import { createBoard, LifeError } from '../lib';
import { grids } from './engine/arbitraries';
import { soup } from './rule/arbitraries';

const blinker = createBoard({
  size: 5,
  alive: [
    [1, 2],
    [2, 2],
    [3, 2],
  ],
});

it('gives back its cells, their coordinates and their number, before a step and after', () => {
  const boxes = fc.integer({ min: 1, max: 5 }).chain((dimensions) => grids(dimensions, 5000));
  const property = fc.property(boxes, fc.constantFrom(2, 3, 256), ({ shape }, states) => {
    const cells = soup(1, shape, states);
    const start = createBoard({ shape, cells, rule: { states, byCount: (state) => state } });
    const live = [...cells.keys()].filter((index) => cells[index]);
    for (const board of [start, start.step(1e6)]) {
      expect(board.population).toBe(live.length);
      expect(board.cells().join()).toBe(cells.join());
      expect(board.coords().join()).toBe(live.flatMap(board.toCoord).join());
    }
  });
  fc.assert(property, { numRuns: 25 });
});

it('is not changed by stepping, by editing, or through what it hands out', () => {
  blinker.cells().fill(1);
  const edited = blinker.with([0, [4, 4]]).with([[2, 2]], 0);
  expect([
    blinker.step().generation,
    edited.population,
    edited.get(24),
    edited.get([2, 2]),
  ]).toEqual([1, 4, 1, 0]);
  expect([blinker.generation, ...blinker.coords()]).toEqual([0, 1, 2, 2, 2, 3, 2]);
  expect(() => Object.assign(blinker, { generation: 7 })).toThrow(TypeError);
});

it('equals a board with the same cells, grid and rule, whatever the generation', () => {
  const cells = blinker.cells();
  const others = [{ size: 5, edges: 'dead' }, { size: 5, rule: 'HighLife' }, { shape: [25, 1] }];
  const boards = [
    blinker,
    blinker.step(),
    ...others.map((options) => createBoard({ ...options, cells })),
  ];
  expect(Set([...boards, blinker.step(2), blinker.step(1e9 + 1)]).size).toBe(boards.length);
});

it('shows its cells to toEqual and deepStrictEqual', () => {
  expect(blinker.with([0])).not.toEqual(blinker.with([1]));
  expect(blinker.step(1e6)).toStrictEqual(blinker.step(2).step(1e6 - 2));
  expect(() => assert.deepStrictEqual(blinker.with([0]), blinker.with([1]))).toThrow();
});

it.each([
  [() => blinker.step(-1), /number of generations.*-1/],
  [() => blinker.step(1.5), /number of generations.*1\.5/],
  [() => blinker.step(1, { thread: 1 }), /Unknown key 'thread'/],
  [() => blinker.step(1, { threads: 0 }), /threads must be/],
  [() => blinker.get(25), /off the 5×5 grid/],
  [() => blinker.with([0], 2), /from 0 to 1, but got 2/],
  [() => blinker.with(3), /list of indices or coordinates/],
  [() => createBoard({ size: 65537 }), /past the limit of 4294967296/],
])('refuses bad input: %#', (act, message) => {
  expect(act).toThrow(LifeError);
  expect(act).toThrow(message);
});
