import { checkInteger, checkKeys, LifeError, show } from '../errors';
import type { RuleSpec } from '../rule/rule';
import { type Census, combined, readCensus } from './census';
import { type CensusParameters, checkSameParameters, parametersFrom } from './parameters';
import { SOUP_KEYS, type SoupOptions } from './parameters';
import { lengthOf, shardOf, type SoupRange, takeFrom, without } from './ranges';

/** All that is used of an `AbortSignal`, whose type a user may have neither from the DOM nor Node. */
export interface StopSignal {
  readonly aborted: boolean;
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

/** What a search and a sweep both take, beside what they work on. */
export interface JobOptions<Result> {
  /** An earlier result with the same parameters. What it holds is kept and not done again. */
  readonly resume?: Result;
  /** An `AbortSignal`. The job then resolves with what it has so far, which can be resumed. */
  readonly signal?: StopSignal;
  /** Called a few times a second with the result so far, and how much is left to do. */
  readonly onProgress?: (result: Result, left: number) => void;
  /** @default one for each core */
  readonly threads?: number;
}

export interface SearchOptions extends SoupOptions, JobOptions<Census> {
  /** @default 'B3/S23' */
  readonly rule?: RuleSpec;
  /** How many soups to run. @default 1000 */
  readonly soups?: number;
  /** The number of the first. @default 0 */
  readonly from?: number;
  /** `'i/n'` runs only the i-th of n parts of those soups, with i from 1 to n. */
  readonly shard?: string;
}

export const JOB_KEYS = ['resume', 'signal', 'onProgress', 'threads'];
const SEARCH_KEYS = ['rule', ...SOUP_KEYS, 'soups', 'from', 'shard', ...JOB_KEYS];

export const PROGRESS_MILLISECONDS = 250;

export function checkJob<Result>({ signal, onProgress }: JobOptions<Result>): void {
  if (signal !== undefined && typeof signal?.addEventListener !== 'function') {
    throw new LifeError(`signal must be an AbortSignal, but got ${show(signal)}`);
  }
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw new LifeError(`onProgress must be a function, but got ${show(onProgress)}`);
  }
}

/** Hands out the soups of one search, and adds up the censuses that come back in any order. */
export class Dispatcher {
  readonly parameters: CensusParameters;
  private readonly waiting: SoupRange[];
  private left: number;
  private parts: Census[];
  private due = performance.now() + PROGRESS_MILLISECONDS;

  constructor(private readonly options: SearchOptions) {
    checkKeys('the search options', options, SEARCH_KEYS);
    checkJob(options);
    const { from = 0, soups = 1000, shard = '1/1', resume } = options;
    checkInteger('from', from, 0);
    checkInteger('soups', soups, 0, Number.MAX_SAFE_INTEGER - from);
    this.parameters = parametersFrom(options);
    const start = resume === undefined ? combined(this.parameters, []) : readCensus(resume);
    checkSameParameters('resume this census', start.parameters, this.parameters);
    this.parts = [start];
    this.waiting = without(shardOf([from, from + soups], shard), start.ranges);
    this.left = lengthOf(this.waiting);
  }

  /** The next soups: at most `most`, and fewer near the end, so that all `takers` finish together. */
  take(most: number, takers = 1): SoupRange | undefined {
    return takeFrom(this.waiting, Math.min(most, Math.ceil(lengthOf(this.waiting) / takers)));
  }

  /** Hands these soups out again, before any others. */
  putBack(ranges: readonly SoupRange[]): void {
    this.waiting.unshift(...ranges);
  }

  add(part: Census): void {
    this.parts.push(part);
    this.left -= part.soups;
    if (performance.now() >= this.due) this.report();
  }

  report(): void {
    const total = this.total();
    this.due = performance.now() + PROGRESS_MILLISECONDS;
    this.options.onProgress?.(total, this.left);
  }

  total(): Census {
    this.parts = [combined(this.parameters, this.parts)];
    return this.parts[0];
  }
}
