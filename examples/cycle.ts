// Find a cycle: boards are values, so an Immutable Map knows one that it has seen before.
import { Map } from 'immutable';
import { type Board, createBoard } from '../lib';

function findCycle(start: Board): { from: number; period: number } {
  let seen = Map<Board, number>();
  for (let board = start; ; board = board.step()) {
    const from = seen.get(board);
    if (from !== undefined) return { from, period: board.generation - from };
    seen = seen.set(board, board.generation);
  }
}

const boards = {
  'A glider on a 7×5 torus': createBoard({ shape: [7, 5], alive: [1, 9, 14, 15, 16] }),
  'A soup on a 24×24 torus': createBoard({ size: 24, random: { seed: 1 } }),
};

for (const [name, board] of Object.entries(boards)) {
  const { from, period } = findCycle(board);
  console.log(`${name} has period ${period} from generation ${from}`);
}
