import {
  CATALOGUE,
  catalogue,
  createPattern,
  exportMesh,
  formatPattern,
  seedBoard,
} from '../../lib';
import { cards } from '../../studio/model/catalogue';
import { formOf, roomFor, starter } from '../../studio/model/form';
import { range } from '../../studio/model/geometry';
import { searchCards } from '../../studio/model/search';
import { timelineOf } from '../../studio/model/snapshot';
import { inStudioWords } from '../../studio/model/wording';
import { Engine } from '../../studio/worker/engine';

const step = (engine, generations = 1) =>
  engine.step({ generations, setsOut: true, history: false, gpu: false });
const look = (engine, previous = false) => engine.look({ history: false, previous });
const worldOf = (engine) => timelineOf(engine.snapshot()).world;
const configure = (engine, form) =>
  engine.apply({ kind: 'configure', form: { ...formOf(look(engine).status.setting), ...form } });

function opened(data) {
  const engine = new Engine();
  engine.apply({
    kind: 'open',
    data: typeof data === 'object' && data.rule ? formatPattern(data) : data,
  });
  return engine;
}

function refusal(job) {
  try {
    return job();
  } catch (error) {
    return inStudioWords(error.message);
  }
}

describe('the past', () => {
  it.each(['wrap', 'unbounded'])(
    'of a %s line, strokes and all, outlasts storage, a link and undo',
    async (edges) => {
      const engine = opened('Rule 30');
      configure(engine, { edges });
      await step(engine, 200);
      engine.apply({ kind: 'paint', cells: range(9).map((x) => [x]), state: 1, continues: false });
      await step(engine, 20);
      const window = { origin: [0, 0], shape: [192, 64], scale: 1 };
      const seen = (each) => {
        each.fit(look(engine).status.extent);
        return each.look({ history: false, previous: false, window }).frame;
      };
      const before = seen(engine);
      const [stored, linked] = [new Engine(), new Engine()];
      stored.moveTo(timelineOf(engine.snapshot()));
      linked.apply({ kind: 'link', fragment: engine.link(engine.snapshot()) });
      expect([seen(stored), seen(linked)]).toEqual([before, before]);
      expect(engine.snapshot().past).toHaveLength(2);
      for (const kind of ['undo', 'undo', 'redo', 'redo']) engine.apply({ kind });
      expect(seen(engine)).toEqual(before);
    },
  );

  it('can be stepped back into after undo and redo, and gone back to', async () => {
    const engine = opened('r-pentomino');
    await step(engine, 9);
    for (const kind of ['undo', 'redo', 'back']) engine.apply({ kind });
    expect(worldOf(engine).equals(catalogue('r-pentomino').step(8))).toBe(true);
    engine.apply({ kind: 'rewind', generation: 3n });
    expect(look(engine).status.generation).toBeLessThanOrEqual(3n);
    expect(() => engine.apply({ kind: 'rewind', generation: -1n })).toThrow(
      'starts at generation 0',
    );
  });

  it('has its own figures under Previous state', async () => {
    const engine = opened('r-pentomino');
    await step(engine);
    expect(look(engine, true).status).toMatchObject({
      generation: 0n,
      population: 5n,
      chart: [[0n, 5]],
    });
  });
});

describe('a change of world', () => {
  it('gives each ship above 2D a torus that it can fly on', () => {
    for (const { name, dimensions } of CATALOGUE.filter(
      ({ dimensions, kind }) => dimensions > 2 && kind === 'spaceship',
    )) {
      const engine = opened(name);
      configure(engine, { edges: 'wrap', shape: roomFor(look(engine).status.bounds, dimensions) });
      expect([...worldOf(engine).populations(48)]).toEqual([...catalogue(name).populations(48)]);
    }
  });

  it.each(['200', '300'])('centres a far glider on a cube of %s', (shape) => {
    const engine = opened(catalogue('glider-4555').translate([5000, -900, 0]));
    expect(configure(engine, { edges: 'dead', shape })).toBeUndefined();
    expect(createPattern(worldOf(engine)).bounds).toEqual({ min: [-2, -1, -1], max: [1, 1, 0] });
  });

  it('leaves cells on a vast grid where they are when only the rule changes', () => {
    const engine = opened(
      catalogue('glider')
        .translate([900, 0])
        .withGrid({ shape: [2e4, 2e4] }),
    );
    configure(engine, { rule: 'B36/S23' });
    expect(worldOf(engine).bounds.min).toEqual([900, 0]);
  });

  it('says which rule the notes are about, until that rule is back', () => {
    const engine = opened('glider');
    const before = look(engine).status;
    configure(engine, starter(3));
    expect(look(engine).status).toMatchObject({
      about: { name: 'Glider', madeFor: 'B3/S23 in 2D' },
      former: [before.setting],
    });
    configure(engine, formOf(before.setting));
    expect(look(engine).status.about).toEqual(before.about);
  });
});

describe('random fill', () => {
  const fill = (engine) =>
    engine.apply({ kind: 'fill', seed: '1', density: look(engine).status.advice.density });

  it.each(['Clouds', 'Amoeba', 'Crystal', 'Seeds'])('follows the recipe of %s', (rule) => {
    const engine = opened(rule);
    fill(engine);
    expect(worldOf(engine).equals(seedBoard(rule))).toBe(true);
  });

  it.each([
    [{ edges: 'unbounded' }, '12×12×12'],
    [{ edges: 'wrap', shape: '300' }, '100×100×100'],
  ])('says how much of %j it fills', (form, patch) => {
    const engine = opened('glider-4555');
    configure(engine, form);
    expect(fill(engine)).toMatch(`Filled the middle ${patch}`);
    expect(look(engine).status.bounds.shape.join('×')).toBe(patch);
  });
});

it.each([
  ['a 4D ship', catalogue('glider-4d'), ['rlen', 'apgcode', 'csv', 'json', 'npy']],
  ['a 3D ship', catalogue('glider-4555'), expect.arrayContaining(['stl', 'glb'])],
  ['an empty 3D world', createPattern({ dimensions: 3, rule: '4555' })],
  ['a seed', catalogue('acorn'), expect.not.arrayContaining(['apgcode'])],
  ['two far blocks', catalogue('block').union(catalogue('block').translate([1e5, 1e5]))],
  ['a long line', catalogue('block').union(catalogue('blinker').translate([300, 0]))],
  ['a vast gun', catalogue('gosper-gun').step(2n ** 60n), ['rlen', 'macrocell']],
])(
  'offers for %s only the formats that can be written',
  (_, pattern, wanted = expect.anything()) => {
    const engine = opened(formatPattern(pattern, 'rlen'));
    const formats = engine.formats().map(({ format }) => format);
    expect(formats).toEqual(wanted);
    for (const format of formats)
      expect(engine.write(engine.snapshot(), format).length).toBeGreaterThan(0);
  },
);

it.each(['stl', 'glb'])('exports a 3D world as the mesh that the library makes: %s', (format) => {
  const engine = opened('glider-4555');
  expect(engine.formats()).toContainEqual(expect.objectContaining({ format, isExport: true }));
  expect(engine.write(engine.snapshot(), format)).toEqual(
    exportMesh(catalogue('glider-4555'), format),
  );
});

it('speaks of its own controls, and never of a parser', () => {
  const engine = opened('glider');
  expect(refusal(() => configure(engine, { rule: 'B0/S8/3' }))).toMatch(
    /choose Edges other than Unbounded[^;]*$/,
  );
  expect(refusal(() => opened(Buffer.from('%PDF\0\0\0')))).toMatch(/^This is not a pattern file/);
  for (const each of [engine, new Engine()]) {
    const link = each.link(each.snapshot());
    for (const end of [12, 60, link.indexOf('&about') - 9, link.length - 5])
      expect(refusal(() => engine.apply({ kind: 'link', fragment: link.slice(0, end) }))).toMatch(
        /^it is cut short/,
      );
  }
});

it.each([
  ['spaceship 4d', 8, '4D glider'],
  ['glider', 8, 'Glider'],
  ['4D period 3', 1, '4D period 3 ship'],
  ['still lifes', 6, 'Block'],
  ['bays glider', 3, "Bays' glider"],
])('finds %j in the catalogue', (query, count, title) => {
  const matches = searchCards(cards(), query);
  expect([matches.length, matches[0].title]).toEqual([count, title]);
});
