import { createBoard, parseRule } from '../../lib';
import { readRule } from '../../lib/rule/parse';
import { gridSuffix } from '../../lib/rule/suffix';

const flip = (shift = 0) => ({ flip: true, shift });
const slide = (shift) => ({ flip: false, shift });

it.each([
  [':P6,4', ':P6,4', [6, 4], ['dead', 'dead']],
  [':t10', ':T10,10', [10, 10], ['wrap', 'wrap']],
  [':T0,5', ':T0,5', [Infinity, 5], ['wrap', 'wrap']],
  [':P5,0', ':P5,0', [5, Infinity], ['dead', 'dead']],
  [':T6+8,4', ':T6+2,4', [6, 4], ['wrap', slide(2)]],
  [':T6,4-1', ':T6,4+3', [6, 4], [slide(3), 'wrap']],
  [':T6+6,4', ':T6,4', [6, 4], ['wrap', 'wrap']],
  [':K6*,4', ':K6*,4', [6, 4], ['wrap', flip()]],
  [':K6,4', ':K6,4*', [6, 4], [flip(), 'wrap']],
  [':K6*+3,4', ':K6*+1,4', [6, 4], ['wrap', flip(-1)]],
  [':K6,4*+1', ':K6,4*+1', [6, 4], [flip(-1), 'wrap']],
  [':K5*+1,4', ':K5*,4', [5, 4], ['wrap', flip()]],
  [':C6,4', ':C6,4', [6, 4], [flip(), flip()]],
  [':S5', ':S5', [5, 5], ['sphere', 'sphere']],
])('reads %s and writes %s', (suffix, canonical, shape, edges) => {
  const { rule, grid } = readRule(`Life${suffix}`);
  expect(grid).toEqual({ shape, edges });
  expect(rule).toEqual(parseRule('B3/S23'));
  expect(gridSuffix(grid)).toBe(canonical);
});

it('takes :T0,0 for no bound', () => {
  expect(readRule('B3/S23:T0,0').grid).toBeUndefined();
});

it('has no suffix for grids that Golly lacks', () => {
  const grids = [{ edges: 'mirror' }, { edges: ['wrap', 'dead'] }, { dimensions: 3 }];
  expect(grids.map((grid) => gridSuffix(createBoard(grid)))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

it('brings the grid of a parsed rule to a board', () => {
  const rule = parseRule('B3/S23:K6*,4');
  expect(createBoard({ rule })).toEqual(createBoard({ shape: [6, 4], edges: 'klein' }));
  expect(() => createBoard({ rule, size: 9 })).toThrow(/names a 6×4 grid/);
  expect(() => createBoard({ rule, dimensions: 3 })).toThrow(/2D grid/);
});

it.each([
  ['Life:', /':' is not one of/],
  ['Life:Q4,4', /':Q4,4' is not one of/],
  ['Life:S5,5', /one size/],
  ['Life:K0,4', /sizes above 0/],
  ['Life:T0,4+1', /sizes above 0/],
  ['Life:T4+1,4+1', /mark only one/],
  ['Life:K4+1,4*', /only on the size with the \*/],
  ['Life:T4*,4', /only a Klein bottle/],
  ['Life:P4+1,4', /no shift/],
  ['Life:T3000000000,4', /above 2000000000/],
  ['4555:T4,4', /is 2D, but the rule is 3D/],
])('refuses %s', (text, message) => {
  expect(() => parseRule(text)).toThrow(message);
});
