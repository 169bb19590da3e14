import { inspect } from 'node:util';
import fc from 'fast-check';
import { catalogue, createBoard } from '../../lib';

const blinker = createBoard({ shape: [5, 3], edges: 'dead', alive: [6, 7, 8] });
const HEADING = 'Board 5×3, edges dead dead, B3/S23, generation 0, population 3';

function messageOf(act) {
  try {
    act();
  } catch (error) {
    // eslint-disable-next-line no-control-regex
    return error.message.replace(/\x1b\[\d+m/g, '');
  }
  throw new Error('It did not fail');
}

it('is a picture as a string', () => {
  expect(String(blinker)).toBe('.....\n.OOO.\n.....');
  expect(`${catalogue('glider')}`).toBe('.O.\n..O\nOOO');
  expect(String(createBoard({ shape: [4], rule: '/2/4', cells: [0, 1, 2, 3] }))).toBe('.O23');
  expect(String(createBoard({ shape: [3], rule: '/2/20', cells: [0, 1, 12] }))).toBe('  .  O 12');
});

it('is drawn in slices above 2D', () => {
  expect(String(createBoard({ size: 2, dimensions: 3, alive: [0, 7] }))).toBe(
    'z=0  z=1\nO.   ..\n..   .O',
  );
  expect(String(createBoard({ shape: [2, 1, 2, 2], alive: [0, 7] })).split('\n')).toEqual([
    'z=0 w=0  z=1 w=0',
    'O.       ..',
    '',
    'z=0 w=1  z=1 w=1',
    '..       .O',
  ]);
});

it('is a summary when large, with coordinates if they are few', () => {
  expect(String(createBoard({ size: 999, alive: [[5, 900]] }))).toBe(
    'Board 999×999, B3/S23, generation 0, population 1\n[5, 900]',
  );
  expect(String(createBoard({ size: 999, random: { seed: 1, density: 1 } }))).toBe(
    'Board 999×999, B3/S23, generation 0, population 998001',
  );
});

it('shows its setting and its cells to console.log', () => {
  expect(inspect(blinker)).toBe(`${HEADING}\n${blinker}`);
  expect(inspect(catalogue('glider').step(2n ** 62n))).toBe(
    `Pattern 2D, B3/S23, generation ${2n ** 62n}, population 5, from [${2n ** 60n}, ${2n ** 60n}]\n.O.\n..O\nOOO`,
  );
});

it('shows them in a counterexample, a diff and a snapshot', () => {
  const failing = () => fc.assert(fc.property(fc.constant(blinker), () => false));
  expect(messageOf(failing)).toContain(`${HEADING}\n${blinker}`);
  const diff = messageOf(() => expect(blinker.set(0)).toEqual(blinker));
  expect(diff).toMatch(/\+ +"O\.\.\.\.",\n +"\.OOO\.",/);
  expect(createBoard({ shape: [3], alive: [2] })).toMatchInlineSnapshot(`
   {
     "alive": [
       [
         2,
       ],
     ],
     "edges": [
       "wrap",
     ],
     "generation": 0,
     "rule": "B3/S23",
     "shape": [
       3,
     ],
   }
  `);
});

it.each([4, 999])('lets toEqual tell spaces of side %i apart', (size) => {
  const board = createBoard({ size, random: { seed: 1 } });
  const other = board.set(5, 1 - board.get(5)).translate([0, 0]);
  expect(board.translate([1, 0])).not.toEqual(board);
  expect(other).not.toEqual(board);
  expect(board.translate([size, 0])).toEqual(board);
  expect(catalogue('block').translate([size, 0])).not.toEqual(catalogue('block'));
});
