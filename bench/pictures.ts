import { createBoard, createPattern, exportMesh } from '../lib';
import { exportCells } from '../lib/formats/exports';
import { renderGif, renderPng } from '../lib/render';
import { commandInFolder } from './command';
import { check, heading, race, report, rounded } from './measure';

const soup = (shape: number[], rule: string, density: number) =>
  createBoard({ shape, rule, random: { seed: 1, density } });

/** Each time is for the whole job: stepping, drawing and encoding. */
export async function run(): Promise<void> {
  const cube = [64, 64, 64];
  const hundredFrames = { generations: 99 };

  heading('A 100-frame GIF');
  // Both 3D rules keep the whole box churning, which is the most work to draw and to compress.
  for (const [work, board, target] of [
    ['64³, two states', soup(cube, 'B5..7/S6..8', 0.3), { atMost: 5 }],
    ['64³, ten states (Pyroclastic)', soup(cube, 'pyroclastic', 0.2), { atMost: 5 }],
    ['512², Life', soup([512, 512], 'B3/S23', 0.4)],
    ['16⁴, as slices', soup([16, 16, 16, 16], 'B10..14/S10..20', 0.2)],
  ] as const) {
    check(board.step(99).population > 0, work);
    await time(work, () => renderGif(board, hundredFrames), target);
  }

  heading('One file');
  const [large, solid] = [soup([8192, 8192], 'B3/S23', 0.4), soup([256, 256, 256], '4555', 0.1)];
  const pentomino = [
    [1, 0],
    [2, 0],
    [0, 1],
    [1, 1],
    [1, 2],
  ];
  const vast = createPattern({ alive: pentomino }).step(2 ** 40);
  await time('PNG of 8192²', () => renderPng(large));
  await time('PNG of 256³', () => renderPng(solid));
  await time('PNG of a pattern 2³⁹ cells across', () => renderPng(vast));
  for (const format of ['npy', 'vti', 'vox', 'csv'] as const) {
    await time(`.${format} of 256³`, () => exportCells(solid, format));
  }
  const cloud = soup([128, 128, 128], '4555', 0.1);
  for (const format of ['stl', 'glb'] as const) {
    await time(`.${format} of 128³`, () => exportMesh(cloud, format));
  }
  await films();
}

async function films(): Promise<void> {
  heading('A 1080p turntable of a 64³ soup, through the built command and ffmpeg');
  const { command, peak, cleanUp } = commandInFolder();
  const subject = 'render --rule B5..7/S6..8 --shape 64x64x64 --density 0.3';
  async function film(frames: number, format: string): Promise<number> {
    const flags = `--turntable ${frames} --width 1920 --height 1080 -o film.${format}`;
    const [milliseconds] = await race([command(`${subject} ${flags}`)], 1);
    const memory = `${rounded(peak())} MB, beside ffmpeg's own`;
    report(`${frames} frames of .${format}`, memory, milliseconds / 1000, undefined, ' s');
    return peak();
  }
  const [short, long] = [await film(100, 'mp4'), await film(300, 'mp4')];
  report('Memory for three times the frames', '', long / short, { atMost: 1.2 });
  await film(300, 'webm');
  cleanUp();
}

async function time(work: string, make: () => Uint8Array, target?: { atMost: number }) {
  let bytes = 0;
  const [milliseconds] = await race([() => (bytes = make().length)], 2);
  report(work, `${rounded(bytes / 1e6)} MB`, milliseconds / 1000, target, ' s');
}
