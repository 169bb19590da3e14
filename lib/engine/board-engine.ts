import type { PlaneCells } from '../cells/plane-cells';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import type { Noise } from '../noise';

export interface StepOptions {
  /** The most threads to use. @default every core, for a job large enough to gain by it */
  readonly threads?: number;
}

export interface Job extends StepOptions {
  readonly generations: number;
  /** Soon after `performance.now()` passes this, the engine stops where it is. */
  readonly deadline: number;
  /** These generations and those that are likely to follow on the same grid. */
  readonly outlook?: number;
}

export interface NoisyJob extends Job {
  readonly noise: Noise;
  /** The generation of the start. */
  readonly from: number;
}

export interface Reached {
  readonly cells: PlaneCells;
  readonly generations: number;
}

/** Steps cells that fill one grid, under one law. A GPU answers with a promise. */
export interface BoardEngine<Answer = Reached> {
  advance(start: PlaneCells, job: Job): Answer;
}

/** A game in progress, which keeps its cells in whatever form makes frames soonest. */
export interface Playback {
  /** A new array. */
  frame(): number[];
  /** The game a generation on. It may be this very object, which must not be used again as it was. */
  next(): Playback;
}

export function checkStepOptions(options: StepOptions, keys = ['threads']): void {
  checkKeys('the options of step', options, keys);
  if (options.threads !== undefined) checkInteger('threads', options.threads, 1, 256);
}

export function deadlineAfter(milliseconds: number): number {
  if (typeof milliseconds === 'number' && milliseconds >= 0)
    return performance.now() + milliseconds;
  throw new LifeError(`milliseconds must be a number of at least 0, but got ${show(milliseconds)}`);
}

/** How many more generations fit before a deadline, at the pace of `count` since `began`. */
export function generationsBefore(deadline: number, count: number, began: number): number {
  const now = performance.now();
  return Math.ceil((count * (deadline - now)) / Math.max(now - began, 0.001));
}
