import { List } from 'immutable';
import type { Space } from '../../lib';
import { newId } from './id';
import type { About, Sample } from './scene';

/** What undo brings back. `start` is where Reset goes. */
export interface Moment {
  /** Names the scene. Edits and runs keep it, and each world that is brought in has its own. */
  readonly id: string;
  /** Whether it has been drawn on, and so cannot be had again from a file or a seed. */
  readonly drawn: boolean;
  readonly world: Space;
  readonly start: Space;
  readonly about: About;
}

/** Everything that has happened to the scene. Every function here returns a new timeline. */
export interface Timeline extends Moment {
  /** Earlier generations, oldest first. One that was skipped is replayed from the one before it. */
  readonly past: List<Space>;
  readonly chart: List<Sample>;
  readonly done: List<Moment>;
  readonly undone: List<Moment>;
  /** Whether the latest entry of `done` is a run, which further steps only lengthen. */
  readonly ran: boolean;
}

/** Bounds the past and the undo history alike. Each keeps its latest entry whatever its size. */
export const MAX_BYTES = 2 ** 27;
const MAX_ENTRIES = 1024;
const MAX_SAMPLES = 300;

export const newScene = (world: Space, about: About): Moment => ({
  id: newId(),
  drawn: false,
  world,
  start: world,
  about,
});

const momentOf = ({ id, drawn, world, start, about }: Moment): Moment => ({
  id,
  drawn,
  world,
  start,
  about,
});

export const begin = (moment: Moment): Timeline => ({
  ...momentOf(moment),
  past: List(),
  chart: charted(List(), moment.world),
  done: List(),
  undone: List(),
  ran: false,
});

/** Goes on from another timeline, in a way that can be undone. */
export const resume = (timeline: Timeline, other: Timeline): Timeline => ({
  ...other,
  done: remembered(timeline).done,
});

/** Starts afresh from another world, which is another scene if it has an `about` of its own. */
export const replace = (timeline: Timeline, world: Space, about?: About): Timeline =>
  resume(timeline, begin(about ? newScene(world, about) : { ...timeline, world, start: world }));

export const reset = (timeline: Timeline): Timeline => replace(timeline, timeline.start);

/** Changes cells of this generation. An edit that `continues` the last is undone along with it. */
export function edit(timeline: Timeline, world: Space, continues = false): Timeline {
  const atStart = world.exact.generation === timeline.start.exact.generation;
  return {
    ...(continues ? timeline : remembered(timeline)),
    drawn: true,
    world,
    start: atStart ? world : timeline.start,
    chart: charted(timeline.chart, world),
  };
}

/** Marks where a run sets out from, so that undo takes back the run before the edits under it. */
export const setOut = (timeline: Timeline): Timeline =>
  timeline.ran ? timeline : { ...remembered(timeline), ran: true };

/** Moves on through `later` generations, which ascend but need not be consecutive. */
export const advance = (timeline: Timeline, later: readonly Space[]): Timeline => ({
  ...timeline,
  world: later[later.length - 1],
  past: bounded(timeline.past.push(timeline.world, ...later.slice(0, -1)), bytesOf),
  chart: later.reduce(charted, timeline.chart),
});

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
    if (at < first) replayed = replayed.step(Number(first - at));
    worlds.push(replayed);
    while (replayed.exact.generation < end - 1n) worlds.push((replayed = replayed.step()));
  }
  return worlds;
}

export function back(timeline: Timeline): Timeline {
  const [world] = recent(timeline, 1);
  if (!world) return timeline;
  return {
    ...setOut(timeline),
    world,
    past: timeline.past.filter((kept) => kept.exact.generation < world.exact.generation),
    chart: charted(timeline.chart, world),
  };
}

export function undo(timeline: Timeline): Timeline {
  const { done, undone } = timeline;
  const moment = done.last();
  if (!moment) return timeline;
  return { ...visit(timeline, moment), done: done.pop(), undone: pushed(undone, timeline) };
}

export function redo(timeline: Timeline): Timeline {
  const { done, undone } = timeline;
  const moment = undone.last();
  if (!moment) return timeline;
  return { ...visit(timeline, moment), done: pushed(done, timeline), undone: undone.pop() };
}

/** The past survives only if it leads to the moment too, as it does across an edit. */
function visit(timeline: Timeline, moment: Moment): Timeline {
  const fresh = begin(moment);
  const acrossEdit =
    moment.start === timeline.start &&
    moment.world.exact.generation === timeline.world.exact.generation;
  if (!acrossEdit) return fresh;
  return { ...fresh, past: timeline.past, chart: charted(timeline.chart, moment.world) };
}

const remembered = (timeline: Timeline): Timeline => ({
  ...timeline,
  done: pushed(timeline.done, timeline),
  undone: List(),
  ran: false,
});

const pushed = (moments: List<Moment>, latest: Moment): List<Moment> =>
  bounded(moments.push(momentOf(latest)), (moment) =>
    moment.world === moment.start
      ? bytesOf(moment.world)
      : bytesOf(moment.world) + bytesOf(moment.start),
  );

const bytesOf = ({ byteLength }: Space): number => byteLength;

function bounded<T>(entries: List<T>, sizeOf: (entry: T) => number): List<T> {
  let bytes = 0;
  const last = entries.takeLast(MAX_ENTRIES);
  const overflow = last.findLastIndex((entry) => (bytes += sizeOf(entry)) > MAX_BYTES);
  return last.slice(Math.min(overflow + 1, last.size - 1));
}

function charted(chart: List<Sample>, world: Space): List<Sample> {
  const generation = world.exact.generation;
  const earlier = chart.findLastIndex(([at]) => at < generation) + 1;
  return chart
    .take(earlier)
    .push([generation, Number(world.exact.population)])
    .takeLast(MAX_SAMPLES);
}
