import type { PlaneCells } from '../cells/plane-cells';
import type { Job, Reached } from './board-engine';
import type { BestEngine } from './choose';
import { runLong } from './dense/long-run';
import { threadsAvailable } from './threads';

/** Steps a board as fast as it can go. A game takes one frame at a time, and does without this. */
export function advanceBoard(engine: BestEngine, start: PlaneCells, job: Job): Reached {
  const kernel = engine.kernelFor(start, job, () => threadsAvailable(job.threads));
  return kernel ? runLong(kernel, start, job) : engine.withoutKernel.advance(start, job);
}
