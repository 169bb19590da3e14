import { Board, LifeError } from '../../lib';
import { generationOf, populationOf } from '../../lib/formats/cells';
import { lawOf } from '../../lib/rule/bind';
import { type Card, cards, previewOf } from '../model/catalogue';
import { applied, type Command, remarkOn } from '../model/commands';
import type { Draft } from '../model/draft';
import { explain } from '../model/explain';
import { diagramOf, Framer } from '../model/frame';
import type { Box, Coord } from '../model/geometry';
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
import { nextBatch } from '../model/speed';
import { advance, back, begin, recent, setOut, type Timeline } from '../model/timeline';
import * as worlds from '../model/world';
import { identified } from '../model/identity';

export interface Step {
  readonly generations: number;
  /** Whether this is the first step of a run. */
  readonly setsOut: boolean;
  readonly history: boolean;
  readonly gpu: boolean;
}

const FIRST_BATCH = 16;

/** Holds the one timeline that counts. A method that throws has changed nothing. */
export class Engine {
  #timeline: Timeline = begin(opening());
  /** It stays put while it can, so that the view does not shift under the user's hand. */
  #extent: Box = worlds.extentOf(this.#timeline.world);
  #batch = FIRST_BATCH;
  #foreseen?: [now: worlds.World, next: worlds.World];
  readonly #framer = new Framer();

  protected get timeline(): Timeline {
    return this.#timeline;
  }

  apply(command: Command): string | undefined {
    const before = this.#timeline;
    this.moveTo(applied(before, command));
    return remarkOn(command, before.world, this.#timeline.world);
  }

  async step({ generations, setsOut, history, gpu }: Step): Promise<void> {
    const began = performance.now();
    let { world } = this.#timeline;
    const count = Math.min(generations, this.#batch);
    // The generations that the next frame will show are taken singly, and the rest in one leap.
    const shown = Math.min(count - 1, this.#lookBack(history));
    const later: worlds.World[] = [];
    for (const leap of [count - shown, ...Array<number>(shown).fill(1)]) {
      world = gpu && world instanceof Board ? await onGpu(world, leap) : world.step(leap);
      later.push(world);
    }
    this.moveTo(advance(setsOut ? setOut(this.#timeline) : this.#timeline, later));
    this.#batch = nextBatch(this.#batch, { generations: count, ms: performance.now() - began });
  }

  async tryGpu(): Promise<void> {
    const { world } = this.#timeline;
    if (world instanceof Board) await onGpu(world, 1);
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

  explain(cell: Coord, previous: boolean): Explanation | undefined {
    const timeline = previous ? back(this.#timeline) : this.#timeline;
    const { world } = timeline;
    if (this.#foreseen?.[0] !== world) this.#foreseen = [world, world.step()];
    return explain(cell, recent(timeline, HISTORY), ...this.#foreseen);
  }

  fit(): void {
    this.#extent = worlds.extentOf(this.#timeline.world);
  }

  read(draft: Draft): string {
    const { rule } = resolved(draft);
    return `${rule.toString(draft.dimensions)}: ${readingOf(lawOf(rule, draft.dimensions))}`;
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
    if (isNew) this.#batch = FIRST_BATCH;
    if (
      isNew ||
      world instanceof Board ||
      (world.dimensions > 2 && !worlds.showsAll(world, this.#extent))
    )
      this.fit();
  }

  #status(): Status {
    const { id, world, about, chart, past, done, undone } = this.#timeline;
    return {
      id,
      about,
      setting: worlds.settingOf(world),
      states: world.rule.states,
      generation: generationOf(world),
      population: populationOf(world),
      chart: chart.toArray(),
      limits: worlds.limitsOf(world),
      extent: this.#extent,
      windowed: worlds.isWindowed(world),
      cropped: world.dimensions > 2 && !worlds.showsAll(world, this.#extent),
      can: { undo: done.size > 0, redo: undone.size > 0, back: past.size > 0 },
    };
  }
}

async function onGpu(board: Board, generations: number): Promise<Board> {
  const { stepOnGpu } = await import('../../lib/gpu');
  return stepOnGpu(board, generations);
}
