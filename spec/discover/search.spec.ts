import { Set } from 'immutable';
import { identify, mergeCensuses, search, soupOf } from '../../lib';
import { createPattern, parsePattern } from '../../lib';
import { SHIPS } from './known';
import saved from './samples/census-1.json';

const alone = (options) => search({ threads: 1, ...options });
const BAYS = { rule: '4555', symmetry: 'mirror' };

function expectEachToPassAlone({ objects, parameters }) {
  expect(objects.length).toBeGreaterThan(1);
  for (const { id, kind, period, population } of objects) {
    const identity = identify(parsePattern(id).withRule(parameters.rule));
    expect(identity).toMatchObject({ id, kind, period, start: 0, population: { min: population } });
  }
}

test('a census is a value', async () => {
  const [head, tail, whole] = await Promise.all(
    [{ soups: 3 }, { from: 3, soups: 3 }, { soups: 6 }].map(alone),
  );
  const merged = mergeCensuses(JSON.parse(JSON.stringify(tail)), head);
  expect(Set([head, tail, whole, merged]).size).toBe(3);
  expect(merged.equals(whole)).toBe(true);
  expect([null, tail, { ...whole }].some((other) => whole.equals(other))).toBe(false);
  expect(structuredClone(whole)).toEqual(merged);
  expect(head).not.toEqual(tail);
});

describe('search', () => {
  test('counts the ash of Life in the known order, rarest first', async () => {
    const census = await alone({ soups: 600 });
    const commonest = census.objects.slice(-4).map(({ id }) => id);
    expect(commonest.slice(0, 2)).toEqual(['xq4_153', 'xs6_696']);
    expect(commonest.slice(2).sort()).toEqual(['xp2_7', 'xs4_33']);
    expectEachToPassAlone(census);
  });

  test("finds Bays' glider by itself", async () => {
    const census = await alone({ ...BAYS, soups: 1000 });
    const { id } = identify(createPattern({ rule: '4555', alive: SHIPS[0].alive }));
    const glider = census.objects.find((object) => object.id === id);
    expect(glider).toMatchObject({
      kind: 'spaceship',
      period: 4,
      speed: '(1,1,0)c/4',
      population: 10,
    });
    const [early, late] = [400, 800].map((generation) =>
      soupOf(census, glider.soup).step(generation),
    );
    expect(late.bounds).not.toEqual(early.bounds);
    expectEachToPassAlone(census);
  });

  test.each([
    { rule: 'B3/S2,3', dimensions: 2, symmetry: 'full', soups: 40 },
    { rule: '23/3/3', soups: 60 },
    { rule: 'B2/S34H', soups: 60 },
    { rule: 'B2-a/S12', soups: 30 },
    { rule: 'R2,C0,S5-9,B7-8', soups: 30 },
    { rule: 'W108', soups: 30 },
    { rule: '5766', soups: 200 },
    { rule: 'B12/S11..15', dimensions: 4, symmetry: 'mirrors', soups: 60 },
  ])('gives only true objects for $rule', async (options) => {
    expectEachToPassAlone(await alone({ maxGenerations: 1500, maxPopulation: 2000, ...options }));
  });

  test('accounts for every cell that a soup leaves', async () => {
    for (let from = 0; from < 40; from++) {
      const census = await alone({ from, soups: 1 });
      const ash = soupOf(census, from).step(40_000);
      const phases = (id) =>
        [...Array(30).keys()].map((phase) => parsePattern(id).step(phase).population);
      const [least, most] = [Math.min, Math.max].map((pick) =>
        census.objects.reduce(
          (sum, { id, count, period, population }) =>
            sum + count * (period === 1 ? population : pick(...phases(id))),
          0,
        ),
      );
      expect(ash.population).toBeGreaterThanOrEqual(least);
      expect(ash.population).toBeLessThanOrEqual(most);
    }
  });

  test('counts soups that die, explode or do not settle', async () => {
    const outcomesOf = async (options) => (await alone({ soups: 5, from: 2, ...options })).outcomes;
    expect((await outcomesOf({ rule: 'B/S' })).died).toEqual({ count: 5, soup: 2 });
    expect((await outcomesOf({ rule: 'B1/S1' })).exploded).toEqual({ count: 5, soup: 2 });
    expect((await outcomesOf({ maxGenerations: 5 })).unsettled).toEqual({ count: 5, soup: 2 });
  });

  test('lists a puffer with its soup, which still counts as not settled', async () => {
    const options = {
      rule: 'B4/S10..10',
      dimensions: 3,
      symmetry: 'mirrors',
      size: 9,
      density: 0.2,
    };
    const census = await alone({ ...options, maxGenerations: 600, from: 347, soups: 1 });
    expect(census.outcomes.unsettled.count).toBe(1);
    expect(census.objects).toEqual([
      {
        id: expect.stringMatching(/^puffer20_[0-9a-f]{8}$/),
        kind: 'puffer',
        period: 20,
        speed: 'c orthogonal',
        population: 6,
        emits: [{ id: 'xp3_3x3x1.555@B4/S10..10', count: 1 }],
        count: 2,
        soup: 347,
      },
    ]);
    expect(mergeCensuses(JSON.parse(JSON.stringify(census)))).toEqual(census);
    const damaged = { ...census, objects: [{ ...census.objects[0], emits: ['=1+1'] }] };
    expect(() => mergeCensuses(damaged)).toThrow(/emits must be a list of objects/);
  });

  test('names common objects, also in a file that had no names', () => {
    expect(mergeCensuses(saved).objects.map(({ name }) => name)).toContain("Bays' glider");
  });

  test('gives the same census however the soups are split', async () => {
    const options = { ...BAYS, soups: 301, from: 10 };
    const whole = await alone(options);
    const shards = await Promise.all(
      ['3/3', '1/3', '2/3'].map((shard) => alone({ ...options, shard })),
    );
    expect(JSON.stringify(mergeCensuses(shards))).toBe(JSON.stringify(whole));
    expect(await alone({ ...options, resume: JSON.parse(JSON.stringify(shards[2])) })).toEqual(
      whole,
    );
    expect(whole.ranges).toEqual([[10, 311]]);
    expect(await alone({ ...options, seed: 2 })).not.toMatchObject({ objects: whole.objects });
  });

  test('resumes a file of version 0.1.0', async () => {
    const options = { ...BAYS, soups: 90, seed: 'sample' };
    expect(await alone({ ...options, soups: 0, resume: saved })).toMatchObject(saved);
    expect(await alone({ ...options, resume: saved })).toEqual(await alone(options));
  });

  test('stops when told, with a census of what it did', async () => {
    const stop = new AbortController();
    const reports = [];
    const onProgress = (census, left) => stop.abort(reports.push(census.soups + left));
    const part = await alone({ ...BAYS, soups: 1e9, signal: stop.signal, onProgress });
    expect(reports).toEqual([1e9]);
    expect(await alone({ ...BAYS, soups: part.soups })).toEqual(part);
  });

  test.each([
    [{ soup: 5 }, /Unknown key 'soup'/],
    [{ soups: -1 }, /soups must be/],
    [{ shard: '0/4' }, /from 1 to 4/],
    [{ shard: 'half' }, /i\/n/],
    [{ density: 2 }, /density/],
    [{ symmetry: 'C4' }, /none, mirror/],
    [{ symmetry: 'rotate', shape: [4, 6] }, /equal/],
    [{ rule: 'B0/S' }, /unbounded/],
    [{ rule: 'B3/S23:T9,9' }, /unbounded/],
    [{ rule: '4555', dimensions: 2 }, /3D/],
    [{ rule: () => 0 }, /function/],
    [{ dimensions: 7 }, /1 to 6/],
    [{ size: 5000 }, /limit/],
    [{ threads: 0 }, /threads/],
  ])('refuses %j', (options, why) => expect(search(options)).rejects.toThrow(why));
});

describe('soups', () => {
  const soup = async (options) => soupOf(await alone({ soups: 0, ...options }), 3);
  const home = (pattern) => pattern.translate(pattern.bounds.min.map((at) => -at));

  test('are pinned', async () => {
    expect([...(await soup({ size: 3, seed: 'a' })).coords()]).toEqual([2, 0, 0, 1, 2, 2]);
  });

  test.each([
    ['mirror', (soup) => soup.reflect(0)],
    ['mirrors', (soup) => soup.reflect(2)],
    ['point', (soup) => soup.reflect(0).reflect(1).reflect(2)],
    ['diagonal', (soup) => soup.permute([1, 0, 2])],
    ['rotate', (soup) => soup.permute([1, 0, 2]).reflect(0)],
    ['full', (soup) => soup.permute([1, 2, 0]).reflect(1)],
  ])('have the symmetry %s', async (symmetry, move) => {
    for (const size of [7, 8]) {
      const [even, plain] = [
        await soup({ dimensions: 3, size, symmetry }),
        await soup({ dimensions: 3, size }),
      ];
      expect(home(move(even)).equals(home(even))).toBe(true);
      expect(home(move(plain)).equals(home(plain))).toBe(false);
    }
  });
});

describe('mergeCensuses', () => {
  test('refuses overlapping soups, other parameters and damage', async () => {
    const census = await alone({ ...BAYS, soups: 20 });
    const merged = async (options) =>
      mergeCensuses(census, await alone({ ...BAYS, soups: 20, ...options }));
    await expect(merged({ from: 15 })).rejects.toThrow(/soups 15 to 19 would count twice/);
    await expect(merged({ from: 20, density: 0.3 })).rejects.toThrow(
      /density differs, 0.25 and 0.3/,
    );
    await expect(alone({ rule: '4555', resume: census })).rejects.toThrow(/symmetry differs/);
    expect((await merged({ from: 30, rule: 'B5/S4,5', dimensions: 3 })).ranges).toEqual([
      [0, 20],
      [30, 50],
    ]);
    expect(() => mergeCensuses({ ...census, ranges: [[0, 21]] })).toThrow(/damaged/);
    expect(() => mergeCensuses({ ...census, objects: [{ id: '=1+1' }] })).toThrow(/id/);
    expect(() => mergeCensuses({})).toThrow(/A census has/);
    expect(() => mergeCensuses()).toThrow(/at least one/);
  });
});
