// The passing of time.
import { SPEEDS } from '../model/speed';
import { engine } from './engine';
import { forgetIdentity } from './identify';
import { pauseAnd, refresh } from './session';
import { autosave } from './storage';
import * as state from './state';

async function advance(generations: number | bigint, setsOut: boolean): Promise<void> {
  const [history, gpu] = [state.showsHistory.value, state.gpu.value];
  state.showsPrevious.value = false;
  forgetIdentity();
  await Promise.all([engine.call('step', { generations, setsOut, history, gpu }), refresh()]);
}

export async function step(): Promise<void> {
  state.playing.value = false;
  await Promise.all([advance(1, true), autosave()]);
}

const AUTOSAVE_MS = 2000;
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
    let [shown, saveAt] = [-Infinity, performance.now() + AUTOSAVE_MS];
    while (state.playing.value) {
      const now = await new Promise<number>(requestAnimationFrame);
      const { frames, generations } = SPEEDS[state.view.value.pace];
      const goal = state.goal.value;
      const rest = goal === undefined ? goal : goal - state.status.value.generation;
      if (rest !== undefined && rest <= 0n) break;
      if (!state.playing.value || (!rest && now - shown < 1000 / frames - 4)) continue;
      await advance(rest ?? generations, shown === -Infinity);
      shown = now;
      if (now < saveAt) continue;
      // A large board takes long to store, and is stored less often for it.
      const began = performance.now();
      await autosave();
      saveAt = began + Math.max(AUTOSAVE_MS, 50 * (performance.now() - began));
    }
  } finally {
    state.playing.value = looping = false;
    state.goal.value = undefined;
    void autosave();
  }
}

export async function goTo(generation: bigint): Promise<void> {
  state.playing.value = state.showsPrevious.value = false;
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
