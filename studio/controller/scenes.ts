// The list of the scenes that the browser keeps.
import { signal } from '@preact/signals';
import type { Entry } from '../worker/store';
import { engine } from './engine';
import { showAfresh, showChange } from './session';
import { playing, sceneKey } from './state';
import { autosave, warnOfStorage } from './storage';

/** All but the one that this tab shows, latest first. */
export const otherScenes = signal<readonly Entry[]>([]);

export async function listScenes(): Promise<void> {
  await autosave();
  const all = (await engine.call('scenes').catch(warnOfStorage)) ?? [];
  otherScenes.value = all.filter(({ key }) => key !== sceneKey.value);
}

export async function reopen({ key }: Entry): Promise<void> {
  playing.value = false;
  await engine.call('reopen', key);
  await showChange();
  showAfresh('scenes');
}

export async function deleteScene({ key, name }: Entry): Promise<void> {
  if (!confirm(`Delete “${name}” from this browser? This cannot be undone.`)) return;
  await engine.call('deleteScene', key);
  await listScenes();
}
