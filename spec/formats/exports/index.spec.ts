import fc from 'fast-check';
import { createBoard, createPattern } from '../../../lib';
import { exportCells, parseNpy } from '../../../lib/formats/exports';

const bytesOf = (source, format) => Buffer.from(exportCells(source, format));
const textOf = (source, format) => bytesOf(source, format).toString();

const pair = createPattern({
  alive: [
    [-2, 5],
    [1, 6],
  ],
});
const solid = createBoard({ shape: [4, 3, 2], rule: '4/4/5/M' })
  .with([[3, 1, 0]])
  .with([[0, 2, 1]], 4);

describe('coordinates', () => {
  it('are CSV with a header', () => {
    expect(textOf(pair, 'csv')).toBe('x,y\n-2,5\n1,6\n');
    expect(textOf(solid, 'csv')).toBe('x,y,z,state\n3,1,0,1\n0,2,1,4\n');
    expect(textOf(createBoard({ size: 1, dimensions: 7 }), 'csv')).toBe('x0,x1,x2,x3,x4,x5,x6\n');
  });

  it('are JSON', () => {
    expect(textOf(pair, 'json')).toBe('{"dimensions":2,"coords":[[-2,5],[1,6]]}\n');
    expect(textOf(solid, 'json')).toBe(
      '{"dimensions":3,"coords":[[3,1,0],[0,2,1]],"states":[1,4]}\n',
    );
  });

  it('bring a large board back', () => {
    const board = createBoard({ size: 300, random: { seed: 1 } });
    const alive = JSON.parse(textOf(board, 'json')).coords;
    expect(createBoard({ size: 300, alive }).equals(board)).toBe(true);
  });
});

describe('.npy', () => {
  const npy = (descr, shape, data, fortran = 'False') => {
    const header = `{'descr': ${descr}, 'fortran_order': ${fortran}, 'shape': (${shape}), }`;
    const head = `\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`;
    return Buffer.concat([Buffer.from(head, 'latin1'), Buffer.from(data.buffer)]);
  };
  const bytes = (...values) => Uint8Array.from(values);

  it('brings any board back', () => {
    const shapes = fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 7 });
    fc.assert(
      fc.property(shapes, fc.nat(), (shape, seed) => {
        const board = createBoard({ shape, rule: 'B1/S', random: { seed } });
        expect(parseNpy(exportCells(board, 'npy'))).toEqual({ shape, cells: board.cells() });
      }),
      { numRuns: 30 },
    );
  });

  it("holds a pattern's bounding box, rows first", () => {
    expect(textOf(pair, 'npy')).toContain('(2,4)');
    expect([...bytesOf(pair, 'npy').subarray(-8)]).toEqual([1, 0, 0, 0, 0, 0, 0, 1]);
  });

  it.each([
    ["'|b1'", bytes(1, 1, 0, 0, 0, 1), 'False'],
    ["'<i8'", BigInt64Array.of(1n, 1n, 0n, 0n, 0n, 1n), 'False'],
    ["'<f8'", Float64Array.of(1, 1, 0, -0, 0, 1), 'False'],
    ["'|u1'", bytes(1, 0, 1, 0, 0, 1), 'True'],
  ])('reads %s', (descr, data, fortran) => {
    const file = npy(descr, '2, 3', data, fortran);
    const before = Buffer.from(file);
    expect(parseNpy(file)).toEqual({ shape: [3, 2], cells: bytes(1, 1, 0, 0, 0, 1) });
    expect(file).toEqual(before);
  });

  it.each([
    [npy("'<f8'", '1, 2', Float64Array.of(1, 0.5)), /0.5 at \[0, 1\]/],
    [npy("'<f8'", '1,', Float64Array.of(NaN)), /NaN at \[0\]/],
    [npy("'<i2'", '2,', Int16Array.of(-1, 256)), /-1 at \[0\]/],
    [npy("'>i2'", '1,', bytes(0, 1)), /Cells must be .* dtype is >i2/],
    [npy("'|O'", '1,', bytes(0)), /dtype is \|O/],
    [npy("[('x', '|u1')]", '1,', bytes(0)), /dtype is a record/],
    [npy("'|u1'", '99999, 99999', bytes(0)), /cut short/],
    [npy("'<i4'", '1,', bytes(0)), /cut short/],
    [npy("'|u1'", '', bytes(1)), /no cells/],
    [npy("'|u1'", '0, 3', bytes()), /no cells/],
    [npy("'|u1'", '1,', bytes(1)).subarray(0, 30), /cut short/],
    [Buffer.from('bo$2bo$3o!'), /not a .npy/],
  ])('says why it cannot read bad file %#', (file, message) => {
    expect(() => parseNpy(file)).toThrow(message);
  });
});

it(".vti starts at the corner of a pattern's box, and is one cell thick in 2D", () => {
  expect(textOf(pair, 'vti')).toContain('WholeExtent="0 4 0 2 0 1" Origin="-2 5 0"');
});

it('.vox has a size, voxels and a palette inside one main chunk', () => {
  const file = bytesOf(solid, 'vox');
  const fields = (at, count) => [
    file.toString('latin1', at, at + 4),
    ...Array.from({ length: count }, (_, i) => file.readInt32LE(at + 4 + 4 * i)),
  ];
  expect(fields(0, 1)).toEqual(['VOX ', 150]);
  expect(fields(8, 2)).toEqual(['MAIN', 0, file.length - 20]);
  expect(fields(20, 5)).toEqual(['SIZE', 12, 0, 4, 3, 2]);
  expect(fields(44, 3)).toEqual(['XYZI', 12, 0, 2]);
  expect([...file.subarray(60, 68)]).toEqual([3, 1, 0, 1, 0, 2, 1, 4]);
  expect(fields(68, 2)).toEqual(['RGBA', 1024, 0]);
  expect(file).toHaveLength(80 + 1024);
});

it.each([
  ['vox', createBoard({ shape: [257, 1, 1] }), /at most 256 cells a side/],
  ['vti', createBoard({ dimensions: 4 }), /at most 3 dimensions/],
  ['npy', pair.union(pair.translate([1e6, 1e6])), /limit of 2\^30 cells/],
  ['xlsx', pair, /Unknown export format 'xlsx'/],
  ['csv', [0, 1], /a Board or a Pattern/],
])('refuses what .%s cannot hold', (format, source, message) => {
  expect(() => exportCells(source, format)).toThrow(message);
});
