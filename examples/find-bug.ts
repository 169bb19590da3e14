// Find the bug in a hand-written 3D Life, by comparing it with referenceStep.
import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { List, Set } from 'immutable';
import { type Board, createBoard, stencil } from '../lib';
import { renderPng } from '../lib/render';
import { arbitraryBoard, referenceStep } from '../lib/testing';

const file = process.argv[2] ?? 'bug.png';

/** Bays' 4555 on a torus. The planted bug: in JavaScript, -1 % n is -1, so z does not wrap back. */
function myStep(alive: number[][], [width, height, depth]: readonly number[]) {
  const live = Set(alive.map((cell) => List(cell)));
  const around = ([x, y, z]: number[]) =>
    stencil(3).map(([dx, dy, dz]) =>
      List([(x + dx + width) % width, (y + dy + height) % height, (z + dz) % depth]),
    );
  const counts = List(alive.flatMap(around)).countBy((cell) => cell);
  const next = counts.filter((count, cell) => count === 5 || (count === 4 && live.has(cell)));
  return next
    .keySeq()
    .filter((cell) => cell.last(0) >= 0)
    .toSet();
}

function mistakes(board: Board) {
  const [mine, right] = [myStep(board.alive(), board.shape), referenceStep(board.alive(), board)];
  return mine.union(right).subtract(mine.intersect(right));
}

const boards = arbitraryBoard({ rule: '4555', edges: 'wrap', sides: { min: 3, max: 5 } });
const { counterexample, numRuns, numShrinks } = fc.check(
  fc.property(boards, (board) => mistakes(board).isEmpty()),
  { seed: 1 },
);
if (!counterexample) throw new Error(`No bug showed in ${numRuns} boards`);

const [board] = counterexample;
console.log(`Board ${numRuns} failed, and shrank ${numShrinks} times to:\n${board}`);
console.log(`The next generation is wrong at ${JSON.stringify(mistakes(board))}`);

// The live cells in one colour, and the mistakes in another.
const marked = createBoard({ pattern: board, rule: { birth: [], survival: [], states: 3 } });
writeFileSync(
  file,
  renderPng(marked.with(mistakes(board), 2).union(board), {
    slices: true,
    palette: ['steelblue', 'crimson'],
  }),
);
console.log(`Wrote ${file}`);
