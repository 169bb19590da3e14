import { List, Range, Repeat, Set } from 'immutable';
import { createBoard, gameFactory, LifeError } from '../lib';

it.each([
  ['indices', { alive: [1, 6, 6] }],
  ['coordinates', { alive: [[1, 0], Int32Array.of(2, 1)] }],
  ['a Set of Lists', { alive: Set([List([1, 0]), List([2, 1])]) }],
  ['a lazy range', { alive: Range(1, 7, 5) }],
  ['an iterator', { alive: [1, 6].values() }],
  ['a frame', { cells: [0, 1, 0, 0, 0, 0, 1, 0] }],
  ['a typed frame', { cells: Uint8Array.of(0, 1, 0, 0, 0, 0, 1, 0) }],
  ['a List frame', { cells: List([0, 1, 0, 0, 0, 0, 1, 0]) }],
])('starts from %s', (_, start) => {
  expect([...createBoard({ shape: [4, 2], ...start }).cells()]).toEqual([0, 1, 0, 0, 0, 0, 1, 0]);
});

it('goes on from a board of many states, given its own properties', () => {
  const board = createBoard({ size: 9, edges: 'klein', rule: '345/2/5', random: { seed: 1 } }).step(
    4,
  );
  const { shape, edges, rule, generation } = board;
  const copy = createBoard({ shape, edges, rule, generation, cells: board.cells() });
  expect(copy.step(3).equals(board.step(3))).toBe(true);
  expect(copy.generation).toBe(4);
});

it('fills the same cells from one seed, whatever the shape or rule', () => {
  const random = { seed: 9, density: 0.3 };
  const line = createBoard({ shape: [210], random, rule: 'W30' }).cells();
  expect(createBoard({ shape: [5, 6, 7], random, rule: '4/4/5/M' }).cells()).toEqual(line);
});

it.each([
  ['B3/S23', 2],
  ['proportional', 2],
  ['4555', 3],
  ['3D5..7/6', 3],
  ['W110', 1],
])('takes the dimensions that %s implies', (rule, dimensions) => {
  expect(createBoard({ size: 5, rule }).shape).toEqual(Array(dimensions).fill(5));
});

it.each([{}, { shape: [6, 4] }, { edges: 'klein' }, { dimensions: 2 }])(
  "takes the grid of a rule's suffix beside %j",
  (options) => {
    const board = createBoard({ rule: 'B3/S23:K6*,4', ...options });
    expect(board.equals(createBoard({ shape: [6, 4], edges: 'klein' }))).toBe(true);
  },
);

it.each([
  [{ rule: 'B3/S23:T6,4', shape: [4, 6] }, /drop the rule's suffix/],
  [{ rule: 'B3/S23:T6,4', size: 6 }, /drop the rule's suffix/],
  [{ rule: 'B3/S23:T6,4', edges: 'dead' }, /drop the rule's suffix/],
  [{ rule: 'B3/S23:T6,4', dimensions: 3 }, /2D|suffix/],
  [{ rule: 'B3/S23:T0,4' }, /unbounded/],
  [{ rule: '4555', dimensions: 2 }, /3D|3 dim/],
  [{ rule: { birth: [27], survival: [] }, dimensions: 3 }, /27/],
  [{ alive: [1], cells: [] }, /alive and cells/],
  [{ alive: 3 }, /alive must be a list/],
  [{ alive: '12' }, /alive must be a list/],
  [{ cells: [0, 1] }, /has 16 cells, but cells has 2/],
  [{ size: 1, cells: [2] }, /cells\[0\] must be a whole number from 0 to 1, but got 2/],
  [{ size: 1, cells: [true] }, /cells\[0\]/],
  [{ size: 1, cells: Array(1) }, /cells\[0\]/],
  [{ cells: List([0, 1]) }, /but cells has 2/],
  [{ alive: [{ x: 1, y: 2 }] }, /a coordinate a list of numbers, but got an object/],
  [{ shape: Int32Array.of(3, 3) }, /must be an array .* got an instance of Int32Array/],
  [{ edges: [null, 'wrap'] }, /edge of axis 0 .* got null/],
  [{ size: 2 ** 53 }, /from 1 to 9007199254740991/],
  [{ generation: -1 }, /generation must be/],
  [{ pattern: 3 }, /pattern must be/],
  [{ size: 4096, dimensions: 4 }, /limit/],
])('refuses %j', (options, message) => {
  expect(() => createBoard(options)).toThrow(message);
  expect(() => createBoard(options)).toThrow(LifeError);
});

it('refuses endless cells, such as a game given in place of its frame', () => {
  expect(() => createBoard({ cells: Repeat(0) })).toThrow(/has 16 cells, but cells has more/);
  expect(() => createBoard({ cells: gameFactory() })).toThrow(/cells\[0\] .* but got \[0, 0/);
});
