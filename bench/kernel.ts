// The dense kernel on one thread, beside a fixed reference kernel if there is one.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { volume } from '../lib/grid';
import { heading, OwnTime, race, report } from './measure';
import { busyBoard, checkConway, inG, rateOf } from './soups';

/** Gives a function that makes one short run and returns its cell updates a second. */
type Yardstick = (dimensions: number) => () => number;

const FRIENDLY = [
  [4096, 4096],
  [256, 256, 256],
  [128, 32, 32, 32],
  [128, 16, 16, 16, 16],
];
const AWKWARD = [
  [1000, 999],
  [6, 200_001],
  [100, 100, 100],
  [37, 41, 700],
  [33, 33, 33, 33],
  Array(5).fill(17),
  Array(6).fill(11),
];
const GENERATIONS = 200;

export async function run(): Promise<void> {
  const path = resolve(process.env.YARDSTICK ?? resolve(__dirname, '../../shared/yardstick.js'));
  const yardstick: Yardstick | undefined = existsSync(path)
    ? createRequire(__filename)(path).yardstick
    : undefined;
  const peers = [2, 3, 4, 5].map((dimensions) => yardstick?.(dimensions));
  const measure = (shape: number[], atLeast: number) =>
    measureShape(shape, peers[Math.min(shape.length, 5) - 2], shape.length > 5 ? 0.3 : atLeast);

  heading(`step(${GENERATIONS}) on one thread${yardstick ? ', against the yardstick' : ''}`);
  for (const shape of FRIENDLY) await measure(shape, 1.1);
  for (const shape of AWKWARD) await measure(shape, 0.5);
  heading('The same, on shapes drawn at random');
  for (const dimensions of [2, 2, 3, 3, 4, 4, 5, 5, 6, 6])
    await measure(randomShape(dimensions), 0.5);
}

/** Sides of 6 or more, lopsided as often as not, and one to eight million cells. */
function randomShape(dimensions: number): number[] {
  const weights = Array.from({ length: dimensions }, () => Math.random() ** 2);
  const total = weights.reduce((a, b) => a + b);
  const spare = 2 ** (20 + 3 * Math.random()) / 6 ** dimensions;
  return weights.map((weight) => Math.ceil(6 * spare ** (weight / total)));
}

async function measureShape(
  shape: number[],
  peer: (() => number) | undefined,
  atLeast: number,
): Promise<void> {
  const board = busyBoard(shape);
  let last = board;
  const updates = volume(shape) * GENERATIONS;
  const [ours, theirs] = await race(
    [
      () => (last = board.step(GENERATIONS, { threads: 1 })),
      () => new OwnTime(peer ? (updates * 1000) / peer() : NaN),
    ],
    9,
  );
  checkConway(board.step(GENERATIONS - 1), last);
  const [rate, peerRate] = [ours, theirs].map((time) => inG(rateOf(board, GENERATIONS, time)));
  if (peer) report(shape.join('×'), `${rate} against ${peerRate}`, theirs / ours, { atLeast });
  else report(shape.join('×'), rate);
}
