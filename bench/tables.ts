// Rule tables and History against bgolly, on the patterns that come with Golly. GOLLY names its folder.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { createBoard, formatPattern, parsePattern } from '../lib';
import { check, heading, OwnTime, race, report, rounded } from './measure';
import { againstConway } from './rules';

const GOLLY = process.env.GOLLY ?? '/usr/share/golly';
const RULES = join(GOLLY, 'Rules/');
const LIBRARY = join(__dirname, '../dist/index.js');

/** A pattern runs for the first power of four that takes bgolly this long, or else for the most. */
const ENOUGH_MS = 100;
const MOST_GENERATIONS = 4 ** 10;

export async function run(): Promise<void> {
  await againstConway([1024, 1024], [[{ rule: 'LifeHistory' }, 0.334]], 200);
  if (spawnSync('bgolly').error || !existsSync(RULES)) return report('Tables', 'needs Golly');
  heading('A busy WireWorld board against bgolly');
  await busyWireWorld(1024, 20);
  if (!existsSync(LIBRARY)) return report('Patterns', 'needs npm run build');
  heading("Golly's patterns against bgolly, each in a new process, less the time to load");
  const primes = await againstGolly(join(GOLLY, 'Patterns/WireWorld/primes.mc'), 1e7);
  const means = [primes];
  for (const folder of ['Loops', 'Self-Rep']) {
    const ratios = [];
    for (const file of filesIn(join(GOLLY, 'Patterns', folder)))
      ratios.push(await againstGolly(file));
    means.push(geometricMean(ratios));
    report(`${folder}, in the geometric mean`, `${ratios.length} patterns`, means.at(-1));
  }
  report('All three, in the geometric mean', '', geometricMean(means), { atLeast: 2 });
}

const geometricMean = (values: number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

const filesIn = (folder: string): string[] =>
  (readdirSync(folder, { recursive: true }) as string[])
    .filter((name) => /\.(rle|mc)(\.gz)?$/.test(name))
    .map((name) => join(folder, name))
    .sort();

/** bgolly stamps each line with its seconds so far. It takes one step, and so its longest leaps. */
function bgolly(file: string, algorithm: string, from: bigint, generations: number) {
  const limits = ['-m', `${from + BigInt(generations)}`, '-i', `${generations}`, '-M', '2000'];
  const args = ['-b', '-a', algorithm, '-s', RULES, ...limits, file];
  const { stdout } = spawnSync('bgolly', args, { encoding: 'utf8' });
  const lines = [...stdout.matchAll(/^([\d.e-]+) pop ([\d,]+)$/gm)];
  const [first, last] = [lines[0], lines.at(-1)!];
  const population = BigInt(last[2].replaceAll(',', ''));
  return { ms: 1000 * (Number(last[1]) - Number(first[1])), population };
}

/** The first, short step compiles the kernels, from other cells than those that are timed. */
const OURS = `
  const [library, folder, file, generations] = process.argv.slice(1);
  const { readFileSync, existsSync } = require('node:fs');
  const rules = (name) => existsSync(folder + name + '.rule') ? readFileSync(folder + name + '.rule', 'utf8') : undefined;
  const pattern = require(library).parsePattern(readFileSync(file), { rules });
  for (const engine of ['tiles', 'hashlife']) pattern.subtract(pattern).set([0, 0]).step(8, { engine }).population;
  const began = performance.now();
  const { population } = pattern.step(Number(generations)).exact;
  console.log(performance.now() - began, String(population));`;

async function againstGolly(file: string, wanted?: number): Promise<number> {
  const rules = (name: string) =>
    existsSync(`${RULES + name}.rule`) ? readFileSync(`${RULES + name}.rule`, 'utf8') : undefined;
  const { rule, exact } = parsePattern(readFileSync(file), { rules });
  const algorithm = /^(JvN29|Nobili32|Hutton32)$/.test(`${rule}`) ? 'JvN' : 'RuleLoader';
  const theirs = (generations: number) => bgolly(file, algorithm, exact.generation, generations);
  let generations = wanted ?? 4 ** 4;
  while (!wanted && generations < MOST_GENERATIONS && theirs(generations).ms < ENOUGH_MS)
    generations *= 4;
  const populations = new Set<bigint>();
  const [ours, golly] = await race(
    [
      () => {
        const args = ['-e', OURS, LIBRARY, RULES, file, `${generations}`];
        const [ms, population] = spawnSync(process.execPath, args).stdout.toString().split(' ');
        populations.add(BigInt(population));
        return new OwnTime(Number(ms));
      },
      () => {
        const { ms, population } = theirs(generations);
        populations.add(population);
        return new OwnTime(ms);
      },
    ],
    2,
  );
  check(populations.size === 1, file);
  const times = `${rounded(ours)} ms, bgolly ${rounded(golly)} ms`;
  report(`${basename(file)}, ${generations.toLocaleString('en')}`, times, golly / ours);
  return golly / ours;
}

async function busyWireWorld(size: number, generations: number): Promise<void> {
  const bit = (seed: number) => createBoard({ size, random: { seed } }).cells();
  const [low, high] = [bit(1), bit(2)];
  const cells = low.map((each, i) => each + 2 * high[i]);
  const board = createBoard({ size, rule: 'WireWorld', cells });
  const folder = mkdtempSync(join(tmpdir(), 'life-bench-'));
  const file = join(folder, 'busy.rle');
  writeFileSync(file, formatPattern(board));
  const [ours, golly] = await race(
    [
      () => board.step(generations, { threads: 1 }),
      () => new OwnTime(bgolly(file, 'RuleLoader', 0n, generations).ms),
    ],
    3,
  );
  rmSync(folder, { recursive: true });
  const rate = `${rounded((size * size * generations) / ours / 1e3)} M cells/s`;
  report(`${size}×${size} torus`, rate, golly / ours, { atLeast: 20 });
}
