// Noise, series of populations, and a run streamed to numpy.
import { execFileSync } from 'node:child_process';
import type { NoiseOptions } from '../lib';
import { commandInFolder } from './command';
import { check, heading, race, report, rounded } from './measure';
import { busyBoard, inG, rateOf } from './soups';

const NOISES: Omit<NoiseOptions, 'seed'>[] = [
  { update: 0.5 },
  { update: 0.91 },
  { flip: 0.001 },
  { update: 0.9137, flip: 0.3331 },
];
const SHAPES = [
  [256, 256],
  [1000, 999],
  [1024, 1024],
  [4096, 4096],
  [128, 128, 128],
];

export async function run(): Promise<void> {
  // A board keeps the kernel that it has, so WebAssembly's rate needs a process of its own.
  execFileSync(process.execPath, [...process.execArgv, __filename], {
    env: { ...process.env, GAME_OF_LIFE_N_MACHINE_CODE: 'off' },
    stdio: 'inherit',
  });
  await measureSeries('with the best kernel and every core');

  heading('A run as one array');
  const { command, peak, cleanUp } = commandInFolder();
  const [time] = await race([command('run --size 1024 -g 1023 --every 1 -o run.npy')], 1);
  report(
    '1 GB of .npy, and its peak memory',
    `${rounded(time)} ms`,
    peak(),
    { atMost: 200 },
    ' MB',
  );
  cleanUp();
}

async function measureNoise(shape: number[]): Promise<void> {
  const board = busyBoard(shape);
  for (const chances of NOISES) {
    const noisy = board.withNoise({ seed: 1, ...chances });
    const [plain, time] = await race(
      [() => board.step(400, { threads: 1 }), () => noisy.step(20)],
      25,
    );
    check(noisy.step(20).equals(noisy.step(7).step(13)), 'Noise');
    const name = Object.entries(chances).map((entry) => entry.join(' '));
    const rates = `${inG(rateOf(board, 20, time))} against ${inG(rateOf(board, 400, plain))}`;
    report(`${shape.join('×')}, ${name.join(', ')}`, rates, plain / 20 / time, { atLeast: 0.05 });
  }
}

async function measureSeries(how: string): Promise<void> {
  heading(`populations(n) and trajectory(n, { every: 100 }) against step(n), ${how}`);
  for (const shape of SHAPES) {
    const board = busyBoard(shape);
    const count = shape.reduce((a, b) => a * b) > 2 ** 20 ? 200 : 1000;
    // Long enough for the engine to settle on its kernel.
    const warm = board.step(Math.ceil(2e10 / shape.reduce((a, b) => a * b)));
    const [plain, counted, framed] = await race(
      [
        () => board.step(count),
        () => board.populations(count),
        () => [...board.trajectory(count, { every: 100 })],
      ],
      25,
    );
    check(
      warm.population > 0 && board.populations(count)[count] === board.step(count).population,
      'populations',
    );
    report(`${shape.join('×')}, populations`, inG(rateOf(board, count, counted)), plain / counted, {
      atLeast: 0.7,
    });
    report(`${shape.join('×')}, trajectory`, inG(rateOf(board, count, framed)), plain / framed);
  }
}

async function inWebAssembly(): Promise<void> {
  heading('Noise, against the plain rate of WebAssembly on one thread');
  for (const shape of [
    [1024, 1024],
    [128, 128, 128],
  ])
    await measureNoise(shape);
  await measureSeries('in WebAssembly');
}

if (require.main === module) void inWebAssembly();
