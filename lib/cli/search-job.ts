import { type Census, mergeCensuses, readCensus } from '../discover/census';
import type { JobOptions } from '../discover/dispatcher';
import { parametersFrom } from '../discover/parameters';
import { without } from '../discover/ranges';
import { search } from '../discover/search';
import { soupOf } from '../discover/soup';
import { LifeError } from '../errors';
import { formatPattern } from '../formats/format';
import { print } from './files';
import { UsageError } from './flags';
import { interruptible } from './interrupt';
import { type JobFlags, runJob, type SoupFlags } from './long-job';
import { counted, jsonLine, progressLine, toJson, warn } from './messages';
import { censusCsv, censusTable } from './reports';
import { readJson, ResultFile } from './result-file';
import { ruleFinder, ruleSpec } from './rule-folders';

export interface SearchFlags extends SoupFlags, JobFlags {
  readonly rule?: string;
  readonly rules?: string[];
  readonly from?: number;
  readonly shard?: string;
  readonly merge?: string[];
  readonly replay?: number;
  readonly redis?: string;
  readonly batch?: number;
  readonly worker?: boolean;
}

export async function runSearch(flags: SearchFlags): Promise<void> {
  const { output, minutes, json, csv, merge, replay, redis, batch, worker, rules, ...given } =
    flags;
  const options = { ...given, rule: given.rule && ruleSpec(given.rule, ruleFinder('.', rules)) };
  const show = json ? jsonLine : csv ? censusCsv : censusTable;
  if (redis === undefined && (worker || batch)) {
    throw new UsageError(`${worker ? '--worker' : '--batch'} needs --redis and an address`);
  }
  if (worker) return work(redis!, options.threads);
  if (merge) return print(show(await merged(merge, output)));
  if (replay !== undefined) {
    const soup = soupOf({ parameters: parametersFrom(options) }, replay);
    return print(formatPattern(soup));
  }

  if (redis !== undefined && process.stderr.isTTY) {
    process.stderr.write(
      'The soups wait for workers: game-of-life-n search --worker --redis ADDRESS\n',
    );
  }
  async function run(job: JobOptions<Census>): Promise<Census> {
    if (redis === undefined) return search({ ...options, ...job });
    return (await import('../discover/queue')).searchOnQueue(redis, { ...options, ...job }, batch);
  }
  await runJob({ output, minutes }, run, progressText(), show);
}

/** The rate counts from the first report, so that the soups of a resumed file do not swell it. */
function progressText(): (census: Census, left: number) => string {
  let first: { time: number; left: number } | undefined;
  return ({ soups, objects }, left) => {
    first ??= { time: performance.now(), left };
    const rate = Math.round((1000 * (first.left - left)) / (performance.now() - first.time || 1));
    return `${counted(soups, 'soup')}, ${left.toLocaleString('en')} to go, ${rate} a second, ${counted(objects.length, 'kind')} of object`;
  };
}

async function merged(paths: readonly string[], output: string | undefined): Promise<Census> {
  const file = output === undefined ? undefined : await ResultFile.open(output);
  let result: Census | undefined;
  try {
    const censuses: Census[] = [];
    for (const path of paths) censuses.push(censusIn(path, await readJson(path)));
    const [census, old] = [mergeCensuses(censuses), await file?.read()];
    if (old !== undefined && !holds(census, censusIn(output!, old))) {
      throw new LifeError(
        `${output} holds soups that would be lost; merge it too, or name another file`,
      );
    }
    return (result = census);
  } finally {
    await file?.close(result);
  }
}

const holds = (whole: Census, part: Census): boolean =>
  toJson(whole.parameters) === toJson(part.parameters) &&
  part.ranges.every((range) => without(range, whole.ranges).length === 0);

function censusIn(path: string, json: unknown): Census {
  try {
    return readCensus(json);
  } catch (error) {
    throw new LifeError(`${path}: ${(error as Error).message}`);
  }
}

async function work(address: string, threads: number | undefined): Promise<void> {
  const { workOnQueue } = await import('../discover/queue');
  const progress = progressLine();
  let soups = 0;
  await interruptible((signal) =>
    workOnQueue(address, {
      threads,
      signal,
      onJob: (census) => progress.show(`${counted((soups += census.soups), 'soup')} run`),
      onTrouble: ({ message }) => warn(message),
    }),
  ).finally(() => progress.clear());
}
