import fc from 'fast-check';
import { createBoard } from '../../lib';
import { CellwiseEngine } from '../../lib/engine/cellwise';
import { DenseEngine } from '../../lib/engine/dense';
import { runLong } from '../../lib/engine/dense/long-run';
import { bytesNeeded, MEMORY_LIMIT } from '../../lib/engine/dense/memory-map';
import { planOf } from '../../lib/engine/dense/plan';
import { nativeVectorBytes } from '../../lib/engine/native';
import { lawOf } from '../../lib/rule/bind';
import { withParts } from '../../lib/space';
import { partsOf } from '../../lib/space/parts';
import { lifeLike, moore } from '../oracle';
import { henselSide, range, rulesWithMeaning } from '../rule/arbitraries';
import { games, grids } from './arbitraries';

function steppedBy(makeEngine, board, generations, threads = 1) {
  const engine = makeEngine(board, lawOf(board.rule, board.dimensions));
  const advance = engine.compiled ? runLong.bind(null, engine) : engine.advance.bind(engine);
  const { cells } = advance(partsOf(board).cells, { generations, deadline: Infinity }, threads);
  return withParts(board, { cells, generation: BigInt(board.generation + generations) });
}

/** Steps on the kernel even a board so small that `step` would not bother with one. */
const onKernel = (...job) =>
  steppedBy((grid, law) => DenseEngine.compile(grid, law, target), ...job);

/** Every width as WebAssembly, and as machine code those that this processor has. */
const TARGETS = [16, 32, 64].flatMap((vectorBytes) => [
  { vectorBytes, isNative: false },
  ...(vectorBytes > 16 && vectorBytes <= nativeVectorBytes()
    ? [{ vectorBytes, isNative: true }]
    : []),
]);
let [target] = TARGETS;

function describeEachTarget(title, specs) {
  describe.each(TARGETS)(`${title}, with $vectorBytes bytes, native: $isNative`, (each) => {
    beforeAll(() => (target = each));
    afterAll(() => ([target] = TARGETS));
    specs();
  });
}

const cellByCell = (...job) =>
  steppedBy((grid, law) => new CellwiseEngine(grid, law), ...job).cells();

function agreesWithOracle({ board, after }, generations, threads = 1) {
  const [stepped, expected] = [onKernel(board, generations, threads), after(generations)];
  expect(stepped.population).toBe(expected.filter(Boolean).length);
  expect(stepped.cells().join('')).toBe(expected.join(''));
}

const same = (a, b) => expect(Buffer.from(a).equals(b)).toBe(true);
const runs = (numRuns) => ({ numRuns: numRuns * Number(process.env.FUZZ ?? 1) });

const mooreRules = fc.integer({ min: 1, max: 6 }).chain((dimensions) => {
  const size = 3 ** dimensions - 1;
  const counts = fc.uniqueArray(
    fc.oneof(fc.nat(size), fc.nat(Math.ceil(size * 0.55)), fc.constant(size)),
    { size: 'medium' },
  );
  return fc.tuple(counts, counts).map(([birth, survival]) => ({
    spec: { birth, survival },
    dimensions,
    next: lifeLike(birth, survival),
  }));
});

/** Rules whose outcome hangs on every bit of the count, on neighbourhoods too large to unroll. */
const wideRules = fc
  .constantFrom(
    [{ radius: 700 }, moore(1, 700)],
    [{ radius: 5 }, moore(2, 5)],
    [{ radius: 11 }, moore(2, 11)],
    [{ radius: 7 }, moore(3, 7)],
    [
      { radius: 36, neighbourhood: 'vonNeumann' },
      moore(2, 36).filter(([x, y]) => Math.abs(x) + Math.abs(y) <= 36),
    ],
    ...[moore(2, 30), moore(3, 7)].map((box) => {
      const neighbourhood = box.filter((_, i) => (i * i) % 11 < 5);
      return [{ neighbourhood }, neighbourhood];
    }),
  )
  .map(([keys, offsets]) => {
    const byCount = (state, live) => (state + live) % 3;
    const next = (state, neighbours) => byCount(state, neighbours.filter((n) => n === 1).length);
    return { spec: { ...keys, states: 3, byCount }, dimensions: offsets[0].length, offsets, next };
  });

const compiledRules = rulesWithMeaning.filter(({ spec }) => !spec.byCell);

describeEachTarget('the kernel equals the oracle', () => {
  it('for birth and survival on any grid of 1 to 6 dimensions', () => {
    fc.assert(
      fc.property(games(mooreRules, 6e4), fc.integer({ min: 1, max: 3 }), agreesWithOracle),
      runs(30),
    );
  });

  it('for every family of rules', () => {
    fc.assert(
      fc.property(games(compiledRules, 3e4), fc.integer({ min: 1, max: 3 }), agreesWithOracle),
      runs(40),
    );
  });

  it('for wide neighbourhoods', () => {
    fc.assert(
      fc.property(games(wideRules, 2e5), (game) => agreesWithOracle(game, 1)),
      runs(8),
    );
  });

  it.each([2, 3, 7])('on %i threads', (threads) => {
    fc.assert(
      fc.property(games(compiledRules, 3e4), (game) => agreesWithOracle(game, 4, threads)),
      runs(4),
    );
  });
});

describeEachTarget('the kernel equals the per-cell stepper', () => {
  it('for Hensel rules', () => {
    const property = fc.property(henselSide(0), henselSide(0), grids(2, 2000), (b, s, grid) => {
      const board = createBoard({ ...grid, rule: `B${b}/S${s}`, random: { seed: 1 } });
      same(onKernel(board, 2).cells(), cellByCell(board, 2));
    });
    fc.assert(property, runs(8));
  });

  it.each([
    [[40000], 'W110'],
    [[133, 401], 'B3/S23'],
    [[5, 3001], 'R2,C3,S5-9,B6-8'],
    [[20, 200], 'R7,C0,M1,S45..100,B40..60,NM'],
    [[11, 13, 150], 'B4..7/S4..8'],
    [[7, 6, 5, 33], 'B7..9/S5..12'],
  ])('over rounds of many generations on %j', (shape, rule) => {
    const edges = shape.map((_, axis) => ['wrap', 'mirror', 'dead'][(axis + shape[0]) % 3]);
    const board = createBoard({ shape, edges, rule, random: { seed: 2, density: 0.2 } });
    const expected = cellByCell(board, 22);
    expect(expected.includes(1)).toBe(true);
    for (const threads of [1, 2, 3, 7]) same(onKernel(board, 22, threads).cells(), expected);
  });
});

describe('in many dimensions', () => {
  it.each([
    [Array(16).fill(2), 'wrap'],
    [Array(11).fill(3), 'dead'],
    [[1, 2, 1, 3, 1, 2, 1, 4, 1, 2, 1, 5, 1, 2, 1, 1], 'mirror'],
  ])('one cell is seen by the right number of others on %j', (shape, edges) => {
    // On a wrapped side of 2 the other cell counts twice and the cell itself once.
    const weight = (at, side) =>
      ({
        wrap: at + 1,
        dead: Number(at < 2),
        mirror: at === 0 ? (side === 1 ? 3 : 2) : Number(at < 2),
      })[edges];
    const count = (coord) =>
      coord.reduce((product, at, axis) => product * weight(at, shape[axis]), 1);
    const birth = [1, 64, 3 ** 9 * 8];
    const board = createBoard({
      shape,
      edges,
      rule: { birth: birth.filter((n) => n < 3 ** shape.length), survival: [] },
      alive: [0],
    });
    const expected = board
      .cells()
      .map((_, index) => Number(index > 0 && birth.includes(count(board.toCoord(index)))));
    expect(expected.includes(1)).toBe(true);
    same(board.step().cells(), expected);
  });

  it('a full board of 16 dimensions counts all 43 million neighbours', () => {
    const full = { shape: Array(16).fill(2), random: { seed: 0, density: 1 } };
    expect(
      createBoard({ ...full, rule: { birth: [], survival: [3 ** 16 - 1] } }).step().population,
    ).toBe(2 ** 16);
    expect(
      createBoard({ ...full, rule: { birth: [], survival: [3 ** 16 - 2] } }).step().population,
    ).toBe(0);
  });
});

describeEachTarget('skipping quiet bands', () => {
  const glider = ([x, y]) =>
    [
      [1, 0],
      [2, 1],
      [0, 2],
      [1, 2],
      [2, 2],
    ].map(([dx, dy]) => [x + dx, y + dy]);

  it('changes nothing as gliders and ash cross lanes and edges', () => {
    const spots = fc.array(fc.tuple(fc.nat(1490), fc.nat(1290)), { minLength: 1, maxLength: 3 });
    const property = fc.property(
      spots,
      fc.constantFrom('wrap', 'dead', 'mirror'),
      (spots, edges) => {
        const board = createBoard({
          shape: [1500, 1301],
          edges,
          alive: [...spots.flatMap(glider), ...glider([900, 1280]), [5, 5], [6, 5], [7, 5]],
        });
        // A single generation is never skipped.
        const expected = range(1, 301).reduce((board) => board.step(), board);
        expect(board.step(301).equals(expected)).toBe(true);
      },
    );
    fc.assert(property, runs(5));
  });

  it('leaps to the end once nothing but blinkers is left', () => {
    const blinker = createBoard({
      size: 300,
      alive: [
        [5, 5],
        [6, 5],
        [7, 5],
      ],
    });
    expect(blinker.step(1e15).equals(blinker)).toBe(true);
    expect(blinker.step(1e15 + 1).equals(blinker.step())).toBe(true);
  });
});

it('skips whole laps of a long cycle, on any edges', () => {
  const alive = [1, 9, 14, 15, 16];
  const glider = createBoard({ shape: [7, 5], alive });
  expect(glider.step(140 * 2 ** 45 + 3).equals(glider.step(3))).toBe(true);
  expect(createBoard({ size: 8, edges: 'klein' }).step(2 ** 53 - 1).population).toBe(0);
});

it('runs a rule of tens of thousands of gates', () => {
  const byCount = (state, live) => Math.imul(state * 49 + live, 0x9e3779b1) ** 2 % 251;
  const board = createBoard({
    size: 30,
    rule: { states: 256, radius: 3, byCount },
    random: { seed: 1 },
  });
  same(onKernel(board, 2).cells(), cellByCell(board, 2));
});

it.each([
  [
    { shape: [1e6], rule: { birth: [1], radius: 3000 } },
    /radius of 3000 is past the limit of 2048/,
  ],
  [{ shape: [2 ** 24, 4], edges: 'klein' }, /twisted edges join up to/],
])('says why %j cannot be stepped', (options, reason) => {
  expect(() => createBoard(options).step()).toThrow(reason);
});

it('gives every board its own cells, in whatever order boards are stepped and read', () => {
  const starts = [500, 400].map((size) => createBoard({ size, random: { seed: size } }));
  const expected = starts.map((start) => range(0, 60).map((n) => start.step(n + 4).cells()));
  const moves = fc.array(
    fc.tuple(fc.constantFrom(0, 0, 0, 1, 2, 5), fc.constantFrom(1, 1, 2, 'read', 'count')),
    { maxLength: 30, size: 'max' },
  );
  const property = fc.property(moves, (moves) => {
    const boards = starts.map((start) => start.step(4));
    const check = (board) =>
      same(board.cells(), expected[Number(board.shape[0] === 400)][board.generation - 4]);
    for (const [back, move] of moves) {
      const board = boards.at(-1 - (back % boards.length));
      if (move === 'read') check(board);
      else if (move === 'count') expect(board.population).toBeGreaterThan(0);
      else boards.push(board.step(move));
    }
    boards.forEach(check);
  });
  fc.assert(property, runs(30));
});

describe('the largest boards', () => {
  const lawIn = (shape) =>
    lawOf(createBoard({ size: 3, dimensions: shape.length }).rule, shape.length);

  it('get a plan that fits in memory where the fastest would not', () => {
    const shape = Array(10).fill(9);
    const grid = { shape, edges: shape.map(() => 'wrap') };
    const bytes = (aim) => bytesNeeded(planOf(grid, lawIn(shape), 16, aim), 1);
    expect([bytes('speed') > MEMORY_LIMIT, bytes('memory') > MEMORY_LIMIT]).toEqual([true, false]);
    expect(bytesNeeded(DenseEngine.compile(grid, lawIn(shape)).compiled.plan, 1)).toBe(
      bytes('memory'),
    );
  });
});
