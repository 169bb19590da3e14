import { createPattern, formatPattern, parsePattern } from '../../lib';
import { cellsOf, digits, GLIDER, read, refusal } from './helpers';

describe('plaintext', () => {
  test.each([
    '!Name: Glider\n.O.\n..O\nOOO\n',
    '.O\r..O\rOOO',
    '\ufeff.*.  \r\n..*\r\n***\r\n\r\n',
    '\n    .o.\n    ..o\n    ooo\n  ',
    '!one\n\n!two\n.O\n  ..O\nOOO\n!three',
    '.#.\n..#\n###\n',
    '!A puzzle\n. # .\n. . #\n# # #\n',
    '.X.\n..X\nXXX',
    '010\n001\n111',
    '0\t1\t0\n0\t0\t1\n1\t1\t1',
    '. * .\n. . *\n* * *',
  ])('%j is a glider', (text) => expect(read(text)).toEqual(GLIDER));

  test('an empty line is an empty row', () =>
    expect(read('!\nO\n\n\n.O')).toEqual(digits('00 13')));

  test("rows of o are a picture unless RLE's marks follow", () => {
    expect(read('oo\noo')).toEqual(digits('00 10 01 11'));
    expect(read('oo\noo$o!')).toEqual(digits('00 10 20 30 01'));
  });

  test.each(['#R 23/36', '#r B36/S23', '#RB36/S23', '#Rule: B36/S23'])('%s is the rule', (tag) => {
    const files = ['***\n...\n***', '#P 0 0\n***\n.\n***', '3o2$3o!', '[M2]\n@\n***$$***$'];
    for (const file of files) {
      const text = file.includes('@') ? file.replace('@', tag) : `${tag}\n${file}`;
      expect(parsePattern(text).step().population).toBe(5);
    }
  });

  test.each(['!Name:\n', '!Generation: 130\n', '...\n...'])('%j is empty space', (text) => {
    expect(read(text)).toEqual([]);
  });

  test('the last generation counts, where 0.1.0 wrote its own', () => {
    expect(parsePattern('!Generation: 77\n!Generation: 5\nO')).toMatchObject({
      generation: 5,
      comments: ['Generation: 77'],
    });
  });

  test('labels give the name and the author', () => {
    const text = '!Name: Glider\n!Author: Richard Guy\n!It moves.\n.O.\n..O\nOOO\n';
    expect(parsePattern(text)).toMatchObject({
      name: 'Glider',
      author: 'Richard Guy',
      comments: ['It moves.'],
    });
    expect(formatPattern(parsePattern(text), 'plaintext')).toBe(text);
  });

  test("a picture is centred on the grid of the caller's rule", () => {
    expect(parsePattern('OOOOO', { rule: 'B3/S23:T5,5' }).bounds).toEqual({
      min: [-2, 0],
      max: [2, 0],
    });
  });
});

describe('Life 1.05', () => {
  test('blocks are placed, and only a dot makes an empty row', () => {
    const text = '#Life 1.05\n#D Two blocks\n#R 23/36\n#P 4 1\n*\n\n*\n.\n*\n#P\n.*\n';
    const pattern = parsePattern(text);
    expect(cellsOf(pattern)).toEqual(digits('10 41 42 44'));
    expect([pattern.rule.toString(2), pattern.comments]).toEqual(['B36/S23', ['Two blocks']]);
  });

  test('#N is the normal rule, not a name', () => {
    expect(parsePattern('#Life 1.05\n#N\n#P -1 -1\n*').name).toBeUndefined();
  });

  test('#P alone marks the format', () => expect(read('#P 2 3\n.*')).toEqual([[3, 3]]));

  test.each(['#P-10 0\n**\n**\n#P-20 0\n**\n**', '**\n**\n#P10 0\n**\n**'])(
    '%j is two blocks, ten cells apart',
    (text) => {
      const { population, bounds } = parsePattern(text);
      expect([population, bounds.max[0] - bounds.min[0], bounds.max[1]]).toEqual([8, 11, 1]);
    },
  );

  test('lines hold at most 80 cells', () => {
    const row = parsePattern('200o!');
    const lines = formatPattern(row, 'life105').split('\n');
    expect(lines.filter((line) => line[0] === '*').map((line) => line.length)).toEqual([
      80, 80, 40,
    ]);
  });
});

describe('Life 1.06', () => {
  test('positions are kept', () => {
    const next = parsePattern('#Life 1.06\n10 -3\n11 -3\n12 -3').step();
    expect(formatPattern(next, 'life106')).toBe(
      '#Life 1.06\n#D Generation: 1\n11 -4\n11 -3\n11 -2\n',
    );
  });

  test.each([
    '#Life 1.06\r\n2 2\r\n 1\t0 \r\n\r\n+2 1\r\n0 2\r\n1 2\r\n1 2',
    '1,0\n2, 1\n0,2\n1,2\n2,2\n',
  ])('%j is a glider', (text) => expect(read(text)).toEqual(GLIDER));
});

test.each([
  ['!Name: x\n.O.\n.X.', /^3:2 Expected '\.' .* found 'X'/],
  ['.O.\nO O', /^2:2 Expected/],
  [' O\n  O\nOOO', /^2:1 These spaces may be dead cells or an indent/],
  ['#Life 1.05\n#P 1\n*', /^2:5 Expected a y coordinate/],
  ['#Life 1.06\n1 2\n1 2 3', /^3:5 This is a third coordinate/],
  ['#P-1 -1 -1 B6/S567\n**\n**\n\n**\n**', /^1:9 This is a third coordinate/],
  ['.0.\n..0\n000', /does not start RLE/],
  ['OXO\nOOX\nXXX', /^1:2 Expected '\.' .* found 'X'/],
  ['. * .\n.   *', /^2:2 Expected the same space/],
  ['* *\n* *', /^1:2 These spaces may be dead cells/],
  ['#Life 1.06\n1.5 2', /^2:2 Expected a y coordinate/],
  ['#Life 1.06\n1 99999999999999999999', /^2:3 .*limit/],
])('%j is refused with its place', (text, message) => expect(refusal(text)).toMatch(message));

test('a picture that would be vast is refused before it is drawn', () => {
  const corners = createPattern({
    alive: [
      [0, 0],
      [1e6, 1e6],
    ],
  });
  expect(() => formatPattern(corners, 'plaintext')).toThrow(/1000001×1000001 .* use RLE/);
});
