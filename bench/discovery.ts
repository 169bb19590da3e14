import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type * as Life from '../lib';
import type { Census, SearchOptions } from '../lib';
import { check, heading, race, report, rounded } from './measure';

// The built package, whose threads start as a user's do.
const { catalogue, createBoard, createPattern, identify, search }: typeof Life =
  createRequire(__filename)('game-of-life-n');

const CLI = join(__dirname, '../dist/cli.js');
/** An apgsearch for b3s23 and C1 that cannot upload, and a built checkout of version 0.1.0. */
const { APGSEARCH_OFFLINE, LIFE_BASELINE } = process.env;

const LIFE_SOUPS = 30_000;
const IN_4D =
  '--rule B12,13/S12..16 --dimensions 4 --symmetry mirrors --size 8 --density 0.15 --max-generations 400 --max-population 4000';
const SEARCHES = {
  '4555, 20,000 soups of 10³': '--rule 4555 --soups 20000',
  '4555, 100,000 of them': '--rule 4555 --soups 100000',
  'The 4D search in the docs': `${IN_4D} --soups 200`,
  'The same, with 4,000 soups': `${IN_4D} --soups 4000`,
};
const FATES = { 'r-pentomino': /1103/, acorn: /5206/, 'gosper-gun': /^gun, period 30/ };

const WARM_UP_MILLISECONDS = 1000;
const STEADY_MILLISECONDS = 4000;

export async function run(): Promise<void> {
  const seed = Math.floor(Math.random() * 1e9);
  heading(`Soup search on one thread, as whole commands (seed ${seed})`);
  await againstApgsearch(seed);
  await againstBaseline(seed);
  await identifying();
  await givingUp(seed);
  if (availableParallelism() < 2) return;

  heading('Soup search on two cores against one, once the threads run');
  for (const rule of ['4555', 'B3/S23']) {
    const [one, two] = [
      await steadyRate({ rule, seed, threads: 1 }),
      await steadyRate({ rule, seed, threads: 2 }),
    ];
    report(rule, `${rounded(two)} against ${rounded(one)} soups/s`, two / one, { atLeast: 1.8 });
  }
}

function outputOf(program: string, args: string, cwd?: string, ...first: string[]): string {
  const { status, stdout } = spawnSync(program, [...first, ...args.split(' ')], {
    cwd,
    encoding: 'utf8',
  });
  check(status === 0, `${program} ${args}`);
  return stdout;
}

const command = (args: string, cli = CLI) => outputOf(process.execPath, args, undefined, cli);

const censusOf = (args: string, seed: number, cli = CLI): Census =>
  JSON.parse(command(`search ${args} --seed ${seed} --threads 1 --json`, cli));

async function againstApgsearch(seed: number): Promise<void> {
  const name = `Life, ${rounded(LIFE_SOUPS)} soups of 16²`;
  const ours = () => {
    const { soups, objects } = censusOf(`--soups ${LIFE_SOUPS}`, seed);
    check(soups === LIFE_SOUPS && objects.at(-1)?.id === 'xs4_33', name);
  };
  // It writes its census where it runs, and with -t stops after the first.
  const folder = mkdtempSync(join(tmpdir(), 'life-bench-'));
  const peer = (path: string) => () =>
    outputOf(resolve(path), `-n ${LIFE_SOUPS} -s ${seed} -t 1`, folder);
  const times = await race(APGSEARCH_OFFLINE ? [ours, peer(APGSEARCH_OFFLINE)] : [ours], 3);
  rmSync(folder, { recursive: true });
  const [rate, theirs] = times.map((time) => (1000 * LIFE_SOUPS) / time);
  if (!theirs) report(name, `${rounded(rate)}/s; set APGSEARCH_OFFLINE`);
  else
    report(name, `${rounded(rate)}/s, apgsearch ${rounded(theirs)}`, rate / theirs, { atLeast: 2 });
}

async function againstBaseline(seed: number): Promise<void> {
  const clis = LIFE_BASELINE ? [CLI, join(LIFE_BASELINE, 'dist/cli.js')] : [CLI];
  for (const [name, args] of Object.entries(SEARCHES)) {
    const results = new Set<string>();
    const [ours, theirs] = await race(
      clis.map((cli) => () => {
        const { outcomes, objects } = censusOf(args, seed, cli);
        const ash = objects.filter(({ emits }) => !emits).map(({ id, count }) => [id, count]);
        results.add(JSON.stringify([outcomes, ash]));
      }),
      3,
    );
    check(results.size === 1, name);
    if (!theirs) report(name, `${rounded(ours)} ms; set LIFE_BASELINE`);
    else
      report(name, `${rounded(ours)} ms, 0.1.0 ${rounded(theirs)}`, theirs / ours, { atLeast: 3 });
  }
}

async function identifying(): Promise<void> {
  heading('identify as a whole command, against node -e 0');
  for (const [name, fate] of Object.entries(FATES)) {
    const [ours, bare] = await race([
      () => check(fate.test(command(`identify ${name}`)), name),
      () => outputOf(process.execPath, '-e 0'),
    ]);
    report(name, `${rounded(ours)} against ${rounded(bare)} ms`, ours / bare, { atMost: 10 });
  }
}

async function givingUp(seed: number): Promise<void> {
  heading('identify giving up, against stepping as far a generation at a time');
  const soup = (rule: string, size: number, dimensions: number, density: number) =>
    createPattern(createBoard({ rule, size, dimensions, random: { seed, density } }), {
      bounded: false,
    });
  const gun = catalogue('gosper-gun');
  const cases = {
    'The rabbits': [catalogue('rabbits'), 10_000],
    'A gun aimed at a distant block': [
      gun.union(catalogue('block').translate([9014, 9000])),
      10_000,
    ],
    'A 256² soup, 1,000 generations': [soup('B3/S23', 256, 2, 0.4), 1000],
    'A soup that explodes': [soup('B34/S34', 64, 2, 0.4), 10_000],
    'A 3D soup that explodes': [soup('B5/S3..6', 16, 3, 0.2), 10_000],
  } as const;
  for (const [name, [pattern, maxGenerations]] of Object.entries(cases)) {
    const { kind, generations } = identify(pattern, { maxGenerations });
    check(kind === 'unknown', name);
    const [ours, stepping] = await race(
      [() => identify(pattern, { maxGenerations }), () => pattern.populations(generations)],
      3,
    );
    report(name, `${rounded(ours)} against ${rounded(stepping)} ms`, ours / stepping, {
      atMost: 3,
    });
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
