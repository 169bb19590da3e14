// The picture of the scene: on the stage, and as files.
import { computed } from '@preact/signals';
import { film } from '../controller/output';
import * as state from '../controller/state';
import { homeCamera } from '../model/scene';
import { within } from '../model/view';
import * as flat from './flat';
import { paintLabels } from './overlay';
import { paletteFor } from './palette';
import { pixelRatio, type Renderer, type Shot } from './surface';

export const picture = computed((): Shot => ({
  ...state.scene.value!,
  view: state.view.value,
  camera: state.camera.value,
  size: state.size.value,
  palette: paletteFor(state.status.value, state.theme.value),
  showsPlane: state.showsPlane.value,
}));

export const rendererFor = (voxels: boolean): Promise<typeof flat> =>
  voxels ? import('./voxels') : Promise.resolve(flat);

/** The longer side of a GIF, at most. */
const FILM_PIXELS = 720;

/** Runs a job that paints pictures like the stage's, with their labels, away from the stage. */
async function offStage<Result>(
  scale: number,
  job: (paint: (shot: Shot) => CanvasRenderingContext2D, first: Shot) => Promise<Result>,
): Promise<Result> {
  const first = picture.value;
  const [cells, print] = [document.createElement('canvas'), document.createElement('canvas')];
  [print.width, print.height] = first.size.map((pixels) => Math.round(pixels * scale));
  const pen = print.getContext('2d', { willReadFrequently: true })!;
  pen.scale(scale, scale);
  const renderer: Renderer = (await rendererFor(first.view.voxels)).createPainter(cells);
  const paint = (shot: Shot) => {
    renderer.paint(shot);
    pen.drawImage(cells, 0, 0, ...shot.size);
    paintLabels(pen, shot, renderer.surfaceOf(shot));
    return pen;
  };
  return job(paint, first).finally(renderer.dispose);
}

export const takePng = (): Promise<Blob | undefined> =>
  offStage(
    pixelRatio(),
    (paint, shot) =>
      new Promise((done) => paint(shot).canvas.toBlob((png) => done(png ?? undefined))),
  );

export const takeGif = (): Promise<Uint8Array | undefined> =>
  offStage(Math.min(pixelRatio(), FILM_PIXELS / Math.max(...state.size.value)), (paint, first) =>
    film((scene, chosen) => {
      const { extent } = scene.status;
      const camera = chosen.camera ?? homeCamera(extent, first.size);
      const pen = paint({ ...first, ...scene, view: within(chosen, extent), camera });
      return pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
    }),
  );
