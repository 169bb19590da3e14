// Threads, boards beyond the cache, and boards that are mostly empty.
import { createRequire } from 'node:module';
import { createBoard } from '../lib';
import { check, heading, race, report, rounded } from './measure';
import { busyBoard, inG, randomShape, rateOf } from './soups';

// The built package, whose threads start as a user's do.
const built: { createBoard: typeof createBoard } = createRequire(__filename)('game-of-life-n');

const cube = (size: number, dimensions: number) => Array<number>(dimensions).fill(size);

export async function run(): Promise<void> {
  heading('Two threads against one, 300 generations');
  const drawn = [2, 2, 3, 3, 4, 4].map((dimensions) => randomShape(dimensions, 1e7, 1e8));
  for (const shape of [[5000, 4000], cube(300, 3), cube(60, 4), ...drawn]) {
    const board = busyBoard(shape, built.createBoard);
    const results = [board, board];
    const [one, two] = await race(
      [1, 2].map((threads, i) => () => (results[i] = board.step(300, { threads }))),
    );
    check(results[0].equals(results[1]), 'Two threads');
    const rates = [two, one].map((time) => inG(rateOf(board, 300, time)));
    report(shape.join('×'), rates.join(' against '), one / two, { atLeast: 1.8 });
  }

  heading('Beyond the cache, against a board of 2²⁴ cells: one thread, 200 generations');
  for (const shapes of [
    [cube(32768, 2), cube(4096, 2)],
    [cube(1024, 3), cube(256, 3)],
  ]) {
    const boards = shapes.map((shape) => busyBoard(shape));
    const times = await race(
      boards.map((board) => () => board.step(200, { threads: 1 })),
      3,
    );
    const [large, small] = boards.map((board, i) => rateOf(board, 200, times[i]));
    report(shapes[0].join('×'), `${inG(large)} against ${inG(small)}`, large / small, {
      atLeast: 0.8,
    });
  }

  heading('A lone glider against a soup on 16384², 1,000 generations');
  const gliderAt = (at: number) =>
    createBoard({
      size: 16384,
      alive: [
        [1, 0],
        [2, 1],
        [0, 2],
        [1, 2],
        [2, 2],
      ].map((cell) => cell.map((x) => x + at)),
    });
  const [glider, soup] = [gliderAt(5000).step(4), busyBoard(cube(16384, 2))];
  check(glider.step(1000).equals(gliderAt(5251)), 'The glider');
  const [lone, busy] = await race(
    [glider.step(4), soup].map((board) => () => board.step(1000, { threads: 1 })),
    3,
  );
  report('One thread', `${rounded(lone)} ms against ${rounded(busy)} ms`, busy / lone, {
    atLeast: 20,
  });
}
