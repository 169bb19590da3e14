// The built command and Debian's ffmpeg.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { catalogue } from '../../lib';
import { renderFrames, toRgba } from '../../lib/render';
import { scratch } from '../cli/harness';

const path = scratch();
const argumentsOf = (line) => [join(__dirname, '../../dist/cli.js'), 'render', ...line.split(' ')];
const render = (line, env = process.env) =>
  spawnSync(process.execPath, argumentsOf(line), { cwd: path(), env });
const run = (program, line) =>
  execFileSync(program, ['-v', 'error', ...line.split(' ')], { cwd: path(), maxBuffer: 2 ** 28 });
const probe = (name) =>
  JSON.parse(run('ffprobe', `-count_frames -show_streams -of json ${name}`)).streams[0];

it.each([
  ['mp4', 'h264'],
  ['webm', 'vp9'],
])('ffprobe opens a .%s, which shows the frames that were drawn', (format, codec) => {
  const line = `glider-4555 --turntable 12 --width 320 --height 180 --fps 60 -o a.${format}`;
  expect(render(line).status).toBe(0);
  expect(probe(`a.${format}`)).toMatchObject({
    ...{ codec_name: codec, pix_fmt: 'yuv420p', color_space: 'bt709' },
    ...{ width: 320, height: 180, nb_read_frames: '12', r_frame_rate: '60/1' },
  });
  const frames = renderFrames(catalogue('glider-4555'), { turntable: 12, width: 320, height: 180 });
  const drawn = Buffer.concat([...frames].map((frame) => Buffer.from(toRgba(frame))));
  const seen = run('ffmpeg', `-i a.${format} -f rawvideo -pix_fmt rgba -`);
  const error = seen.reduce((sum, part, i) => sum + Math.abs(part - drawn[i]), 0);
  expect(error / drawn.length).toBeLessThan(2);
});

it('evens an odd size, plays an oscillator to the end, and writes to a pipe', () => {
  writeFileSync(path('a.mp4'), render('blinker --size 5 --cell-size 5 -f mp4 -o -').stdout);
  expect(probe('a.mp4')).toMatchObject({ width: 26, height: 26, nb_read_frames: '100' });
});

it('keeps a transparent background in a .webm', () => {
  render('block -g 1 --width 41 --height 41 --background transparent -o a.webm');
  const alpha = run('ffmpeg', '-c:v libvpx-vp9 -i a.webm -vf alphaextract -f rawvideo -');
  expect(alpha).toHaveLength(2 * 41 * 41);
  expect([alpha[0] < 8, alpha[15 * 41 + 15] > 247]).toEqual([true, true]);
});

describe('a film that is not finished leaves the old file', () => {
  beforeEach(() => writeFileSync(path('a.mp4'), 'old'));
  const expectOldFile = () => {
    expect(readFileSync(path('a.mp4'), 'utf8')).toBe('old');
    expect(readdirSync(path()).filter((name) => name !== 'ffmpeg')).toEqual(['a.mp4']);
  };

  it('where there is no ffmpeg', () => {
    const { status, stderr } = render('glider -o a.mp4', { PATH: path() });
    expect([status, String(stderr)]).toEqual([
      1,
      expect.stringContaining('needs ffmpeg on the PATH'),
    ]);
    expectOldFile();
  });

  it('where ffmpeg fails', () => {
    writeFileSync(path('ffmpeg'), '#!/bin/sh\necho Unknown encoder >&2; exit 1', { mode: 0o755 });
    const { stderr } = render('glider -o a.mp4', { PATH: path() });
    expect(String(stderr)).toBe('error: ffmpeg could not make the film: Unknown encoder\n');
    expectOldFile();
  });

  it('on Ctrl-C', async () => {
    const line = 'amoeba --turntable 10000 -o a.mp4';
    const child = spawn(process.execPath, argumentsOf(line), { cwd: path(), stdio: 'ignore' });
    const closed = once(child, 'close');
    while (readdirSync(path()).length === 1 && child.exitCode === null) await sleep(20);
    child.kill('SIGINT');
    expect(await closed).toEqual([130, null]);
    expectOldFile();
  });
});
