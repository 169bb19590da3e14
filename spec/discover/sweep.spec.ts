import { createPattern, search, sweep } from '../../lib';
import { rulesIn } from '../../lib/discover/rule-range';
import saved from './samples/sweep-1.json';
import hexagonal from './samples/sweep-hexagonal-1.json';

const alone = (options) => sweep({ threads: 1, ...options });

describe('sweep', () => {
  test('classes rules, and puts those with spaceships first', async () => {
    const { rules } = await alone({ rules: ['B1/S1', 'B/S', 'B3/S23', 'B4/S234'], soups: 20 });
    expect(rules.map(({ rule, behaviour, soups }) => [rule, behaviour, soups])).toEqual([
      ['B3/S23', 'settling', 20],
      ['B4/S234', 'settling', 20],
      ['B/S', 'dying', 20],
      ['B1/S1', 'exploding', 8],
    ]);
  });

  test("finds Bays' rules in a range, with finds that a search repeats", async () => {
    const options = { dimensions: 3, symmetry: 'mirror', soups: 200 };
    const { rules } = await alone({ ...options, birth: [5, 5], survival: [4, 5] });
    expect(rules.map(({ rule }) => rule).sort()).toEqual(['B5/S4', 'B5/S4,5', 'B5/S5']);
    expect(rules[0]).toMatchObject({ rule: 'B5/S4,5', behaviour: 'settling' });
    const { objects } = await search({ ...options, rule: rules[0].rule, threads: 1 });
    expect(rules[0].finds[0].kind).toBe('spaceship');
    expect(rules[0].finds[0].thickened).toBeUndefined();
    expect(objects).toContainEqual(rules[0].finds[0]);
  });

  test("marks Conway's glider, doubled, as thickened", async () => {
    const { rules } = await alone({
      rules: ['5766'],
      shape: [2, 8, 8],
      symmetry: 'mirror',
      density: 0.4,
      soups: 300,
    });
    expect(rules[0].finds[0]).toMatchObject({ kind: 'spaceship', population: 10, thickened: true });
  });

  test('resumes without trying a rule again', async () => {
    const options = { birth: [4, 5], survival: [3, 4], soups: 8 };
    const part = JSON.parse(JSON.stringify(await alone({ ...options, width: 1 })));
    expect(await alone({ ...options, resume: part })).toEqual(await alone(options));
    part.rules[0].stillLifes = 999;
    expect((await alone({ ...options, resume: part })).rules).toContainEqual(part.rules[0]);
    expect(await alone({ ...options, resume: part, signal: AbortSignal.abort() })).toEqual(part);
    await expect(alone({ ...options, soups: 9, resume: part })).rejects.toThrow(/soups differs/);
  });

  test('resumes a file of version 0.1.0, and refuses one whose counts are damaged', async () => {
    const options = {
      rules: ['4555', '5766', 'B1/S1'],
      symmetry: 'mirror',
      soups: 60,
      seed: 'sample',
    };
    expect(await alone(options)).toMatchObject(saved);
    expect(await alone({ ...options, rules: ['4555'], resume: saved })).toMatchObject(saved);
    const resume = { ...saved, rules: [{ ...saved.rules[0], spaceships: '=1+1' }] };
    await expect(alone({ ...options, resume })).rejects.toThrow(/spaceships of B5.* whole number/);
  });

  test('keeps the meaning of a hexagonal MAP in a file of version 0.1.0', async () => {
    const options = { soups: 2, size: 4, maxGenerations: 64 };
    const signal = AbortSignal.abort();
    const resumed = await alone({ ...options, rules: ['Life'], resume: hexagonal, signal });
    const [{ rule }] = resumed.rules;
    const cell = createPattern({ alive: [[0, 0]], rule });
    expect(cell.step().alive()).toEqual([[0, 1]]);
    expect(resumed.rules).toMatchObject([{ ...hexagonal.rules[0], rule }]);
    expect(await alone({ ...options, rules: [rule], resume: resumed })).toEqual(resumed);
  });

  test('lists each rule of a range once, narrowest first', () => {
    for (const width of [1, 2, undefined]) {
      const range = rulesIn({ birth: [2, 4], survival: [0, 3], width }, 2);
      const sizes = [...range].map(({ birth, survival }) => birth.length + survival.length);
      expect(new Set([...range].map((rule) => JSON.stringify(rule))).size).toBe(range.length);
      expect(sizes).toEqual(sizes.toSorted());
      expect(range.length).toBe({ 1: 12, 2: 35, undefined: 60 }[width]);
    }
  });

  test.each([
    [{ birth: [0, 3] }, /birth/],
    [{ birth: 3 }, /such as/],
    [{ survival: [2, 9] }, /from 2 to 8/],
    [{ rules: [] }, /at least one/],
    [{ rules: 'B3/S23' }, /list/],
    [{ rules: ['B3/S23'], birth: [3, 3] }, /not both/],
    [{ resume: {} }, /A sweep has/],
  ])('refuses %j', (options, why) => expect(alone(options)).rejects.toThrow(why));
});

test('any rule of a list may imply the dimensions', async () => {
  const { parameters } = await sweep({ rules: ['B6/S5', '4555'], soups: 1, threads: 1 });
  expect(parameters.dimensions).toBe(3);
});
