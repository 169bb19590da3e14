import { LifeError } from '../../lib';
import type { Command } from '../model/commands';
import { resume } from '../model/timeline';
import { Engine, type StepRequest } from './engine';
import { Keeper } from './keeper';
import { deleteScene, listScenes, touchScene } from './store';

/** All that the page can call: an engine whose scenes the browser keeps. */
export class Service extends Engine {
  readonly #keeper = new Keeper();

  writer = (): string => this.#keeper.writer;
  keep = (): Promise<string> => this.#keeper.keep(this.timeline);
  scenes = listScenes;
  deleteScene = deleteScene;

  override apply(command: Command): string | undefined {
    const before = this.timeline;
    const remark = super.apply(command);
    this.#keeper.note(before, this.timeline);
    return remark;
  }

  override step(step: StepRequest): Promise<void> {
    if (step.setsOut) this.#keeper.note(this.timeline, this.timeline);
    return super.step(step);
  }

  /** Starts from the tab's own scene, or else from the latest, and returns its key. */
  async recall(own?: string, formerWriter?: string): Promise<string | undefined> {
    const keys = (await listScenes()).map(({ key }) => key);
    const key = keys.find((each) => each === own) ?? keys.at(0);
    const timeline = key && (await this.#keeper.open(key, formerWriter));
    if (!timeline) return undefined;
    this.moveTo(timeline);
    this.#keeper.found(timeline, key);
    return key;
  }

  /** Opens a stored scene, in a way that can be undone. */
  async reopen(key: string): Promise<void> {
    const stored = await this.#keeper.open(key, this.#keeper.writer);
    if (!stored) throw new LifeError('That scene has been deleted');
    await touchScene(key);
    const before = this.timeline;
    this.moveTo(resume(before, stored));
    this.#keeper.note(before, this.timeline);
    this.#keeper.found(this.timeline, key);
  }
}
