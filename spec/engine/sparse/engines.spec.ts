import fc from 'fast-check';
import { LifeError } from '../../../lib/errors';
import { createPattern } from '../../../lib';
import { lawOf } from '../../../lib/rule/bind';
import { separated } from '../../../lib/coords';
import { Tiles } from '../../../lib/engine/sparse/tiles';
import { PlaneCells } from '../../../lib/cells/plane-cells';
import { sameTree } from '../../../lib/cells/tree';
import { HashLife } from '../../../lib/engine/sparse/hashlife';
import { TilesOrBoard } from '../../../lib/engine/sparse/tiles-or-board';
import { nativeVectorBytes } from '../../../lib/engine/native';
import { windowsFit } from '../../../lib/engine/sparse/window';
import { least } from '../../../lib/whole';
import { radiusOf } from '../../../lib/stencil';
import { oracle } from '../../oracle';
import {
  ACORN,
  cellsOf,
  drawn,
  GLIDER,
  GOSPER_GUN,
  soupPattern,
  vectors,
  treeOf,
} from '../../pattern/helpers';
import { henselSide, rulesWithMeaning } from '../../rule/arbitraries';

const ENGINES = ['tiles', 'hashlife', undefined] as const;

const hensel = fc
  .tuple(henselSide(1), henselSide(0), fc.constantFrom('', '/3'))
  .map(([birth, survival, states]) => ({ spec: `B${birth}/S${survival}${states}`, dimensions: 2 }));
const sparseRules = rulesWithMeaning.filter(
  ({ spec, next, offsets = [0, 0] }) =>
    !spec.byCell &&
    next(
      0,
      offsets.map(() => 0),
    ) === 0,
);

/** The start on a board with dead edges that it cannot reach in time, and the way back. */
function withRoom(start, side, origin, generations) {
  const radius = radiusOf(lawOf(start.rule, start.dimensions).neighbourhood);
  const shape = origin.map(() => side + 2 * radius * generations);
  const centre = origin.map((at) => at + Math.floor(side / 2));
  const centred = start.translate(centre.map((at) => -at));
  return {
    board: centred.withGrid({ shape, edges: 'dead' }).toBoard(),
    back: (board) => createPattern(board, { bounded: false }).translate(centre),
  };
}

function expectAgreement({ spec, dimensions }, seed, origin, generations, side) {
  const start = soupPattern(seed, Array(dimensions).fill(side), spec, origin);
  const { board, back } = withRoom(start, side, origin, generations);
  const expected = back(board.step(generations));
  for (const engine of ENGINES) {
    expect([engine, start.step(generations, { engine }).equals(expected)]).toEqual([engine, true]);
  }
  return expected;
}

it.each(['', 'avx2'])('steps and counts tiles alike in machine code set to "%s"', (setting) => {
  jest.replaceProperty(process, 'env', { GAME_OF_LIFE_N_MACHINE_CODE: setting });
  const rules = fc.oneof({ arbitrary: sparseRules, weight: 8 }, hensel);
  const property = fc.property(rules, fc.nat(), ({ spec, dimensions }, seed) => {
    const [side, generations] = [
      [200, 40],
      [70, 20],
      [12, 5],
      [4, 3],
    ][dimensions - 1];
    const origin = Array(dimensions).fill(-3);
    const start = soupPattern(seed, Array(dimensions).fill(side), spec, origin);
    const law = lawOf(start.rule, dimensions);
    fc.pre(windowsFit(law));
    const { board, back } = withRoom(start, side, origin, generations);
    const tiles = new Tiles(law);
    tiles.restart(treeOf(start));
    tiles.widenAt = 0;
    for (const { population } of [...board.trajectory(generations)].slice(1)) {
      tiles.advance(1n, Infinity);
      expect(Number(tiles.population())).toBe(population);
    }
    expect(sameTree(tiles.tree(), treeOf(back(board.step(generations))))).toBe(true);
  });
  const width = nativeVectorBytes();
  fc.assert(property, { numRuns: 15 });
  // It would fall to 0 had any machine code disagreed with WebAssembly.
  expect(nativeVectorBytes()).toBe(width);
  jest.restoreAllMocks();
});

describe('tiles, HashLife and a large board agree', () => {
  it('under every family of rules, in 1 to 4 dimensions', () => {
    const jobs = fc.oneof({ arbitrary: sparseRules, weight: 8 }, hensel).chain((rule) => {
      const generations = fc.integer({ min: 1, max: [80, 30, 7, 3][rule.dimensions - 1] });
      return fc.tuple(fc.constant(rule), fc.nat(), vectors(rule.dimensions, 70), generations);
    });
    fc.assert(
      fc.property(jobs, ([rule, seed, origin, generations]) => {
        expectAgreement(rule, seed, origin, generations, [50, 20, 7, 4][rule.dimensions - 1]);
      }),
      { numRuns: Number(process.env.RUNS ?? 30) },
    );
  });

  it.each([
    ['W30', 1, 700, 90],
    [{ birth: [9, 10, 11, 12], survival: [5, 6, 14], radius: 16 }, 1, 40, 90],
    ['B3/S23', 2, 333, 100],
    ['345/2/4', 2, 77, 30],
    ['R5,C0,M1,S34..58,B34..45,NM', 2, 21, 40],
    ['R8,C4,M1,S70..160,B70..120,NM', 2, 5, 40],
    ['B4..7/S4..8', 3, 21, 9],
    ['B5..9/S4..12', 4, 5, 4],
    [{ birth: [3, 4], survival: [2, 5, 20] }, 5, 3, 2],
    [{ birth: [1, 3], survival: [2], neighbourhood: 'vonNeumann', states: 3 }, 6, 2, 2],
  ])('under %j in %dD, for %d busy generations', (spec, dimensions, generations, side) => {
    const origin = Array(dimensions).fill(dimensions > 4 ? 1 : -3);
    const end = expectAgreement({ spec, dimensions }, 7, origin, generations, side);
    expect(end.population).toBeGreaterThan(5);
  });

  it('and the oracle agrees with them', () => {
    const start = soupPattern(4, [20, 20], 'B3/S23', [-9, -9]);
    const { board, back } = withRoom(start, 20, [-9, -9], 11);
    let cells = [...board.cells()];
    for (let i = 0; i < 11; i++) cells = oracle(cells, board);
    const alive = [...cells.keys()].filter((i) => cells[i]);
    const expected = back(board.with(cellsOf(board), 0).with(alive));
    for (const engine of ENGINES) expect(start.step(11, { engine }).equals(expected)).toBe(true);
  });
});

it('short steps are counted, bounded and sampled as a board is, by every engine', () => {
  const rules = fc.constantFrom(
    ['W30', 1, 40],
    ['B3/S23', 2, 70],
    ['345/2/4', 2, 20],
    ['R3,C0,M1,S14..26,B14..19,NM', 2, 30],
    ['B4..7/S4..8', 3, 6],
  );
  const moves = fc.array(
    fc.tuple(fc.integer({ min: 1, max: 3 }), fc.constantFrom('bounds', 'sample', ...'--------')),
    { minLength: 12, maxLength: 16 },
  );
  const engines = fc.constantFrom(...ENGINES);
  const property = fc.property(rules, moves, engines, fc.nat(), (job, moves, engine, seed) => {
    const [rule, dimensions, side] = job;
    const origin = Array(dimensions).fill(-(side >> 1));
    let pattern = soupPattern(seed, Array(dimensions).fill(side), rule, origin);
    const { board: first, back } = withRoom(pattern, side, origin, 48);
    let board = first;
    const by = origin.map(() => seed % 2);
    const view = {
      origin: origin.map(() => -4),
      shape: origin.map(() => 9),
      scale: 1 + (seed % 2),
    };
    pattern = pattern.translate(by);
    for (const [generations, look] of moves) {
      [pattern, board] = [pattern.step(generations, { engine }), board.step(generations)];
      expect(pattern.population).toBe(board.population);
      if (look === 'bounds') expect(pattern.bounds).toEqual(back(board).translate(by).bounds);
      if (look === 'sample')
        expect(pattern.sample(view)).toEqual(back(board).translate(by).sample(view));
    }
    expect(pattern.equals(back(board).translate(by))).toBe(true);
  });
  fc.assert(property, { numRuns: 30 });
});

it('a series of populations goes on right while tiles sleep, wake and are swept', () => {
  const start = drawn(ACORN).union(drawn('OOO/O.O/OOO').translate([-300, 0]));
  const series = start.populations(6000);
  for (const at of [1, 7, 8, 9, 1001, 3333, 5206, 5999, 6000])
    expect(series[at]).toBe(start.step(at, { engine: 'hashlife' }).population);
});

it.each([
  ['spreads', 'B34/S34', [450, 450], 300],
  ['thins out', 'B3/S23', [2000, 100], 2000],
  ['grows dense', 'B2/S2345', [300, 300], 600],
  ['dies down in 3D', '4555', [90, 90, 90], 220],
])('chaos that %s is exact on its way from board to board', (_, rule, shape, generations) => {
  const start = soupPattern(1, shape, rule);
  const law = lawOf(start.rule, start.dimensions);
  const steady = new TilesOrBoard(treeOf(start), { law, grid: undefined, threads: 1 });
  const made = jest.spyOn(PlaneCells.prototype, 'bounds', 'get');
  for (let left = BigInt(generations); left > 0n;)
    left -= steady.advance(least(left, 64n), Infinity);
  expect(made).toHaveBeenCalled();
  made.mockRestore();
  expect(sameTree(steady.tree(), treeOf(start.step(generations, { engine: 'tiles' })))).toBe(true);
});

it('every generation of a crowded pattern reads right after the run has gone on', () => {
  const start = soupPattern(1, [600, 600], 'B34/S34');
  const run = [...start.trajectory(60, { every: 20 })];
  for (const i of [1, 3, 2])
    expect(run[i].equals(start.step(20 * i, { engine: 'tiles' }))).toBe(true);
});

describe('tiles', () => {
  const tiles = new Tiles(lawOf(createPattern().rule, 2));
  const held = () => {
    const { coords } = tiles.read();
    return createPattern({ alive: separated(coords, 2) });
  };

  it('load, step and read soup after soup, in steps of any length', () => {
    fc.assert(
      fc.property(fc.nat(), vectors(2, 99), fc.array(fc.nat(200)), (seed, origin, steps) => {
        let expected = soupPattern(seed, [16, 16], 'B3/S23', origin);
        tiles.load(expected.coords());
        for (const generations of steps) {
          tiles.step(generations);
          expected = expected.step(generations, { engine: 'hashlife' });
          expect(tiles.count()).toBe(expected.population);
        }
        expect(held().equals(expected)).toBe(true);
      }),
      { numRuns: 30 },
    );
  });

  it('let go of the space behind a spaceship', () => {
    const end = drawn(GLIDER).step(2 ** 20, { engine: 'tiles', memory: 2 ** 21 });
    expect(end.bounds?.min).toEqual([2 ** 18, 2 ** 18]);
  });

  it('skip any number of generations once all is period 2', () => {
    const blinker = drawn('OOO');
    expect(blinker.step(10n ** 40n + 1n, { engine: 'tiles' }).equals(blinker.step())).toBe(true);
  });
});

describe('under a memory cap', () => {
  const memory = 2 ** 20;

  it('HashLife collects garbage and stays exact', () => {
    const start = soupPattern(9, [200, 200], 'B3/S23');
    const expected = start.step(2500, { engine: 'tiles' });
    expect(start.step(2500, { engine: 'hashlife', memory }).equals(expected)).toBe(true);
  });

  it.each(ENGINES)(
    'the engine %s reports a pattern that outgrows it, and works afterwards',
    (engine) => {
      const explode = () => soupPattern(1, [9, 9], 'B2/S').step(1e6, { engine, memory });
      expect(explode).toThrow(LifeError);
      expect(explode).toThrow(/outgrown its 1 MB of memory/);
      expect(drawn(ACORN).step(5206, { engine, memory }).population).toBe(633);
    },
  );

  it('HashLife still holds its last generation once it has outgrown its memory', () => {
    const start = soupPattern(1, [9, 9], 'B2/S');
    const hashLife = new HashLife(treeOf(start), lawOf(start.rule, 2), { memory, threads: 1 });
    let reached = 0n;
    expect(() => {
      for (;;) reached += hashLife.advance(2n ** 20n - reached, Infinity);
    }).toThrow(/outgrown/);
    expect(sameTree(hashLife.tree(), treeOf(start.step(reached, { engine: 'tiles' })))).toBe(true);
  });

  it('the race goes on with the engine that still has room', () => {
    let blocks = drawn('OO/OO');
    for (let i = 0; i < 11; i++) blocks = blocks.union(blocks.translate([64 << i, 0]));
    expect(() => blocks.step(9, { engine: 'tiles', memory })).toThrow(/outgrown/);
    expect(blocks.step(9, { memory }).equals(blocks)).toBe(true);
  });
});

it('HashLife runs a gun for 10^30 periods', () => {
  const gun = drawn(GOSPER_GUN).step(300);
  const later = gun.step(30n * 10n ** 30n);
  expect(later.exact.population).toBe(gun.exact.population + 5n * 10n ** 30n);
  expect(treeOf(later).nodes.length).toBeLessThan(40_000);
});
