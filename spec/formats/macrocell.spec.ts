import { formatPattern, parsePattern } from '../../lib';
import { cellsOf, read, refusal } from './helpers';

/** A square of side 2^level with a block in every 8×8 leaf. */
const blocks = (level) =>
  `[M2]\n**$**$\n${Array.from({ length: level - 3 }, (_, i) => `${i + 4}${` ${i + 1}`.repeat(4)}`).join('\n')}`;

test('the south-east child of the root starts at (0, 1)', () => {
  const pattern = parsePattern(
    '[M2] (golly 3.3)\n#R B36/S23\n#G 1,000\n#C hello\n*$$.*$\n4 0 0 0 1\n',
  );
  expect(cellsOf(pattern)).toEqual([
    [0, 1],
    [1, 3],
  ]);
  expect([pattern.rule.toString(2), pattern.generation, pattern.comments]).toEqual([
    'B36/S23',
    1000,
    ['hello'],
  ]);
});

test.each([
  ['game-of-life-n', 1],
  ['golly 3.3', -1],
])('a hexagonal MAP means what it meant to %s', (writer, fall) => {
  const pattern = parsePattern(`[M2] (${writer})\n#R MAPAAAAAIAAAAAAAAAAAAAAAA\n*$\n4 0 0 0 1\n`);
  for (const each of [pattern, parsePattern(formatPattern(pattern, 'macrocell'))])
    expect(cellsOf(each.step())[0][1]).toBe(1 + fall);
});

test('a lone leaf is a root', () => expect(read('[M2]\n*$')).toEqual([[-4, -3]]));

test('nodes of level 1 hold states', () => {
  const pattern = parsePattern('[M2]\n#R 345/2/4\n1 0 3 2 0\n2 1 0 0 0');
  expect([cellsOf(pattern), [...pattern.states()]]).toEqual([
    [
      [-1, -1],
      [-2, 0],
    ],
    [3, 2],
  ]);
  expect([...parsePattern('[M2]\n#R LifeHistory\n1 2 3 4 0').states()]).toEqual([2, 3, 4]);
});

test('a vast pattern is counted and written without being expanded', () => {
  const pattern = parsePattern(blocks(100));
  expect(pattern.exact.population).toBe(4n * 4n ** 97n);
  for (const format of ['macrocell', 'rlen']) {
    expect(parsePattern(formatPattern(pattern, format)).equals(pattern)).toBe(true);
  }
  for (const format of ['rle', 'life105', 'life106']) {
    expect(() => formatPattern(pattern, format)).toThrow(/use macrocell \(\.mc\) or \.rlen/);
  }
});

test.each([
  ['[M2]\n*$\n4 1 2 0 0', /^3:5 Node 2 refers forward, to node 2/],
  ['[M2]\n*$\n4 1 0 0 99999999999', /^3:9 .*refers forward/],
  ['[M2]\n*$\n5 1 0 0 0', /^3:3 A node of level 5 cannot hold one of level 3/],
  ['[M2]\n*$\n4 1 0 0', /^3:8 Expected the number of a node, but found the end of the file/],
  ['[M2]\n*$\n4 1 0 0 -1', /^3:9 .*negative/],
  ['[M2]\n........*$', /^2:9 .*outside its 8×8 leaf/],
  ['[M2]\n*$\n1 1 0 0 0', /^3:1 A file cannot mix/],
  ['[M2]\n1 2 0 0 0', /^2:3 This cell is in state 2/],
  ['[M2]\n99999 0 0 0 0', /^2:1 .*past the limit/],
  ['[M2]\n*$\n4 1 0 0 0\n**$\n', /cut short/],
  ['[M2]\n#FRAMES 2 0 2^0\n', /^2:1 .*timeline/],
])('%j is refused with its place', (text, message) => expect(refusal(text)).toMatch(message));
