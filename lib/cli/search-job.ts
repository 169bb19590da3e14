// What `search` and `sweep` share: the flags for soups, and a long job that keeps a file up to date.
import { readFile } from 'node:fs/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { JobOptions } from '../discover/ledger';
import type { SoupOptions } from '../discover/parameters';
import { LifeError } from '../errors';
import {
  checkWritable,
  fileError,
  fraction,
  interruptible,
  print,
  progressLine,
  sizes,
  toJson,
  UsageError,
  wholeNumber,
  writeOutput,
} from './io';

export interface JobFlags {
  readonly output?: string;
  readonly minutes?: number;
  readonly json?: boolean;
  readonly csv?: boolean;
}

export type SoupFlags = SoupOptions & { readonly soups?: number; readonly threads?: number };

const SAVE_MILLISECONDS = 2000;

/** A timer holds 2^31 milliseconds. */
const MAX_MINUTES = 35_000;

export const addJobOptions = (command: Command): Command =>
  command
    .option('--dimensions <n>', '1 to 6 (default: what the rule implies, or 2)', wholeNumber(1))
    .option('--size <n>', "the soup's side (default: 16 in 2D, 10 in 3D, 6 in 4D)", wholeNumber(1))
    .addOption(
      new Option('--shape <sizes>', 'any box for the soup, such as 8x32')
        .argParser(sizes)
        .conflicts('size'),
    )
    .option(
      '--density <fraction>',
      'its share of live cells (default: 0.5; 0.25 above 2D)',
      fraction,
    )
    .option('--symmetry <name>', 'none (default), mirror, mirrors, point, diagonal, rotate or full')
    .option('--seed <seed>', 'a number or a word (default: 1)')
    .option('--max-generations <n>', 'a soup still busy then is unsettled', wholeNumber(1))
    .option('--max-population <n>', 'a soup with more cells has exploded', wholeNumber(1))
    .option('--threads <n>', 'how many to use (default: one for each core)', wholeNumber(1))
    .option('--minutes <n>', 'stop after this long, and keep what is done', minutes)
    .option('-o, --output <file>', 'keep the result in this JSON file, and resume from it')
    .option('--json', 'print JSON')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'));

function minutes(text: string): number {
  if (Number(text) > 0 && Number(text) <= MAX_MINUTES) return Number(text);
  throw new InvalidArgumentError(
    `Give a number above 0 and up to ${MAX_MINUTES}, such as 30 or 0.5.`,
  );
}

/** The JSON in a file, or undefined if the file is empty, or `optional` and not there. */
export async function readJson(path: string, { optional = false } = {}): Promise<unknown> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (optional && error.code === 'ENOENT') return undefined;
    throw fileError('read', path, error);
  });
  const text = new TextDecoder().decode(bytes);
  try {
    return text.trim() ? JSON.parse(text) : undefined;
  } catch {
    throw new LifeError(
      `${path} is not JSON, so it is no result of this command; it is left as it is`,
    );
  }
}

/** What the file named by `--output` holds now. Fails if it could not be kept up to date. */
export async function readOutput(output: string | undefined): Promise<unknown> {
  if (output === undefined) return undefined;
  if (output === '-' || /\.csv$/i.test(output)) {
    throw new UsageError(
      '--output names a JSON file to resume from; to print, use --json or --csv',
    );
  }
  await checkWritable(output);
  return readJson(output, { optional: true });
}

export const saveJson = (path: string, value: unknown): Promise<void> =>
  writeOutput(path, `${toJson(value)}\n`);

/** Runs a job with a progress line, until it is done, interrupted or out of time. */
export async function runJob<Result>(
  { output, minutes }: JobFlags,
  job: (options: JobOptions<Result>) => Promise<Result>,
  describe: (result: Result, left: number) => string,
  show: (result: Result) => string,
): Promise<void> {
  const resume = (await readOutput(output)) as Result | undefined;
  const progress = progressLine();
  const stop = new AbortController();
  const deadline = minutes && setTimeout(() => stop.abort(), minutes * 60_000);
  let [due, saving] = [0, Promise.resolve()];
  let latest: Result | undefined;
  function onProgress(result: Result, left: number): void {
    latest = result;
    progress.show(describe(result, left));
    if (!output || performance.now() < due) return;
    due = Infinity;
    // If the file cannot be written the job stops, and the last save below says why.
    saving = saveJson(output, result).then(
      () => void (due = performance.now() + SAVE_MILLISECONDS),
      () => stop.abort(),
    );
  }
  try {
    latest = await interruptible((interrupt) => {
      interrupt.addEventListener('abort', () => stop.abort());
      return job({ resume, signal: stop.signal, onProgress });
    });
  } finally {
    clearTimeout(deadline);
    progress.clear();
    await saving;
    // Even a job that failed keeps its work, and work that cannot be saved is at least printed.
    if (output && latest) {
      await saveJson(output, latest).catch(async (error) => {
        await print(show(latest!));
        throw error;
      });
    }
  }
  await print(show(latest));
}
