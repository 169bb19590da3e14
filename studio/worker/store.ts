import { createStore, delMany, get, set, update } from 'idb-keyval';
import type { Snapshot } from '../model/snapshot';

/** Closed tabs never say so, so only the scenes of the latest few are kept. */
const MAX_TABS = 12;
const TABS = 'tabs';

const scenes = createStore('life-n', 'scenes');

export const recallScene = (tab: string): Promise<Snapshot | undefined> => get(tab, scenes);

export async function storeScene(tab: string, snapshot: Snapshot): Promise<void> {
  let dropped: string[] = [];
  await set(tab, snapshot, scenes);
  await update<string[]>(
    TABS,
    (tabs = []) => {
      const latestFirst = [...new Set([tab, ...tabs])];
      dropped = latestFirst.splice(MAX_TABS);
      return latestFirst;
    },
    scenes,
  );
  await delMany(dropped, scenes);
}
