// The passing of time.
import { SPEEDS } from '../model/speed';
import { engine } from './engine';
import { forgetIdentity } from './identify';
import { keep } from './memory';
import { pauseAnd, refresh } from './session';
import * as state from './state';

async function advance(generations: number | bigint, setsOut: boolean): Promise<void> {
  const [history, gpu] = [state.showsHistory.value, state.gpu.value];
  state.previous.value = false;
  forgetIdentity();
  await Promise.all([engine.call('step', { generations, setsOut, history, gpu }), refresh()]);
}

export async function step(): Promise<void> {
  state.playing.value = false;
  await Promise.all([advance(1, true), keep()]);
}

const KEEP_EVERY_MS = 2000;
let looping = false;

/**
 * Runs until it is paused, or at full speed to a `goal`. One frame is asked for at a time, so a slow
 * board drops frames instead of piling them up.
 */
export async function play(goal?: bigint): Promise<void> {
  state.goal.value = goal;
  state.playing.value = true;
  if (looping) return;
  looping = true;
  try {
    let [shown, keepAt] = [-Infinity, performance.now() + KEEP_EVERY_MS];
    while (state.playing.value) {
      const now = await new Promise<number>(requestAnimationFrame);
      const { frames, generations } = SPEEDS[state.view.value.pace];
      const rest =
        state.goal.value === undefined
          ? undefined
          : state.goal.value - state.status.value.generation;
      if (rest !== undefined && rest <= 0n) break;
      if (!state.playing.value || (!rest && now - shown < 1000 / frames - 4)) continue;
      await advance(rest ?? generations, shown === -Infinity);
      shown = now;
      if (now < keepAt) continue;
      // A large board takes long to store, and is stored less often for it.
      const began = performance.now();
      await keep();
      keepAt = began + Math.max(KEEP_EVERY_MS, 50 * (performance.now() - began));
    }
  } finally {
    state.playing.value = looping = false;
    state.goal.value = undefined;
    void keep();
  }
}

export async function goTo(generation: bigint): Promise<void> {
  state.playing.value = state.previous.value = false;
  await refresh();
  if (generation < state.status.value.generation) await pauseAnd({ kind: 'rewind', generation });
  state.dialog.value = undefined;
  await play(generation);
}

/** The switch stays off unless the GPU has just stepped this very world. */
export async function switchGpu(on: boolean): Promise<void> {
  if (on) await engine.call('tryGpu');
  state.gpu.value = on;
}
