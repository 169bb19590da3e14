// The scenes of all tabs, in IndexedDB: a snapshot under each key, and its entry beside it.
//
// Only the page that wrote a scene may write over it or discard it, and only until another page
// opens it. From then on the scene stays as it is, and each page stores its changes under a new key.
import { createStore, delMany, promisifyRequest as settled, set } from 'idb-keyval';
import { newId } from '../model/id';
import type { Sample } from '../model/scene';
import type { Snapshot } from '../model/snapshot';

/** What a list shows of a stored scene. */
export interface Entry {
  readonly key: string;
  readonly name: string;
  readonly drawn: boolean;
  readonly latest: Sample;
  /** When the user last worked on it, in milliseconds since 1970; 0 or less if that is not known. */
  readonly touched: number;
  readonly writer?: string;
}

const scenes = createStore('life-n', 'scenes');
const entryKey = (key: string) => ['entry', key];

const entryIn = (store: IDBObjectStore, key: string) =>
  settled<Entry | undefined>(store.get(entryKey(key)));

const entryOf = (
  key: string,
  { about, drawn = true, chart }: Snapshot,
  touched: number,
): Entry => ({
  key,
  name: about.name,
  drawn,
  latest: chart[chart.length - 1],
  touched,
});

/** Other tabs see all of the change or none of it. */
const atomically = <T>(change: (store: IDBObjectStore) => Promise<T>): Promise<T> =>
  scenes('readwrite', async (store) => {
    const [result] = await Promise.all([change(store), settled(store.transaction)]);
    return result;
  });

/** Latest first. */
export const listScenes = (): Promise<Entry[]> =>
  atomically(async (store) => {
    await upgrade(store);
    const entries = await settled<Entry[]>(store.getAll(IDBKeyRange.lowerBound(entryKey(''))));
    return entries.sort((a, b) => b.touched - a.touched);
  });

/** Version 0.1 has no entries, but a list of its keys, latest first. */
async function upgrade(store: IDBObjectStore): Promise<void> {
  const keys = (await settled<string[] | undefined>(store.get('tabs'))) ?? [];
  for (const [age, key] of keys.entries()) {
    const snapshot = await settled<Snapshot | undefined>(store.get(key));
    if (snapshot) store.put(entryOf(key, snapshot, -age), entryKey(key));
  }
  store.delete('tabs');
}

/** The page `writer` may go on writing the scene only if `former` was its writer until now. */
export const openScene = (key: string, writer: string, former?: string) =>
  atomically(async (store): Promise<Snapshot | undefined> => {
    const entry = await entryIn(store, key);
    if (!entry) return undefined;
    store.put(
      { ...entry, writer: former && entry.writer === former ? writer : undefined },
      entryKey(key),
    );
    return settled(store.get(key));
  });

/** Makes it the latest scene. */
export const touchScene = (key: string): Promise<void> =>
  atomically(async (store) => {
    const entry = await entryIn(store, key);
    if (entry) store.put({ ...entry, touched: Date.now() }, entryKey(key));
  });

/** Returns the key that the scene now has. */
export const storeScene = (
  former: string | undefined,
  writer: string,
  snapshot: Snapshot,
  touched: number,
): Promise<string> =>
  atomically(async (store) => {
    const key = former && (await entryIn(store, former))?.writer === writer ? former : newId();
    store.put(snapshot, key);
    store.put({ ...entryOf(key, snapshot, touched), writer }, entryKey(key));
    return key;
  });

export const discardScene = (key: string, writer: string): Promise<void> =>
  atomically(async (store) => {
    if ((await entryIn(store, key))?.writer !== writer) return;
    for (const each of [key, entryKey(key)]) store.delete(each);
  });

/** At the user's word, and so whoever wrote it. */
export const deleteScene = (key: string): Promise<void> => delMany([key, entryKey(key)], scenes);

/** Rule tables lie beside the scenes. A scene holds its own too, so it never depends on these. */
export const storeTable = (name: string, text: string): Promise<void> =>
  set(`table:${name}`, [name, text], scenes);

export const listTables = (): Promise<[name: string, text: string][]> =>
  scenes('readonly', (store) => settled(store.getAll(IDBKeyRange.bound('table:', 'table;'))));
