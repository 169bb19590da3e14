// Where a reader draws runs: unbounded space for a pattern, or the planes of a board.
import { Canvas, MAX_RUN } from '../cells/canvas';
import type { Drawing } from '../cells/cells';
import { type Run, withRuns } from '../cells/long-runs';
import { lowestBit } from '../cells/planes';
import type { Tree } from '../cells/tree';
import { LifeError } from '../errors';

export type RunCanvas = Pick<Canvas, 'moveTo' | 'run' | 'bits'>;

export const MAX_RUN_CELLS = 2 ** 30;
/** A run is long if its leaves take this many words. */
const LONG_RUN_WORDS = 512;
/** So few long runs are sooner drawn than the whole tree is copied to take them. */
const FEW_LONG_RUNS = 1024;
const MOST_WAITING = 2 ** 20;

/** A few bytes can ask for any number of cells, so long runs are not drawn leaf by leaf. */
export class LongRunCanvas extends Canvas {
  private readonly longRun = this.leaf.side * Math.max(8, LONG_RUN_WORDS / this.leaf.words);
  private readonly waiting: Run[] = [];
  private cells = 0;
  private coord: ArrayLike<number> = [];

  override moveTo(coord: ArrayLike<number>): void {
    super.moveTo((this.coord = coord));
  }

  override run(x: number, length: number, state = 1): void {
    if (length < this.longRun || length > MAX_RUN) return super.run(x, length, state);
    if ((this.cells += length) > MAX_RUN_CELLS) {
      throw new LifeError(`The runs add up to more than the limit of ${MAX_RUN_CELLS} live cells`);
    }
    if (this.cells <= FEW_LONG_RUNS * this.longRun || this.waiting.length === MOST_WAITING) {
      super.run(x, length, state);
    } else this.waiting.push({ coord: Array.from(this.coord).with(0, x), length, state });
  }

  override toTree(): Tree {
    return withRuns(super.toTree(), this.waiting);
  }
}

/** For boards with more axes than a pattern can have. */
export function withBits(drawing: Drawing): RunCanvas {
  return {
    moveTo: drawing.moveTo,
    run: (x, length, state = 1) => drawing.run(x, length, state),
    bits(x, bits) {
      for (; bits !== 0; bits &= bits - 1) drawing.run(x + lowestBit(bits), 1, 1);
    },
  };
}
