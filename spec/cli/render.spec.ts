import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { catalogue, createBoard, exportMesh } from '../../lib';
import { UsageError } from '../../lib/cli/flags';
import { addRenderCommand } from '../../lib/cli/render';
import { renderGif, renderPng } from '../../lib/render';

let folder;
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'life-render-'))));
afterEach(() => rmSync(folder, { recursive: true }));

async function render(line, name) {
  const program = new Command().exitOverride().configureOutput({ writeErr() {} });
  addRenderCommand(program);
  const path = join(folder, name);
  await program.parseAsync(['render', ...line.split(' '), '-o', path], { from: 'user' });
  return new Uint8Array(readFileSync(path));
}

it('draws what the library draws, in the format of the extension', async () => {
  const glider = catalogue('glider');
  expect(await render('glider -g 9 --history --theme light --cell-size 3', 'a.PNG')).toEqual(
    renderPng(glider, { generations: 9, history: 5, theme: 'light', cellSize: 3 }),
  );
  expect(await render('glider --from 2 -g 6 --every 2 --fps 5 --pixels 60x40', 'a.gif')).toEqual(
    renderGif(glider.step(2), { generations: 6, every: 2, fps: 5, size: [60, 40] }),
  );
});

it('passes on the camera, the colours and the size', async () => {
  const flags =
    '--axes xyw --at 0 --azimuth -20 --elevation 45.5 --turntable 3 --width 64 --height 50';
  const colours = { palette: ['gold', '#04a'], background: 'transparent' };
  expect(
    await render(`glider-4d ${flags} --palette gold,04a --background transparent`, 'a.gif'),
  ).toEqual(
    renderGif(catalogue('glider-4d'), {
      ...{ axes: [0, 1, 3], at: [0], azimuth: -20, elevation: 45.5, turntable: 3 },
      ...{ width: 64, height: 50, ...colours },
    }),
  );
});

it('makes a mesh of a flat run, and of the last generation of a solid one', async () => {
  expect(await render('glider -g 8 --every 2 --palette red', 'a.glb')).toEqual(
    exportMesh(catalogue('glider').trajectory(8, { every: 2 }), 'glb', { palette: ['red'] }),
  );
  expect(await render('glider-4555 -g 3', 'a.stl')).toEqual(
    exportMesh(catalogue('glider-4555').step(3), 'stl'),
  );
});

it('refuses a mesh of too many generations', async () => {
  await expect(render('acorn -g 1e9', 'a.stl')).rejects.toThrow('at most 65536 generations');
});

it('draws a soup', async () => {
  const soup = createBoard({ shape: [9, 8, 7], rule: '4555', random: { seed: 3, density: 0.2 } });
  const line = '--rule 4555 --shape 9x8x7 --seed 3 --density 0.2 --slices --format png';
  expect(await render(line, 'soup')).toEqual(renderPng(soup, { slices: true }));
});

it('draws a named rule from its own seeding', async () => {
  expect(await render('pyroclastic --pixels 200', 'a.png')).toEqual(
    await render('--rule pyroclastic --pixels 200', 'b.png'),
  );
});

it.each([
  ['glider', 'a.jpg'],
  ['glider --pixels 100 --width 100', 'a.png'],
  ['glider --fps 60', 'a.gif'],
  ['glider --width 101', 'a.mp4'],
  ['glider --background transparent', 'a.mp4'],
  ['glider --history', 'a.stl'],
  ['glider --pixels 100 --cell-size 2', 'a.png'],
])('calls `%s -o %s` bad usage, and writes nothing', async (line, name) => {
  await expect(render(line, name)).rejects.toThrow(UsageError);
  expect(readdirSync(folder)).toEqual([]);
});
