// Steps in slices, so that a long run can show progress and hear Ctrl-C.
import { setImmediate } from 'node:timers/promises';
import { LifeError } from '../errors';
import type { Space } from '../space';
import { partsOf } from '../space/parts';
import { least } from '../whole';

/** Milliseconds. Each slice on the GPU pays for a round trip. */
const [SLICE, GPU_SLICE] = [100, 1000];

export interface SteppingOptions {
  readonly signal: AbortSignal;
  readonly threads?: number;
  readonly gpu?: boolean;
}

/** Takes a space to a generation, or as far as it gets before the signal aborts. */
type StepTo = (space: Space, generation: bigint) => Promise<Space>;

/** Every so many generations, up to a goal. */
export interface Series {
  readonly start: Space;
  readonly goal: bigint;
  readonly every: bigint;
  readonly stepTo: StepTo;
}

export function slicedStep(options: SteppingOptions, report: (generation: bigint) => void): StepTo {
  const { signal, threads, gpu } = options;
  let due = performance.now() + SLICE;
  return async (space, goal) => {
    for (let left; (left = goal - partsOf(space).generation) > 0n && !signal.aborted;) {
      space = gpu ? await sliceOnGpu(space, left) : space.stepFor(SLICE, left, { threads });
      if (performance.now() < due) continue;
      report(space.exact.generation);
      // Signals arrive only between turns of the event loop.
      await setImmediate();
      due = performance.now() + SLICE / 2;
    }
    return space;
  };
}

async function sliceOnGpu(space: Space, left: bigint): Promise<Space> {
  if (!space.grid?.shape.every(Number.isFinite)) {
    throw new LifeError('The GPU steps a bounded grid; give one with --size or --shape');
  }
  const { stepOnGpu } = await import('../gpu');
  return stepOnGpu(space, Number(least(left, 2n ** 52n)), { milliseconds: GPU_SLICE });
}
