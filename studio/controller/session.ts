// Keeps the page in step with the engine: commands go out, and scenes come back.
import { batch, computed, effect } from '@preact/signals';
import type { Command } from '../model/commands';
import { type Position, same } from '../model/geometry';
import type { Scene } from '../model/scene';
import { focusOnLife, showsLife } from '../model/sight';
import { follows, freshFor, refitted } from '../model/view';
import { coalesced } from './coalesced';
import { engine } from './engine';
import { forgetIdentity } from './identify';
import { lookThrough, type Seen, windowFor } from './looking';
import { autosave } from './storage';
import * as state from './state';

async function look(): Promise<Seen> {
  const wanted = { history: state.showsHistory.value, previous: state.showsPrevious.value };
  const before = state.scene.value?.status;
  if (!before) return { scene: await engine.call('look', wanted) };
  const [view, size] = [state.chosenView.value, state.size.value];
  return lookThrough(engine, { view, size, before }, wanted);
}

export const refresh = coalesced(async () => {
  const [sent, view] = [state.pendingStrokes.value, state.chosenView.value];
  const { scene, moved } = await look();
  batch(() => {
    // What the user has done to the view meanwhile comes first.
    if (moved && view === state.chosenView.value) state.changeView(moved);
    adaptViewTo(scene);
    state.scene.value = scene;
    state.pendingStrokes.value = state.pendingStrokes.value.filter((one) => !sent.includes(one));
  });
});

function adaptViewTo({ status }: Scene): void {
  const [before, after] = [state.scene.value?.status.setting.shape, status.setting.shape];
  if (!before || same(before, after)) return;
  const [view, sameAxes] = [state.chosenView.value, before.length === after.length];
  state.chosenView.value = sameAxes ? refitted(view) : freshFor(view, after.length);
  if (!sameAxes) resetVoxelTool();
  state.pointed.value = state.anchor.value = state.marquee.value = undefined;
}

const explain = coalesced(async () => {
  const cell = state.isLeaping.value ? undefined : state.pointed.value;
  const age = state.pointedAge.value;
  const answer = cell && (await engine.call('explain', cell, state.showsPrevious.value, age));
  state.explanation.value = state.pointed.value && answer;
});

/** Asks the engine again whenever the view or the pointer needs what the page does not have. */
export function refreshOnDemand(): void {
  const wanted = computed(() => {
    const window = windowFor(state.view.value, state.status.value, state.size.value);
    return JSON.stringify([state.showsHistory.value, state.showsPrevious.value, window]);
  });
  wanted.subscribe(() => void refresh().catch(state.complain));
  effect(() => {
    void [state.pointed.value, state.pointedAge.value, state.isLeaping.value, state.scene.value];
    explain().catch(state.complain);
  });
}

/** Changes the world. A command that fails changes nothing, and rejects with the reason. */
export async function perform(command: Command): Promise<void> {
  await showChange(await engine.call('apply', command));
}

export async function showChange(remark?: string): Promise<void> {
  batch(() => {
    state.showsPrevious.value = false;
    state.notice.value = undefined;
    if (remark) state.tell(remark);
  });
  forgetIdentity();
  const shown = refresh();
  void autosave();
  await shown;
}

export function pauseAnd(command: Command): Promise<void> {
  state.playing.value = false;
  return perform(command);
}

/** Brings in another world, paused and in full view. */
export async function load(command: Command): Promise<void> {
  const asking = state.dialog.value;
  await pauseAnd(command);
  showAfresh(asking);
}

/** Closes the dialog that asked for the world, and not one that was opened meanwhile. */
export function showAfresh(asking: state.Dialog | undefined): void {
  batch(() => {
    state.pointed.value = undefined;
    if (state.dialog.value === asking) state.dialog.value = undefined;
    state.worldsOpened.value++;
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
  state.pendingStrokes.value = [...state.pendingStrokes.value, { cells, state: fill }];
  state.unsavedStrokes.value++;
  state.showsPrevious.value = false;
  forgetIdentity();
  engine.call('apply', { kind: 'paint', cells, state: fill, continues }).catch(state.complain);
  refresh().catch(state.complain);
}

export const isLifeInView = (): boolean =>
  showsLife(state.scene.value!, state.view.value, state.size.value);

export async function fit(): Promise<void> {
  await engine.call('fit');
  await refresh();
  batch(() => {
    state.chosenView.value = refitted(state.chosenView.value);
    const view = state.view.value;
    if (view.voxels) state.changeView({ focus: focusOnLife(state.scene.value!.frame, view) });
  });
  await refresh();
}

/** A view that the user has set stays, unless it has gone with the cells or shows none. */
export async function reset(): Promise<void> {
  await pauseAnd({ kind: 'reset' });
  const { packed, population } = state.status.value;
  const view = state.view.value;
  const hasStrayed = !packed && (!view.camera || follows(view, state.dimensions.value));
  if (population > 0 && !isLifeInView()) await fit();
  else if (hasStrayed) {
    await engine.call('fit');
    state.changeView({ camera: undefined });
    await refresh();
  }
}

export async function switchFollowing(follow: boolean): Promise<void> {
  state.changeView({ follow });
  if (follow && !isLifeInView()) await fit();
}

/** Shows the box of space that a link or an earlier page showed. */
export async function restoreExtent(extent: unknown): Promise<void> {
  await engine.call('fit', extent);
  await refresh();
}

export const newSeed = (): string => String(Math.floor(Math.random() * 1e6));

export async function fill(seed: string): Promise<void> {
  state.seed.value = seed;
  await perform({ kind: 'fill', seed, density: state.density.value });
  // The soup lies in the middle of a sparse world, wherever the camera was.
  if (!state.status.value.packed) await fit();
}
