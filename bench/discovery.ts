import { availableParallelism } from 'node:os';
import { createRequire } from 'node:module';
import type * as Life from '../lib';
import type { Census, SearchOptions } from '../lib';
import { check, heading, race, report, rounded } from './measure';

// The built package, whose threads start as a user's do.
const { search }: typeof Life = createRequire(__filename)('game-of-life-n');

const CASES = [
  { name: '4555, 10³ at 0.25', rule: '4555', soups: 20_000, target: 5000, commonest: /^xs6_/ },
  { name: 'Life, 16² at 0.5', rule: 'B3/S23', soups: 5000, target: 1500, commonest: /^xs4_33$/ },
];

const WARM_UP_MILLISECONDS = 1000;
const STEADY_MILLISECONDS = 4000;

export async function run(): Promise<void> {
  const seed = Math.floor(Math.random() * 1e9);
  heading(`Soup search on one core, from a cold start (seed ${seed})`);
  for (const { name, rule, soups, target, commonest } of CASES) {
    let census: Census | undefined;
    const [best] = await race(
      [async () => (census = await search({ rule, soups, seed, threads: 1 }))],
      3,
    );
    check(census?.soups === soups && commonest.test(census.objects.at(-1)?.id ?? ''), name);
    report(
      name,
      `${rounded(soups)} soups in ${rounded(best)} ms`,
      (1000 * soups) / best,
      { atLeast: target },
      '/s',
    );
  }
  if (availableParallelism() < 2) return;

  heading('Soup search on two cores against one, once the threads run');
  for (const { name, rule } of CASES) {
    const [one, two] = [
      await steadyRate({ rule, seed, threads: 1 }),
      await steadyRate({ rule, seed, threads: 2 }),
    ];
    report(name, `${rounded(two)} against ${rounded(one)} soups/s`, two / one, { atLeast: 1.8 });
  }
}

/** Soups a second between the first and the last progress report after the warm-up. */
async function steadyRate(options: SearchOptions): Promise<number> {
  const warm = performance.now() + WARM_UP_MILLISECONDS;
  const reports: { time: number; soups: number }[] = [];
  await search({
    ...options,
    soups: 1e12,
    signal: AbortSignal.timeout(WARM_UP_MILLISECONDS + STEADY_MILLISECONDS),
    onProgress: ({ soups }) => reports.push({ time: performance.now(), soups }),
  });
  const [first, last] = [reports.find(({ time }) => time > warm)!, reports.at(-1)!];
  return (1000 * (last.soups - first.soups)) / (last.time - first.time);
}
