// Runs of a pattern by us and by bgolly. Each has a process of its own, so that none finds what an
// earlier one worked out.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatPattern, parsePattern, type Pattern } from '../lib';
import { check, rounded } from './measure';

export const ROOT = join(__dirname, '..');
/** A run that takes longer is cut off, and counted as taking this long. */
const PATIENCE_MS = 20_000;

/** Start-up is loading the library and the file, and compiling each engine on another pattern. */
const OUR_RUN = `
  const { createPattern, createBoard, parsePattern } = require('game-of-life-n');
  const [file, generations, threads, warm] = process.argv.slice(1);
  const start = parsePattern(require('fs').readFileSync(file));
  for (const engine of warm ? ['tiles', 'hashlife', undefined] : []) {
    const soup = createBoard({ size: 64, rule: start.rule, random: { seed: 1 } });
    createPattern(soup, { bounded: false }).step(500, { engine }).population;
  }
  const began = performance.now();
  const { population } = start.step(BigInt(generations), { threads: +threads }).exact;
  console.log(performance.now() - began, String(population));`;

export interface Outcome {
  /** Undefined if the run was cut off. */
  population?: string;
  /** Milliseconds without start-up, and with it. */
  stepping: number;
  whole: number;
  /** Peak kilobytes, where GNU time is there to measure them. */
  memory: number;
}

export function launch(command: string[], read: (printed: string) => [number, string]): Outcome {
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

export const ours = (file: string, generations: number, warm = 'warm', threads = 1): Outcome =>
  launch(
    [process.execPath, '-e', OUR_RUN, file, `${generations}`, `${threads}`, warm],
    (printed) => {
      const [milliseconds, population] = printed.trim().split(' ');
      return [Number(milliseconds), population];
    },
  );

/** With -b, bgolly stamps each generation that it reaches, and then its population. */
export function golly(file: string, generations: number, algorithm: string): Outcome {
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
export function bests(
  work: string,
  contenders: (() => Outcome)[],
  by: 'stepping' | 'whole' = 'stepping',
): Outcome[] {
  let outcomes = contenders.map((contender) => contender());
  const populations = new Set(outcomes.flatMap(({ population }) => population ?? []));
  check(populations.size <= 1, work);
  for (let round = 0; round < 2; round++) {
    outcomes = outcomes.map((best, i) => {
      const next = best.whole < 5000 ? contenders[i]() : best;
      return next[by] < best[by] ? next : best;
    });
  }
  return outcomes;
}

const shown = ({ stepping, population }: Outcome) =>
  `${population === undefined ? 'over ' : ''}${rounded(stepping)} ms`;
export const versus = (mine: Outcome, theirs: Outcome) => `${shown(mine)} against ${shown(theirs)}`;
export const geometricMean = (ratios: number[]) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

export async function withFile<T>(
  pattern: Pattern,
  format: 'rle' | 'mc',
  use: (file: string) => T | Promise<T>,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'life-bench-'));
  try {
    writeFileSync(join(folder, 'start'), formatPattern(pattern, format));
    return await use(join(folder, 'start'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
