// Unbounded patterns against bgolly, on one thread and with no engine named. Every run has a
// process of its own, so that none finds what an earlier one worked out.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { catalogue, createBoard, createPattern, formatPattern, LifeError } from '../lib';
import { parsePattern, type Pattern } from '../lib';
import { check, heading, race, report, rounded } from './measure';

const ROOT = join(__dirname, '..');
const GOLLY = '/usr/share/golly/Patterns';
/** A run that takes longer is cut off, and counted as taking this long. */
const PATIENCE_MS = 20_000;

/** Start-up is loading the library and the file, and compiling each engine on another pattern. */
const OUR_RUN = `
  const { createPattern, createBoard, parsePattern } = require('game-of-life-n');
  const [file, generations, warm] = process.argv.slice(1);
  const start = parsePattern(require('fs').readFileSync(file));
  for (const engine of warm ? ['tiles', 'hashlife', undefined] : []) {
    const soup = createBoard({ size: 64, rule: start.rule, random: { seed: 1 } });
    createPattern(soup, { bounded: false }).step(500, { engine }).population;
  }
  const began = performance.now();
  const { population } = start.step(BigInt(generations), { threads: 1 }).exact;
  console.log(performance.now() - began, String(population));`;

interface Outcome {
  /** Undefined if the run was cut off. */
  population?: string;
  /** Milliseconds without start-up, and with it. */
  stepping: number;
  whole: number;
  /** Peak kilobytes, where GNU time is there to measure them. */
  memory: number;
}

function launch(command: string[], read: (printed: string) => [number, string]): Outcome {
  const limited = ['timeout', `${PATIENCE_MS / 1000}`, ...command];
  const [program, ...args] = existsSync('/usr/bin/time')
    ? ['time', '-f', '%M', ...limited]
    : limited;
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: ROOT, encoding: 'utf8' });
  const [whole, memory] = [performance.now() - began, Number(/(\d+)\s*$/.exec(stderr)?.[1])];
  if (status === 124) return { stepping: whole, whole, memory };
  if (status !== 0) throw new Error(`${command[0]} failed: ${stderr}`);
  const [stepping, population] = read(stdout);
  return { stepping, population, whole, memory };
}

const ours = (file: string, generations: number, warm = 'warm'): Outcome =>
  launch([process.execPath, '-e', OUR_RUN, file, `${generations}`, warm], (printed) => {
    const [milliseconds, population] = printed.trim().split(' ');
    return [Number(milliseconds), population];
  });

/** With -b, bgolly stamps each generation that it reaches, and then its population. */
function golly(file: string, generations: number, algorithm: string): Outcome {
  const end = parsePattern(readFileSync(file)).generation + generations;
  // Left alone, QuickLife stops to count at every generation.
  const stride = algorithm === 'QuickLife' ? ['-i', `${generations}`] : [];
  return launch(['bgolly', '-b', '-a', algorithm, '-m', `${end}`, ...stride, file], (printed) => {
    const counts = [...printed.matchAll(/^(\S+) pop ([\d,]+)$/gm)];
    const [first, last] = [counts[0], counts[counts.length - 1]];
    return [1000 * (Number(last[1]) - Number(first[1])), last[2].replaceAll(',', '')];
  });
}

/** The best outcome of each contender, in alternating rounds; slow ones get a single round. */
function bests(work: string, contenders: (() => Outcome)[]): Outcome[] {
  let outcomes = contenders.map((contender) => contender());
  const populations = new Set(outcomes.flatMap(({ population }) => population ?? []));
  check(populations.size <= 1, work);
  for (let round = 0; round < 2; round++) {
    outcomes = outcomes.map((best, i) => {
      const next = best.whole < 5000 ? contenders[i]() : best;
      return next.stepping < best.stepping ? next : best;
    });
  }
  return outcomes;
}

const shown = ({ stepping, population }: Outcome) =>
  `${population === undefined ? 'over ' : ''}${rounded(stepping)} ms`;
const versus = (mine: Outcome, theirs: Outcome) => `${shown(mine)} against ${shown(theirs)}`;
const geometricMean = (ratios: number[]) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

/** The files of Golly's folders that are two-state and unbounded, which both its algorithms run. */
const filesIn = (folders: string[]): string[] =>
  folders
    .flatMap((folder) => readdirSync(join(GOLLY, folder)).map((name) => join(GOLLY, folder, name)))
    .filter((file) => {
      try {
        const { rule, grid } = parsePattern(readFileSync(file));
        return rule.states === 2 && grid === undefined;
      } catch (error) {
        if (error instanceof LifeError) return false;
        throw error;
      }
    });

async function withFile<T>(pattern: Pattern, use: (file: string) => T | Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'life-bench-'));
  try {
    writeFileSync(
      join(folder, 'start'),
      formatPattern(pattern, pattern.dimensions > 2 ? 'rlen' : 'rle'),
    );
    return await use(join(folder, 'start'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function soup(size: number, generations: number): Promise<void> {
  const board = createBoard({ size, random: { seed: 1, density: 1 / 3 } });
  const work = `A ${size}² soup, ${generations} generations`;
  const [mine, theirs] = await withFile(createPattern(board, { bounded: false }), (file) =>
    bests(work, [() => ours(file, generations), () => golly(file, generations, 'QuickLife')]),
  );
  report(work, versus(mine, theirs), theirs.stepping / mine.stepping, { atLeast: 4 });
}

export function classics(files: string[], generations: number): void {
  const ratios = files.map((file) => {
    const peers = ['QuickLife', 'HashLife'].map((name) => () => golly(file, generations, name));
    const [mine, quick, hash] = bests(file, [() => ours(file, generations), ...peers]);
    const theirs = quick.stepping < hash.stepping ? quick : hash;
    report(basename(file), versus(mine, theirs), theirs.stepping / mine.stepping);
    return theirs.stepping / mine.stepping;
  });
  report('Geometric mean', '', geometricMean(ratios), { atLeast: 1 });
  report('Worst', '', Math.min(...ratios), { atLeast: 0.3 });
}

export async function longRuns(files: string[], generations: number): Promise<void> {
  const idle = await withFile(catalogue('glider'), (file) => [
    ours(file, generations, '').memory,
    golly(file, generations, 'HashLife').memory,
  ]);
  const rows = files.flatMap((file) => {
    const [mine, cold, theirs] = bests(file, [
      () => ours(file, generations),
      () => ours(file, generations, ''),
      () => golly(file, generations, 'HashLife'),
    ]);
    const speed = theirs.stepping / mine.stepping;
    const isDecided = (mine.population ?? theirs.population) !== undefined;
    report(basename(file), versus(mine, theirs), isDecided ? speed : undefined);
    const whole = Math.max(cold.whole, theirs.whole) < 1000 ? [] : [theirs.whole / cold.whole];
    const memory = Math.max(1024, cold.memory - idle[0]) / Math.max(1024, theirs.memory - idle[1]);
    return isDecided ? [{ speed, whole, memory }] : [];
  });
  report('Geometric mean', '', geometricMean(rows.map(({ speed }) => speed)), { atLeast: 1 });
  const wholes = rows.flatMap(({ whole }) => whole);
  if (wholes.length > 0) {
    report('Worst whole process of a second or more', '', Math.min(...wholes), { atLeast: 0.8 });
  }
  const memories = rows.map(({ memory }) => memory);
  if (memories.some(Number.isNaN)) return report('Peak memory', 'needs GNU time');
  const worst = `at worst ${rounded(Math.max(...memories))}×`;
  report('Peak memory above idle, geometric mean', worst, geometricMean(memories), { atMost: 2 });
}

export async function gliders(names: string[]): Promise<void> {
  const command = (...args: string[]) =>
    spawnSync(process.execPath, ['dist/cli.js', ...args], { cwd: ROOT, encoding: 'utf8' }).stdout;
  for (const name of names) {
    let printed = '';
    const [flight, startUp] = await race([
      () => (printed = command('run', name, '-g', `${2n ** 60n}`, '--json')),
      () => command('--version'),
    ]);
    const { generation, population } = JSON.parse(printed) as Record<string, unknown>;
    check(generation === `${2n ** 60n}` && population === catalogue(name).population, name);
    const measured = `${rounded(flight)} ms against ${rounded(startUp)} ms`;
    report(name, measured, flight / startUp, { atMost: 10 });
  }
}

export async function run(): Promise<void> {
  heading("Gliders for 2^60 generations, against the command's start-up");
  if (!existsSync(join(ROOT, 'dist/cli.js'))) return report('Patterns', 'needs npm run build');
  await gliders(['glider-4555', 'glider-5766', 'glider-4d']);
  if (!existsSync(GOLLY)) return report('Against bgolly', "needs Debian's golly");
  heading("Unbounded chaos, against bgolly's QuickLife");
  await soup(4096, 1000);
  heading(
    "Methuselahs, guns and breeders for 30,000 generations, against bgolly's better algorithm",
  );
  classics(filesIn(['Life/Methuselahs', 'Life/Guns', 'Life/Breeders']), 30_000);
  heading("Golly's HashLife folder for 2^20 generations, against bgolly's HashLife");
  await longRuns(filesIn(['HashLife']), 2 ** 20);
}
