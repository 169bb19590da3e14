import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { createBoard, parseRule } from '../../lib';
import { gridSuffix } from '../../lib/rule/suffix';
import { digits, henselSide, mapTable, soup, withKernel } from '../rule/arbitraries';
import { bgolly, cellsOfFrame, cellsOfRle, rleOf } from './bgolly';

const GENERATIONS = 4;
const { constantFrom, integer, oneof, tuple } = fc;

/** bgolly gets the rule as typed and again as we would save it, and must agree both times. */
function expectAgreement(rule, seed, algorithm) {
  const { shape, rule: parsed } = createBoard({ rule });
  const board = createBoard({ rule, cells: soup(seed, shape, parsed.states) });
  const ours = cellsOfFrame(withKernel(board).step(GENERATIONS).cells(), shape);
  const saved = parsed.toString(2) + gridSuffix(board);
  const theirs = (text, name) =>
    cellsOfRle(bgolly(rleOf(board.cells(), shape, text), GENERATIONS, { algorithm: name }));
  expect(ours).toEqual(theirs(rule, algorithm));
  const savedFor = saved.startsWith('R')
    ? 'Larger than Life'
    : parsed.states > 2
      ? 'Generations'
      : 'QuickLife';
  expect(ours).toEqual(theirs(saved, savedFor));
}

const agree = (rules, grids, algorithm, numRuns) =>
  fc.assert(
    fc.property(rules, grids, fc.nat(), (rule, grid, seed) =>
      expectAgreement(rule + grid, seed, algorithm),
    ),
    { numRuns },
  );

const side = oneof(integer({ min: 1, max: 12 }), constantFrom(31, 32, 33, 65));
const sized = (spell) =>
  tuple(side, side, integer({ min: 1, max: 9 })).map((sizes) => spell(...sizes));
const SURFACES = {
  plane: sized((w, h) => `:P${w},${h}`),
  torus: sized((w, h) => `:T${w},${h}`),
  'torus shifted along x': sized((w, h, s) => `:T${w}+${s},${h}`),
  'torus shifted along y': sized((w, h, s) => `:T${w},${h}-${s}`),
  'Klein bottle that mirrors x': sized((w, h) => `:K${w}*,${h}`),
  'Klein bottle that mirrors y': sized((w, h, s) => `:K${w},${h}${s % 2 ? '*' : ''}`),
  'Klein bottle shifted along x': sized((w, h, s) => `:K${w}*+${s},${h}`),
  'Klein bottle shifted along y': sized((w, h, s) => `:K${w},${h}*-${s}`),
  'cross-surface': sized((w, h) => `:C${w},${h}`),
  sphere: sized((n) => `:S${n}`),
};
const anySurface = oneof(...Object.values(SURFACES));

const states = oneof(integer({ min: 3, max: 10 }), constantFrom(25, 256));
const sides = (most) => tuple(digits(1, most), digits(0, most));
const lettered = oneof(
  ...[
    [8, ''],
    [6, 'H'],
    [4, 'V'],
  ].map(([most, letter]) => sides(most).map(([b, s]) => [b, s, letter])),
);
const hensel = tuple(henselSide(1), henselSide(0));
// The first bit of a table is birth on 0.
const map = mapTable.map((table) => `MAP${/^[A-Za-f]/.test(table) ? table : `A${table.slice(1)}`}`);

it.each(Object.keys(SURFACES))('runs a %s as bgolly does', (name) => {
  agree(oneof(constantFrom('B3/S23', 'B1357/S1357'), map), SURFACES[name], 'QuickLife', 15);
});

it.each([
  ['B/S', 'QuickLife', lettered.map(([b, s, letter]) => `B${b}/S${s}${letter}`)],
  ['S/B', 'QuickLife', lettered.map(([b, s, letter]) => `${s}/${b}${letter}`)],
  ['Hensel', 'QuickLife', hensel.map(([b, s]) => `B${b}/S${s}`)],
  ['MAP', 'QuickLife', map],
  [
    'Generations',
    'Generations',
    tuple(lettered, states).map(([[b, s, letter], n]) => `${s}/${b}/${n}${letter}`),
  ],
  [
    'Hensel Generations',
    'Generations',
    tuple(hensel, states).map(([[b, s], n]) => `${s}/${b}/${n}`),
  ],
  // With two states, a hexagonal table is read as QuickLife reads it.
  [
    'MAP Generations',
    'Generations',
    tuple(map, states).map(([rule, n]) => `${rule}/${Math.max(n, 3)}`),
  ],
])('runs %s rules as bgolly does', (_, algorithm, rules) =>
  agree(rules, anySurface, algorithm, 25),
);

it('runs Larger than Life as bgolly does', () => {
  const SIZES = { M: [8, 24, 48, 80], N: [4, 12, 24, 40], C: [8, 20, 36, 68] };
  const fraction = integer({ min: 0, max: 100 }).map((percent) => percent / 100);
  const rules = tuple(
    integer({ min: 1, max: 4 }),
    constantFrom(0, 1, 2, 3, 7),
    constantFrom(0, 1),
    constantFrom('M', 'N', 'C'),
    fraction,
    fraction,
    fraction,
    fraction,
  ).map(([R, C, M, N, ...ends]) => {
    const size = SIZES[N][R - 1];
    const range = (a, b, least, most) =>
      [a / 2, a / 2 + b / 2].map((f) => Math.max(least, Math.round(f * most))).join('..');
    return `R${R},C${C},M${M},S${range(ends[0], ends[1], 0, size + M)},B${range(ends[2], ends[3], 1, size + M)},N${N}`;
  });
  const roomy = integer({ min: 10, max: 40 });
  const grids = tuple(constantFrom('T', 'P'), roomy, roomy).map(
    ([letter, w, h]) => `:${letter}${w},${h}`,
  );
  agree(rules, grids, 'Larger than Life', 50);
  expectAgreement('5,34,45,34,58:T70,33', 1, 'Larger than Life');
  expectAgreement('R4,C0,M1,S41..81,B41..81,NM:P40,40', 1, 'Larger than Life');
});

it('spells a rule in 2D exactly as bgolly does', () => {
  const rules = oneof(
    hensel.map(([b, s]) => `b${b}s${s}`),
    lettered.map(([b, s, letter]) => `${s}/${b}${letter}`),
  );
  fc.assert(
    fc.property(rules, (rule) => {
      const [, theirs] = /rule = (\S+)/.exec(bgolly(rleOf([1], [1, 1], rule), 1));
      expect(parseRule(rule).toString(2)).toBe(theirs);
    }),
    { numRuns: 40 },
  );
});

it('settles the acorn at 633 cells', () => {
  const acorn = [
    [1, 0],
    [3, 1],
    [0, 2],
    [1, 2],
    [4, 2],
    [5, 2],
    [6, 2],
  ];
  const alive = acorn.map((cell) => cell.map((at) => at + 1344));
  expect(createBoard({ size: 2688, edges: 'dead', alive }).step(5206).population).toBe(633);
});

it("runs the example of a user's own rules", () => {
  const options = { cwd: `${__dirname}/../..`, encoding: 'utf8' };
  const shown = execFileSync('npx', ['ts-node', '-T', 'examples/own-rule.ts'], options);
  expect(shown).toContain('...N.N...\n..N...N..\n');
  expect(shown).toContain('o@----------\n----o@------\n--------o@--\n');
});

it.each([
  ['JvN29', 'JvN'],
  ['Nobili32', 'JvN'],
  ['Hutton32', 'JvN'],
  ['LifeHistory', 'RuleLoader'],
])('runs %s as bgolly does, from cells in every state', (name, algorithm) => {
  const [rule, shape] = [`${name}:T200,200`, [200, 200]];
  const { states } = parseRule(name);
  // Half of the cells are von Neumann's ordinary arrows, so that signals meet.
  const cell = oneof(
    fc.nat(states - 1),
    integer({ min: 9, max: 16 }).map((arrow) => arrow % states),
  );
  const cells = fc.sample(fc.noBias(cell), 200 * 200);
  const theirs = cellsOfRle(bgolly(rleOf(cells, shape, rule), 2, { algorithm }));
  expect(cellsOfFrame(createBoard({ rule, cells }).step(2).cells(), shape)).toEqual(theirs);
});
