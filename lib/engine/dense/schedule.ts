import type { bindNative, Extent, NativeProgram } from '../native/bind';
import type { Kernel } from './kernel';
import { type Tally, type TallyOrders, tallyOf } from './tally';

/**
 * A run of generations, as tasks that keep to the cache and that threads can share. The rows are
 * cut into chunks, and a round takes all of them `depth` generations on, in two phases:
 *
 *     time ^   2 2 /1 1\ 2 2 2 /1 1\ 2 2       1: each chunk goes as far as it can alone, losing
 *          |   2 /1 1 1 1\ 2 /1 1 1 1\ 2          `slope` rows at each end every generation
 *          |   1 1 1 1 1 1 1 1 1 1 1 1 1       2: the wedges between the chunks are filled in
 *              ----------- rows -------->
 *
 * Two boards are enough, since no generation overwrites a row that a wedge still needs. The wedge
 * at the two ends of the board also fills the margins there.
 */
export interface Schedule {
  readonly generations: number;
  readonly depth: number;
  readonly slope: number;
  /** Whether a task touches no rows but those of its own chunk and the two beside it. */
  readonly isLocal: boolean;
  /** The first row of each chunk, and then the number of rows. */
  readonly cuts: readonly number[];
  readonly rowBytes: number;
  /** The address of the present generation, and of the other board. */
  readonly boards: readonly number[];
  /** The address of each thread's scratch memory. */
  readonly scratches: readonly number[];
}

/** With a tally, each band is counted as soon as it is written, while it is still in cache. */
export type TallyingKernel = Kernel & { readonly tally?: Tally };

function runTask(
  kernel: TallyingKernel,
  schedule: Schedule,
  phase: number,
  chunk: number,
  thread: number,
): void {
  const { boards, cuts, slope, rowBytes } = schedule;
  const first = Math.floor(phase / 2) * schedule.depth;
  const [scratch, rows, cut] = [schedule.scratches[thread], cuts[cuts.length - 1], cuts[chunk]];
  for (let age = 0; age < schedule.depth && first + age < schedule.generations; age++) {
    const source = boards[(first + age) % 2];
    const target = boards[(first + age + 1) % 2];
    const lost = age * slope;
    const band = (from: number, to: number) => {
      if (from >= to) return;
      kernel.band(source + from * rowBytes, target + from * rowBytes, scratch, to - from);
      kernel.tally?.(target, from, to, first + age);
    };
    if (phase % 2 === 0) band(cut + lost, cuts[chunk + 1] - lost);
    else if (chunk > 0) band(cut - lost, cut + lost);
    else {
      band(0, lost);
      band(rows - lost, rows);
      kernel.ends(target);
    }
  }
}

/** Where a chunk's progress is kept: twice the phases that it has finished, and 1 for one in hand. */
const slotOf = (chunk: number) => 16 * (chunk + 1);

/**
 * Takes tasks until the schedule is done, each as soon as those beside it allow. A thread keeps to
 * chunks of its own while any is ready, and then takes another's, so none is waited for unless it
 * holds a task. `progress[0]` counts finished tasks. Returns false if one was taken and never finished.
 */
export function shareTasks(
  kernel: Kernel,
  schedule: Schedule,
  progress: Int32Array,
  thread: number,
): boolean {
  const [chunks, threads] = [schedule.cuts.length - 1, schedule.scratches.length];
  const phases = 2 * Math.ceil(schedule.generations / schedule.depth);
  const [home, away] = [thread, thread + 1].map((at) => Math.floor((at * chunks) / threads));
  let patience = 2000;

  const tryTask = (chunk: number): boolean => {
    const state = Atomics.load(progress, slotOf(chunk));
    const phase = state / 2;
    if (state % 2 === 1 || phase === phases) return false;
    // A wedge waits for the chunk before it, and a chunk for the wedge after it.
    const beside = phase % 2 === 1 ? chunks - 1 : 1;
    for (let i = schedule.isLocal ? 1 : chunks - 1; i > 0; i--) {
      if (Atomics.load(progress, slotOf((chunk + i * beside) % chunks)) < state) return false;
    }
    if (Atomics.compareExchange(progress, slotOf(chunk), state, state + 1) !== state) return false;
    const start = Date.now();
    runTask(kernel, schedule, phase, chunk, thread);
    patience = Math.max(patience, 20 * (Date.now() - start));
    Atomics.add(progress, slotOf(chunk), 1);
    Atomics.add(progress, 0, 1);
    Atomics.notify(progress, 0);
    return true;
  };

  for (let done; (done = Atomics.load(progress, 0)) < phases * chunks;) {
    let hasWorked = false;
    for (let chunk = home; chunk < away; chunk++) while (tryTask(chunk)) hasWorked = true;
    for (let i = 1; i <= chunks && !hasWorked; i++)
      hasWorked = tryTask((home - i + chunks) % chunks);
    // Most waits are shorter than the time that it takes to sleep and wake.
    for (let spins = 0; Atomics.load(progress, 0) === done; spins++) {
      if (spins > 100_000 && Atomics.wait(progress, 0, done, patience) === 'timed-out')
        return false;
    }
  }
  return true;
}

/** What a worker is sent. It runs the machine code if there is any, and else the module. */
export interface Invitation {
  readonly module: WebAssembly.Module;
  readonly native?: NativeProgram;
  readonly memory: WebAssembly.Memory;
  readonly buffers: readonly Extent[];
  readonly tally?: TallyOrders;
  readonly schedule: Schedule;
  readonly progress: Int32Array;
  readonly thread: number;
}

export function help(invitation: Invitation, bind?: typeof bindNative): void {
  const { module, native, memory, buffers, schedule, progress, thread } = invitation;
  const routines = native
    ? bind!(native, memory, buffers)
    : new WebAssembly.Instance(module, { env: { memory } }).exports;
  const tally = invitation.tally && tallyOf(invitation.tally, memory, thread, bind);
  shareTasks({ ...routines, tally } as unknown as Kernel, schedule, progress, thread);
}

export const progressBytes = (schedule: Schedule): number => 64 * schedule.cuts.length;

/** Each wedge follows its two chunks at once, while they are in the cache. */
export function runAlone(kernel: Kernel, schedule: Schedule): void {
  const phases = 2 * Math.ceil(schedule.generations / schedule.depth);
  for (let phase = 0; phase < phases; phase += 2) {
    for (let chunk = 0; chunk < schedule.cuts.length - 1; chunk++) {
      runTask(kernel, schedule, phase, chunk, 0);
      if (chunk > 0) runTask(kernel, schedule, phase + 1, chunk, 0);
    }
    runTask(kernel, schedule, phase + 1, 0, 0);
  }
}

/** Two chunks of this size fit in a core's own cache. */
const CHUNK_BYTES = 320 * 1024;
/** Where rows are larger than that, these many still buy eight generations a pass. */
const MIN_CHUNK_ROWS = 32;
const MAX_DEPTH = 16;

/** Cuts `rows` into about `pieces` runs. Kernels take rows in pairs, so all but the last are even. */
export function cutRows(rows: number, pieces: number): number[] {
  const pairs = Math.floor(rows / 2);
  const count = Math.max(1, Math.min(pairs, Math.floor(pieces)));
  return Array.from({ length: count + 1 }, (_, i) =>
    i < count ? 2 * Math.floor((i * pairs) / count) : rows,
  );
}

/** `reach` is along the rows, and Infinity if a twisted edge ties distant rows together. */
export function chunksFor(
  rows: number,
  rowBytes: number,
  reach: number,
  threads: number,
): Pick<Schedule, 'cuts' | 'depth' | 'slope' | 'isLocal' | 'rowBytes'> {
  const slope = Math.min(rows, 2 * Math.ceil(Math.max(1, reach) / 2));
  const chunkRows = Math.max(CHUNK_BYTES / rowBytes, MIN_CHUNK_ROWS);
  const cuts = cutRows(rows, threads * Math.max(1, Math.floor(rows / chunkRows / threads)));
  const shortest = 2 * Math.floor(rows / 2 / (cuts.length - 1));
  // A lone chunk has no other to take turns with in the cache, and its wedges would only add calls.
  const depth = cuts.length > 2 ? Math.min(MAX_DEPTH, Math.floor(shortest / (2 * slope))) : 1;
  return { cuts, slope, isLocal: shortest >= 2 * slope, rowBytes, depth: Math.max(1, depth) };
}
