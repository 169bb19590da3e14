import fc from 'fast-check';
import { createBoard, parsePattern } from '../../lib';
import { cards } from '../../studio/model/catalogue';
import { formOf, starter } from '../../studio/model/form';
import { range } from '../../studio/model/geometry';
import { timelineOf } from '../../studio/model/snapshot';
import { Engine } from '../../studio/worker/engine';

const GLIDER = 'x = 3, y = 3\nbo$2bo$3o!';
const seeded = { seed: 1, numRuns: 25 };

const step = (engine, generations = 1) =>
  engine.step({ generations, setsOut: true, history: true, gpu: false });
const look = (engine, more = {}) => engine.look({ history: false, previous: false, ...more });
const configure = (engine, dimensions, form) =>
  engine.apply({ kind: 'configure', form: { ...starter(dimensions), ...form } });
const paint = (engine, ...cells) =>
  engine.apply({ kind: 'paint', cells, state: 1, continues: false });
const write = (engine, format) => engine.write(engine.snapshot(), format);
const picture = ({ shape: [width, height], cells }) =>
  range(height)
    .map((y) =>
      range(width)
        .map((x) => '.O'[cells[y * width + x]])
        .join(''),
    )
    .join('/');

function opened(data) {
  const engine = new Engine();
  engine.apply({ kind: 'open', data });
  return engine;
}

function filled(dimensions, form) {
  const engine = opened('o!');
  configure(engine, dimensions, form);
  engine.apply({ kind: 'fill', seed: '5', density: 0.4 });
  return engine;
}

describe('frames', () => {
  it('hold the last five generations as a trail, through leaps, edits and steps back', async () => {
    const moves = fc.array(fc.constantFrom(1, 1, 3, 9, 'back', 'draw'), { maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom('B3/S23', '345/2/200'), moves, async (rule, moves) => {
        const engine = filled(2, { shape: '9x7', rule });
        const lived = [createBoard({ shape: [9, 7], rule, random: { seed: 5, density: 0.4 } })];
        for (const move of moves) {
          if (move === 'back') {
            engine.apply({ kind: 'back' });
            if (lived.length > 1) lived.pop();
          } else if (move === 'draw') {
            paint(engine, [4, 4]);
            lived.push(lived.pop().with([[4, 4]]));
          } else {
            await step(engine, move);
            for (let i = 0; i < move; i++) lived.push(lived.at(-1).step());
          }
          const { cells, trail = cells.map(Math.sign) } = look(engine, { history: true }).frame;
          const bitsOf = (cell) =>
            lived.slice(-6).reduce((bits, board) => 2 * bits + Math.sign(board.get(cell)), 0);
          expect([...cells.slice(0, 63)]).toEqual([...lived.at(-1).cells()]);
          expect([...trail.slice(0, 63)]).toEqual(range(63).map(bitsOf));
        }
      }),
      seeded,
    );
  });

  it('show every generation of a line, however many are taken at once', async () => {
    const engine = opened('x = 0, y = 0\n!');
    configure(engine, 1, { shape: '7' });
    paint(engine, [3]);
    await step(engine, 3);
    expect(picture(look(engine).frame)).toMatch(
      /^\.\.\.O\.\.\.\/\.\.OOO\.\.\/\.OO\.\.O\.\/OO\.OOOO\/\.{7}/,
    );
  });

  it('show the previous state without going back to it', async () => {
    const engine = opened('x = 3, y = 1, rule = B3/S23:P3,3\n3o!');
    await step(engine);
    expect(picture(look(engine, { previous: true }).frame)).toBe('.../OOO/...');
    expect(picture(look(engine).frame)).toBe('.O./.O./.O.');
  });

  it.each(['unbounded', 'dead'])(
    'hold only what the camera sees of a large %s world, and lose no cell',
    (edges) => {
      const engine = opened('x = 0, y = 0\n!');
      configure(engine, 2, { shape: '2101', edges });
      paint(engine, [1000, 1008], [1031, 1000], [5, 5]);
      const { frame } = look(engine, {
        window: { origin: [1000, 1000], shape: [32, 16], scale: 8 },
      });
      expect(picture(frame)).toBe('...O/O...');
    },
  );

  it('show the texture of a crowded board from afar, and not a solid block', () => {
    const window = { origin: [0, 0], shape: [512, 512], scale: 8 };
    const { cells } = look(filled(2, { shape: '2049' }), { window }).frame;
    expect(cells.filter(Boolean).length / 64 ** 2).toBeCloseTo(0.4, 1);
  });

  it('follow a spaceship through unbounded 3D space', async () => {
    const engine = opened('glider-4555');
    for (let i = 0; i < 10; i++) await step(engine, 8);
    expect(look(engine).frame.cells.filter(Boolean)).toHaveLength(10);
  });
});

describe('explanations', () => {
  it.each([
    [[1, 0], 'Dies. 1 of its 8 neighbours is alive, and survival takes 2 or 3: too few.'],
    [[2, 1], 'Survives. 3 of its 8 neighbours are alive, and survival takes 2 or 3.'],
    [[0, 1], 'Is born. 3 of its 8 neighbours are alive, and birth takes 3.'],
    [[1, 1], 'Stays dead. 5 of its 8 neighbours are alive, and birth takes 3: too many.'],
  ])('of %j', (cell, text) => {
    const { verdict, reason } = opened(GLIDER).explain(cell, false);
    expect(`${verdict} ${reason}`).toBe(text);
  });

  it('find neighbours across a wrapped edge, and none past a dead one', () => {
    const around = (edges) =>
      filled(1, { shape: '5', edges })
        .explain([0], false)
        .neighbours.map(({ cell }) => cell);
    expect([around('wrap'), around('dead'), around('unbounded')]).toEqual([
      [[4], [1]],
      [[1]],
      [[-1], [1]],
    ]);
  });

  it('read a rule back', () => {
    expect(new Engine().describeForm({ ...starter(3), rule: '4-7/6,8/5/M' })).toMatch(
      'Of 26 neighbours, a cell is born with 6 or 8 alive, and survives with 4 to 7. A dying cell fades for 3 generations.',
    );
  });
});

describe('a change of world', () => {
  it('keeps the cells in the middle, through more dimensions and back', () => {
    const engine = opened(GLIDER);
    for (const [dimensions, form] of [
      [4, {}],
      [3, { edges: 'unbounded' }],
      [2, { edges: 'unbounded' }],
      [2, { shape: '5' }],
    ]) {
      expect(configure(engine, dimensions, form)).toBeUndefined();
    }
    expect(picture(look(engine).frame)).toBe('...../..O../...O./.OOO./.....');
  });

  it('says how many cells did not fit, and undo brings them back', () => {
    const engine = opened(GLIDER);
    expect(configure(engine, 2, { shape: '3x1' })).toMatch('4 cells did not fit');
    engine.apply({ kind: 'undo' });
    expect(look(engine).status.population).toBe(5n);
  });

  it.each([
    [{ shape: '3x4x5' }, 'A 2D shape'],
    [{ shape: '-3' }, "'-3'"],
    [{ rule: ' ' }, 'Give a rule'],
    [{ rule: 'B0/S8/3', edges: 'unbounded' }, 'unbounded'],
    [{ edges: 'sphere' }, 'square'],
  ])('refuses %j and changes nothing', (form, cause) => {
    const engine = opened(GLIDER);
    const before = look(engine);
    expect(() => configure(engine, 2, form)).toThrow(cause);
    expect(look(engine)).toEqual(before);
  });

  it.each([':T8+1,6', ':K8*,6', ':T0,6', ':S7', ''])(
    'changes only the rule on the grid %j',
    async (suffix) => {
      const engine = opened(`x = 3, y = 3, rule = B3/S23${suffix}\nbo$2bo$3o!`);
      const before = parsePattern(await write(engine, 'rle'));
      configure(engine, 2, { ...formOf(look(engine).status.setting), rule: 'B36/S23' });
      expect(parsePattern(await write(engine, 'rle')).equals(before.withRule('B36/S23'))).toBe(
        true,
      );
    },
  );
});

describe('keeping a scene', () => {
  it.each([
    [1, { edges: 'unbounded' }],
    [2, { edges: 'unbounded', rule: '345/2/4' }],
    [2, { edges: ['mirror', 'dead'], shape: '9 x ∞' }],
    [2, { edges: 'klein', shape: '9x8', rule: 'B0/S1' }],
    [3, { edges: 'unbounded' }],
    [5, { edges: 'mirror', shape: '3' }],
  ])('restores %iD %j from a snapshot and from a link', async (dimensions, form) => {
    const engine = filled(dimensions, form);
    await step(engine, 2);
    const [restored, linked] = [new Engine(), new Engine()];
    restored.moveTo(timelineOf(engine.snapshot()));
    linked.apply({ kind: 'link', fragment: engine.link(engine.snapshot()) });
    for (const other of [restored, linked])
      expect(await write(other, 'rlen')).toEqual(await write(engine, 'rlen'));
    expect(look(restored).status.chart).toEqual(look(engine).status.chart);
    for (const each of [engine, restored]) each.apply({ kind: 'reset' });
    expect(await write(restored, 'rlen')).toEqual(await write(engine, 'rlen'));
  });

  it('refuses a link that is cut short, or that names a vast board', () => {
    const engine = new Engine();
    const follow = (fragment) => () => engine.apply({ kind: 'link', fragment });
    expect(follow(engine.link(engine.snapshot()).slice(0, 400))).toThrow();
    expect(follow('board={"shape":[60000,60000]}&cells=AA')).toThrow('too large');
  });

  it('opens a census id under its rule, and identifies it', () => {
    const engine = new Engine();
    engine.apply({ kind: 'link', fragment: 'open=xq4_153&rule=B36/S23' });
    expect(look(engine).status.setting.rule).toBe('B36/S23');
    expect(engine.identify(engine.snapshot())).toEqual({
      id: 'xq4_153',
      text: expect.stringMatching(/^spaceship, period 4/),
    });
  });

  it('opens everything in the catalogue', () => {
    const engine = new Engine();
    for (const { name, title } of cards()) {
      engine.apply({ kind: 'open', data: name });
      expect(look(engine).status).toMatchObject({ about: { name: title }, cropped: false });
    }
  });
});
