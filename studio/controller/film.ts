// A GIF of the view: a second engine runs a copy of the scene, and the page paints each frame.
import type { Scene } from '../model/scene';
import { LONGEST_TRAILED, SPEEDS } from '../model/speed';
import type { ViewSettings } from '../model/view';
import { asJob } from './jobs';
import { lookThrough } from './looking';
import * as state from './state';

type Shoot = (scene: Scene, view: ViewSettings) => ImageData;

const FRAMES = 100;
/** Browsers slow down a GIF whose frames are any closer. */
const LEAST_DELAY_MS = 20;

/** Films the view as it is at this call, ending early after one cycle. Nothing if it is cancelled. */
export function film(shoot: Shoot): Promise<Uint8Array | undefined> {
  let [view, before] = [state.view.value, state.status.value];
  const size = state.size.value;
  // A view that was never moved is meant to show everything.
  view = { ...view, follow: view.follow ?? (!view.camera || undefined) };
  const { frames, generations } = SPEEDS[view.pace];
  const history = view.history && generations <= LONGEST_TRAILED;
  return asJob('Filming', async (helper, snapshot) => {
    await helper.call('startFilm', snapshot, before.extent);
    for (let frame = 0; frame < FRAMES; frame++) {
      const look = { history, previous: false };
      const { scene, moved } = await lookThrough(helper, { view, size, before }, look);
      [view, before] = [{ ...view, ...moved }, scene.status];
      await helper.call('addToFilm', shoot(scene, view), Math.max(LEAST_DELAY_MS, 1000 / frames));
      if (await helper.call('advanceFilm', generations, history)) break;
    }
    return helper.call('finishFilm');
  });
}
