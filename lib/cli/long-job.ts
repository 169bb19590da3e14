// What `search` and `sweep` share: the flags for soups, and a long job that keeps a file up to date.
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { JobOptions } from '../discover/dispatcher';
import type { SoupOptions } from '../discover/parameters';
import { print } from './files';
import { fraction, sizes, wholeNumber } from './flags';
import { interruptible } from './interrupt';
import { progressLine } from './messages';
import { ResultFile } from './result-file';

export interface JobFlags {
  readonly output?: string;
  readonly minutes?: number;
  readonly json?: boolean;
  readonly csv?: boolean;
}

export type SoupFlags = SoupOptions & { readonly soups?: number; readonly threads?: number };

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

/** Runs a job with a progress line, until it is done, interrupted or out of time. */
export async function runJob<Result>(
  { output, minutes }: JobFlags,
  job: (options: JobOptions<Result>) => Promise<Result>,
  describe: (result: Result, left: number) => string,
  show: (result: Result) => string,
): Promise<void> {
  const file = output === undefined ? undefined : await ResultFile.open(output);
  const progress = progressLine();
  const stop = new AbortController();
  const deadline = minutes && setTimeout(() => stop.abort(), minutes * 60_000);
  file?.ended.addEventListener('abort', () => stop.abort());
  function onProgress(soFar: Result, left: number): void {
    progress.show(describe(soFar, left));
    file?.update(soFar);
  }
  let result: Result | undefined;
  try {
    const resume = (await file?.read()) as Result | undefined;
    result = await interruptible((interrupt) => {
      interrupt.addEventListener('abort', () => stop.abort());
      return job({ resume, signal: stop.signal, onProgress });
    });
  } finally {
    clearTimeout(deadline);
    progress.clear();
    // Even a job that failed keeps its work.
    await file?.close(result);
  }
  await print(show(result));
}
