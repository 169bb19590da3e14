// The entry `game-of-life-n/gpu`: bounded grids, stepped through WebGPU.
import { PlaneCells } from './cells/plane-cells';
import { checkBoardSize } from './cells/planes';
import { deadlineAfter } from './engine/board-engine';
import { largeDiagram } from './circuit/table';
import { GpuEngine } from './engine/gpu';
import { checkInteger, checkKeys, LifeError } from './errors';
import { lawOf } from './rule/bind';
import { checkSpace, type Space, withParts } from './space';
import { partsOf } from './space/parts';

/** `board.step(generations)`, or with `milliseconds`, as much of it as fits in about that time. */
export async function stepOnGpu<Kind extends Space>(
  board: Kind,
  generations = 1,
  options: { readonly milliseconds?: number } = {},
): Promise<Kind> {
  checkInteger('The number of generations', generations, 0);
  checkKeys('the options of stepOnGpu', options, ['milliseconds']);
  const series = boards(checked(board), generations, options.milliseconds);
  try {
    await series.next();
    return (await series.next()).value;
  } finally {
    await series.return(undefined as never);
  }
}

/**
 * The board, and then every `every`-th generation after it, without end. The cells stay on the GPU
 * between boards, until the loop is left.
 */
export function boardsOnGpu<Kind extends Space>(
  board: Kind,
  every = 1,
): AsyncGenerator<Kind, never> {
  return boards(checked(board), checkInteger('The number of generations between boards', every, 1));
}

async function* boards<Kind extends Space>(
  board: Kind,
  generations: number,
  milliseconds = Infinity,
): AsyncGenerator<Kind, never> {
  const { extent, rule, dimensions } = board;
  const engine = await GpuEngine.open(board.grid!, lawOf(rule, dimensions));
  const own = partsOf(board).cells.fitted(extent);
  let cells = own instanceof PlaneCells ? own : new PlaneCells(extent, own.planesIn(extent));
  try {
    for (;;) {
      yield board;
      const reached = await engine.advance(cells, {
        generations,
        deadline: deadlineAfter(milliseconds),
      });
      ({ cells } = reached);
      board = withParts(board, {
        cells,
        generation: board.exact.generation + BigInt(reached.generations),
      });
    }
  } finally {
    engine.close();
  }
}

function checked<Kind extends Space>(board: Kind): Kind {
  checkSpace(board);
  if (!board.grid?.shape.every(Number.isFinite)) {
    throw new LifeError(
      "The GPU steps a Board, or a pattern on a bounded grid; use the pattern's toBoard",
    );
  }
  if (board.noise) throw new LifeError('The GPU cannot draw noise; step this board on the CPU');
  checkBoardSize(board.grid.shape, board.rule);
  if (largeDiagram(lawOf(board.rule, board.dimensions), 'gpu')) {
    throw new LifeError(`The table ${board.rule} is too large for the GPU; step it on the CPU`);
  }
  if (board.rule.isCompiled) return board;
  throw new LifeError(
    'A rule that is a function of each neighbour cannot run on the GPU; write it as { byCount }, or step it on the CPU',
  );
}
