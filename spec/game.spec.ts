import { createBoard, gameFactory, LifeError } from '../lib';

const picture = (rows) => [...rows.replaceAll('/', '')].map((cell) => +(cell === 'O'));
const take = (game, count) => Array.from({ length: count }, () => game.next().value);

it.each([
  ['options', () => gameFactory({ size: 4, dimensions: 2 }, 1, 3, 4, 5, 10, 11)],
  ['numbers', () => gameFactory(4, 2, 1, 3, 4, 5, 10, 11)],
])('yields the start and then each generation, given %s', (_, make) => {
  expect(take(make(), 3)).toStrictEqual(
    ['.O.O/OO../..OO/....', '.OO./.O../OOOO/O..O', '.OOO/..../..../....'].map(picture),
  );
});

it('is an empty 4×4 game by default', () => {
  expect(gameFactory().next()).toEqual({ value: Array(16).fill(0), done: false });
  expect(gameFactory(3).shape).toEqual([3, 3]);
});

it('is a real generator, and steps only when asked', () => {
  const rule = jest.fn(() => 0);
  const game = gameFactory({ size: 2, rule });
  expect(Object.prototype.toString.call(game)).toBe('[object Generator]');
  game.next();
  expect(rule).not.toHaveBeenCalled();
  game.next();
  expect(rule).toHaveBeenCalledTimes(4);
});

it('shares nothing with its frames or its arguments', () => {
  const cells = picture('...../..O../..O../..O../.....');
  const [start, game] = [[...cells], gameFactory({ size: 5, cells })];
  cells.fill(1);
  game.next().value.fill(1);
  game.next().value.fill(1);
  expect(game.next().value).toEqual(start);
});

it('binds toCoord and toIndex to its grid', () => {
  const { toCoord, toIndex } = gameFactory({ shape: [4, 3] });
  expect([11, 4].map(toCoord)).toEqual([
    [3, 2],
    [0, 1],
  ]);
  expect(
    [
      [3, 2],
      [0, 1],
    ].map(toIndex),
  ).toEqual([11, 4]);
});

it('yields every state of a rule that has more than two', () => {
  const options = { shape: [9, 11], rule: '345/2/7', random: { seed: 3, density: 0.3 } };
  const frame = take(gameFactory(options), 8)[7];
  expect(frame).toEqual([...createBoard(options).step(7).cells()]);
  expect(Math.max(...frame)).toBe(6);
});

it.each([
  ['dead', '...../...../OO.../...../.....'],
  ['wrap', '...../...../OO..O/...../.....'],
  ['mirror', '...../O..../.O.../O..../.....'],
])('plays a blinker against a %s edge', (edges, expected) => {
  const cells = picture('...../O..../O..../O..../.....');
  expect(take(gameFactory({ size: 5, edges, cells }), 2)[1]).toEqual(picture(expected));
});

it.each([
  ['B2/S', '.O/O.'],
  ['B4/S', '../.O'],
])('counts a neighbour once for each offset that reaches it, under %s', (rule, expected) => {
  expect(take(gameFactory({ size: 2, rule }, 0), 2)[1]).toEqual(picture(expected));
});

it.each([
  [[0], /size must be/],
  [['4', 2], /size must be/],
  [[4, 2.5], /dimensions must be/],
  [[4, 2, 16], /index 16 is off the 4×4 grid/],
  [[4, 2, undefined], /An index is a number.* got undefined/],
  [[null], /must be an object/],
  [[[4, 4]], /must be an object/],
  [[{ dimension: 3 }], /Unknown key 'dimension'/],
  [[{ rule: 'B9/S23' }], /9/],
  [[{ random: { seed: 1 } }, 3], /arguments or the random option/],
  [[{ shape: [2 ** 25 + 1] }], /33554433 cells.*33554432.*createBoard/],
  [[{ size: 1024, dimensions: 3, random: { seed: 1 } }], /createBoard/],
])('throws at the call when given %j', (args, message) => {
  expect(() => gameFactory(...args)).toThrow(message);
  expect(() => gameFactory(...args)).toThrow(LifeError);
});
