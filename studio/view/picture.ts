// The picture of the scene: on the stage, and as files.
import { computed } from '@preact/signals';
import { film } from '../controller/film';
import { cameraIn, clampedView } from '../model/view';
import { paintLabels } from './overlay';
import { coloursOf, paletteFor } from './palette';
import { resize, type Shot } from './surface';
import * as state from '../controller/state';
import * as flat from './flat';

export const palette = computed(() => paletteFor(state.legend.value, state.theme.value));
export const colours = computed(() => coloursOf(state.legend.value, palette.value));

export const stageShot = computed((): Shot => ({
  ...state.scene.value!,
  view: state.view.value,
  camera: state.camera.value,
  size: state.size.value,
  ratio: Math.min(devicePixelRatio, 2),
  palette: palette.value,
  colours: colours.value,
  showsPlane: state.showsPlane.value,
}));

export const rendererFor = (voxels: boolean): Promise<typeof flat> =>
  voxels ? import('./voxels') : Promise.resolve(flat);

/** The longer side of a GIF, at most. */
const FILM_PIXELS = 720;

/** Runs a job that paints pictures like `first`, with their labels, away from the stage. */
async function offStage<Result>(
  first: Shot,
  job: (paint: (shot: Shot) => CanvasRenderingContext2D) => Promise<Result>,
): Promise<Result> {
  const [cells, print] = [document.createElement('canvas'), document.createElement('canvas')];
  resize(print, first);
  const pen = print.getContext('2d', { willReadFrequently: true })!;
  pen.scale(print.width / first.size[0], print.height / first.size[1]);
  const renderer = (await rendererFor(first.view.voxels)).createRenderer(cells);
  return job((shot) => {
    renderer.paint(shot);
    pen.drawImage(cells, 0, 0, ...shot.size);
    paintLabels(pen, shot, renderer.surfaceOf(shot));
    return pen;
  }).finally(renderer.dispose);
}

export function takePng(): Promise<Blob | null> {
  const shot = stageShot.value;
  return offStage(shot, (paint) => new Promise((done) => paint(shot).canvas.toBlob(done)));
}

export function takeGif(): Promise<Uint8Array | undefined> {
  const { size, ratio } = stageShot.value;
  const first = { ...stageShot.value, ratio: Math.min(ratio, FILM_PIXELS / Math.max(...size)) };
  return offStage(first, (paint) =>
    film((scene, chosen) => {
      const { extent } = scene.status;
      const camera = cameraIn(chosen, extent, size);
      const pen = paint({ ...first, ...scene, view: clampedView(chosen, extent), camera });
      return pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
    }),
  );
}
