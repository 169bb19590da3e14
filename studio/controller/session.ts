// Keeps the page in step with the engine: commands go out, and scenes come back.
import { batch, computed, effect } from '@preact/signals';
import type { Command } from '../model/commands';
import { DENSITIES } from '../model/form';
import { type Position, same } from '../model/geometry';
import { windowOf } from '../model/scene';
import { SPEEDS } from '../model/speed';
import { freshFor, refitted } from '../model/view';
import { coalesced, engine } from './engine';
import { forgetIdentity } from './identify';
import { keep } from './memory';
import * as state from './state';

const cameraWindow = computed(
  () =>
    state.scene.value &&
    state.status.value.windowed &&
    windowOf(state.camera.value, state.size.value),
);

export const refresh = coalesced(async () => {
  const sent = state.dabs.value;
  const scene = await engine.call('look', {
    history: state.chosenView.value.history,
    previous: state.previous.value,
    window: cameraWindow.value || undefined,
  });
  const [before, after] = [state.scene.value?.status.setting.shape, scene.status.setting.shape];
  batch(() => {
    if (before && !same(before, after)) {
      const view = state.chosenView.value;
      const sameAxes = before.length === after.length;
      state.chosenView.value = sameAxes ? refitted(view) : freshFor(view, after.length);
      if (!sameAxes) {
        state.soup.value = { ...state.soup.value, density: DENSITIES[after.length - 1] };
        resetVoxelTool();
      }
      state.pointed.value = undefined;
    }
    state.scene.value = scene;
    state.dabs.value = state.dabs.value.filter((dab) => !sent.includes(dab));
  });
});

const explain = coalesced(async () => {
  const cell = state.pointed.value;
  const answer = cell && (await engine.call('explain', cell, state.previous.value));
  state.explanation.value = state.pointed.value && answer;
});

/** Asks for whatever the latest look no longer shows. */
export function watch(): void {
  const wanted = computed(() =>
    JSON.stringify([state.view.value.history, state.previous.value, cameraWindow.value]),
  );
  wanted.subscribe(() => void refresh().catch(state.complain));
  effect(() => {
    void [state.pointed.value, state.scene.value];
    explain().catch(state.complain);
  });
}

/** Changes the world. A command that fails changes nothing, and rejects with the reason. */
export async function perform(command: Command): Promise<void> {
  await showChange(await engine.call('apply', command));
}

export async function showChange(remark?: string): Promise<void> {
  batch(() => {
    state.previous.value = false;
    state.notice.value = undefined;
    if (remark) state.tell(remark);
  });
  forgetIdentity();
  const shown = refresh();
  void keep();
  await shown;
}

export function pauseAnd(command: Command): Promise<void> {
  state.playing.value = false;
  return perform(command);
}

/** Brings in another world, paused and in full view. */
export async function load(command: Command): Promise<void> {
  await pauseAnd(command);
  showAfresh();
}

export function showAfresh(): void {
  batch(() => {
    state.pointed.value = undefined;
    state.dialog.value = undefined;
    state.chosenView.value = freshFor(state.chosenView.value, state.dimensions.value);
    resetVoxelTool();
  });
}

/** A first drag on new voxels should turn them, whatever the tool was on the last. */
function resetVoxelTool(): void {
  state.tools.value = { ...state.tools.value, voxels: 'move' };
  state.planeShown.value = false;
}

/** The cells show at once, however long the engine takes to get to them. */
export function paint(cells: readonly Position[], fill: number, continues: boolean): void {
  state.dabs.value = [...state.dabs.value, { cells, state: fill }];
  state.unkeptStrokes.value++;
  state.previous.value = false;
  forgetIdentity();
  engine.call('apply', { kind: 'paint', cells, state: fill, continues }).catch(state.complain);
  refresh().catch(state.complain);
}

async function advance(generations: number, setsOut: boolean): Promise<void> {
  const { history } = state.view.value;
  state.previous.value = false;
  await Promise.all([
    engine.call('step', { generations, setsOut, history, gpu: state.gpu.value }),
    refresh(),
  ]);
}

export async function step(): Promise<void> {
  state.playing.value = false;
  await Promise.all([advance(1, true), keep()]);
}

const KEEP_EVERY_MS = 2000;
let looping = false;

/** One frame is asked for at a time, so a slow board drops frames instead of piling them up. */
export async function play(): Promise<void> {
  state.playing.value = true;
  if (looping) return;
  looping = true;
  try {
    let [shown, keepAt] = [-Infinity, performance.now() + KEEP_EVERY_MS];
    while (state.playing.value) {
      const now = await new Promise<number>(requestAnimationFrame);
      const { frames, generations } = SPEEDS[state.view.value.speed];
      if (!state.playing.value || now - shown < 1000 / frames - 4) continue;
      await advance(generations, shown === -Infinity);
      shown = now;
      if (now < keepAt) continue;
      // A large board takes long to store, and is stored less often for it.
      const began = performance.now();
      await keep();
      keepAt = began + Math.max(KEEP_EVERY_MS, 50 * (performance.now() - began));
    }
  } finally {
    state.playing.value = looping = false;
    void keep();
  }
}

/** The switch stays off unless the GPU has just stepped this very world. */
export async function switchGpu(on: boolean): Promise<void> {
  if (on) await engine.call('tryGpu');
  state.gpu.value = on;
}

export async function fit(): Promise<void> {
  await engine.call('fit');
  await refresh();
  state.chosenView.value = refitted(state.chosenView.value);
}

export async function fill(seed: string): Promise<void> {
  state.soup.value = { ...state.soup.value, seed };
  await perform({ kind: 'fill', ...state.soup.value });
  // A soup in unbounded space lies about the origin, wherever the camera was.
  if (state.status.value.setting.shape.includes(Infinity)) await fit();
}
