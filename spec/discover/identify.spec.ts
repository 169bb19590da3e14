import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { catalogue, createBoard, createPattern, parsePattern } from '../../lib';
import { identify } from '../../lib/discover/identify';
import { NAMES } from '../../lib/discover/names';
import { describeIdentity } from '../../lib/discover/summary';
import { digits, drawn, orientations, SHIPS } from './known';

const GLIDER = '.O./..O/OOO';
const R_PENTOMINO = '.OO/OO./.O.';

describe('identify in 2D', () => {
  test.each([
    ['OO/OO', 'xs4_33', 'still life, population 4; block'],
    ['.OO./O..O/.OO.', 'xs6_696', 'still life, population 6; beehive'],
    [
      'OOO',
      'xp2_7',
      'oscillator, period 2, population 3; blinker, box 3×3, heat 4, volatility 0.8, mod 1',
    ],
    [
      '..O....O../OO.OOOO.OO/..O....O..',
      'xp15_4r4z4r4',
      'oscillator, period 15, population 12 to 40; pentadecathlon, box 16×9, heat 22.4, volatility 1, mod 15',
    ],
    [
      GLIDER,
      'xq4_153',
      'spaceship, period 4, moves (1, 1) at c/4 diagonal, population 5; glider, box 3×3, heat 4, volatility 1, mod 2',
    ],
    [
      '.O..O/O..../O...O/OOOO.',
      'xq4_6frc',
      'spaceship, period 4, moves (-2, 0) at c/2 orthogonal, population 9 to 12; lightweight spaceship, box 5×4, heat 11, volatility 1, mod 2',
    ],
    ['OO/O.', 'xs4_33', 'still life, population 4, after 1 generation; block'],
    ['......O./OO....../.O...OOO', undefined, 'dies after 130 generations'],
    ['', undefined, 'dies: it is empty'],
  ])('%s is %s', (picture, id, words) => {
    const identity = identify(drawn(picture));
    expect([identity.id, describeIdentity(identity)]).toEqual([id, words]);
  });

  test('reports everything about a glider', () => {
    expect(identify(drawn(GLIDER).translate([2n ** 70n, -5]))).toEqual({
      kind: 'spaceship',
      start: 0,
      period: 4,
      displacement: [1, 1],
      speed: 'c/4 diagonal',
      population: { min: 5, max: 5 },
      id: 'xq4_153',
      name: 'glider',
      heat: 4,
      volatility: 1,
      box: [3, 3],
      mod: 2,
      generations: 4,
    });
  });

  test('says unknown at a limit, and never guesses', () => {
    expect(identify(drawn(GLIDER), { maxGenerations: 3 })).toEqual({
      kind: 'unknown',
      generations: 3,
      limit: 'maxGenerations',
      seen: { population: 5 },
    });
    expect(identify(drawn(GLIDER), { maxGenerations: 4 }).kind).toBe('spaceship');
    expect(identify(drawn(R_PENTOMINO), { maxGenerations: 1000 }).kind).toBe('unknown');
    expect(identify(drawn(R_PENTOMINO), { maxPopulation: 50 })).toMatchObject({
      kind: 'unknown',
      limit: 'maxPopulation',
    });
  });

  test('finds the same cycle as a list of every generation does', () => {
    const cells = fc.array(fc.tuple(fc.nat(5), fc.nat(5)), { minLength: 8, maxLength: 25 });
    const rules = fc.constantFrom('B3/S23', 'B36/S125', '12/34/6', 'B2/S34H');
    const home = (phase) => phase.translate(phase.bounds?.min.map((at) => -at) ?? [0, 0]);
    fc.assert(
      fc.property(cells, rules, fc.integer({ min: 1, max: 150 }), (alive, rule, maxGenerations) => {
        const soup = createPattern({ alive, rule });
        const frames = [...soup.trajectory(maxGenerations)].map(
          (phase) => String(home(phase).alive()) + phase.states(),
        );
        const again = frames.findIndex((frame, i) => frames.indexOf(frame) < i);
        const identity = identify(soup, { maxGenerations });
        if (again < 0) expect(identity.period).toBeUndefined();
        else
          expect(identity).toMatchObject({
            start: frames.indexOf(frames[again]),
            generations: again,
          });
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  test("gives every name to an id that is its object's own", () => {
    for (const id of NAMES.keys())
      expect(identify(parsePattern(id))).toMatchObject({ id, start: 0 });
  });

  test('names sparse cells without filling their box', () => {
    const far = (gap) => drawn('OO/OO').union(drawn('OO/OO').translate([gap, gap]));
    expect(parsePattern(identify(far(1e5)).id).population).toBe(8);
    expect(identify(far(1e12))).toMatchObject({
      kind: 'still-life',
      population: { min: 8, max: 8 },
    });
  });

  test('refuses what it cannot use', () => {
    expect(() => identify('glider')).toThrow(/Pattern or a Board/);
    expect(() => identify(drawn(GLIDER), { limit: 5 })).toThrow(/maxGenerations/);
    expect(() => identify(drawn(GLIDER), { maxGenerations: 0 })).toThrow(/whole number/);
  });
});

describe.each(SHIPS)('the spaceship of $rule', ({ rule, alive, period, steps }) => {
  const ship = createPattern({ rule, alive });

  test('is the same in every orientation', () => {
    const { id, displacement } = identify(ship);
    expect(displacement.map(Math.abs).sort().reverse()).toEqual(steps);
    // Many orientations of a symmetric ship are the same cells.
    const seen = new Set();
    for (const turn of orientations(steps.length)) {
      const turned = createPattern({ rule, alive: alive.map(turn) });
      const hash = turned.translate(turned.bounds.min.map((at) => -at)).hashCode();
      if (seen.has(hash)) continue;
      seen.add(hash);
      expect(identify(turned)).toMatchObject({
        kind: 'spaceship',
        period,
        id,
        displacement: turn(displacement),
      });
    }
  });

  test('has one id in every phase, which reads back as the ship', () => {
    const { id } = identify(ship);
    for (let phase = 1; phase < period; phase++) expect(identify(ship.step(phase)).id).toBe(id);
    expect(identify(parsePattern(id))).toMatchObject({ id, start: 0, period });
  });
});

describe('ids', () => {
  const digest = (id) => createHash('md5').update(id).digest('hex');

  test('of a long diagonal of gliders, and of distant 4D ships, are pinned', () => {
    const glider = digits('10 21 02 12 22');
    const alive = [...Array(1000).keys()].flatMap((i) =>
      glider.map((cell) => cell.map((at) => at + 50 * i)),
    );
    expect(digest(identify(createPattern({ alive })).id)).toBe('dd1135529bf055bdefbe3b6c41438338');
    const ship = catalogue('ship-4d-p2');
    const pair = ship.union(ship.translate([150, 150, 150, 150]));
    expect(digest(identify(pair).id)).toBe('f4d937a521778c84fae8b1bca59356b7');
  });

  test('are chosen without writing out the empty space of every orientation', () => {
    // In full, the 46,080 orientations of these two cells take 130 GB.
    const alive = [Array(6).fill(0), Array(6).fill(26)];
    const { id } = identify(createPattern({ rule: { birth: [], survival: [0] }, alive }));
    expect(parsePattern(id).bounds).toEqual({ min: Array(6).fill(0), max: Array(6).fill(26) });
  });

  test('are pinned above 2D, however the rule is spelt', () => {
    const ids = ['4555', 'B5/S4,5', '3D4,5/5'].map(
      (rule) => identify(createPattern({ rule, alive: SHIPS[0].alive })).id,
    );
    expect(ids).toEqual(Array(3).fill('xq4_4x3x2.3ss3@B5/S4,5'));
  });

  test('keep the states of a multi-state ship', () => {
    const ship = createPattern({
      rule: '/2/3',
      alive: digits('00 01 10 11'),
      states: [1, 1, 2, 2],
    });
    const { id, speed } = identify(ship);
    expect(speed).toBe('c orthogonal');
    expect([...parsePattern(id).states()].sort()).toEqual([1, 1, 2, 2]);
    expect(identify(parsePattern(id)).id).toBe(id);
    expect(identify(ship.permute([1, 0])).id).toBe(id);
  });

  test('do not turn an object in a way that its rule would notice', () => {
    // Under rule 170 everything moves left, so a mirror image is another object.
    const [one, other] = ['0 1 3', '0 2 3'].map((cells) =>
      identify(createPattern({ rule: 'W170', alive: digits(cells) })),
    );
    expect(one).toMatchObject({ kind: 'spaceship', displacement: [-1], speed: 'c' });
    expect(one.id).not.toBe(other.id);
    expect([...parsePattern(one.id).coords()]).toEqual([0, 1, 3]);
  });

  test('know the sixth of a turn of a hexagonal rule', () => {
    const idOf = (cells) =>
      identify(createPattern({ rule: 'B/S0123456H', alive: digits(cells) })).id;
    expect(new Set(['00 10', '00 01', '00 11'].map(idOf)).size).toBe(1);
    expect(idOf('10 01')).not.toBe(idOf('00 11'));
  });

  test('tell any cells from all but their own images, and read back', () => {
    const still = (dimensions, alive) =>
      createPattern({
        rule: { survival: Array(3 ** dimensions).keys(), birth: [] },
        dimensions,
        alive,
      });
    const distances = (pattern) => {
      const coords = pattern.coords();
      const cells = Array.from({ length: pattern.population }, (_, i) =>
        coords.subarray(i * pattern.dimensions, (i + 1) * pattern.dimensions),
      );
      return cells
        .flatMap((a) => cells.map((b) => a.reduce((sum, at, axis) => sum + (at - b[axis]) ** 2, 0)))
        .sort();
    };
    const cases = fc.integer({ min: 1, max: 4 }).chain((dimensions) =>
      fc.tuple(
        fc.array(
          fc.array(fc.integer({ min: -30, max: 30 }), {
            minLength: dimensions,
            maxLength: dimensions,
          }),
          { minLength: 1 },
        ),
        fc.constantFrom(...orientations(dimensions)),
      ),
    );
    fc.assert(
      fc.property(cases, ([alive, turn]) => {
        const pattern = still(alive[0].length, alive);
        const { id } = identify(pattern);
        expect(identify(still(alive[0].length, alive.map(turn))).id).toBe(id);
        expect(distances(parsePattern(id))).toEqual(distances(pattern));
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test.each([
    ['xs1_2x2x2.f@B5/S4,5x', /rule/i],
    ['xs1_2x2x2.001@B5/S4,5', /cannot hold/],
    ['xs1_2x2x2.1', /lost its rule/],
  ])('refuse %s', (id, why) => expect(() => parsePattern(id)).toThrow(why));
});

describe('identify on a grid', () => {
  const alive = digits('10 21 02 12 22');

  test('finds the cycle of a board', () => {
    const identity = identify(createBoard({ shape: [7, 5], alive }));
    expect(identity).toMatchObject({
      kind: 'oscillator',
      start: 0,
      period: 140,
      displacement: [0, 0],
    });
    expect(identity.id).toBeUndefined();
  });

  test('agrees with a list of every frame', () => {
    fc.assert(
      fc.property(fc.nat(), fc.constantFrom('wrap', 'dead', 'klein'), (seed, edges) => {
        const board = createBoard({ shape: [6, 5], edges, random: { seed } });
        const frames = [];
        let frame = board;
        for (; !frames.includes(frame.cells().join('')); frame = frame.step())
          frames.push(frame.cells().join(''));
        const start = frames.indexOf(frame.cells().join(''));
        const expected = frame.population
          ? { start, period: frames.length - start }
          : { start, kind: 'dies' };
        expect(identify(board)).toMatchObject(expected);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test('gives an id only to a cycle that needs no edge', () => {
    expect(identify(createBoard({ size: 9, alive: digits('34 44 54') })).id).toBe('xp2_7');
    const band = identify(createBoard({ shape: [4, 4], alive: digits('00 10 20 30 02 12 22 32') }));
    expect([band.kind, band.id]).toEqual(['still-life', undefined]);
  });

  test('does not take an empty board for dead when nothing gives birth', () => {
    expect(identify(createBoard({ size: 4, rule: 'B0/S' }))).toMatchObject({
      period: 2,
      population: { min: 0, max: 16 },
    });
  });

  test.each([
    ['a torus', drawn(GLIDER, 'B3/S23:T8,7')],
    ['a tube', drawn(GLIDER, 'B3/S23:T0,8')],
    ['a 3D torus', createPattern(catalogue('glider-4555').toBoard({ size: 9 }))],
  ])('sees the same ship on %s in every generation, across the edges too', (_, ship) => {
    const first = identify(ship);
    expect(first.kind).toBe('spaceship');
    for (let generation = 1; generation <= 40; generation++)
      expect(identify(ship.step(generation))).toEqual(first);
  });

  test('sees a ship that comes of cells which felt the torus', () => {
    const doomed = digits('44 66 88');
    const torus = createPattern(createBoard({ size: 10, alive: [...alive, ...doomed] }));
    expect(identify(torus)).toMatchObject({ kind: 'spaceship', start: 1, id: 'xq4_153' });
  });

  test.each(['OO/OO', 'OOO', '.OOO/OOO.', 'OO..OO/OO..OO'])(
    'gives %s one id wherever it lies on a torus',
    (picture) => {
      const [{ id }, coords] = [identify(drawn(picture)), [...drawn(picture).coords()]];
      for (let shift = 6; shift < 18; shift++) {
        const moved = coords.map((at) => (at + shift) % 12);
        const alive = moved.flatMap((x, i) => (i % 2 ? [] : [[x, moved[i + 1]]]));
        const board = createBoard({ size: 12, alive });
        expect([identify(board).id, identify(createPattern(board)).id]).toEqual([id, id]);
      }
    },
  );

  test('sees a ship in a file that names a roomy torus, and in a tube', () => {
    expect(identify(drawn(GLIDER, 'B3/S23:T20,20'))).toMatchObject({
      kind: 'spaceship',
      id: 'xq4_153',
    });
    expect(identify(drawn(GLIDER, 'B3/S23:T0,8'))).toMatchObject({ kind: 'spaceship' });
    expect(identify(drawn(GLIDER, 'B3/S23:P20,20'))).toMatchObject({
      kind: 'still-life',
      id: 'xs4_33',
    });
  });
});
