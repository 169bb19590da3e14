import fc from 'fast-check';
import { catalogue, formatPattern, parsePattern } from '../../lib';
import { decodeCells, foldedCode, unfolded, unfoldedLength } from '../../lib/discover/apgcode';
import { digits, read, refusal } from './helpers';

test.each([
  ['block', 'xs4_33'],
  ['beehive', 'xs6_696'],
  ['blinker', 'xp2_7'],
  ['glider', 'xq4_153'],
  ['lwss', 'xq4_6frc'],
  ['pentadecathlon', 'xp15_4r4z4r4'],
])('the %s is %s', (name, code) => {
  expect(formatPattern(catalogue(name), 'apgcode')).toBe(code);
  expect(formatPattern(parsePattern(` ${code}\r\n`).step(3), 'apgcode')).toBe(code);
});

test('columns run down, and w, x, y and z leave gaps', () => {
  expect(read('xp2_5w1')).toEqual(digits('00 30 02'));
  expect(decodeCells('x1y11zz2')).toEqual([3, 0, 9, 0, 0, 11]);
});

test('cells survive encoding', () => {
  const cell = fc.tuple(fc.nat(120), fc.nat(20));
  fc.assert(
    fc.property(fc.uniqueArray(cell, { selector: String }), (some) => {
      const cells = [[0, 0], ...some.filter(([x, y]) => x + y > 0)];
      const back = decodeCells(unfolded(foldedCode(cells.flat())));
      const pairs = cells.map((_, i) => `${back.slice(2 * i, 2 * i + 2)}`);
      expect([back.length, pairs.sort()]).toEqual([2 * cells.length, cells.map(String).sort()]);
    }),
    { seed: 1 },
  );
});

test('a folded code has the length and the order of the full one', () => {
  // Few places, so that two codes often agree up to a run.
  const at = fc.constantFrom(0, 1, 5, 10, 38, 39, 40, 78, 79, 400, 4000);
  const code = fc
    .array(fc.tuple(at, at), { maxLength: 4 })
    .map((cells) => foldedCode(cells.flat()));
  fc.assert(
    fc.property(code, code, (a, b) => {
      expect([unfoldedLength(a), a < b]).toEqual([unfolded(a).length, unfolded(a) < unfolded(b)]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('empty space takes no room in a folded code', () => {
  const code = foldedCode([0, 0, 39e6, 5e6]);
  expect([code.length < 40, unfoldedLength(code)]).toEqual([true, 3e6 + 2]);
});

test('an id above 2D brings its rule', () => {
  const id = formatPattern(catalogue('glider-4555'), 'apgcode');
  const glider = parsePattern(id);
  expect([glider.dimensions, glider.population]).toEqual([3, 10]);
  expect(glider.rule.equals(catalogue('glider-4555').rule)).toBe(true);
});

test.each(['xp6_174_2', 'xp6_156_02_02', 'xp6_156_22_2', 'xp6_174_2_2'])(
  'the layers of %s, as apgsearch wrote them, are the states of Generations',
  (code) => {
    const pattern = parsePattern(code, { rule: '12/34/6' });
    expect(Math.max(...pattern.states())).toBeGreaterThan(1);
    expect(pattern.step(6).equals(pattern)).toBe(true);
  },
);

test('layers need a rule that they fit', () => {
  expect(refusal('xp6_174_2')).toMatch(/for a Generations rule/);
  expect(() => parsePattern('xp6_156_02_02', { rule: '12/34/3' })).toThrow(/rule of 3 states/);
});

test('only what recurs has a code', () => {
  expect(() => formatPattern(catalogue('diehard'), 'apgcode')).toThrow(
    /not seen to recur; use \.rle/,
  );
});

test.each([
  ['xs5_33', /4 cells .* do not fit its prefix/],
  ['xq4_15y', /'y' is not a column/],
  ['xq4_1-3', /not an apgcode/],
  ['yl144_1_16_afb5f3db909e60548f086e22ee3353ac', /does not hold its cells/],
  ['xs4_33\nxp2_7', /^2:1 A file holds one id/],
])('%j is refused', (text, message) => expect(refusal(text)).toMatch(message));
