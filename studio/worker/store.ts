// The scenes of all tabs, in IndexedDB: a snapshot under each key, and its entry beside it.
//
// Only the page that wrote a scene may write over it or discard it, and only until another page
// opens it. From then on the scene stays as it is, and each page stores its changes under a new key.
import { createStore, delMany, promisifyRequest as resultOf, set } from 'idb-keyval';
import { newId } from '../model/id';
import type { ChartPoint } from '../model/scene';
import type { Snapshot } from '../model/snapshot';

/** What a list shows of a stored scene. */
export interface Entry {
  readonly key: string;
  readonly name: string;
  readonly drawn: boolean;
  readonly latest: ChartPoint;
  /** When the user last worked on it, in milliseconds since 1970; 0 or less if that is not known. */
  readonly touched: number;
  readonly writer?: string;
}

const scenes = createStore('life-n', 'scenes');
const entryKey = (key: string) => ['entry', key];

const entryIn = (store: IDBObjectStore, key: string) =>
  resultOf<Entry | undefined>(store.get(entryKey(key)));

function entryOf(key: string, { about, drawn = true, chart }: Snapshot, touched: number): Entry {
  return { key, name: about.name, drawn, latest: chart[chart.length - 1], touched };
}

/** Other tabs see all of the change or none of it. */
const atomically = <T>(change: (store: IDBObjectStore) => Promise<T>): Promise<T> =>
  scenes('readwrite', async (store) => {
    const [result] = await Promise.all([change(store), resultOf(store.transaction)]);
    return result;
  });

/** Latest first. */
export const listScenes = (): Promise<Entry[]> =>
  atomically(async (store) => {
    await upgrade(store);
    const entries = await resultOf<Entry[]>(store.getAll(IDBKeyRange.lowerBound(entryKey(''))));
    return entries.sort((a, b) => b.touched - a.touched);
  });

/** Version 0.1 has no entries, but a list of its keys, latest first. */
async function upgrade(store: IDBObjectStore): Promise<void> {
  const keys = (await resultOf<string[] | undefined>(store.get('tabs'))) ?? [];
  for (const [age, key] of keys.entries()) {
    const snapshot = await resultOf<Snapshot | undefined>(store.get(key));
    if (snapshot) store.put(entryOf(key, snapshot, -age), entryKey(key));
  }
  store.delete('tabs');
}

/** The page `writer` may go on writing the scene only if `former` was its writer until now. */
export const openScene = (key: string, writer: string, former?: string) =>
  atomically(async (store): Promise<Snapshot | undefined> => {
    const entry = await entryIn(store, key);
    if (!entry) return undefined;
    const isOwn = former && entry.writer === former;
    store.put({ ...entry, writer: isOwn ? writer : undefined }, entryKey(key));
    return resultOf(store.get(key));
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

/** The user asked for this, so it does not matter which page wrote the scene. */
export const deleteScene = (key: string): Promise<void> => delMany([key, entryKey(key)], scenes);

/** Rule tables lie beside the scenes. A scene holds its own too, so it never depends on these. */
export const storeTable = (name: string, text: string): Promise<void> =>
  set(`table:${name}`, [name, text], scenes);

export const listTables = (): Promise<[name: string, text: string][]> =>
  scenes('readonly', (store) => resultOf(store.getAll(IDBKeyRange.bound('table:', 'table;'))));
