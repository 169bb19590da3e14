// A GIF of the view: a second engine runs a copy of the scene, and the page paints each frame.
import type { Scene } from '../model/scene';
import type { Snapshot } from '../model/snapshot';
import { LONGEST_TRAILED, SPEEDS } from '../model/speed';
import type { ViewSettings } from '../model/view';
import type { Connection } from './engine';
import { lookThrough } from './looking';
import * as state from './state';

export type Shoot = (scene: Scene, view: ViewSettings) => ImageData;

const FRAMES = 100;
/** Browsers slow down a GIF whose frames are any closer. */
const LEAST_DELAY_MS = 20;

/** Takes the view as it is at this call. The film ends early if it comes round to its start. */
export function filming(shoot: Shoot) {
  let [view, before] = [state.view.value, state.status.value];
  const size = state.size.value;
  // A view that was never moved is meant to show everything.
  view = { ...view, follow: view.follow ?? (!view.camera || undefined) };
  const { frames, generations } = SPEEDS[view.pace];
  const history = view.history && generations <= LONGEST_TRAILED;
  return async (helper: Connection, snapshot: Snapshot): Promise<Uint8Array> => {
    await helper.call('startFilm', snapshot, before.extent);
    for (let frame = 0; frame < FRAMES; frame++) {
      const look = { history, previous: false };
      const { scene, moved } = await lookThrough(helper, { view, size, before }, look);
      [view, before] = [{ ...view, ...moved }, scene.status];
      await helper.call('addToFilm', shoot(scene, view), Math.max(LEAST_DELAY_MS, 1000 / frames));
      if (await helper.call('advanceFilm', generations, history)) break;
    }
    return helper.call('finishFilm');
  };
}
