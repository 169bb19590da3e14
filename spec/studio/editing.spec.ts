import fc from 'fast-check';
import { CATALOGUE, catalogue, createBoard, createPattern, formatPattern } from '../../lib';
import { between, cellsIn, holds, middleOf, minus, plus, range } from '../../studio/model/geometry';
import { timelineOf } from '../../studio/model/snapshot';
import { Editor } from '../../studio/worker/editor';

const seeded = { seed: 1, numRuns: 40 };
const look = (editor) => editor.look({ history: false, previous: false });
const worldOf = (editor) => timelineOf(editor.snapshot()).world;
const step = (editor) => editor.step({ generations: 1, setsOut: true, history: false, gpu: false });

function holding(world) {
  const editor = new Editor();
  editor.apply({
    kind: 'open',
    data: typeof world === 'string' ? world : formatPattern(world, 'rlen'),
  });
  return editor;
}

/** A soup of three states in 1 to 4 dimensions, with or without edges, and a box in it. */
const scenes = fc
  .tuple(fc.integer({ min: 1, max: 4 }), fc.boolean(), fc.nat())
  .chain(([dimensions, bounded, seed]) => {
    const corner = fc.array(fc.nat(4), { minLength: dimensions, maxLength: dimensions });
    const board = createBoard({ size: 5, dimensions, rule: 'B2/S1/C3', random: { seed } }).step();
    const world = bounded ? board : createPattern({ dimensions, rule: board.rule }).union(board);
    const box = fc.tuple(corner, corner).map(([a, b]) => between(a, b));
    return fc.record({ world: fc.constant(world), box, corner });
  });

/** Plain statements of the edits, over a map from coordinates to states. */
const mapOf = (world) => new Map(world.alive().map((cell) => [`${cell}`, world.get(cell)]));
const only = (world, keeps) =>
  new Map([...mapOf(world)].filter(([at]) => keeps(at.split(',').map(Number))));

function afterEdit({ world, box }, act) {
  const editor = holding(world);
  editor.apply({ kind: 'select', region: box });
  act(editor);
  const [after, { selection }] = [mapOf(worldOf(editor)), look(editor).status];
  editor.apply({ kind: 'undo' });
  expect([mapOf(worldOf(editor)), look(editor).status.selection]).toEqual([mapOf(world), box]);
  return { after, selection };
}

describe('a selection, in one step that can be undone,', () => {
  it.each(['clearInside', 'clearOutside'])('takes %s', (kind) => {
    fc.assert(
      fc.property(scenes, (scene) => {
        expect(afterEdit(scene, (editor) => editor.apply({ kind })).after).toEqual(
          only(scene.world, (cell) => holds(scene.box, cell) === (kind === 'clearOutside')),
        );
      }),
      seeded,
    );
  });

  it('is filled, and nothing else is', () => {
    fc.assert(
      fc.property(scenes, (scene) => {
        const fill = { kind: 'fillInside', random: { seed: 1, density: 1 } };
        expect(afterEdit(scene, (editor) => editor.apply(fill)).after).toEqual(
          mapOf(scene.world.with([...cellsIn(scene.box)])),
        );
      }),
      seeded,
    );
  });

  it('is flipped and turned where it is', () => {
    fc.assert(
      fc.property(scenes, fc.nat(), fc.nat(), (scene, a, b) => {
        const { world, box } = scene;
        const [from, to] = [a % world.dimensions, b % world.dimensions];
        const change = from === to ? { kind: 'flip', axis: from } : { kind: 'turn', from, to };
        const { after, selection } = afterEdit(scene, (editor) => editor.change(change));
        const wanted = only(world, (cell) => !holds(box, cell));
        for (const cell of world.alive().filter((cell) => holds(box, cell))) {
          const own = minus(cell, box.origin);
          const moved = own.with(to, own[from]).with(from, box.shape[to] - 1 - own[to]);
          wanted.set(`${plus(selection.origin, moved)}`, world.get(cell));
        }
        expect(after).toEqual(wanted);
        if (!world.grid) expect(middleOf(selection)).toEqual(middleOf(box));
      }),
      seeded,
    );
  });

  it.each(['or', 'xor', 'copy'])('is moved, and lands by %s within the grid', (mode) => {
    fc.assert(
      fc.property(scenes, (scene) => {
        const { world, box, corner } = scene;
        const { after, selection } = afterEdit(scene, (editor) => {
          editor.lift();
          editor.land(corner, mode);
        });
        const wanted = only(world, (cell) => !holds(box, cell));
        for (const cell of cellsIn(box)) {
          const [at, state] = [
            `${plus(selection.origin, minus(cell, box.origin))}`,
            world.get(cell),
          ];
          if (mode === 'xor' ? state && wanted.has(at) : mode === 'copy' && !state)
            wanted.delete(at);
          else if (state) wanted.set(at, state);
        }
        expect(after).toEqual(wanted);
      }),
      seeded,
    );
  });
});

describe('a part', () => {
  it('changes nothing until it lands, and may be advanced first', () => {
    const editor = holding('block');
    editor.hold({ data: 'glider' });
    editor.change({ kind: 'advance' });
    expect(look(editor).status.population).toBe(4n);
    editor.land([11, 2], 'or');
    const wanted = catalogue('block').union(catalogue('glider').step().translate([10, 0]));
    expect(worldOf(editor).alive()).toEqual(wanted.alive());
    expect(look(editor).ghost).toBeUndefined();
  });

  it('is one layer of a world with more dimensions, and names its own rule', () => {
    const editor = holding('glider-4d');
    editor.hold({ data: 'glider' });
    expect(look(editor).ghost).toMatchObject({ shape: [3, 3, 1, 1], rule: 'B3/S23' });
  });

  it.each([
    ['glider-4d', 'It is 4D, and this world is 2D'],
    ['gosper-gun', 'does not fit this world'],
    ['x = 1, y = 1, rule = 345/2/4\nC!', 'state 3'],
    ['x = 0, y = 0\n!', 'no live cell'],
  ])('is refused if it is %j', (data, cause) =>
    expect(() => holding('x = 0, y = 0, rule = B3/S23:T9,9\n!').hold({ data })).toThrow(cause),
  );

  it('is not turned off the grid, nor advanced to nothing', () => {
    const editor = holding('x = 1, y = 1, rule = B3/S23:P9,3\no!');
    editor.apply({ kind: 'select', region: between([0, 0], [8, 1]) });
    expect(() => editor.change({ kind: 'turn', from: 0, to: 1 })).toThrow('does not fit');
    editor.hold({ data: 'o!' });
    expect(() => editor.change({ kind: 'advance' })).toThrow('dies out');
  });

  it('that is being moved stays where it was if the world moves on', async () => {
    const editor = holding('glider');
    editor.apply({ kind: 'select', region: between([0, 0], [2, 2]) });
    editor.lift();
    await step(editor);
    editor.land([20, 20], 'or');
    expect(worldOf(editor).equals(catalogue('glider').step())).toBe(true);
  });

  it('is copied and pasted under a rule that needs a grid', () => {
    const editor = holding(createBoard({ shape: [8, 4], rule: 'B0/S', alive: [[1, 1]] }));
    editor.apply({ kind: 'select', region: between([0, 0], [2, 2]) });
    expect(timelineOf(editor.copy()).world.population).toBe(1);
    editor.holdCopy();
    editor.land([5, 1], 'or');
    expect(String(worldOf(editor))).toBe('........\n.O...O..\n........\n........');
  });

  it('may have more cells than could be listed', () => {
    const gun = catalogue('gosper-gun').step(2 ** 40);
    const editor = holding('block');
    editor.hold({ data: formatPattern(gun, 'macrocell') });
    editor.land([2 ** 45, 0], 'or');
    expect(look(editor).status.population).toBe(gun.exact.population + 4n);
  });

  it('has room beside each pattern of the catalogue above 2D', () => {
    for (const { name } of CATALOGUE.filter(({ dimensions }) => dimensions > 2)) {
      const editor = holding(name);
      editor.hold({ data: name });
      const { extent, bounds } = look(editor).status;
      expect(extent.shape[0]).toBeGreaterThan(3 * bounds.shape[0]);
    }
  });
});

it('identifies the selection alone, and shrinks it to its cells', () => {
  const editor = holding(catalogue('glider').union(catalogue('pulsar').translate([20, 0])));
  editor.apply({ kind: 'select', region: between([-5, -5], [9, 9]), tight: range(2) });
  expect(look(editor).status.selection).toEqual(between([0, 0], [2, 2]));
  expect(editor.identify(editor.excerpt()).id).toBe('xq4_153');
});
