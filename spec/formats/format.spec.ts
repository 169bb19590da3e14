import { catalogue, createBoard, formatPattern } from '../../lib';

const glider = catalogue('glider');
const cube = (options) => createBoard({ size: 8, rule: '4555', ...options });

test.each([
  ['rle', catalogue('glider-4d'), '4D cells; use .rlen'],
  ['rle', cube({}), '3D cells; use .rle3 or .rlen'],
  ['rle', createBoard({ edges: 'mirror' }), "this grid's shape and edges; use .rlen"],
  ['macrocell', createBoard({ edges: ['wrap', 'dead'] }), "this grid's shape and edges; use .rlen"],
  ['plaintext', glider.withRule('HighLife'), 'the rule B36/S23; use .rle or .rlen'],
  ['plaintext', createBoard({}), 'a bounded grid; use .rle or .rlen'],
  ['life105', glider.withRule('/2/3'), 'the rule /2/3; use .rle or .rlen'],
  ['life106', glider.withRule('Seeds'), 'the rule B2/S; use .rle or .rlen'],
  ['apgcode', glider.withRule('HighLife'), 'the rule B36/S23; use .rle or .rlen'],
  [
    'rle3',
    catalogue('glider-4555'),
    'unbounded space, only a cubic torus of size 3 to 100; use .rlen',
  ],
  ['rle3', cube({ size: 101 }), 'this grid, only a cubic torus of size 3 to 100; use .rlen'],
  ['rle3', cube({ rule: '445' }), 'the rule 4/4/5/M; use .rlen'],
])('%s refuses what it cannot hold, and names a format that can (%#)', (format, cells, reason) => {
  expect(() => formatPattern(cells, format)).toThrow(`The ${format} format cannot hold ${reason}`);
});

test('a format may be named by its extension', () => {
  expect(formatPattern(glider, 'mc')).toBe(formatPattern(glider, 'macrocell'));
  expect(() => formatPattern(glider, 'constructor')).toThrow(/Unknown format.*rle, rlen/);
});

test('only patterns and boards with compiled rules are written', () => {
  expect(() => formatPattern('o!')).toThrow(/Expected a Board or a Pattern/);
  expect(() => formatPattern(createBoard({ rule: (state) => state }), 'rlen')).toThrow(
    /cell function/,
  );
});
