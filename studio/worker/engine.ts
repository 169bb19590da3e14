import { LifeError, type Rule, type Space } from '../../lib';
import { cards, previewOf } from '../model/catalogue';
import { applied, type Command, type Context } from '../model/commands';
import { explain } from '../model/explain';
import type { Form } from '../model/form';
import { diagramOf, Framer } from '../model/frame';
import { enclosing, type Position, type Region, regionFrom, same } from '../model/geometry';
import { identified } from '../model/identity';
import { linkTo } from '../model/link';
import { opening } from '../model/opening';
import { describeRule, namesOfStates } from '../model/reading';
import { parseForm } from '../model/reshape';
import { choicesFor, type FileFormat, fileOf } from '../model/saving';
import { type Explanation, HISTORY, type Look, rowsFor, type Scene } from '../model/scene';
import { type Status } from '../model/scene';
import { type Snapshot, snapshotOf, timelineOf } from '../model/snapshot';
import { soupAdviceFor } from '../model/soup';
import { readTable, type Table } from '../model/tables';
import { advance, back, recent, setOut, type Timeline } from '../model/timeline';
import * as worlds from '../model/world';

export interface StepRequest {
  readonly generations: number | bigint;
  /** Whether this is the first step of a run. */
  readonly setsOut: boolean;
  readonly history: boolean;
  readonly gpu: boolean;
}

/** A slow world takes fewer generations than asked, so that it still answers between frames. */
const FRAME_MILLISECONDS = 100;

/** Holds the scene's timeline. A method that throws has changed nothing. */
export class Engine {
  #timeline: Timeline = opening();
  /** It stays put while it can, so that the view does not shift under the user's hand. */
  #extent: Region = worlds.extentOf(this.#timeline.world);
  /** The pointer asks about many cells of one generation. */
  #explained?: [now: Space, next: Space];
  readonly #framer = new Framer();
  protected readonly tables = new Map<string, string>();

  protected get timeline(): Timeline {
    return this.#timeline;
  }

  protected get extent(): Region {
    return this.#extent;
  }

  /** Returns a remark for the user, if there is one. */
  apply(command: Command): string | undefined {
    return this.withRemark((context) => this.moveTo(applied(this.#timeline, command, context)));
  }

  protected withRemark(job: (context: Context) => void): string | undefined {
    let said: string | undefined;
    job({ tables: this.tables, remark: (text) => (said = text) });
    return said;
  }

  /** Takes a .rule file, for the patterns and forms that name it. */
  addTable(data: string | Uint8Array, file?: string): Table {
    const { rule, names } = readTable(data, file);
    for (const name of names) this.tables.set(name, rule.toJSON());
    return { names, dimensions: rule.dimensions };
  }

  /** A table that comes with a pattern never takes the place of one that the user gave. */
  protected adoptTable(rule: Rule): void {
    if (rule.table && !this.tables.has(`${rule}`)) this.tables.set(`${rule}`, rule.table);
  }

  async step({ generations, setsOut, history, gpu }: StepRequest): Promise<void> {
    const due = performance.now() + FRAME_MILLISECONDS;
    const later: Space[] = [];
    let { world } = this.#timeline;
    const goal = world.exact.generation + BigInt(generations);
    while (world.exact.generation < goal && (later.length === 0 || performance.now() < due)) {
      // The generations that the next frame will show are taken singly, and the rest in one leap.
      const { generation } = world.exact;
      const rest = goal - generation - BigInt(this.#lookBack(history));
      const leap = rest > 1n ? rest : 1n;
      world =
        gpu && world.isPacked && !world.noise
          ? await onGpu(world, Number(leap), FRAME_MILLISECONDS)
          : world.stepFor(FRAME_MILLISECONDS, leap);
      if (world.exact.generation > generation) later.push(world);
    }
    if (later.length > 0)
      this.moveTo(advance(setsOut ? setOut(this.#timeline) : this.#timeline, later));
  }

  async tryGpu(): Promise<void> {
    const { world } = this.#timeline;
    if (world.isPacked) await onGpu(world, 1, Infinity);
    else throw new LifeError('The GPU steps only a world that has edges and is not vast');
  }

  look({ history, previous, window: seen, bounds }: Look): Scene {
    const timeline = previous ? back(this.#timeline) : this.#timeline;
    const status = this.#status(timeline, bounds);
    const { extent, limits, windowed } = status;
    const window = windowed
      ? worlds.clipped(seen ?? { origin: [0, 0], shape: [1, 1], scale: 1 }, limits)
      : { ...extent, scale: 1 };
    const shown = [...recent(timeline, this.#lookBack(history && !previous)), timeline.world];
    const frame =
      timeline.world.dimensions === 1
        ? diagramOf(shown, window, rowsFor(extent.shape[0]))
        : this.#framer.frame(shown, window);
    return { status, frame };
  }

  /** `age` counts rows up from the latest of a space-time diagram. */
  explain(cell: Position, previous: boolean, age = 0): Explanation | undefined {
    const timeline = previous ? back(this.#timeline) : this.#timeline;
    const shown = [...recent(timeline, HISTORY + age), timeline.world];
    const before = shown.slice(0, Math.max(0, shown.length - age));
    const world = before.pop();
    if (!world) return undefined;
    if (this.#explained?.[0] !== world) this.#explained = [world, world.step()];
    const explanation = explain(cell, before, ...this.#explained);
    return explanation && { ...explanation, age };
  }

  /** Puts the extent around the cells, or where an earlier page had it. */
  fit(stored?: unknown): void {
    const { world } = this.#timeline;
    const wanted = regionFrom(stored, world.dimensions);
    this.#extent = (wanted && worlds.asExtent(world, wanted)) ?? worlds.extentOf(world);
  }

  /** Widens the extent of a sparse world to take in a region, if that much can be shown. */
  makeRoom(region: Region): void {
    const { world } = this.#timeline;
    this.#extent = worlds.asExtent(world, enclosing(this.#extent, region)) ?? this.#extent;
  }

  describeForm(form: Form): string {
    const { rule } = parseForm(form, this.#timeline.world, this.tables);
    return `${rule.toString(form.dimensions)}: ${describeRule({ rule, dimensions: form.dimensions })}`;
  }

  snapshot = (): Snapshot => snapshotOf(this.#timeline);
  id = (): string => this.#timeline.id;
  formats = () => choicesFor(this.#timeline.world);

  // These can take long, so the page asks them of a second engine.
  link = linkTo;
  write = (snapshot: Snapshot, format?: FileFormat) => fileOf(timelineOf(snapshot), format);
  identify = (snapshot: Snapshot) => identified(timelineOf(snapshot).world);
  catalogue = cards;
  preview = previewOf;

  #lookBack(history: boolean): number {
    if (this.#timeline.world.dimensions === 1) return rowsFor(this.#extent.shape[0]) - 1;
    return history ? HISTORY : 0;
  }

  protected moveTo(timeline: Timeline): void {
    const { world, id } = timeline;
    const before = this.#timeline;
    const isNew = id !== before.id || !same(worlds.shapeOf(before.world), worlds.shapeOf(world));
    this.#timeline = timeline;
    this.adoptTable(world.rule);
    if (isNew || world.isPacked || (world.dimensions > 2 && !worlds.showsAll(world, this.#extent)))
      this.fit();
  }

  /** The figures are those of the generation that is shown, which may be the previous one. */
  #status({ world, chart }: Timeline, wantsBounds = false): Status {
    const { id, about, former, selection, past, done, undone } = this.#timeline;
    return {
      id,
      about,
      setting: worlds.settingOf(world),
      former,
      packed: world.isPacked,
      states: world.rule.states,
      stateNames: namesOfStates(world.rule),
      colours: world.rule.colours,
      advice: soupAdviceFor(world),
      generation: world.exact.generation,
      population: world.exact.population,
      chart: chart.toArray(),
      limits: worlds.limitsOf(world),
      extent: this.#extent,
      bounds: wantsBounds || !world.isPacked ? worlds.boundsOf(world) : undefined,
      selection,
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
