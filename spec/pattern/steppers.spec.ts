import fc from 'fast-check';
import { createPattern, parsePattern } from '../../lib';
import { images } from '../../lib/cells/across-edges';
import { mapBox, padded } from '../../lib/cells/box';
import { withParts } from '../../lib/space';
import { partsOf } from '../../lib/space/parts';
import { games } from '../engine/arbitraries';
import { rulesWithMeaning } from '../rule/arbitraries';
import { cellsOf, drawn, GLIDER, GOSPER_GUN, soupPattern } from './helpers';

const LIFE = fc.constant({ spec: 'B3/S23', dimensions: 2 });
const compiled = rulesWithMeaning.filter(({ spec }) => !spec.byCell);

describe('on a grid', () => {
  it('a pattern steps as the oracle does, birth on 0 included', () => {
    fc.assert(
      fc.property(games(compiled, 3000), ({ board, after }) => {
        expect([...createPattern(board).step(3).toBoard().cells()]).toEqual(after(3));
      }),
      { numRuns: 30 },
    );
  });

  it('the images past any edges make unbounded space step as the grid does', () => {
    fc.assert(
      fc.property(games(LIFE, 900), ({ board, after }) => {
        const free = createPattern({ alive: board.coords() });
        const around = images(
          partsOf(free).cells,
          board,
          mapBox(padded(board.extent, [1, 1]), BigInt),
        );
        const all = around.reduce((all, cells) => all.union(withParts(free, { cells })), free);
        expect([...all.step().sample({ origin: [0, 0], shape: board.shape })]).toEqual(after(1));
      }),
      { numRuns: 150 },
    );
  });

  it('a glider is back on a 7×5 torus every 140 generations, however many', () => {
    const glider = drawn(GLIDER).withRule('B3/S23:T7,5');
    expect(glider.step(140).equals(glider)).toBe(true);
    expect(glider.step(140n * 10n ** 30n + 3n).equals(glider.step(3))).toBe(true);
  });

  it.each(['T0,9', 'P0,9', 'T11,0', 'P11,0'])('the tube :%s steps as a long grid does', (tube) => {
    const start = soupPattern(5, [9, 9], `B34/S234:${tube}`, [-4, -4]);
    const long = start.withRule(`B34/S234:${tube.replace('0', '700')}`);
    expect(cellsOf(start.step(300))).toEqual(cellsOf(long.step(300)));
    expect(start.step(300).population).toBeGreaterThan(20);
  });

  it('a glider flies down a tube for any number of laps', () => {
    const glider = drawn(GLIDER).withRule('B3/S23:T0,20');
    const laps = 10n ** 30n;
    const expected = glider.step(7).translate([20n * laps, 0]);
    expect(glider.step(80n * laps + 7n).equals(expected)).toBe(true);
  });

  it.each([
    ['B3/S23', 'wrap, flip'],
    ['B3/S23', 'flip-1, wrap'],
    ['B3/S23', 'wrap, wrap+3'],
    ['B3/S23', 'mirror, wrap'],
    ['B3/S23', 'dead, mirror'],
    ['B3/S23', 'flip, flip'],
    ['B2/S34H', 'wrap, flip'],
  ])('soups of %s on the edges %s of a large grid step as on a board', (rule, edges) => {
    const header = `dimensions = 2\nshape = 2600, 2500\nedges = ${edges}\nrule = ${rule}`;
    const start = [
      [1280, 1230],
      [-1300, 7],
      [300, -1250],
    ].reduce(
      (all, origin, seed) => all.union(soupPattern(seed, [20, 20], rule, origin)),
      parsePattern(`#RLEN 1\n${header}\n!`),
    );
    expect(start.step(300).equals(createPattern(start.toBoard().step(300)))).toBe(true);
  });

  it('a tube holds things that lie far apart', () => {
    const glider = drawn(GLIDER).withRule('B3/S23:T0,8');
    const pair = glider.union(glider.translate([1e12, 0]));
    expect(pair.step(64).equals(pair.translate([16, 0]))).toBe(true);
  });

  it.each(['T#,#', 'P#,#', 'K#*,#', 'C#,#', 'S#', 'T#+3,#'])(
    'a corner of a huge :%s steps as that of a small one does',
    (grid) => {
      const fromCorners = (side) => {
        const rule = `B3/S23:${grid.replaceAll('#', side)}`;
        const end = soupPattern(3, [10, 10], rule, [side / 2 - 10, side / 2 - 10]).step(25);
        return cellsOf(end).map((cell) => cell.map((at) => at - (Math.sign(at) * side) / 2));
      };
      expect(fromCorners(2e9)).toEqual(fromCorners(200));
    },
  );

  it.each([
    'wrap, wrap',
    'wrap, flip',
    'flip, flip',
    'wrap, wrap+3',
    'wrap-5, wrap',
    'sphere, sphere',
    'mirror, dead',
  ])('the corners of the largest grids are exact under the edges %s', (edges) => {
    const fromCorners = (side) => {
      const empty = parsePattern(
        `#RLEN 1\ndimensions = 2\nshape = ${side}, ${side}\nedges = ${edges}\n!`,
      );
      const { max } = empty.extent;
      const end = empty.union(drawn(GLIDER).translate(max.map((at) => at - 4))).step(60);
      return cellsOf(end).map((cell) => cell.map((at) => at - Math.sign(at) * max[0]));
    };
    for (const side of [2 ** 53 - 1, 2 ** 52 + 1])
      expect(fromCorners(side)).toEqual(fromCorners(201));
  });

  it('a glider goes round a huge torus', () => {
    const glider = drawn(GLIDER).withRule('B3/S23:T1000000,1000000');
    expect(glider.step(4_000_000).equals(glider)).toBe(true);
  });
});

it.each(['B3/S23:T0,8', 'R9,C0,M1,S1..9,B1..9,NM'])('%s is exact far from the origin', (rule) => {
  const start = drawn(GLIDER, rule);
  for (const far of [2n ** 53n - 3n, -(2n ** 70n)]) {
    expect(
      start
        .translate([far, 0])
        .step(2)
        .equals(start.step(2).translate([far, 0])),
    ).toBe(true);
  }
  expect(() => start.union(start.translate([2n ** 60n, 0])).step()).toThrow(/within 2\^52/);
});

it('a rule too wide for a window steps each cluster as a board does', () => {
  const rule = 'R12,C3,M1,S150..330,B170..280,NM';
  const start = soupPattern(1, [40, 40], rule, [-20, -20]);
  const onBoard = createPattern(start.withRule(`${rule}:P400,400`).toBoard().step(9), {
    bounded: false,
  });
  const twice = (pattern) => pattern.union(pattern.translate([1e9, -1e9]));
  expect(onBoard.population).toBeGreaterThan(100);
  expect(twice(start).step(9).equals(twice(onBoard))).toBe(true);
});

it('a wide rule takes boards that follow its cells, where no empty layer parts them', () => {
  const rule = 'R9,C0,M1,S1..1,B2..2,NM';
  const alive = Array.from({ length: 4000 }, (_, i) => [25 * i, 25 * i]);
  const near = alive.with(2000, [49_990, 49_990]);
  const later = createPattern({ rule, alive: near }).step();
  const box = { min: [49_900, 49_900], max: [50_100, 50_100] };
  const alone = createPattern({ rule, alive: near.slice(1990, 2010) }).step();
  expect(later.crop(box).equals(alone.crop(box))).toBe(true);
  expect(later.population - alone.population).toBe(3980);
  expect(alone.population).toBeGreaterThan(20);
});

it.each([undefined, 'tiles', 'hashlife'] as const)(
  'a run in slices, by the engine %s, holds the right pattern after each',
  (engine) => {
    const start = drawn(GOSPER_GUN).union(soupPattern(2, [60, 60], 'B3/S23', [-90, 0]));
    const slices = [start];
    while (slices.at(-1).generation < 3000) {
      slices.push(slices.at(-1).stepFor(0, 3000 - slices.at(-1).generation, { engine }));
    }
    expect(slices.length).toBeGreaterThan(4);
    for (const slice of [slices.at(-1), slices[1], slices.at(-2), slices[2]]) {
      expect(slice.equals(start.step(slice.generation, { engine: 'tiles' }))).toBe(true);
    }
  },
);

it('patterns that stay in their engines read right, whenever and in whatever order', () => {
  const moves = fc.array(
    fc.tuple(fc.nat(), fc.nat(40), fc.constantFrom('', '', '', 'population', 'bounds')),
    { minLength: 30, maxLength: 60 },
  );
  const property = fc.property(moves, fc.constantFrom('B3/S23', 'B3/S23:T40,30'), (moves, rule) => {
    const start = soupPattern(4, [16, 16], rule, [-8, -8]);
    const made = [start];
    const truth = (pattern) => createPattern(start.toJSON()).step(pattern.generation);
    for (const [pick, generations, reading] of moves) {
      const from = pick % 3 ? made.at(-1) : made[pick % made.length];
      made.push(from.step(generations));
      if (reading) expect(from[reading]).toEqual(truth(from)[reading]);
    }
    for (const pattern of made.reverse()) expect(pattern.equals(truth(pattern))).toBe(true);
  });
  fc.assert(property, { numRuns: 10 });
});
