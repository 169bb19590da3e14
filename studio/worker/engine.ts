import { LifeError, type Space } from '../../lib';
import { type Card, cards, previewOf } from '../model/catalogue';
import { applied, type Command, remarkOn } from '../model/commands';
import type { Form } from '../model/form';
import { explain } from '../model/explain';
import { diagramOf, Framer } from '../model/frame';
import type { Region, Position } from '../model/geometry';
import { opening } from '../model/opening';
import { readingOf } from '../model/reading';
import { resolved } from '../model/reshape';
import { choicesFor, type FileFormat, written } from '../model/saving';
import {
  type Explanation,
  HISTORY,
  type Look,
  rowsFor,
  type Scene,
  type Status,
} from '../model/scene';
import { linkTo, type Snapshot, snapshotOf, timelineOf } from '../model/snapshot';
import { advance, back, begin, recent, setOut, type Timeline } from '../model/timeline';
import * as worlds from '../model/world';
import { identified } from '../model/identity';

export interface StepRequest {
  readonly generations: number;
  /** Whether this is the first step of a run. */
  readonly setsOut: boolean;
  readonly history: boolean;
  readonly gpu: boolean;
}

/** A slow world takes fewer generations than asked, so that it still answers between frames. */
const FRAME_MILLISECONDS = 100;

/** Holds the one timeline that counts. A method that throws has changed nothing. */
export class Engine {
  #timeline: Timeline = begin(opening());
  /** It stays put while it can, so that the view does not shift under the user's hand. */
  #extent: Region = worlds.extentOf(this.#timeline.world);
  #foreseen?: [now: Space, next: Space];
  readonly #framer = new Framer();

  protected get timeline(): Timeline {
    return this.#timeline;
  }

  apply(command: Command): string | undefined {
    const before = this.#timeline;
    this.moveTo(applied(before, command));
    return remarkOn(command, before.world, this.#timeline.world);
  }

  async step({ generations, setsOut, history, gpu }: StepRequest): Promise<void> {
    const due = performance.now() + FRAME_MILLISECONDS;
    const later: Space[] = [];
    let { world } = this.#timeline;
    const goal = world.exact.generation + BigInt(generations);
    while (world.exact.generation < goal && (later.length === 0 || performance.now() < due)) {
      // The generations that the next frame will show are taken singly, and the rest in one leap.
      const leap = Math.max(1, Number(goal - world.exact.generation) - this.#lookBack(history));
      const { generation } = world.exact;
      world =
        gpu && world.isPacked
          ? await onGpu(world, leap, FRAME_MILLISECONDS)
          : world.stepFor(FRAME_MILLISECONDS, leap);
      if (world.exact.generation > generation) later.push(world);
    }
    this.moveTo(advance(setsOut ? setOut(this.#timeline) : this.#timeline, later));
  }

  async tryGpu(): Promise<void> {
    const { world } = this.#timeline;
    if (world.isPacked) await onGpu(world, 1, Infinity);
    else
      throw new LifeError('The GPU steps bounded boards only; choose edges other than unbounded');
  }

  look({ history, previous, window: seen }: Look): Scene {
    const timeline = previous ? back(this.#timeline) : this.#timeline;
    const status = this.#status();
    const { extent, limits, windowed } = status;
    const longest = Math.max(...extent.shape);
    const window = !windowed
      ? { ...extent, scale: 1 }
      : worlds.clipped(seen ?? { origin: [0, 0], shape: [1, 1], scale: 1 }, limits);
    const shown = [...recent(timeline, this.#lookBack(history && !previous)), timeline.world];
    const frame =
      timeline.world.dimensions === 1
        ? diagramOf(shown, window, rowsFor(longest))
        : this.#framer.frame(shown, window);
    return { status, frame };
  }

  explain(cell: Position, previous: boolean): Explanation | undefined {
    const timeline = previous ? back(this.#timeline) : this.#timeline;
    const { world } = timeline;
    if (this.#foreseen?.[0] !== world) this.#foreseen = [world, world.step()];
    return explain(cell, recent(timeline, HISTORY), ...this.#foreseen);
  }

  fit(): void {
    this.#extent = worlds.extentOf(this.#timeline.world);
  }

  read(form: Form): string {
    const { rule } = resolved(form);
    return `${rule.toString(form.dimensions)}: ${readingOf({ rule, dimensions: form.dimensions })}`;
  }

  snapshot = (): Snapshot => snapshotOf(this.#timeline);
  id = (): string => this.#timeline.id;
  formats = () => choicesFor(this.#timeline.world);

  // These can take long, so the page asks them of a second engine.
  link = linkTo;
  write = (snapshot: Snapshot, format?: FileFormat) => written(timelineOf(snapshot), format);
  identify = (snapshot: Snapshot) => identified(timelineOf(snapshot).world);
  catalogue = (): Card[] => cards();
  preview = previewOf;

  #lookBack(history: boolean): number {
    if (this.#timeline.world.dimensions === 1) return rowsFor(this.#extent.shape[0]) - 1;
    return history ? HISTORY : 0;
  }

  protected moveTo(timeline: Timeline): void {
    const { world, id } = timeline;
    const [was, is] = [this.#timeline.world, world].map((each) =>
      String(worlds.settingOf(each).shape),
    );
    const isNew = was !== is || id !== this.#timeline.id;
    this.#timeline = timeline;
    if (isNew || world.isPacked || (world.dimensions > 2 && !worlds.showsAll(world, this.#extent)))
      this.fit();
  }

  #status(): Status {
    const { id, world, about, chart, past, done, undone } = this.#timeline;
    return {
      id,
      about,
      setting: worlds.settingOf(world),
      states: world.rule.states,
      generation: world.exact.generation,
      population: world.exact.population,
      chart: chart.toArray(),
      limits: worlds.limitsOf(world),
      extent: this.#extent,
      windowed: worlds.isWindowed(world),
      cropped: world.dimensions > 2 && !worlds.showsAll(world, this.#extent),
      can: { undo: done.size > 0, redo: undone.size > 0, back: past.size > 0 },
    };
  }
}

async function onGpu(board: Space, generations: number, milliseconds: number): Promise<Space> {
  const { stepOnGpu } = await import('../../lib/gpu');
  return stepOnGpu(board, generations, { milliseconds });
}
