import fc from 'fast-check';
import { createBoard, createPattern, formatPattern, parseBoard, parsePattern } from '../../lib';

const check = (arbitrary, predicate) =>
  fc.assert(fc.property(arbitrary, predicate), { seed: 4, numRuns: 60 });

// Users' text may look like any line of any format.
const text = fc.oneof(
  fc.stringMatching(/^[!-~]([ -~]{0,20}[!-~])?$/),
  fc.constantFrom('x = 3, y = 3', '#Life 1.06', '[M2]', 'XRLE Pos=1,1', 'Ekström ☃', 'o!', '#'),
  fc.constantFrom('Name: a', 'author:', 'Generation: 77', 'Position: 1, 2', '[/code]', '> `a`'),
);

const patterns = (dimensions, rules, reach = 2n ** 70n) =>
  fc
    .record({
      runs: fc.array(
        fc.record({
          cell: fc.array(fc.integer({ min: -40, max: 90 }), {
            minLength: dimensions,
            maxLength: dimensions,
          }),
          length: fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 100 })),
          state: fc.nat(254),
        }),
        { maxLength: 12 },
      ),
      offset: fc.oneof(fc.constant(0n), fc.bigInt(-reach, reach)),
      rule: fc.constantFrom(...rules),
      generation: fc.bigInt(0n, 2n ** 70n),
      name: fc.option(text, { nil: undefined }),
      author: fc.option(text, { nil: undefined }),
      comments: fc.array(text, { maxLength: 3 }),
    })
    .map(({ runs, offset, ...rest }) => {
      const { states } = createPattern({ rule: rest.rule, dimensions }).rule;
      const each = (pick) =>
        runs.flatMap((run) => Array.from({ length: run.length }, (_, i) => pick(run, i)));
      return createPattern({
        ...rest,
        dimensions,
        alive: each(({ cell }, i) => cell.with(0, cell[0] + i)),
        states: each(({ state }) => 1 + (state % (states - 1))),
      }).translate(Array(dimensions).fill(offset).with(0, -offset));
    });

const LIFE = ['B3/S23'];
const FLAT = [...LIFE, 'B2-a/S12', 'B2/S34H', '345/2/4', '/2/256', 'Bosco', 'R2,C3,S4-7,9,B4,NN'];
const ANY = [
  ...LIFE,
  'B1,4/S1,3',
  'B2/S/C40',
  'proportional',
  { birth: [2], neighbourhood: 'vonNeumann' },
];

test.each([
  ['rle', patterns(2, FLAT)],
  ['macrocell', patterns(2, FLAT)],
  ['plaintext', patterns(2, LIFE)],
  ['life105', patterns(2, [...LIFE, 'B36/S', 'B/S012'], 2n ** 50n)],
  ['life106', patterns(2, LIFE, 2n ** 50n)],
  [
    'rlen',
    fc.oneof(
      patterns(1, ['W30', 'B1/S1']),
      patterns(2, FLAT),
      ...[3, 4, 6].map((n) => patterns(n, ANY)),
    ),
  ],
])('%s keeps a whole pattern', (format, arbitrary) =>
  check(arbitrary, (pattern) => {
    expect(parsePattern(formatPattern(pattern, format))).toEqual(pattern);
  }),
);

test.each(['plaintext', 'life105', 'life106'])(
  '%s keeps comments that look like its fields',
  (format) => {
    const comments = ['Generation: 77', 'Name: a', 'Author: b', 'Position: 1, 2', 'Name: c'];
    for (const rest of [
      { dimensions: 2 },
      { alive: [[0, 0]] },
      { alive: [[3, 4]], name: 'd', generation: 5 },
    ]) {
      const pattern = createPattern({ ...rest, comments });
      expect(parsePattern(formatPattern(pattern, format))).toEqual(pattern);
    }
  },
);

const side = fc.integer({ min: 1, max: 40 });
const SUFFIXES = [
  ...['T7,4', 'P4,7', 'T0,5', 'P6,0', 'S6', 'C6,5'],
  ...['T7+2,4', 'T7,4-1', 'K6*,5', 'K5,6*', 'K6*+1,5', 'K5,6*+1'],
];

test.each(['rle', 'macrocell', 'rlen'])("%s keeps each of Golly's grids", (format) => {
  for (const suffix of SUFFIXES) {
    const pattern = createPattern({
      rule: `B3/S23:${suffix}`,
      alive: [
        [-2, -2],
        [1, 0],
      ],
    });
    expect(parsePattern(formatPattern(pattern, format))).toEqual(pattern);
  }
});

const boards = (grids, rules) =>
  fc
    .tuple(grids, fc.constantFrom(...rules), fc.nat(), fc.nat(3))
    .map(([grid, rule, seed, age]) =>
      createBoard({ ...grid, rule, random: { seed, density: 0.3 } }).step(age),
    );

const anyGrid = fc
  .array(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.constantFrom('wrap', 'dead', 'mirror')), {
    minLength: 1,
    maxLength: 8,
    size: 'max',
  })
  .map((axes) => ({ shape: axes.map(([size]) => size), edges: axes.map(([, edge]) => edge) }));
const flatGrid = fc.record({
  shape: fc.tuple(side, side),
  edges: fc.constantFrom('wrap', 'dead', 'klein', 'cross'),
});
const vonNeumann = (states) => ({
  birth: [0, 1],
  survival: [1],
  neighbourhood: 'vonNeumann',
  states,
});

test.each([
  ['rlen', boards(anyGrid, [vonNeumann(2), vonNeumann(4)])],
  ['rle', boards(flatGrid, ['B3/S23', 'B0/S8', '345/2/4'])],
  ['macrocell', boards(flatGrid, ['B3/S23', '345/2/4'])],
  [
    'rle3',
    boards(fc.record({ size: fc.integer({ min: 3, max: 9 }) }), ['4555', '3D0..6/1,3F', '3D2/2H']),
  ],
])('%s keeps a whole board', (format, arbitrary) =>
  check(arbitrary, (board) => {
    expect(parseBoard(formatPattern(board, format))).toEqual(board);
  }),
);

test.each(['rle', 'rlen', 'macrocell', 'plaintext', 'life105', 'life106'])(
  'a line break in a name or a comment adds no cells to %s',
  (format) => {
    const hostile = 'a\n3o$3o!\r***\n1 1';
    const pattern = createPattern({ alive: [[0, 0]], name: hostile, comments: [hostile] });
    const back = parsePattern(formatPattern(pattern, format));
    expect(back.equals(pattern)).toBe(true);
    expect([back.name, back.comments]).toEqual(['a 3o$3o! *** 1 1', ['a', '3o$3o!', '***', '1 1']]);
  },
);
