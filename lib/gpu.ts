import { Board, contentsOf, fromContents, settingAfter } from './board';
import { GpuRun } from './engine/gpu/run';
import { checkInteger, LifeError, show } from './errors';
import { lawOf } from './rule/bind';

/** `board.step(generations)`, through WebGPU. */
export async function stepOnGpu(board: Board, generations = 1): Promise<Board> {
  const later = settingAfter(checked(board), generations);
  const run = await open(board);
  try {
    await run.advance(generations);
    return fromContents(later, await run.read());
  } finally {
    run.close();
  }
}

/**
 * The board, and then every `every`-th generation after it, without end. The cells stay on the GPU
 * between boards, until the loop is left.
 */
export function boardsOnGpu(board: Board, every = 1): AsyncGenerator<Board, never> {
  return boards(checked(board), checkInteger('The number of generations between boards', every, 1));
}

async function* boards(board: Board, every: number): AsyncGenerator<Board, never> {
  const run = await open(board);
  try {
    for (;;) {
      yield board;
      const later = settingAfter(board, every);
      await run.advance(every);
      board = fromContents(later, await run.read());
    }
  } finally {
    run.close();
  }
}

const open = (board: Board) =>
  GpuRun.open(board, lawOf(board.rule, board.dimensions), contentsOf(board));

function checked(board: Board): Board {
  if (!(board instanceof Board)) {
    throw new LifeError(
      `The GPU steps a Board, from createBoard or a pattern's toBoard, but got ${show(board)}`,
    );
  }
  if (board.rule.isCompiled) return board;
  throw new LifeError(
    'A rule that is a function of each neighbour cannot run on the GPU; write it as { byCount }, or step it on the CPU',
  );
}
