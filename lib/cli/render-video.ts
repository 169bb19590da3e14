// Frames go one by one to the ffmpeg on PATH, so memory stays level however long a film is.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { LifeError } from '../errors';
import { fillRgba, type Picture } from '../render/picture';
import { writeWhole } from './files';
import { interruptible } from './interrupt';

export type VideoFormat = 'mp4' | 'webm';

interface VideoOptions {
  readonly format: VideoFormat;
  readonly fps?: number;
  readonly transparent?: boolean;
}

const CODECS = {
  mp4: '-c:v libx264 -preset veryfast -crf 18',
  webm: '-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -b:v 0 -crf 24',
};

/** Players guess the colours of a film that does not state them, and not all guess alike. */
const COLOURS = '-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv';

/** The frames share one size, which for mp4 must be even. */
export async function writeVideo(
  path: string,
  frames: Generator<Picture, void>,
  options: VideoOptions,
): Promise<void> {
  // Framing a run can take long, and until there is a draft to remove, Ctrl-C may simply kill.
  const first = frames.next().value as Picture;
  await interruptible(async (signal) => {
    const encodeTo = (target: string, isStream: boolean) =>
      encode(first, frames, [...argumentsFor(first, isStream, options), target], signal);
    try {
      if (path === '-') await encodeTo('pipe:1', true);
      else await writeWhole(path, (file, isDevice) => encodeTo(`file:${file}`, isDevice));
    } catch (error) {
      if (!signal.aborted) throw error;
      process.stderr.write('Stopped, and the film was not saved\n');
    }
  });
}

async function encode(
  first: Picture,
  rest: Iterable<Picture>,
  args: string[],
  signal: AbortSignal,
): Promise<void> {
  const ffmpeg = spawn('ffmpeg', args, {
    stdio: ['pipe', 'inherit', 'pipe'],
    signal,
    killSignal: 'SIGKILL',
  });
  await once(ffmpeg, 'spawn').catch(({ message }: Error) => {
    throw new LifeError(
      `A film needs ffmpeg on the PATH (${message}). Install it from your package manager or ffmpeg.org, or write a .gif`,
    );
  });
  const complaint = text(ffmpeg.stderr);
  // An abort comes as an error, but the draft can be removed only once ffmpeg has closed it.
  const closed = new Promise((done) => ffmpeg.on('error', () => {}).on('close', done));
  // A broken pipe says less than ffmpeg does of why it stopped.
  const stdin = ffmpeg.stdin.on('error', () => {});
  const rgba = new Uint32Array(first.pixels.length);
  function send(frame: Picture): Promise<boolean> {
    const bytes = new Uint8Array(fillRgba(rgba, frame).buffer);
    // A small write ends at once, and Ctrl-C is heard only between turns of the event loop.
    return new Promise((done) => stdin.write(bytes, (error) => setImmediate(done, !error)));
  }

  let isSent = await send(first);
  try {
    for (const frame of rest) if (!(isSent &&= await send(frame))) break;
  } finally {
    stdin.end();
    await closed;
  }
  const { exitCode: status, signalCode: killer } = ffmpeg;
  if (status === 0 && isSent) return;
  const reason = (await complaint).trim() || `it ended with ${killer ?? `status ${status}`}`;
  throw new LifeError(`ffmpeg could not make the film: ${reason}`);
}

function argumentsFor(
  { width, height }: Picture,
  isStream: boolean,
  options: VideoOptions,
): string[] {
  const { format, fps = 30, transparent } = options;
  // An mp4 has its index first, to play while it loads. A pipe cannot go back, so it gets fragments.
  const index = isStream ? 'frag_keyframe+empty_moov' : '+faststart';
  return [
    `-v error -y -f rawvideo -pixel_format rgba -video_size ${width}x${height} -framerate ${fps} -i -`,
    `-vf scale=out_color_matrix=bt709:flags=accurate_rnd ${COLOURS}`,
    `${CODECS[format]} -pix_fmt ${transparent ? 'yuva420p' : 'yuv420p'}`,
    format === 'mp4' ? `-movflags ${index} -f mp4` : '-f webm',
  ].flatMap((part) => part.split(' '));
}
