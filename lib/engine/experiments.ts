// Noise and counting on a board's kernels. They stand apart from the engine, as a game needs neither.
import { shapeOf } from '../cells/box';
import type { PlaneCells } from '../cells/plane-cells';
import { volume } from '../grid';
import type { NoisyJob, Reached, StepOptions } from './board-engine';
import type { BestEngine } from './choose';
import { runLong } from './dense/long-run';
import { runWithNoise } from './dense/noisy';
import { recordedIn } from './dense/population-counter';
import { advanceWithNoise } from './noisy';
import { fillPopulations } from './populations';

/** Past so many generations and cell updates, a step and one count cost less than counting each. */
const [MIN_LEAP, MIN_LEAP_CELLS] = [32, 2 ** 25];
/** A generation of a smaller board takes about as long as one of this many cells. */
const FEW_CELLS = 2 ** 16;

/** Drawing the noise takes far longer than a step, so machine code would gain nothing. */
export function stepWithNoise(engine: BestEngine, start: PlaneCells, job: NoisyJob): Reached {
  const kernel = engine.wasmKernelFor(job);
  return kernel ? runWithNoise(kernel.compiled, start, job) : advanceWithNoise(engine, start, job);
}

interface Series extends StepOptions {
  readonly list: Float64Array;
  readonly every: number;
  readonly noisy: Pick<NoisyJob, 'noise' | 'from'> | undefined;
}

/** Fills the list as `Space.populations` does and gives the last cells, unless steps are as fast. */
export function countInKernel(
  engine: BestEngine,
  start: PlaneCells,
  { list, every, noisy, threads }: Series,
): PlaneCells | undefined {
  const whole = { generations: (list.length - 1) * every, deadline: Infinity };
  const cells = Math.max(volume(shapeOf(start.box)), FEW_CELLS);
  if (whole.generations === 0 || (every >= MIN_LEAP && every * cells >= MIN_LEAP_CELLS))
    return undefined;
  const kernel = noisy ? engine.wasmKernelFor(whole) : engine.kernelFor(start, whole);
  if (!kernel) return undefined;
  let done = 0;
  const step = (cells: PlaneCells, counts: Float64Array) => {
    const job = { generations: counts.length, deadline: Infinity, threads, ...recordedIn(counts) };
    const reached = noisy
      ? runWithNoise(kernel.compiled, cells, { ...job, ...noisy, from: noisy.from + done })
      : runLong(kernel, cells, job);
    done += reached.generations;
    return reached.cells;
  };
  return fillPopulations(list, every, start, step, !noisy);
}
