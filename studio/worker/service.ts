import { LifeError } from '../../lib';
import type { Command } from '../model/commands';
import type { Region } from '../model/geometry';
import { type Snapshot, timelineOf } from '../model/snapshot';
import { resume } from '../model/timeline';
import { Autosaver } from './autosaver';
import { Editor } from './editor';
import type { StepRequest } from './engine';
import { Gif } from './gif';
import { deleteScene, listScenes, listTables, storeTable, touchScene } from './store';

/** All that the page can call: an engine whose scenes the browser keeps. */
export class Service extends Editor {
  readonly #autosaver = new Autosaver();
  #gif = new Gif();

  writer = (): string => this.#autosaver.writer;
  autosave = (): Promise<string> => this.#autosaver.save(this.timeline);
  scenes = listScenes;
  deleteScene = deleteScene;
  storeTable = (name: string) => storeTable(name, this.tables.get(name)!);

  /** Makes this engine a copy of another, to be run and filmed. */
  startFilm(snapshot: Snapshot, extent: Region): void {
    const timeline = timelineOf(snapshot);
    this.moveTo({ ...timeline, start: timeline.world });
    this.fit(extent);
    this.#gif = new Gif();
  }

  addToFilm = (picture: ImageData, delay: number): void => this.#gif.add(picture, delay);
  finishFilm = (): Uint8Array => this.#gif.finish();

  /** Takes all the generations, however slow, and says whether the film has come round. */
  async advanceFilm(generations: number, history: boolean): Promise<boolean> {
    const now = () => this.timeline.world.exact.generation;
    for (const goal = now() + BigInt(generations); now() < goal;)
      await super.step({ generations: goal - now(), setsOut: false, history, gpu: false });
    const { world, start } = this.timeline;
    return world.dimensions > 1 && world.equals(start);
  }

  override apply(command: Command): string | undefined {
    const before = this.timeline;
    const remark = super.apply(command);
    this.#autosaver.noteAction(before, this.timeline);
    return remark;
  }

  override step(step: StepRequest): Promise<void> {
    if (step.setsOut) this.#autosaver.noteAction(this.timeline, this.timeline);
    return super.step(step);
  }

  /** Starts from the tab's own scene, or else from the latest, and returns its key. */
  async recall(own?: string, formerWriter?: string): Promise<string | undefined> {
    for (const [name, text] of await listTables()) this.tables.set(name, text);
    const keys = (await listScenes()).map(({ key }) => key);
    const key = keys.find((each) => each === own) ?? keys.at(0);
    const timeline = key && (await this.#autosaver.open(key, formerWriter));
    if (!timeline) return undefined;
    this.moveTo(timeline);
    this.#autosaver.markStored(timeline, key);
    return key;
  }

  /** Opens a stored scene, in a way that can be undone. */
  async reopen(key: string): Promise<void> {
    const stored = await this.#autosaver.open(key, this.#autosaver.writer);
    if (!stored) throw new LifeError('That scene has been deleted');
    await touchScene(key);
    const before = this.timeline;
    this.moveTo(resume(before, stored));
    this.#autosaver.noteAction(before, this.timeline);
    this.#autosaver.markStored(this.timeline, key);
  }
}
