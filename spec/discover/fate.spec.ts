import fc from 'fast-check';
import { catalogue, createPattern, describeIdentity, identify, parsePattern } from '../../lib';
import { drawn } from './known';

const block = catalogue('block');
const gun = catalogue('gosper-gun');
/** Paul Callahan's ten cells, and his single row, which become one and two switch engines. */
const blockLayer = parsePattern('6bo$4bob2o$4bobo$4bo$2bo$obo!');
const row = parsePattern('8ob5o3b3o6b7ob5o!');
const spaceRake = parsePattern(
  '11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!',
);

const counts = (objects) => Object.fromEntries(objects.map(({ name, count }) => [name, count]));
const said = (pattern, options) => describeIdentity(identify(pattern, options));

describe('what settles', () => {
  test('the R-pentomino', () => {
    const { kind, start, objects } = identify(catalogue('r-pentomino'));
    expect([kind, start]).toEqual(['settles', 1103]);
    expect(counts(objects)).toEqual({
      ...{ block: 8, glider: 6, beehive: 4, blinker: 4 },
      ...{ boat: 1, loaf: 1, ship: 1 },
    });
  });

  test('the acorn', () => {
    const { start, objects } = identify(catalogue('acorn'));
    expect([start, counts(objects).glider]).toEqual([5206, 13]);
  });

  test('a block and a glider that leaves it', () => {
    expect(said(parsePattern('2o$2o5$7bo$8bo$6b3o!'))).toBe(
      'settles from the start into 1 × glider, 1 × block',
    );
  });

  test('a honey farm, which is a still life too', () => {
    expect(said(drawn('OOOOOOO'))).toBe(
      'still life, population 24, after 14 generations; 4 × beehive',
    );
  });

  test('a cycle lists its parts though it is seen to repeat before it is seen to be ash', () => {
    const shuttle = parsePattern('xp30_w33z8kqrqk8zzzx33').union(block.translate([40, 0]));
    expect(counts(identify(shuttle).parts)).toEqual({ 'queen bee shuttle': 1, block: 1 });
  });

  test('a glider and a block that are seen to vanish before the run gets there', () => {
    const aimed = catalogue('glider').union(block.translate([23, 21]));
    const start = aimed.populations(200).indexOf(0);
    expect(identify(aimed)).toEqual({ kind: 'dies', start, generations: start + 1 });
  });

  test('not a glider on course for a distant block, until it has hit', () => {
    const aimed = catalogue('glider').union(block.translate([500, 500]));
    expect(identify(aimed, { maxGenerations: 1500 }).kind).toBe('unknown');
    expect(identify(aimed).start).toBeGreaterThan(1900);
  });

  test.each(['glider-4555', 'glider-4d'])('a %s and its image, flying apart', (name) => {
    const ship = catalogue(name);
    const { id, displacement } = identify(ship);
    const ahead = ship.translate(displacement.map((step) => 10 * step));
    const image = displacement.reduce((cells, _, axis) => cells.reflect(axis), ahead);
    expect(identify(ahead.union(image))).toMatchObject({
      kind: 'settles',
      start: 0,
      objects: [{ id, count: 2 }],
    });
  });

  test('has a lifespan after which its components, each run alone, make up the whole', () => {
    const home = (part) => part.translate(part.bounds?.min.map((at) => -at) ?? [0, 0]);
    const isAsh = (pattern) => {
      const parts = pattern.components();
      const alone = parts.map((part) => part.step(4000));
      return (
        parts.every((part) => home(part.step(4)).equals(home(part))) &&
        alone.reduce((a, b) => a.union(b)).equals(pattern.step(4000))
      );
    };
    const cells = fc.array(fc.tuple(fc.nat(7), fc.nat(7)), { minLength: 20, maxLength: 30 });
    let checked = 0;
    fc.assert(
      fc.property(cells, (alive) => {
        const soup = createPattern({ alive });
        const { kind, start, objects } = identify(soup);
        // Only these objects are one component in every phase.
        const plain = ['block', 'blinker', 'beehive', 'glider', 'loaf', 'boat', 'tub', 'ship'];
        if (kind !== 'settles' || !objects.every(({ name }) => plain.includes(name))) return;
        checked++;
        expect([isAsh(soup.step(start - 1)), isAsh(soup.step(start))]).toEqual([false, true]);
        expect(soup.step(start).components()).toHaveLength(
          objects.reduce((sum, { count }) => sum + count, 0),
        );
      }),
      { seed: 1, numRuns: 60 },
    );
    expect(checked).toBeGreaterThan(5);
  });
});

describe('guns and puffers', () => {
  test.each([
    ['gosper-gun', gun, 'gun, period 30, emits 1 × glider'],
    ['simkin-gun', catalogue('simkin-gun'), 'gun, period 120, emits 1 × glider'],
    [
      'the space rake',
      spaceRake,
      'puffer (a rake), period 20, moves (10, 0) at c/2 orthogonal, emits 1 × glider',
    ],
    [
      'a switch engine',
      blockLayer,
      'puffer, period 288, moves (-24, -24) at c/12 diagonal, emits 8 × block',
    ],
  ])('%s', (_, pattern, words) => expect(said(pattern)).toBe(words));

  test('that go their own ways are all listed', () => {
    const { kind, displacement, others } = identify(row);
    expect([kind, others.length, others[0].period]).toEqual(['puffer', 1, 288]);
    expect(others[0].displacement).not.toEqual(displacement);
  });

  test('have the period of all their parts, and say if their stream has a shorter one', () => {
    const pair = gun
      .union(catalogue('figure-eight').translate([0, 16]))
      .union(block.translate([0, 40]));
    expect(said(pair)).toBe('gun, period 120, emits 4 × glider, in a stream of period 30');
  });

  test.each([
    ['a block far down the lane', gun.union(block.translate([5014, 5000]))],
    ['another stream far away', gun.union(gun.reflect(0).translate([9000, 0]))],
    ['a block far ahead of the rake', spaceRake.union(block.translate([90_000, 8]))],
    ['a ship that will cross the stream', gun.union(catalogue('lwss').translate([9000, 2000]))],
  ])('are not proved while there is %s', (_, pattern) => {
    expect(identify(pattern, { maxGenerations: 1000 })).toMatchObject({
      kind: 'unknown',
      seen: { growth: 'linear' },
    });
  });

  test('are proved only if they do go on, whatever lies around them', () => {
    const place = fc.tuple(fc.integer({ min: -300, max: 300 }), fc.integer({ min: -30, max: 30 }));
    const lanes = fc.constantFrom([1, 1], [1, -1], [1, 0]);
    const things = fc.constantFrom('block', 'glider', 'lwss', 'blinker');
    const kinds = new Set();
    fc.assert(
      fc.property(
        fc.constantFrom(gun, spaceRake),
        things,
        place,
        lanes,
        (source, name, at, lane) => {
          const pattern = source.union(
            catalogue(name).translate([at[0] * lane[0], at[0] * lane[1] + at[1]]),
          );
          const { kind, period, emits, generations } = identify(pattern, { maxGenerations: 300 });
          kinds.add(kind);
          if (!emits) return;
          const laps = 600;
          const [now, later] = [0, laps * period].map((more) => pattern.step(generations + more));
          expect(later.population - now.population).toBe(5 * laps * emits[0].count);
        },
      ),
      { seed: 1, numRuns: 60 },
    );
    expect([...kinds]).toEqual(expect.arrayContaining(['gun', 'puffer', 'unknown']));
  });
});

test.each([
  [drawn('O', 'B1/S012345678'), /past the limit; the population is \d+ and grows faster than/],
  [catalogue('rabbits'), /^unknown: no repeat by generation 10000; the population is 1\d{3} and/],
])('what is unknown says what was seen', (pattern, words) =>
  expect(said(pattern, { maxGenerations: 10_000 })).toMatch(words),
);

it('waits long enough by default for the rabbits', () => {
  expect(identify(catalogue('rabbits'))).toMatchObject({ kind: 'settles', start: 17331 });
});
