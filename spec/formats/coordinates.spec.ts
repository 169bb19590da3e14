import fc from 'fast-check';
import { catalogue, createBoard, createPattern, parsePattern } from '../../lib';
import { exportCells } from '../../lib/formats/exports';
import { digits, read, refusal } from './helpers';

describe.each(['csv', 'json'])('a %s export', (format) => {
  test.each([1, 2, 3, 4, 5, 6])('gives its cells in %iD, or none', (dimensions) => {
    const alive = [-7, 2 ** 40].map((at) => Array.from({ length: dimensions }, (_, i) => at + i));
    const rule = 'B1/S1';
    for (const cells of [{ alive }, {}]) {
      const pattern = createPattern({ ...cells, dimensions, rule });
      expect(parsePattern(exportCells(pattern, format), { rule })).toEqual(pattern);
    }
  });

  test('keeps states, under a rule that has them', () => {
    const pattern = catalogue('acorn').withRule('345/2/4').step(3);
    const file = exportCells(pattern, format);
    expect(parsePattern(file, { rule: '345/2/4' }).equals(pattern)).toBe(true);
    expect(refusal(file)).toMatch(/in state [23].*give the rule/);
  });

  test('above 6D lacks the grid that it needs', () => {
    const board = createBoard({ size: 2, dimensions: 7 });
    expect(refusal(exportCells(board, format))).toMatch(/need a grid/);
  });
});

test.each([
  '\ufeff"X";"Y"\r\n"1,0";"0"\r\n;\r\n2;3\r\n',
  'Cells of 2 May,\n\ny\tx\n0\t1\n3\t2',
  ',x,y\n0,1.0,0.0\n1,2.0,3.0\n',
  'x y\n1.000e+00 0.000e+00\n# more\n2.000e+00 3.000e+00',
  'x,y,state,\n1,0,1,\n2,3,1,\n4,4,0,',
  '# y,x\n0,1\n3,2\n',
  '# y,x\n0 1\n3 2\n',
  '# Two cells\n# x y\n1.000e+00,0.000e+00\n2.000e+00,3.000e+00\n',
  '# x, y\nx = 3, y = 4\nbo3$2bo!',
  '{ "coords": [[1, 0], [2, 3]] }',
])('%j is two cells', (text) => expect(read(text)).toEqual(digits('10 23')));

test.each([
  ['x,y,alive\n1,2,0', /^1:1 Expected columns/],
  ['x,y,y\n1,2,0', /^1:1 Expected columns/],
  ['x,y\n1,2\n3', /^3:1 Expected 2 fields/],
  ['x,y\n1,000,2', /^2:1 Expected 2 fields/],
  ['x;y\n1.000;2', /^2:1 A coordinate .* '1\.000'/],
  ['x,y\n1.23457E+11,2', /^2:1 A coordinate .* '1\.23457E\+11'/],
  ['x,y\n#DIV/0!,2', /^2:1 A coordinate .* '#DIV/],
  ['{"dimensions":2,"coords":[[1,2],[3', /damaged or cut short/],
  ['{"dimensions":2,"coords":[[1,2,3]]}', /needs 2 coordinates/],
  ['{"coords":[[1,2]],"states":[]}', /states must be a list of 1/],
  ['{"coords":[[1,2]],"rule":"B2/S"}', /Unknown key 'rule'/],
])('%j is refused', (text, message) => expect(refusal(text)).toMatch(message));

test('one column may end in a separator', () => expect(read('x,\n1,\n4,')).toEqual([[1], [4]]));

test.each(['x,y\n1,2', '# x y\n1 2', '{"coords":[[1,2]]}', 'xs4_33'])(
  'a rule above %j counts',
  (text) => expect(parsePattern(`#R B36/S23\n${text}`).rule.toString(2)).toBe('B36/S23'),
);

test('plain rows, which are read as bytes, give what quoted ones do', () => {
  const rows = fc.array(
    fc.array(
      fc.integer({ min: 1 - 2 ** 31 }).map((at) => at * 2 ** 20),
      { minLength: 2, maxLength: 2 },
    ),
  );
  fc.assert(
    fc.property(
      rows,
      fc.constantFrom(...',;\t '),
      fc.constantFrom('\n', '\r\n', '\r'),
      (cells, separator, end) => {
        for (const quote of ['', '"']) {
          const lines = [['x', 'y'], ...cells].map((row) =>
            row.map((at) => quote + at + quote).join(separator),
          );
          expect(
            parsePattern(lines.join(end)).equals(createPattern({ alive: cells, dimensions: 2 })),
          ).toBe(true);
        }
      },
    ),
    { numRuns: 30 },
  );
});
