import fc from 'fast-check';
import { createBoard, gameFactory } from '../../lib';
import { DenseEngine } from '../../lib/engine/dense';
import { lawOf } from '../../lib/rule/bind';
import { partsOf } from '../../lib/space/parts';
import { lifeLike } from '../oracle';
import { rulesWithMeaning } from '../rule/arbitraries';
import { games } from './arbitraries';

const compiled = rulesWithMeaning.filter(({ spec }) => !spec.byCell);

it('games that take turns in a kernel give the frames of the oracle', () => {
  const property = fc.property(games(compiled, 4000), games(compiled, 4000), (...pair) => {
    const playbacks = pair.map(({ board }) =>
      DenseEngine.compile(board, lawOf(board.rule, board.dimensions)).playback(
        partsOf(board).cells,
      ),
    );
    for (let generation = 0; generation < 4; generation++) {
      pair.forEach(({ after }, i) => {
        expect(playbacks[i].frame().join()).toBe(after(generation).join());
        playbacks[i] = playbacks[i].next();
      });
    }
  });
  fc.assert(property, { numRuns: 25 });
});

it('sums of the Moore block give the frames of the oracle', () => {
  const counts = fc.uniqueArray(fc.nat(2));
  const rules = fc
    .tuple(fc.integer({ min: 1, max: 5 }), counts, counts, fc.integer({ min: 2, max: 4 }))
    .map(([dimensions, low, high, states]) => {
      const [birth, survival] = [low, high].map((some) =>
        some.map((n) => n * 3 ** (dimensions - 1) - (n && dimensions - 1)),
      );
      return {
        spec: { birth, survival, states },
        dimensions,
        next: lifeLike(birth, survival, states),
      };
    });
  const property = fc.property(games(rules, 8000), ({ board, after }) => {
    const [, , third] = gameFactory(board);
    expect(third.join()).toBe(after(2).join());
  });
  fc.assert(property);
});

it('a game goes on unbroken when a kernel takes over', () => {
  const start = createBoard({
    shape: [31, 29],
    edges: 'mirror',
    rule: 'B34/S34',
    random: { seed: 1 },
  });
  const compile = jest.spyOn(DenseEngine, 'compile');
  const game = gameFactory(start);
  const frames = Array.from({ length: 1500 }, () => game.next().value.join(''));
  expect(compile).toHaveBeenCalledTimes(1);
  expect(frames).toEqual(Array.from(start.trajectory(1499), (board) => board.cells().join('')));
});

it('a board keeps its kernel, whatever else is stepped meanwhile', () => {
  const board = createBoard({ shape: [300, 299], random: { seed: 1 } }).step(100);
  for (let width = 1; width <= 3000; width++) createBoard({ shape: [width, 1] }).step();
  const compile = jest.spyOn(DenseEngine, 'compile').mockClear();
  expect(board.step(100).generation).toBe(200);
  expect(compile).not.toHaveBeenCalled();
});

it.each([
  [[701, 403], 'B3/S23', 'klein'],
  [[71, 67, 59], '4/4/5/M', 'dead'],
])('plays a game of %j, whose frames are transposed, as a board steps', (shape, rule, edges) => {
  const board = createBoard({ shape, rule, edges, random: { seed: 1, density: 0.2 } });
  const game = gameFactory(board);
  for (const each of board.trajectory(4))
    expect(Buffer.compare(Uint8Array.from(game.next().value), each.cells())).toBe(0);
});
