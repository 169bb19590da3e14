import { readFileSync } from 'node:fs';
import { catalogue, createBoard, formatPattern, parseBoard, parsePattern } from '../../lib';
import { cellsOf, digits, read, refusal } from './helpers';

const sample = (name) => readFileSync(`${__dirname}/samples/${name}.rlen`);

test('the saved sample of version 1 reads as it always has', () => {
  const pattern = parsePattern(sample('version-1'));
  expect(pattern).toMatchObject({
    dimensions: 4,
    name: 'Version 1',
    author: 'game-of-life-n',
    comments: ['Every release must read this file as it is. Never change it.'],
    grid: { shape: [12, Infinity, 5, 6], edges: ['wrap', 'wrap', 'dead', 'mirror'] },
  });
  expect(pattern.withRule('4/4/30').rule.equals(pattern.rule)).toBe(true);
  expect(pattern.exact.generation).toBe(2n ** 65n);
  const near = pattern.translate([0n, -(2n ** 70n), 0n, 0n]);
  expect(cellsOf(near)).toEqual([
    [-6, 0, -2, -3],
    [-5, 0, -2, -3],
    [-3, 0, -2, -3],
    [5, 2, -2, -3],
    [-6, 0, -1, -3],
    [-5, 0, -2, 0],
  ]);
  expect([...near.states()]).toEqual([1, 1, 2, 29, 1, 3]);
});

test('the saved sample of its nodes does too', () => {
  expect(read(sample('version-1-nodes'))).toEqual([
    [-2, -2, -2],
    [-2, -1, -1],
    [0, 0, 0],
    [0, 1, 1],
  ]);
});

test('a board is written from its first cell', () => {
  const board = createBoard({ shape: [4, 3], edges: 'klein', alive: [1, 2, 11], generation: 5 });
  expect(formatPattern(board, 'rlen')).toBe(`#RLEN 1
dimensions = 2
rule = B3/S23
states = 2
shape = 4, 3
edges = wrap, flip
generation = 5
b2o2$3bo!
`);
});

test('only the dimensions are required', () => {
  expect(read('#RLEN 1\ndimensions=3\no/$bo!')).toEqual(digits('000 111'));
});

test('a board of 16 dimensions comes back through parseBoard', () => {
  const board = createBoard({
    size: 2,
    dimensions: 16,
    edges: 'dead',
    random: { seed: 1, density: 0.01 },
  });
  const text = formatPattern(board, 'rlen');
  expect(parseBoard(text).equals(board)).toBe(true);
  expect(() => parsePattern(text)).toThrow(/16D board.*parseBoard/);
});

test('cells further apart than a number can count are written as nodes', () => {
  const glider = catalogue('glider-4555');
  const apart = glider.union(glider.translate([2n ** 80n, 0, -7]));
  const text = formatPattern(apart, 'rlen');
  expect(text).toContain('cells = nodes');
  expect(parsePattern(text)).toEqual(apart);
  expect(refusal(text.replace('!', ''))).toMatch(/cut short/);
});

test.each([
  ['#RLEN 3\ndimensions = 2\no!', /^1:7 This release reads versions 1 and 2/],
  ['#RLEN 1\no!', /^2:1 The header ends here, without/],
  ['#RLEN 1\ndimensions = 17\no!', /^2:14 dimensions must be/],
  ['#RLEN 1\ndimensions = 2\ncolour = red\no!', /^3:1 Unknown key 'colour'/],
  ['#RLEN 1\ndimensions = 2\ndimensions = 3\no!', /^3:1 .*twice/],
  ['#RLEN 1\ndimensions = 2\nstates = 3\no!', /^3:10 .*has 2 states, not 3/],
  ['#RLEN 1\ndimensions = 2\nshape = 3\no!', /^3:9 Expected an entry for each of 2 axes/],
  ['#RLEN 1\ndimensions = 2\nedges = dead, dead\no!', /^3:9 Edges need a shape/],
  ['#RLEN 1\ndimensions = 2\nshape = 3, 4\nedges = sphere, sphere\no!', /^4:9 .*square/],
  ['#RLEN 1\ndimensions = 2\nshape = 3, 4\nrule = B3/S23:T3,4\no!', /^4:8 .*grid twice/],
  ['#RLEN 1\ndimensions = 3\no[3]o!', /^3:2 .*axis 3/],
  ['#RLEN 1\ndimensions = 7\no!', /every axis needs a size/],
  ['#RLEN 1\ndimensions = 7\nshape = 99,99,99,99,99,99,99\no!', /past the limit/],
  ['#RLEN 1\ndimensions = 2\nbo$2b', /^3:6 The file is cut short/],
])('%j is refused with its place', (text, message) => expect(refusal(text)).toMatch(message));
