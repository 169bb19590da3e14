import fc from 'fast-check';
import { catalogue, createBoard, createPattern, exportMesh } from '../../../lib';

/** Each triangle as the cell behind it and the way that it faces, which its corners must agree with. */
function trianglesOf(stl) {
  const file = Buffer.from(stl);
  expect(file).toHaveLength(84 + 50 * file.readUInt32LE(80));
  return Array.from({ length: file.readUInt32LE(80) }, (_, i) => {
    const [normal, a, b, c] = [0, 12, 24, 36].map((at) =>
      [0, 4, 8].map((part) => file.readFloatLE(84 + 50 * i + at + part)),
    );
    const [u, v] = [b, c].map((corner) => corner.map((at, axis) => at - a[axis]));
    const wound = [1, 2, 0].map((j) => u[j] * v[(j + 1) % 3] - u[(j + 1) % 3] * v[j]);
    const cell = normal.map((out, j) => Math.floor((a[j] + b[j] + c[j]) / 3 - out / 2));
    return `${cell} to ${normal} wound ${wound}`;
  }).sort();
}

function bareFacesOf(cells) {
  const alive = new Set(cells.map(String));
  const normals = [0, 1, 2].flatMap((axis) => [-1, 1].map((sign) => [0, 0, 0].with(axis, sign)));
  return cells
    .flatMap((cell) =>
      normals
        .filter((normal) => !alive.has(String(cell.map((at, axis) => at + normal[axis]))))
        .flatMap((normal) => Array(2).fill(`${cell} to ${normal} wound ${normal}`)),
    )
    .sort();
}

const boards = (dimensions) =>
  fc
    .tuple(
      fc.array(fc.integer({ min: 1, max: 9 }), { minLength: dimensions, maxLength: dimensions }),
      fc.nat(),
    )
    .map(([shape, seed]) =>
      createBoard({ shape, rule: 'R1,C4,S1,B1', random: { seed } }).step().set(0),
    );

it.each([1, 2, 3])('has just the bare faces of a %iD board, and they face out', (dimensions) => {
  fc.assert(
    fc.property(boards(dimensions), (board) => {
      const cells = board.alive().map((cell) => [...cell, 0, 0].slice(0, 3));
      expect(trianglesOf(exportMesh(board, 'stl'))).toEqual(bareFacesOf(cells));
    }),
    { numRuns: 20 },
  );
});

it.each([1, 2])('stacks a %iD run with time running up', (dimensions) => {
  fc.assert(
    fc.property(boards(dimensions), (board) => {
      const run = [...board.trajectory(5)];
      const cells = run.flatMap((now, z) => now.alive().map(([x, y = 0]) => [x, y, z]));
      expect(trianglesOf(exportMesh(board.trajectory(5), 'stl'))).toEqual(bareFacesOf(cells));
    }),
    { numRuns: 20 },
  );
});

it('starts a pattern at 0 however far off it is, and pays nothing for empty space', () => {
  const cells = [
    [0, 0, 0],
    [2 ** 20, 2 ** 21, 2 ** 22],
  ];
  const far = createPattern({ alive: cells }).translate([-7, 10n ** 30n, 0]);
  expect(trianglesOf(exportMesh(far, 'stl'))).toEqual(bareFacesOf(cells));
});

it('gives each state that is there a material, in linear light', () => {
  const board = createBoard({ shape: [3, 1, 1], rule: '4/4/5/M', cells: [3, 1, 1] });
  const file = Buffer.from(
    exportMesh(board, 'glb', { palette: ['red', 'lime', '#0080ff', 'tan'] }),
  );
  const { materials, accessors } = JSON.parse(
    file.toString('utf8', 20, 20 + file.readUInt32LE(12)),
  );
  expect(materials).toMatchObject([
    { name: 'state 1', pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } },
    {
      name: 'state 3',
      pbrMetallicRoughness: { baseColorFactor: [0, expect.closeTo(0.216, 3), 1, 1] },
    },
  ]);
  expect([accessors[0].count, accessors[2].count]).toEqual([4 * 9, 4 * 5]);
});

const block = catalogue('block');

it.each([
  [catalogue('glider-4d'), /this is a 4D space/],
  [catalogue('glider-4555').trajectory(2), /this is a 3D run/],
  [[block, block.withRule('/2/3')], /Layer 1 of the mesh differs/],
  [createBoard(), /no live cell/],
  [createBoard().trajectory(), /at most 65536 generations/],
  [block.union(block.translate([2 ** 24, 0])), /2\^24 cells a side/],
  [catalogue('gosper-gun').step(2 ** 40), /2\^24 faces/],
  [[0, 1], /a Board or a Pattern/],
])('refuses what no mesh holds (%#)', (source, message) => {
  expect(() => exportMesh(source, 'stl')).toThrow(message);
});
