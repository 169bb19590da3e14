import { CATALOGUE } from '../../lib';
import { lookThrough } from '../../studio/controller/looking';
import { focusOnLife, showsLife } from '../../studio/model/sight';
import { DEFAULT_VIEW, uncut, viewFrom, clampedView } from '../../studio/model/view';
import { generationFrom, SPEEDS } from '../../studio/model/speed';
import { Engine } from '../../studio/worker/engine';

const size = [600, 400];
const plain = { history: false, previous: false };

/** Whether a live cell is in view after each of 30 frames. */
async function watch(data, chosen, generations = 1) {
  const engine = new Engine();
  engine.apply({ kind: 'open', data });
  const connection = { call: async (name, look) => engine[name](look) };
  let [view, before] = [{ ...DEFAULT_VIEW, ...chosen }, engine.look(plain).status];
  const shown = [];
  for (let frame = 0; frame < 30; frame++) {
    await engine.step({ generations, setsOut: false, history: false, gpu: false });
    const { scene, moved } = await lookThrough(connection, { view, size, before }, plain);
    [view, before] = [{ ...view, ...moved }, scene.status];
    shown.push(showsLife(scene, clampedView(view, before.extent), size));
  }
  return shown;
}

describe('a view that follows', () => {
  const ships = CATALOGUE.filter(({ dimensions }) => dimensions === 4).map(({ name }) => name);

  it.each(ships)('keeps %s among the voxels, whichever axis is hidden', async (name) => {
    for (const axes of [DEFAULT_VIEW.axes, [3, 2, 1]])
      expect(await watch(name, { voxels: true, axes, focus: [1, 1, 1, 1] })).not.toContain(false);
  });

  it.each([
    ['glider', {}, 8],
    ['glider', {}, 2 ** 20],
    [
      'x = 3, y = 3, rule = B3/S23:P400,400\nbo$2bo$3o!',
      { camera: { x: 200, y: 200, zoom: 20 } },
      8,
    ],
    ['#RLEN 1\ndimensions = 1\nrule = W2\no!', {}, 16],
  ])('keeps %j in sight, where another loses it', async (data, view, generations) => {
    expect(await watch(data, { ...view, follow: true }, generations)).not.toContain(false);
    expect((await watch(data, view, generations)).at(-1)).toBe(false);
  });
});

it('sees live cells only in the slices and layers that are on the stage', () => {
  const engine = new Engine();
  engine.apply({ kind: 'open', data: 'glider-4d' });
  const scene = engine.look(plain);
  const view = clampedView({ ...DEFAULT_VIEW, focus: [0, 0, 0, -1] }, scene.status.extent);
  const corner = { ...view, camera: { x: 2, y: 2, zoom: 60 } };
  const voxels = { ...view, voxels: true };
  expect([view, corner, voxels].map((each) => showsLife(scene, each, size))).toEqual([
    true,
    false,
    false,
  ]);
  expect(focusOnLife(scene.frame, voxels)).toEqual([0, 0, 0, 0]);
});

it('cuts from the right, the top or the front', () => {
  const box = { origin: [0, 0, 0], shape: [5, 5, 5] };
  expect(
    [0, 1, 2].map((place) => uncut({ ...DEFAULT_VIEW, cut: { place, layers: 2 } }, box)),
  ).toEqual([
    { origin: [0, 0, 0], shape: [3, 5, 5] },
    { origin: [0, 0, 0], shape: [5, 5, 3] },
    { origin: [0, 2, 0], shape: [5, 3, 5] },
  ]);
});

it("keeps the speeds of version 0.1's links", () => {
  const generations = [8, 9, 12, 13, 14, 15].map(
    (speed) => SPEEDS[viewFrom({ speed }).pace].generations,
  );
  expect(generations).toEqual([1, 2, 16, 64, 256, 1024]);
});

it('reads a generation as people write it', () => {
  const typed = ['7', ' 1,000 ', '1 000 000', '3e4', '2^70', '+10', '-10'];
  expect(typed.map((text) => generationFrom(text, 50n))).toEqual([
    7n,
    1000n,
    1000000n,
    30000n,
    2n ** 70n,
    60n,
    40n,
  ]);
  for (const text of ['', '1.5', '1,00', 'soon'])
    expect(() => generationFrom(text, 0n)).toThrow('whole number');
  expect(() => generationFrom('9^999', 0n)).toThrow('no further');
});
