import { createPattern, formatPattern, parsePattern } from '../../lib';
import { cellsOf, digits, GLIDER, read, refusal } from './helpers';

describe('inputs that other programs got wrong', () => {
  test.each([
    ['a count on $', 'x = 2, y = 4\no3$bo!', '00 13'],
    ['no header', '4o!', '00 10 20 30'],
    ['a header that is too small', 'x = 1, y = 1\nbo$2bo$3o!', '10 21 02 12 22'],
    ['x and y as live cells', 'x = 5, y = 2\n2ob2x$2ob2y!', '00 10 30 40 01 11 31 41'],
    ['a body line that starts with x', 'x = 3, y = 1\no\nxz!', '00 10 20'],
    ['a dangling count', 'x = 2, y = 1\n2o2!', '00 10'],
    ['a leading $ and $$', 'x = 1, y = 4\n$o$$o!', '01 03'],
    ['a count split over lines', 'x = 1, y = 1\n0\n3\no!', '00 10 20'],
  ])('%s', (_, text, cells) => {
    expect(read(text)).toEqual(digits(cells));
    expect(`${parsePattern(text).rule}`).toBe('B3/S23');
  });

  test.each(['B2/S', '/2', 'B2'])('the rule %s has no survival', (rule) => {
    const next = parsePattern(`x = 2, y = 1, rule = ${rule}\n2o!`).step();
    expect(cellsOf(next.translate([0, 1]))).toEqual(digits('00 10 02 12'));
  });

  test('a full count survives', () => {
    expect(cellsOf(parsePattern('x=3,y=3,rule=B/S8\n3o$3o$3o!').step())).toEqual([[1, 1]]);
  });

  test('memory follows the cells, not their box', () => {
    const far = parsePattern('2o$2o999999$1000000b2o$1000000b2o!');
    expect(far.population).toBe(8);
    expect(far.bounds).toEqual({ min: [0, 0], max: [1000001, 1000001] });
    expect(far.step(10).equals(far)).toBe(true);
    expect(formatPattern(far)).toContain('\n2o$2o999999$1000000b2o$1000000b2o!');
  });

  test('one cell and none have sound bounds', () => {
    expect(parsePattern('o!').bounds).toEqual({ min: [0, 0], max: [0, 0] });
    const empty = parsePattern('x = 0, y = 0\n!');
    expect([empty.bounds, empty.population]).toEqual([undefined, 0]);
    expect(formatPattern(empty)).toBe('x = 0, y = 0, rule = B3/S23\n!\n');
  });
});

describe('a glider as people save it', () => {
  const clean = '#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n';
  test.each([
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['bare CR', clean.replaceAll('\n', '\r')],
    ['a byte order mark', `\ufeff${clean}`],
    ['an indent', clean.replace(/^/gm, '\t  ')],
    ['no-break spaces', clean.replaceAll(' ', '\u00a0').replace('2b', '2\u00a0b')],
    ['zero-width spaces', clean.replaceAll('$', '$\u200b')],
    ['blank lines', `\n\n${clean.replaceAll('\n', '\n\n')}`],
    ['upper-case keys', 'X=3,Y=3,Rule=b3/s23\nbo$2bo$3o!'],
    ['spaces in the rule', 'x = 3, y = 3, rule = B3 / S23,\nbo$2bo$3o!'],
    ['a named rule', 'x = 3, y = 3, rule = Life\nbo$2bo$3o!'],
    ['spaces in the body', 'x = 3, y = 3\nb o $ 2 b o $ 3 o !'],
    ['no closing !', 'x = 3, y = 3\nbo$2bo$3o'],
    ['keys of other programs', 'x = 3, y = 3, rule = B3/S23, color = red, h = -1\nbo$2bo$3o!'],
    ['such a key before the rule', 'x = 3, y = 3, color = red, rule = B3/S23\nbo$2bo$3o!'],
    ['no header and no !', 'bo$2bo$3o'],
    ['a second pattern after !', `${clean}Enjoy!\nx = 1, y = 1, rule = B2/S\no!`],
    ['a second pattern after one with no header', 'bo$2bo$3o!\nx = 1, y = 1\no!'],
    ['prose above', `Wow!\nLook what I found!\n\`\`\`\n${clean}\`\`\``],
    [
      'comments that hold ! and that sit among the cells',
      '#C Wow!\nx = 3, y = 3\nbo$\n#C o!\n2bo$3o!',
    ],
    ['a comment that is not UTF-8', Buffer.from(`#C Ekstr\xf6m\n${clean}`, 'latin1')],
    ['state letters', 'x = 3, y = 3\n.A$2.A$3A!'],
    ['an ArrayBuffer', new TextEncoder().encode(clean).buffer],
  ])('%s', (_, content) => {
    expect(parsePattern(content).equals(createPattern({ alive: GLIDER }))).toBe(true);
  });

  test('parsePattern is safe to pass to map', () => {
    expect([clean, clean].map(parsePattern).map(cellsOf)).toEqual([GLIDER, GLIDER]);
  });
});

test('name, author, comments, position and generation are kept', () => {
  const text = `#CXRLE Pos=-5,1180591620717411303424 Gen=36893488147419103232
#N Dot
#O Nobody
#C   indented
#C
#C <b>text</b>
x = 1, y = 1, rule = B36/S23
o!
`;
  const pattern = parsePattern(text);
  expect(pattern).toMatchObject({
    name: 'Dot',
    author: 'Nobody',
    comments: ['  indented', '', '<b>text</b>'],
  });
  expect(pattern.exact.generation).toBe(2n ** 65n);
  expect(pattern.exact.bounds.min).toEqual([-5n, 2n ** 70n]);
  expect(formatPattern(pattern)).toBe(text);
});

test('older tags give the position and the rule, unless the header has one', () => {
  expect(read('#P 5 7\nx = 1, y = 1\no!')).toEqual([[5, 7]]);
  expect(parsePattern('#r 23/36\nx = 1, y = 1\no!').rule.toString(2)).toBe('B36/S23');
  expect(parsePattern('#r 23/36\nx = 1, y = 1, rule = B2/S\no!').rule.toString(2)).toBe('B2/S');
});

test('states above 24 take a prefix', () => {
  const text = 'x = 7, y = 1, rule = 345/2/256\nAXpA.2qAyO!\n';
  expect([...parsePattern(text).states()]).toEqual([1, 24, 25, 49, 49, 255]);
  expect(formatPattern(parsePattern(text))).toBe(text);
});

test.each(['LifeHistory', 'B3/S23Super'])(
  '%s keeps its marks, unless it is given a plain rule',
  (rule) => {
    const text = `x = 5, y = 1, rule = ${rule}\nABCDE!`;
    expect([...parsePattern(text).states()]).toEqual([1, 2, 3, 4, 5]);
    expect(cellsOf(parsePattern(text, { rule: 'B3/S23' }))).toEqual(digits('00 20 40'));
    expect(() => parsePattern(text.replace('E!', 'F!'), { rule: 'B3/S23' })).toThrow(/State 6/);
  },
);

describe('on a grid', () => {
  test.each([
    ["the header's box is centred", 'x = 3, y = 2, rule = B3/S23:T10,10', [-1, -1]],
    [
      'a box that does not fit starts at the corner',
      'x = 30, y = 2, rule = B3/S23:T10,7',
      [-5, -3],
    ],
    ['no box starts at the corner', 'x = 0, y = 0, rule = B3/S23:P10,7', [-5, -3]],
    ['a tube centres too', 'x = 4, y = 2, rule = B3/S23:T0,5', [-2, -1]],
    ['Pos is exact', '#CXRLE Pos=4,-3\nx = 3, y = 2, rule = B3/S23:T10,7', [4, -3]],
  ])('%s', (_, header, cell) => expect(read(`${header}\no!`)).toEqual([cell]));

  test('a glider comes back around a 7×5 torus', () => {
    const start = parsePattern('x = 3, y = 3, rule = B3/S23:T7,5\nbo$2bo$3o!');
    expect([28, 140].map((n) => start.step(n).equals(start))).toEqual([false, true]);
  });

  test("the caller's rule replaces the file's and keeps its grid", () => {
    const pattern = parsePattern('x = 1, y = 1, rule = WireWorld:T8,6\nC!', { rule: '/2/4' });
    expect([pattern.grid.shape, [...pattern.states()]]).toEqual([[8, 6], [3]]);
  });
});

test('lines are at most 70 long and never split an item', () => {
  const alive = Array.from({ length: 2000 }, (_, i) => [i * 13, 0]);
  const lines = formatPattern(createPattern({ alive })).trimEnd().split('\n');
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(70);
  expect(lines.slice(1).filter((line) => /\d$/.test(line))).toEqual([]);
});

test.each([
  ['x = 3, y = 3\r\nbo$\r\n2b?o!', /^3:3 Expected a count.* found '\?'/],
  ['#C é\rx = 3, y = 3\r  o☃!', /^3:4 .* found '☃'/],
  ['x = 3, why = 3\no!', /^1:8 Expected a header/],
  ['x = 3, y = 3, rules = Seeds\no!', /^1:15 Expected a header/],
  ['x = 3, y = 3, rule = Life, rule = Seeds\no!', /^1:28 Expected a header/],
  ['x = 3, y = 3, rule = Conway--\no!', /^1:22 .*not a known name/],
  ['x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$\n', /^3:1 The file is cut short/],
  ['x = 3, y = 3\nbo$2bo$o', /cut short/],
  ['bo$2bo$3', /cut short/],
  ['3D version=1 size=9\nx=2 y=2 z=2 rule=3D5..7/6\n2o$2o/', /cut short/],
  ['x = 3, y = 3, z = 3\no!', /^1:15 .*RLE3/],
  ['x = 3, y = 3, rule = B3/Q\no!', /^1:22 Cannot read the rule/],
  ['x = 1, y = 1, rule = Codd\nA!', /^1:22 .*no table 'Codd.rule'/],
  ['x = 1, y = 1, rule = W111\no!', /^1:22 W111 is odd/],
  ['x = 1, y = 1, rule = 23/03/3\no!', /^1:22 .*unbounded space/],
  ['x = 1, y = 1\n2oB!', /^2:3 This cell is in state 2/],
  ['x = 1, y = 1\no0$o!', /^2:2 A count of 0/],
  ['x = 1, y = 1\no/o!', /^2:2 .*axis 2/],
  ['#CXRLE Pos=1\no!', /^1:12 Expected 2 whole numbers/],
  ['#CXRLE Gen=-1\no!', /^1:12 .*negative/],
  [`o${'9'.repeat(400)}o!`, /^1:2 This count is past the limit/],
  ['b999999999999o!', /^1:2 A run of 999999999999 live cells is past the limit/],
  [`${'60000000o$'.repeat(100)}!`, /^1:171 The runs add up to more than the limit/],
  ['4000000000000000b4000000000000000bo!', /^1:35 The cells spread past the limit/],
])('%j is refused with its place', (text, message) => expect(refusal(text)).toMatch(message));
