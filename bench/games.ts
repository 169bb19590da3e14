// The front door: plain-array frames, small games, start-up and the random fill.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import CellularAutomata from 'cellular-automata';
import { createBoard, type Frame, gameFactory } from '../lib';
import { coordsIn, indexOf, volume } from '../lib/grid';
import { check, heading, OwnTime, race, report, rounded } from './measure';

/** Each shape beside the least speed-up over `cellular-automata` that it should show. */
const FRAMES: [size: number, dimensions: number, atLeast: number][] = [
  [64, 2, 12],
  [1024, 2, 12],
  [16, 3, 40],
  [64, 3, 40],
  [256, 3, 40],
  [8, 4, 100],
  [24, 4, 100],
];

const TINY = [[9], [64], [3, 3], [4, 4], [8, 8], [3, 3, 3], [5, 5, 5], [3, 3, 3, 3]];

export async function run(): Promise<void> {
  heading('A frame, against a plain loop over lists of neighbours');
  const upTo = (most: number) => 3 + Math.floor(Math.random() * (most - 2));
  const drawn = [200, 40, 12, 6].map((most, i) => Array.from({ length: i + 1 }, () => upTo(most)));
  for (const shape of [...TINY, ...drawn]) await againstPlainLoop(shape);
  heading('A frame, against frame.slice()');
  await againstSlice([64, 64]);
  await againstSlice([16, 16, 16]);
  heading('gameFactory, against npm cellular-automata');
  for (const [size, dimensions, atLeast] of FRAMES) {
    await frames(new Array<number>(dimensions).fill(size), atLeast);
  }
  await smallGames(1000);
  heading('Starting out');
  await load();
  await fill(256);
}

/** A soup that stays busy under B3/S23. */
const soup = (shape: number[]): Uint8Array => {
  const density = shape.length <= 2 ? 1 / 3 : 0.5 / 3 ** shape.length;
  return createBoard({ shape, random: { seed: 1, density } }).cells();
};

function peerOn(shape: number[], cells: Uint8Array): CellularAutomata {
  // Its last axis runs fastest.
  const peer = new CellularAutomata(shape.toReversed()).setOutOfBoundValue('wrap').setRule('23/3');
  peer.array.data.set(cells);
  return peer;
}

const agrees = (frame: Frame, peer: CellularAutomata): boolean =>
  frame.every((cell, index) => cell === peer.array.data[index]);

const versus = (ours: number, theirs: number): string =>
  `${rounded(ours)} ms against ${rounded(theirs)} ms`;

const inMicroseconds = (count: number, ...times: number[]): string =>
  times.map((time) => `${rounded((1000 * time) / count)} µs`).join(' against ');

/** Takes frames from a game, and gives the last. */
function lastOf(game: Iterator<Frame>, count: number): Frame {
  while (--count > 0) game.next();
  return game.next().value;
}

/** What anyone would write: twenty lines, with each cell's neighbours worked out beforehand. */
function* plainGame(shape: number[], cells: Uint8Array): Generator<Frame> {
  const steps = coordsIn(shape.map(() => 3)).filter((step) => step.some((by) => by !== 1));
  const lists = coordsIn(shape).map((coord) =>
    steps.map((step) =>
      indexOf(
        coord.map((at, axis) => (at + step[axis] - 1 + shape[axis]) % shape[axis]),
        shape,
      ),
    ),
  );
  for (let frame = [...cells]; ;) {
    yield frame;
    const next = frame.slice();
    for (let i = 0; i < frame.length; i++) {
      const list = lists[i];
      let live = 0;
      for (let j = 0; j < list.length; j++) live += frame[list[j]];
      next[i] = live === 3 || (live === 2 && frame[i] === 1) ? 1 : 0;
    }
    frame = next;
  }
}

async function againstPlainLoop(shape: number[]): Promise<void> {
  const cells = soup(shape);
  const count = Math.ceil(1e7 / (volume(shape) * 3 ** shape.length));
  const games = [gameFactory({ shape, cells }), plainGame(shape, cells)];
  const lasts: Frame[] = [];
  const [ours, theirs] = await race(games.map((game, i) => () => (lasts[i] = lastOf(game, count))));
  check(`${lasts[0]}` === `${lasts[1]}`, shape.join('×'));
  report(shape.join('×'), inMicroseconds(count, ours, theirs), theirs / ours, { atLeast: 1 });
}

async function againstSlice(shape: number[], count = 2000): Promise<void> {
  const game = gameFactory({ shape, cells: soup(shape) });
  let frame = lastOf(game, 1);
  const [ours, copying] = await race([
    () => (frame = lastOf(game, count)),
    () => {
      for (let i = 0; i < count; i++) frame = frame.slice();
    },
  ]);
  const expected = createBoard({ shape, cells: soup(shape) }).step(7 * count);
  check(`${frame}` === `${expected.cells()}`, shape.join('×'));
  report(shape.join('×'), inMicroseconds(count, ours, copying), ours / copying, { atMost: 4 });
}

/** The time of one frame. Ours includes its share of making the game, over at least ten frames. */
export async function frames(shape: number[], atLeast: number): Promise<void> {
  const cells = soup(shape);
  const theirCount = Math.ceil(2e6 / (volume(shape) * 3 ** shape.length));
  const ourCount = Math.max(10, Math.ceil(2e6 / volume(shape)));
  let [frame, peer] = [[] as Frame, peerOn(shape, cells)];
  const [ours, theirs] = await race(
    [
      () => {
        const start = performance.now();
        const game = gameFactory({ shape, cells });
        for (let generation = 0; generation < ourCount; generation++) {
          const { value } = game.next();
          if (generation === theirCount) frame = value;
        }
        return new OwnTime((performance.now() - start) / ourCount);
      },
      () => (peer = peerOn(shape, cells).iterate(theirCount)),
    ],
    volume(shape) > 2 ** 22 ? 2 : 5,
  );
  check(frame.length > 0 && agrees(frame, peer), shape.join('×'));
  const each = theirs / theirCount;
  report(`A frame of ${shape.join('×')}`, versus(ours, each), each / ours, { atLeast });
}

/** Many different small shapes, as a property test makes them, drawn afresh on each run. */
export async function smallGames(count: number): Promise<void> {
  const upTo = (most: number) => 1 + Math.floor(Math.random() * most);
  const shapes = new Map<string, number[]>();
  while (shapes.size < count) {
    const dimensions = upTo(4);
    const shape = Array.from({ length: dimensions }, () => upTo([64, 24, 8, 4][dimensions - 1]));
    shapes.set(String(shape), shape);
  }
  const games = [...shapes.values()].map((shape) => ({ shape, cells: soup(shape) }));
  let [lasts, peers] = [[] as Frame[], [] as CellularAutomata[]];
  const fifthFrame = (options: (typeof games)[number]) => {
    const [, , , , fifth] = gameFactory(options);
    return fifth;
  };
  // One round only: a second would find the kernels that the first compiled.
  const [ours, theirs] = await race(
    [
      () => (lasts = games.map(fifthFrame)),
      () => (peers = games.map(({ shape, cells }) => peerOn(shape, cells).iterate(4))),
    ],
    1,
  );
  check(
    lasts.every((frame, i) => agrees(frame, peers[i])),
    'A small game',
  );
  report(`${count} small games, five frames each`, versus(ours, theirs), theirs / ours, {
    atLeast: 5,
  });
}

export async function load(): Promise<void> {
  const [work, cwd] = ['Load and take two frames, against node -e 0', join(__dirname, '..')];
  if (!existsSync(join(cwd, 'dist/index.js'))) return report(work, 'needs npm run build');
  const node = (script: string) => () => execFileSync(process.execPath, ['-e', script], { cwd });
  const twoFrames = `const [, second] = require('game-of-life-n').gameFactory(4, 2, 1, 3, 4, 5, 10, 11);
    process.exitCode = +(second.join('') !== '0110010011111001');`;
  const [ours, bare] = await race([node(twoFrames), node('0')], 15);
  report(work, versus(ours, bare), ours / bare, { atMost: 2 });
}

export async function fill(size: number): Promise<void> {
  const [cells, density] = [size ** 3, 1 / 3];
  let population = 0;
  const [ours, theirs] = await race([
    () => ({ population } = createBoard({ size, dimensions: 3, random: { seed: 1, density } })),
    () => {
      const bytes = new Uint8Array(cells);
      for (let i = 0; i < cells; i++) bytes[i] = +(Math.random() < density);
      return bytes;
    },
  ]);
  check(Math.abs(population - cells * density) < 3 * Math.sqrt(cells), 'The random fill');
  report(`Fill ${size}³, against a Math.random() loop`, versus(ours, theirs), theirs / ours, {
    atLeast: 1,
  });
}
