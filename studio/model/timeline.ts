import { List } from 'immutable';
import { LifeError, type Space } from '../../lib';
import { type Region, same } from './geometry';
import { newId } from './id';
import type { About, ChartPoint, Setting } from './scene';
import { shapeOf } from './world';

/** What undo brings back. `start` is where Reset goes. */
export interface Moment {
  /** Names the scene. Edits and runs keep it, and each world that is brought in has its own. */
  readonly id: string;
  /** Whether it has been drawn on, and so cannot be had again from a file or a seed. */
  readonly drawn: boolean;
  readonly world: Space;
  readonly start: Space;
  readonly about: About;
  readonly former: readonly Setting[];
  readonly selection?: Region;
  /** Earlier generations, oldest first. One that was skipped is replayed from the one before it. */
  readonly past: List<Space>;
  readonly chart: List<ChartPoint>;
}

/** Everything that has happened to the scene. Every function here returns a new timeline. */
export interface Timeline extends Moment {
  readonly done: List<Moment>;
  readonly undone: List<Moment>;
  /** Whether the latest entry of `done` is a run, which further steps only lengthen. */
  readonly ran: boolean;
}

/** Bounds the past and the undo history alike. Each keeps its latest entry whatever its size. */
export const MAX_BYTES = 2 ** 27;
/** How much of its past a moment takes into the undo history. */
const MOMENT_BYTES = 2 ** 22;
const MAX_ENTRIES = 1024;
const MAX_SAMPLES = 300;

type SceneStart = Omit<Moment, 'past' | 'chart'>;

export const newScene = (world: Space, about: About): SceneStart => ({
  id: newId(),
  drawn: false,
  world,
  start: world,
  about,
  former: [],
});

export const begin = (scene: SceneStart): Timeline => ({
  ...scene,
  past: List(),
  chart: charted(List(), scene.world),
  done: List(),
  undone: List(),
  ran: false,
});

/** Adds earlier generations from up to `reach` back, less any that cannot be this world's. */
export function withPast(timeline: Timeline, earlier: readonly Space[], reach: number): Timeline {
  const { world } = timeline;
  const past = List(earlier)
    .filter((each) => {
      const age = world.exact.generation - each.exact.generation;
      const isAlike = same(shapeOf(each), shapeOf(world)) && each.rule.equals(world.rule);
      return age > 0 && age <= reach && isAlike;
    })
    .sortBy(({ exact }) => Number(exact.generation - world.exact.generation));
  return { ...timeline, past };
}

/** Goes on from another timeline, in a way that can be undone. */
export const resume = (timeline: Timeline, other: Timeline): Timeline => ({
  ...other,
  done: withUndoPoint(timeline).done,
});

/** Starts afresh from another world, which is another scene if it has an `about` of its own. */
export const replace = (timeline: Timeline, world: Space, about?: About): Timeline =>
  resume(timeline, begin(about ? newScene(world, about) : { ...timeline, world, start: world }));

/** Selections that follow one another are undone together. */
export function select(timeline: Timeline, selection: Region | undefined): Timeline {
  const { done, world, ran } = timeline;
  if (selection === timeline.selection) return timeline;
  const continues = selection && !ran && done.last()?.world === world;
  return { ...(continues ? timeline : withUndoPoint(timeline)), undone: List(), selection };
}

export const reset = (timeline: Timeline): Timeline => replace(timeline, timeline.start);

/** Changes cells of this generation. An edit that `continues` the last is undone along with it. */
export function edit(timeline: Timeline, world: Space, continues = false): Timeline {
  const atStart = world.exact.generation === timeline.start.exact.generation;
  return {
    ...(continues ? timeline : withUndoPoint(timeline)),
    drawn: true,
    world,
    start: atStart ? world : timeline.start,
    chart: charted(timeline.chart, world),
  };
}

/** Marks where a run sets out from, so that undo takes back the run before the edits under it. */
export const setOut = (timeline: Timeline): Timeline =>
  timeline.ran ? timeline : { ...withUndoPoint(timeline), ran: true };

/** Moves on through `later` generations, which ascend but need not be consecutive. */
export const advance = (timeline: Timeline, later: readonly Space[]): Timeline => ({
  ...timeline,
  world: later[later.length - 1],
  past: bounded(timeline.past.push(timeline.world, ...later.slice(0, -1)), bytesOf),
  chart: later.reduce(charted, timeline.chart),
});

const replays = new WeakMap<Space, Space>();

/** Cached, as each frame and explanation asks again, and the way from `kept` may be long. */
function replay(kept: Space, generation: bigint): Space {
  const known = replays.get(kept);
  const from = known && known.exact.generation <= generation ? known : kept;
  const world = from.step(generation - from.exact.generation);
  if (from === kept) replays.set(kept, world);
  return world;
}

/** Up to `count` generations just before this one, oldest first. */
export function recent({ world, past }: Timeline, count: number): Space[] {
  const now = world.exact.generation;
  const first = now - BigInt(count);
  const from = past.findLastIndex((kept) => kept.exact.generation <= first);
  const kept = [...past.slice(Math.max(0, from)), world];
  const worlds: Space[] = [];
  for (let i = 0; i < kept.length - 1; i++) {
    let replayed = kept[i];
    const [at, end] = [replayed.exact.generation, kept[i + 1].exact.generation];
    if (at < first) replayed = replay(replayed, first);
    worlds.push(replayed);
    while (replayed.exact.generation < end - 1n) worlds.push((replayed = replayed.step()));
  }
  return worlds;
}

/** The few of `recent` from which the rest follow: the first, and each that was drawn on. */
export const keyGenerations = (timeline: Timeline, count: number): Space[] =>
  recent(timeline, count).filter((world, i, all) => i === 0 || !all[i - 1].step().equals(world));

export function back(timeline: Timeline): Timeline {
  const [world] = recent(timeline, 1);
  return world ? returned(timeline, world) : timeline;
}

/** Goes back to the latest generation in hand that is no later than this one. */
export function rewind(timeline: Timeline, generation: bigint): Timeline {
  const { past, start } = timeline;
  const world = past.unshift(start).findLast(({ exact }) => exact.generation <= generation);
  if (world) return returned(timeline, world);
  throw new LifeError(`This scene starts at generation ${start.exact.generation}`);
}

const returned = (timeline: Timeline, world: Space): Timeline => ({
  ...setOut(timeline),
  world,
  past: timeline.past.filter((kept) => kept.exact.generation < world.exact.generation),
  chart: charted(timeline.chart, world),
});

export function undo(timeline: Timeline): Timeline {
  const { done, undone } = timeline;
  const moment = done.last();
  if (!moment) return timeline;
  return { ...restored(timeline, moment), done: done.pop(), undone: pushed(undone, timeline) };
}

export function redo(timeline: Timeline): Timeline {
  const { done, undone } = timeline;
  const moment = undone.last();
  if (!moment) return timeline;
  return { ...restored(timeline, moment), done: pushed(done, timeline), undone: undone.pop() };
}

/** Undoing an edit keeps every step back, not just the few that the moment holds. */
const restored = ({ past }: Timeline, moment: Moment) => ({
  ...moment,
  past: shortened(past) === moment.past ? past : moment.past,
  ran: false,
});

const withUndoPoint = (timeline: Timeline): Timeline => ({
  ...timeline,
  done: pushed(timeline.done, timeline),
  undone: List(),
  ran: false,
});

function pushed(moments: List<Moment>, latest: Moment): List<Moment> {
  const { id, drawn, world, start, about, former, selection, chart } = latest;
  const past = shortened(latest.past);
  // Moments share worlds and pasts, and each counts once.
  const counted = new Set<object>();
  const once = (held: object, bytes: number) => {
    if (counted.has(held)) return 0;
    counted.add(held);
    return bytes;
  };
  return bounded(
    moments.push({ id, drawn, world, start, about, former, selection, past, chart }),
    ({ world, start, past }) =>
      once(world, bytesOf(world)) + once(start, bytesOf(start)) + once(past, pastBytes.get(past)!),
  );
}

const shortPasts = new WeakMap<List<Space>, List<Space>>();
const pastBytes = new WeakMap<List<Space>, number>();

/** Always the same list for the same past, so that moments share it. */
function shortened(past: List<Space>): List<Space> {
  const known = shortPasts.get(past);
  if (known) return known;
  // A slice would keep the whole list alive.
  const short = List(bounded(past, bytesOf, MOMENT_BYTES).toArray());
  shortPasts.set(past, short).set(short, short);
  const bytes = short.reduce((sum, world) => sum + bytesOf(world), 0);
  pastBytes.set(short, bytes);
  return short;
}

const bytesOf = ({ byteLength }: Space): number => byteLength;

function bounded<T>(entries: List<T>, sizeOf: (entry: T) => number, most = MAX_BYTES): List<T> {
  let bytes = 0;
  const last = entries.takeLast(MAX_ENTRIES);
  const overflow = last.findLastIndex((entry) => (bytes += sizeOf(entry)) > most);
  return last.slice(Math.min(overflow + 1, last.size - 1));
}

function charted(chart: List<ChartPoint>, world: Space): List<ChartPoint> {
  const generation = world.exact.generation;
  const earlier = chart.findLastIndex(([at]) => at < generation) + 1;
  return chart
    .take(earlier)
    .push([generation, Number(world.exact.population)])
    .takeLast(MAX_SAMPLES);
}
