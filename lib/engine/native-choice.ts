import type { PlaneCells } from '../cells/plane-cells';
import type { Grid } from '../edges';
import { volume } from '../grid';
import { type Law, planesOf } from '../rule/law';
import { radiusOf } from '../stencil';
import type { Job } from './board-engine';
import { DenseEngine } from './dense';
import { nativeVectorBytes } from './native';

/** Wide vectors are mostly margin on a board of fewer cells. */
const MIN_NATIVE_CELLS = 2 ** 16;
/** Cells times axes times planes that WebAssembly steps in a millisecond, and that are laid out anew. */
const [STEPPED_PER_MS, LAID_OUT_PER_MS] = [1.6e8, 1.5e6];
/** Milliseconds to load koffi and warm the printer up, and to compile and check each kernel. */
const [LOADING_MS, PRINTING_MS] = [25, 10];
/** How many times its cost a single job, or all jobs so far, must take for machine code to be made. */
const [JOB_RATIO, TOTAL_RATIO] = [2.5, 10];

let hasLoaded = false;

interface Demand {
  readonly start: PlaneCells;
  readonly job: Job;
  /** Finding this out reads files, so it is asked only of a large board. */
  readonly threads: () => number;
  /** The generations of all jobs so far. */
  readonly asked: number;
}

/** A kernel in machine code, or why there can be none; or undefined while it would not pay. */
export function nativeOncePaying(
  grid: Grid,
  law: Law,
  { start, job, threads, asked }: Demand,
): DenseEngine | string | undefined {
  const cells = volume(grid.shape);
  if (cells < MIN_NATIVE_CELLS) return undefined;
  const bits = cells * planesOf(law);
  const each = (bits * law.dimensions * radiusOf(law.neighbourhood)) / STEPPED_PER_MS / threads();
  const cost =
    (hasLoaded ? 0 : LOADING_MS) + PRINTING_MS + (start.isLaidOut ? bits / LAID_OUT_PER_MS : 0);
  const { outlook = job.generations } = job;
  if (outlook * each <= JOB_RATIO * cost && asked * each <= TOTAL_RATIO * cost) return undefined;
  const vectorBytes = nativeVectorBytes();
  hasLoaded = true;
  return vectorBytes
    ? DenseEngine.compile(grid, law, { vectorBytes, isNative: true })
    : 'there is no machine code';
}
