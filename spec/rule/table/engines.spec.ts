import fc from 'fast-check';
import { createBoard, createPattern, parseRule } from '../../../lib';
import { MAX_BRANCHES } from '../../../lib/circuit/table';
import { lawOf } from '../../../lib/rule/bind';
import { coordsOf, oracle } from '../../oracle';
import { rulesWithMeaning, soup, withKernel } from '../arbitraries';
import { tables } from './arbitraries';

const SIDES = [40, 11, 4, 3];

/** The oracle on a box with room for the soup to spread, beside the same cells in unbounded space. */
function expectSparseToMatch({ spec, dimensions, offsets, next }, seed) {
  const [side, generations] = [
    [70, 20, 4, 2],
    [20, 9, 3, 1],
  ].map((each) => each[dimensions - 1]);
  const room = generations * Math.max(...offsets.flat().map(Math.abs));
  const shape = Array(dimensions).fill(side + 2 * room);
  const rule = parseRule(spec, dimensions);
  const coords = coordsOf(shape).map((at) => at.map((x) => x - room - 1));
  const isSeeded = (at) => at.every((x) => x >= -1 && x < side - 1);
  let cells = soup(seed, shape, rule.states).map((state, i) => (isSeeded(coords[i]) ? state : 0));
  const start = createPattern({ rule, alive: coords, states: cells });
  for (let i = 0; i < generations; i++)
    cells = oracle(cells, { shape, edges: 'dead', offsets, next });
  const expected = createPattern({ rule, alive: coords, states: cells });
  const view = { origin: Array(dimensions).fill(-3), shape: Array(dimensions).fill(9) };
  for (const engine of ['tiles', 'hashlife']) {
    const later = start.step(generations, { engine });
    // These two are read in the engine, before there is a tree.
    expect(later.bounds).toEqual(expected.bounds);
    expect(later.sample(view)).toEqual(expected.sample(view));
    expect(later.equals(expected)).toBe(true);
  }
}

describe.each([
  ['gates', 2000],
  ['a diagram', 0],
])('a random table, as %s,', (_, branches) => {
  const usual = { ...MAX_BRANCHES };
  beforeAll(() => Object.assign(MAX_BRANCHES, { window: branches / 8, board: branches }));
  afterAll(() => Object.assign(MAX_BRANCHES, usual));

  it('steps boards as the oracle does', () => {
    const edges = fc.constantFrom('wrap', 'dead', 'mirror', 'klein', 'cross');
    fc.assert(
      fc.property(tables, edges, fc.nat(), ({ spec, dimensions, offsets, next }, edge, seed) => {
        const shape = Array(dimensions)
          .fill(SIDES[dimensions - 1])
          .with(0, 3 + (seed % 38));
        const cells = soup(seed, shape, parseRule(spec).states);
        const isPlain = dimensions === 2 || !['klein', 'cross'].includes(edge);
        const board = createBoard({ shape, edges: isPlain ? edge : 'wrap', rule: spec, cells });
        const step = (frame) => oracle(frame, { shape, edges: board.edges, offsets, next });
        const expected = step(step(step(step(cells))));
        expect([...board.step(4).cells()]).toEqual(expected);
        expect([...withKernel(board).step(4).cells()]).toEqual(expected);
      }),
      { numRuns: 30, seed: branches },
    );
  });

  it('steps tiles and HashLife as the oracle does', () => {
    fc.assert(fc.property(tables, fc.nat(), expectSparseToMatch), {
      numRuns: 20,
      seed: branches + 1,
    });
  });
});

it('History, Super and weights step tiles and HashLife as the oracle does', () => {
  const families = rulesWithMeaning.filter(
    ({ spec, offsets, next }) =>
      /History|Super|NW/.test(spec) &&
      !next(
        0,
        offsets.map(() => 0),
      ),
  );
  fc.assert(fc.property(families, fc.nat(), expectSparseToMatch), { numRuns: 12 });
});

it('a slice of a table acts as the table does between dead layers', () => {
  const flatOrSolid = tables.filter(({ dimensions }) => dimensions === 2 || dimensions === 3);
  fc.assert(
    fc.property(flatOrSolid, fc.nat(), ({ spec, dimensions }, seed) => {
      const axis = seed % dimensions;
      const shape = Array(dimensions).fill(9).with(axis, 1);
      const cells = soup(seed, shape, parseRule(spec).states);
      const board = createBoard({ shape, edges: 'dead', rule: spec, cells });
      expect(board.slice(axis, 0).step(2).cells()).toEqual(board.step(2).cells());
    }),
    { numRuns: 25 },
  );
});

it('the random tables are mostly more than counts', () => {
  const kinds = fc
    .sample(tables, 30)
    .map(({ spec, dimensions }) => lawOf(parseRule(spec), dimensions).transition.kind);
  expect(kinds.filter((kind) => kind === 'table').length).toBeGreaterThan(15);
});
