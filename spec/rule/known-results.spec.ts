// Answers from outside this project, on boards with room for them.
import { createBoard } from '../../lib';
import { range } from './arbitraries';

/** Cells written as digits, `210` for (2, 1, 0), padded with zeros and moved by `by`. */
const cellsAt = (text, by) =>
  text.split(' ').map((digits) => by.map((step, axis) => step + Number(digits[axis] ?? 0)));

function populations(rule, start, dimensions, generations) {
  const alive = cellsAt(start, Array(dimensions).fill(generations));
  let board = createBoard({ rule, dimensions, size: 2 * generations + 3, edges: 'dead', alive });
  return range(1, generations).map(() => (board = board.step()).population);
}

function drawn(picture, options = {}) {
  const rows = picture.split('/');
  const cells = [...rows.join('')].map((cell) => +(cell === 'O'));
  return createBoard({ shape: [rows[0].length, rows.length], cells, ...options });
}

const GLIDER = '10 21 02 12 22';

it.each([
  // Advent of Code 2020, day 17
  ['B3/S23', 3, GLIDER, [11, 21, 38, 58, 101, 112]],
  ['B3/S23', 4, GLIDER, [29, 60, 320, 188, 1056, 848]],
  // The npm package cellular-automata
  ['4/4/5/M', 3, '000 100 010 110', [12, 28, 36, 40, 40, 32, 32]],
  ['0-6/1,3/2/N', 3, '000', [7, 13, 43, 49, 79, 133, 259, 313]],
])('grows under %s in %iD', (rule, dimensions, start, expected) => {
  expect(populations(rule, start, dimensions, expected.length)).toEqual(expected);
});

it('settles the R-pentomino at 116 cells', () => {
  const board = createBoard({
    size: 640,
    edges: 'dead',
    alive: cellsAt('10 20 01 11 12', [320, 320]),
  });
  expect(board.step(1103).population).toBe(116);
});

it.each([
  // Carter Bays' gliders
  ['4555', '000 300 010 310 120 220 101 201 111 211', 4, [0, 1, 1]],
  ['5766', '010 110 021 121 002 102 012 112 022 122', 4, [0, 1, 1]],
  ['5655', '120 030 230 140 240 131 141 102 003 203 113 104 204 114', 7, [0, 1, 1]],
  // Conway's, two cells thick on both new axes
  [
    'B12/S11..15',
    ['00', '10', '01', '11'].map((rest) => GLIDER.replace(/\d+/g, `$&${rest}`)).join(' '),
    4,
    [1, 1, 0, 0],
  ],
])('flies the glider of %s', (rule, cells, period, displacement) => {
  const at = (by) =>
    createBoard({ rule, size: 10, dimensions: by.length, alive: cellsAt(cells, by) });
  expect(
    at(displacement.map(() => 0))
      .step(period)
      .equals(at(displacement)),
  ).toBe(true);
});

it.each([
  [{ rule: 'B2/S' }, '..../..../.OO./..../....', '..../.OO./..../.OO./....'],
  [{ rule: '/2' }, '..../..../.OO./..../....', '..../.OO./..../.OO./....'],
  [{ rule: 'B2' }, '..../..../.OO./..../....', '..../.OO./..../.OO./....'],
  [{ rule: 'B0/S' }, '..../..../..../....', 'OOOO/OOOO/OOOO/OOOO'],
  [{ rule: 'B0/S' }, 'OOOO/OOOO/OOOO/OOOO', '..../..../..../....'],
  [{ rule: 'B/S8', edges: 'dead' }, 'OOO/OOO/OOO', '.../.O./...'],
  [{ edges: 'dead' }, '...../O..../O..../O..../.....', '...../...../OO.../...../.....'],
  [{ edges: 'wrap' }, '...../O..../O..../O..../.....', '...../...../OO..O/...../.....'],
  [{ rule: 'B2/S' }, 'O./..', '.O/O.'],
  [{ rule: 'B4/S' }, 'O./..', '../.O'],
])('with %j turns %s into %s', (options, before, after) => {
  expect(drawn(before, options).step().cells()).toEqual(drawn(after).cells());
});

it('counts all 728 neighbours in 6D', () => {
  const full = createBoard({
    size: 3,
    dimensions: 6,
    edges: 'dead',
    rule: 'B/S728..728',
    alive: range(0, 728),
  });
  expect([...full.step().coords()]).toEqual([1, 1, 1, 1, 1, 1]);
});

it('brings a glider home on a 7×5 torus at generation 140', () => {
  const start = drawn('.O...../..O..../OOO..../......./.......');
  expect(range(1, 140).filter((n) => start.step(n).equals(start))).toEqual([140]);
});

it('draws the rows of Wolfram rule 30', () => {
  const start = createBoard({ rule: 'W30', size: 9, alive: [4] });
  expect(range(1, 3).map((n) => start.step(n).cells().join(''))).toEqual([
    '000111000',
    '001100100',
    '011011110',
  ]);
});
