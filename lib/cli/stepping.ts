// Steps in slices, so that a long run can show progress and hear Ctrl-C.
import { setImmediate as breathe } from 'node:timers/promises';
import { Board } from '../board';
import { LifeError } from '../errors';
import { type Cells, generationOf, gridOf } from '../formats/cells';
import { type Pattern, startRun, withParts } from '../pattern';
import { treeOfBoard } from '../pattern/boards';

/** Milliseconds. Each slice on the GPU pays for a round trip, but Ctrl-C need not wait for it. */
const [SLICE, GPU_SLICE] = [100, 4000];

interface SteppingOptions {
  readonly signal: AbortSignal;
  readonly report: (generation: bigint) => void;
  readonly threads?: number;
  readonly gpu?: boolean;
}

export interface Stepping {
  readonly now: Cells;
  /** Stops short if the signal aborts. */
  advanceTo(generation: bigint): Promise<void>;
  /** `now`, as the kind of value that the run started from. */
  result(): Cells;
}

export async function steppingOf(
  start: Cells,
  goal: bigint,
  options: SteppingOptions,
): Promise<Stepping> {
  const { signal, report, threads, gpu } = options;
  const isBounded = gridOf(start)?.shape.every(Number.isFinite);
  if (gpu && !isBounded) {
    throw new LifeError('The GPU steps a bounded grid; give one with --size or --shape');
  }
  let now = start instanceof Board || !isBounded || !gpu ? start : start.toBoard();
  if (now instanceof Board && goal > Number.MAX_SAFE_INTEGER) {
    throw new LifeError(
      'A board counts up to 2^53 generations; save it with -g 0 -o, and run that file',
    );
  }

  let due = performance.now() + SLICE;
  /** Signals arrive only between turns of the event loop. */
  const pause = async (generation: bigint): Promise<void> => {
    if (performance.now() < due) return;
    report(generation);
    await breathe();
    due = performance.now() + SLICE / 2;
  };

  const stepPattern = async (pattern: Pattern, to: bigint): Promise<void> => {
    const run = startRun(pattern, to - pattern.exact.generation, { threads });
    for (let isDone = false; !isDone && !signal.aborted; await pause(run.generation)) {
      isDone = run.advance(SLICE);
    }
    now = run.finish();
  };

  const step = gpu
    ? await gpuStep(signal)
    : (board: Board, count: number) => board.step(count, { threads });
  let stride = gpu ? 1024 : 1;
  const stepBoard = async (board: Board, to: number): Promise<void> => {
    while (board.generation < to && !signal.aborted) {
      const [began, count] = [performance.now(), Math.min(stride, to - board.generation)];
      now = board = await step(board, count);
      const spare = (gpu ? GPU_SLICE : SLICE) / (performance.now() - began);
      stride = Math.ceil(count * Math.min(4, spare));
      await pause(BigInt(board.generation));
    }
  };

  return {
    get now() {
      return now;
    },
    advanceTo: (to) => (now instanceof Board ? stepBoard(now, Number(to)) : stepPattern(now, to)),
    result: () =>
      now instanceof Board && !(start instanceof Board)
        ? withParts(start, { tree: treeOfBoard(now), generation: generationOf(now) })
        : now,
  };
}

/** A step that gives its board back unchanged as soon as the signal aborts. */
async function gpuStep(signal: AbortSignal) {
  const { stepOnGpu } = await import('../gpu');
  return (board: Board, count: number) =>
    new Promise<Board>((resolve, reject) => {
      const abandon = () => resolve(board);
      signal.addEventListener('abort', abandon);
      stepOnGpu(board, count)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', abandon));
    });
}
