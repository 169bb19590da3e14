import type { Space } from '../../lib';
import { newId } from '../model/id';
import { snapshotOf, timelineOf } from '../model/snapshot';
import type { Timeline } from '../model/timeline';
import { discardScene, openScene, storeScene } from './store';

/** Stores the scenes of one page: the one it shows, and each drawing that it has left. */
export class Autosaver {
  readonly writer = newId();
  /** From a scene's id to its key in the store. */
  readonly #keys = new Map<string, string>();
  /** From a scene's id to the cells that are stored of it. A selection is no change. */
  readonly #stored = new Map<string, WeakRef<Space>>();
  readonly #left: [scene: Timeline, touched: number][] = [];
  #touched = Date.now();

  /** A run counts only as it starts, or a playing tab would always be the latest. */
  noteAction(before: Timeline, after: Timeline): void {
    if (before.id !== after.id) this.#left.push([before, this.#touched]);
    this.#touched = Date.now();
  }

  async open(key: string, formerWriter?: string): Promise<Timeline | undefined> {
    const snapshot = await openScene(key, this.writer, formerWriter);
    return snapshot && timelineOf(snapshot);
  }

  /** Notes that `key` holds just this, so that only a change to it is stored. */
  markStored(timeline: Timeline, key: string): void {
    this.#keys.set(timeline.id, key);
    this.#stored.set(timeline.id, new WeakRef(timeline.world));
  }

  /** Returns the key of the scene that is shown. */
  async save(shown: Timeline): Promise<string> {
    for (const [left, touched] of this.#left.splice(0)) {
      const key = this.#keys.get(left.id);
      if (left.drawn) await this.#store(left, touched);
      else if (key) await discardScene(key, this.writer);
      this.#stored.delete(left.id);
    }
    await this.#store(shown, this.#touched);
    return this.#keys.get(shown.id)!;
  }

  async #store(timeline: Timeline, touched: number): Promise<void> {
    if (this.#stored.get(timeline.id)?.deref() === timeline.world) return;
    const former = this.#keys.get(timeline.id);
    this.markStored(timeline, await storeScene(former, this.writer, snapshotOf(timeline), touched));
  }
}
