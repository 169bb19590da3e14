// What `render` does for each kind of file.
import { exportMesh, type MeshFormat } from '../formats/exports/mesh';
import { checkLayerCount } from '../formats/exports/surface';
import { type Picture, type PictureOptions, renderPng } from '../render';
import { type Animation, animationOf } from '../render/animation';
import { encodeGif } from '../render/encode';
import { centred } from '../render/picture';
import type { Space } from '../space';
import { writeOutput } from './files';
import { progressLine } from './messages';
import { type VideoFormat, writeVideo } from './render-video';

export type RenderFormat = 'png' | 'gif' | VideoFormat | MeshFormat;

/** The generations in the mesh of a flat run. */
const USUAL_LAYERS = 32;

export async function draw(
  start: Space,
  path: string,
  format: RenderFormat,
  { fps, ...options }: PictureOptions,
): Promise<void> {
  switch (format) {
    case 'png':
      return writeOutput(path, renderPng(start, options));
    case 'gif':
      return writeOutput(path, encodeGif(withProgress(animationOf(start, options)), fps));
    case 'stl':
    case 'glb': {
      const { theme, palette } = options;
      return writeOutput(path, exportMesh(solidOf(start, options), format, { theme, palette }));
    }
    case 'mp4':
    case 'webm': {
      const frames = evened(withProgress(animationOf(start, options, true)), options);
      const transparent = options.background === 'transparent';
      return writeVideo(path, frames, { format, fps, transparent });
    }
  }
}

/** The last generation of a 3D run, or every generation of a flat one. */
function solidOf(start: Space, { generations, every = 1 }: PictureOptions) {
  if (start.dimensions > 2) return start.step(generations ?? 0);
  generations ??= (USUAL_LAYERS - 1) * every;
  checkLayerCount(Math.floor(generations / every) + 1);
  return start.trajectory(generations, { every });
}

function* withProgress({ frames, length }: Animation): Generator<Picture, void> {
  const progress = progressLine();
  let count = 0;
  try {
    for (const frame of frames) {
      progress.show(`frame ${++count} of ${length}`);
      yield frame;
    }
  } finally {
    progress.clear();
  }
}

/** Video keeps one colour for each 2×2 pixels, so a side that the user left free is made even. */
function* evened(frames: Iterable<Picture>, { width, height }: PictureOptions) {
  const even = (side: number) => side + (side % 2);
  for (const frame of frames) {
    yield centred(frame, width ?? even(frame.width), height ?? even(frame.height));
  }
}
