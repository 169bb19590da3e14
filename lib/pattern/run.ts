import { checkThreads } from '../engine/choose';
import { type EngineOptions, MAX_MEMORY, type Stepper } from '../engine/sparse/stepper';
import type { Tree } from '../cells/tree';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import type { Pattern } from '../pattern';
import { toBig, type Whole } from './checks';
import { stepperFor } from '../engine/sparse/choose';

const MAX_GENERATIONS = 2n ** 1000n;

/**
 * A long step taken in slices, for progress and for stopping early. It is not public.
 *
 *     const run = startRun(pattern, 10n ** 9n);
 *     while (!run.advance(100) && !stopped) report(run.generation);
 *     const reached = run.finish();
 */
export class Run {
  private readonly stepper: Stepper;
  private readonly total: bigint;
  /** Generations stepped so far. */
  done = 0n;

  constructor(
    private readonly start: Pattern,
    private readonly cells: { tree: Tree; later(tree: Tree, generation: bigint): Pattern },
    generations: Whole,
    options: EngineOptions,
  ) {
    this.total = toBig('The number of generations', generations, { signed: false });
    if (this.total > MAX_GENERATIONS) {
      throw new LifeError('One step is limited to 2^1000 generations');
    }
    checkKeys('the options of step', options, ['engine', 'memory', 'threads']);
    checkThreads(options);
    if (![undefined, 'tiles', 'hashlife'].includes(options.engine)) {
      throw new LifeError(`engine must be 'tiles' or 'hashlife', but got ${show(options.engine)}`);
    }
    if (options.memory !== undefined) checkInteger('memory', options.memory, 2 ** 20, MAX_MEMORY);
    this.stepper = stepperFor(cells.tree, start.rule, start.grid, options);
  }

  /** The generation reached. */
  get generation(): bigint {
    return this.start.exact.generation + this.done;
  }

  /** Works for about this long, and says whether the step is complete. */
  advance(milliseconds = Infinity): boolean {
    const deadline = performance.now() + milliseconds;
    while (this.done < this.total) {
      this.done += this.stepper.advance(this.total - this.done, deadline);
      if (performance.now() >= deadline) break;
    }
    return this.done === this.total;
  }

  /** The pattern at the generation reached. The run can go on afterwards. */
  pattern(): Pattern {
    if (this.done === 0n) return this.start;
    return this.cells.later(this.stepper.tree(), this.generation);
  }

  /** The pattern at the generation reached. The run's memory goes to later ones. */
  finish(): Pattern {
    const reached = this.pattern();
    this.stepper.release();
    return reached;
  }
}
