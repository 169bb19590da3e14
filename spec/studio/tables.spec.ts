import { formOf } from '../../studio/model/form';
import { timelineOf } from '../../studio/model/snapshot';
import { coloursOf, paletteFor } from '../../studio/view/palette';
import { Engine } from '../../studio/worker/engine';

const table = (next) => `@RULE Embers
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
0,1,0,0,0,${next}
@COLORS
1 255 0 0
@NAMES
1 Spark
2 Ash
`;
const pattern = (suffix = '') => `x = 1, y = 1, rule = Embers${suffix}\nA!`;
const statusOf = (engine) => engine.look({ history: false, previous: false }).status;
const nextOf = (engine) => Math.max(...timelineOf(engine.snapshot()).world.step().states());
const configure = (engine, form) =>
  engine.apply({ kind: 'configure', form: { ...formOf(statusOf(engine).setting), ...form } });

function opened(suffix) {
  const engine = new Engine();
  engine.addTable(Buffer.from(table(2)), 'Embers.rule');
  engine.apply({ kind: 'open', data: pattern(suffix) });
  return engine;
}

it('asks for the table that a pattern names', () => {
  expect(() => new Engine().apply({ kind: 'open', data: pattern() })).toThrow(
    "no table 'Embers.rule' is known here; drop that file on the page",
  );
});

it.each(['', ':T9,9'])('keeps a table in a stored scene and a link, on the grid %j', (suffix) => {
  const engine = opened(suffix);
  const [stored, linked] = [new Engine(), new Engine()];
  stored.moveTo(timelineOf(engine.snapshot()));
  linked.apply({ kind: 'link', fragment: engine.link(engine.snapshot()) });
  for (const other of [stored, linked]) {
    configure(other, { edges: 'dead', shape: '7' });
    expect([statusOf(other).stateNames, nextOf(other)]).toEqual([['Dead', 'Spark', 'Ash'], 2]);
  }
});

it('swaps the table of a world only for a file that is given to it', () => {
  const engine = opened();
  engine.addTable(table(1));
  configure(engine, { edges: 'dead' });
  expect(nextOf(engine)).toBe(2);
  configure(engine, { renews: true });
  expect(nextOf(engine)).toBe(1);
});

it("paints and explains in a table's own colours and names", () => {
  const engine = opened();
  const status = statusOf(engine);
  expect(coloursOf(status, paletteFor(status, 'light')).slice(0, 2)).toEqual([
    '#121a2e',
    '#ff0000',
  ]);
  expect(engine.explain([1, 0], false)).toMatchObject({
    verdict: 'Dead becomes Ash.',
    reason: 'The rule gives this for these neighbours: 1 × Spark.',
  });
});

it.each(['WireWorld', 'LifeHistory', 'LifeSuper'])('calls no state of %s a dying one', (rule) => {
  const engine = new Engine();
  engine.apply({ kind: 'open', data: `x = 1, y = 1, rule = ${rule}\nB!` });
  expect(`${statusOf(engine).stateNames} ${engine.explain([0, 0], false).reason}`).not.toMatch(
    /dying/i,
  );
});

it('says how many cells a file has off its grid', () => {
  expect(
    new Engine().apply({ kind: 'open', data: 'x = 7, y = 1, rule = B3/S23:P4,4\n7o!' }),
  ).toMatch(/^3 cells lay off the grid/);
});
