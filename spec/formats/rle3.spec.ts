import { formatPattern, parsePattern } from '../../lib';
import { cellsOf, digits, refusal } from './helpers';

const CUBE =
  '3D version=1 size=20 pos=10,11,12 gen=7\n#C comment\nx=2 y=2 z=3 rule=3D5..7/6\n2o$bo2/o!\n';

test('pos counts from the corner of a cubic torus', () => {
  const pattern = parsePattern(CUBE);
  expect(cellsOf(pattern)).toEqual(digits('012 112 122 014'));
  expect(pattern.toBoard().get([10, 11, 14])).toBe(1);
  expect(pattern.grid).toEqual({ shape: [20, 20, 20], edges: ['wrap', 'wrap', 'wrap'] });
  expect([pattern.generation, pattern.comments]).toEqual([7, ['comment']]);
  expect(formatPattern(pattern, 'rle3')).toBe(CUBE);
});

test('size, pos and rule have defaults, and unknown keys are ignored', () => {
  const pattern = parsePattern('3D version=1 colour=red\r\nx=1 y=1 z=1\r\no!');
  expect([cellsOf(pattern), pattern.grid.shape[0]]).toEqual([[[-50, -50, -50]], 100]);
  expect(pattern.rule.equals(parsePattern(CUBE).rule)).toBe(true);
});

test.each([
  ['3D version=2\nx=1 y=1 z=1\no!', /^1:12 Only version 1/],
  ['3D version=1 size=0\nx=1 y=1 z=1\no!', /^1:19 size must be/],
  ['3D version=1\no!', /^2:1 Expected a line like/],
  ['3D version=1 size=4 pos=3,0,0\nx=2 y=1 z=1\n2o!', /^3:1 .*off its 4×4×4 grid/],
  ['3D version=1\nx=1 y=1 z=1 rule=BusyBoxes\no!', /^2:18 .*BusyBoxes/],
])('%j is refused with its place', (text, message) => expect(refusal(text)).toMatch(message));
