import { parsePattern } from '../../lib';
import { GLIDER, read, refusal } from './helpers';

const mcell = (...lines) => ['#MCell 4.20', ...lines].join('\r\n');

test('a glider, with its comments', () => {
  const text = mcell('#GAME Life', '#RULE 23/3', '#SPEED 20', '#D Small', '#L .A$2.A', '#L $3A');
  expect([read(text), parsePattern(text).comments]).toEqual([GLIDER, ['Small']]);
});

test('cells go to the middle of a board, as in Golly', () => {
  const pattern = parsePattern(mcell('#BOARD 10x7', '#WRAP 1', '#L 3A'));
  expect(pattern.grid).toEqual({ shape: [10, 7], edges: ['wrap', 'wrap'] });
  expect(pattern.bounds.min).toEqual([-1, 0]);
  expect(parsePattern(mcell('#BOARD 10x7', '#L 3A')).grid.edges).toEqual(['dead', 'dead']);
});

test.each([
  [['#GAME Generations', '#RULE 345/2/60', '#L AXaAbB'], '345/2/60', [1, 24, 25, 50]],
  [['#GAME Life', '#RULE 23/36', '#L AC'], 'B36/S23', [1, 1]],
  [
    ['#GAME Rules table', '#GOLLY WireWorld', '#RULE 1,0,0', '#RULE 0,3', '#L BAC'],
    'WireWorld',
    [2, 1, 3],
  ],
  [
    [
      '#GAME Rules table',
      '#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2,',
      '#RULE 0',
      '#L ACEH',
    ],
    'LifeHistory',
    [1, 5, 3, 4],
  ],
])('%j', (lines, rule, states) => {
  const pattern = parsePattern(mcell(...lines));
  expect([pattern.rule.toString(2), [...pattern.states()]]).toEqual([rule, states]);
});

test.each([
  [
    ['#GAME Cyclic CA', '#RULE R1/T3/C3/NM', '#L A'],
    /^2:7 MCell's family 'Cyclic CA' is not supported/,
  ],
  [['#L 3A?'], /^2:6 Expected a run such as 3A, but found '\?'/],
  [['#BOARD large', '#L A'], /^2:8 Expected a size/],
  [['#L 3A', '2A'], /^3:1 Each line/],
])('%j is refused with its place', (lines, message) => {
  expect(refusal(mcell(...lines))).toMatch(message);
});
