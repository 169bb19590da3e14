import { createBoard } from '../../lib';
import { formOf } from '../../studio/model/form';
import { timelineOf } from '../../studio/model/snapshot';
import { Engine } from '../../studio/worker/engine';

const NOISE = { seed: 7, update: 0.5, flip: 0.01 };
const statusOf = (engine) => engine.look({ history: false, previous: false }).status;
const worldOf = (engine) => timelineOf(engine.snapshot()).world;
const configure = (engine, form) =>
  engine.apply({ kind: 'configure', form: { ...formOf(statusOf(engine).setting), ...form } });

function noisy() {
  const engine = new Engine();
  configure(engine, { shape: '20', noise: { seed: '7', update: '50%', flip: '0,01' } });
  engine.apply({ kind: 'fill', seed: '1', density: 0.4 });
  return engine;
}

it("steps with noise as the library does, and back, whatever the GPU's switch says", async () => {
  const engine = noisy();
  const start = createBoard({ size: 20, random: { seed: 1, density: 0.4 }, noise: NOISE });
  for (const generations of [1, 9])
    await engine.step({ generations, setsOut: true, history: false, gpu: true });
  engine.apply({ kind: 'back' });
  expect(worldOf(engine).generation).toBeGreaterThan(0);
  expect(worldOf(engine)).toEqual(start.step(worldOf(engine).generation));
});

it('keeps noise and the name in a link and in a file', () => {
  const engine = noisy();
  expect(engine.formats().filter(({ isExport }) => !isExport)).toMatchObject([{ format: 'rlen' }]);
  const fragment = engine.link(engine.snapshot());
  for (const command of [
    { kind: 'link', fragment },
    { kind: 'open', data: engine.write(engine.snapshot()) },
  ]) {
    const other = new Engine();
    other.apply(command);
    expect([worldOf(other), statusOf(other).about.name]).toEqual([worldOf(engine), 'Soup 1']);
  }
});

it('says of just the cells that noise overrules that it does', () => {
  const engine = noisy();
  const world = worldOf(engine);
  const overruled = world.step().xor(world.withNoise(undefined).step());
  expect(overruled.population).toBeGreaterThan(0);
  for (let index = 0; index < 400; index++) {
    const { reason } = engine.explain(world.toCoord(index), false);
    expect(reason.includes('noise overrules')).toBe(overruled.get(index) === 1);
  }
});

it('refuses noise where it cannot run, in the words of the form', () => {
  const engine = noisy();
  expect(() => configure(engine, { edges: 'unbounded' })).toThrow('set Noise to None');
  expect(() => configure(engine, { rule: 'B2/S/3' })).toThrow('Flip needs a rule with two states');
  expect(engine.identify(engine.snapshot()).text).toContain('Set Noise to None');
  configure(engine, { edges: 'unbounded', noise: undefined });
  expect(worldOf(engine).grid).toBeUndefined();
});
