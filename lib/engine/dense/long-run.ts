// What makes a run of many generations faster: threads, skipping settled bands, and skipping laps.
import { perObject } from '../../cache';
import type { PlaneCells } from '../../cells/plane-cells';
import { CycleDetector } from '../../cycle';
import { volume } from '../../grid';
import { sameWords } from '../../hash';
import { generationsBefore, type Job, type Reached } from '../board-engine';
import { threadsAvailable } from '../threads';
import type { DenseEngine } from '.';
import { abandon } from './arena';
import { differsIn } from './differs';
import type { Kernel } from './kernel';
import { Machine } from './machine';
import { bytesNeeded, MAX_BAND_BYTES, MEMORY_LIMIT } from './memory-map';
import { isTwisted, type Plan } from './plan';
import { counterOf, type Recorded, type Recording } from './population-counter';
import { cutRows } from './schedule';
import { MAX_BURST } from './tally';
import { runTogether } from './workers';

/** Vectors times axes. Below these, threads cost more in a call or in a generation than they gain. */
const MIN_THREADED_JOB = 2 ** 21;
const MIN_SHARE_OF_GENERATION = 2 ** 12;

/** Activity is tracked in bands of about this size. */
const BAND_BYTES = 8 * 1024;
const MAX_BANDS = 1024;
/** Bands are visited this prime apart, so that a sample of changes shows if the whole is busy. */
const BAND_STRIDE = 7919;
const SAMPLE = 4;
const COUNTS_BEFORE_COMPILING = 32;

/** For each number of threads. */
const longRunsOf = perObject<DenseEngine, LongRun[]>(() => []);

export function runLong(
  engine: DenseEngine,
  start: PlaneCells,
  job: Job & Recorded,
  threads = threadsFor(engine.compiled.plan, job),
): Reached {
  const longRun = (longRunsOf(engine)[threads] ??= new LongRun(
    new Machine(engine.compiled, threads),
  ));
  const { machine } = longRun;
  if (threads === 1 && job.generations === 1 && !job.record) return machine.advance(start, job)!;
  const reached = machine.advance(start, job, (kernel, deadline, room) =>
    longRun.run(kernel, job, deadline, room),
  );
  // The start is immutable, so a run that lost a worker can simply be made again without any.
  return reached ?? runLong(engine, start, job, 1);
}

/** How many threads a job is worth, if the user allows `most`. */
function threadsFor(plan: Plan, { generations, threads: most }: Job): number {
  const { spans, planes } = plan.board;
  const work = volume(spans) * spans.length * planes * Math.max(1, ...plan.reach);
  if (work * generations < MIN_THREADED_JOB) return 1;
  const useful = Math.floor(Math.min(work / MIN_SHARE_OF_GENERATION, spans[spans.length - 1] / 2));
  let threads = Math.max(1, Math.min(useful, threadsAvailable(most)));
  while (threads > 1 && bytesNeeded(plan, threads) > MEMORY_LIMIT) threads--;
  return threads;
}

class LongRun {
  private readonly bands: number[];
  /** The size of the largest band, or 0 if settled bands cannot be skipped. */
  private readonly bandBytes: number;

  constructor(readonly machine: Machine) {
    const { rows, rowBytes } = machine.map;
    // A band's neighbours hold all that it reads, counting the cell by which parts may overlap.
    const bandRows = Math.max(BAND_BYTES / rowBytes, machine.reach + 3);
    this.bands = cutRows(rows, Math.min(MAX_BANDS, rows / bandRows));
    const bytes = rowBytes * Math.max(...this.bands.slice(1).map((end, i) => end - this.bands[i]));
    this.bandBytes = bytes <= MAX_BAND_BYTES && !isTwisted(machine.compiled.plan) ? bytes : 0;

    const { compiled, map, boards, count } = machine;
    let counts = 0;
    machine.count = () =>
      ++counts < COUNTS_BEFORE_COMPILING
        ? count()
        : counterOf(map, compiled, map.spare + this.bandBytes).count(machine.arena, boards[0]);
  }

  run(
    kernel: Kernel,
    { generations, record }: Job & Recorded,
    deadline: number,
    room: Int32Array,
  ): number | undefined {
    const { arena, compiled, map, boards } = this.machine;
    const end = map.spare + this.bandBytes;
    arena.reserve(end);
    const recording = record?.(arena, compiled, map, end, boards[0]);

    const cycles = new CycleDetector<Int32Array>(sameWords, (words) => (room.set(words), room));
    let [left, looked] = [generations, generations];
    for (let burst = 1; left > 0 && burst > 0;) {
      const [count, began] = [Math.min(left, burst), performance.now()];
      // Skipping settled bands compares with the generation before, which the first burst provides.
      const busy =
        this.bandBytes > 0 && count > 1 ? this.stepChangingBands(kernel, count, recording) : count;
      if (busy > 0 && !this.stepAll(kernel, busy, recording)) return undefined;
      left -= count;
      if (count === MAX_BURST && !recording) {
        const words = arena.words(boards[0], map.boardBytes);
        left -= Number(cycles.skippable(words, BigInt(looked - left), BigInt(left)));
        looked = left;
      }
      burst = Math.min(8 * count, MAX_BURST, generationsBefore(deadline, count, began));
    }
    return generations - left;
  }

  private stepAll(own: Kernel, generations: number, recording?: Recording): boolean {
    const kernel = recording ? { ...own, tally: recording.tally } : own;
    const { arena, compiled, map, boards, schedule, threads } = this.machine;
    if (threads === 1) this.machine.stepAlone(kernel, generations);
    else {
      const isDone = runTogether(kernel, {
        module: compiled.moduleFor(true),
        native: compiled.native,
        memory: arena.memory,
        buffers: map.buffers,
        tally: recording?.orders,
        schedule: { ...schedule, generations },
      });
      if (!isDone) return (abandon(arena, compiled), false);
      if (generations % 2) boards.reverse();
    }
    recording?.addTallied(generations);
    return true;
  }

  /**
   * Steps only the bands near a change, for as long as those are few, and gives the generations
   * that are left. A band is compared with what it overwrites, which is two generations old, so
   * blinkers count as settled too: for them the other board holds the right cells already.
   */
  private stepChangingBands(kernel: Kernel, left: number, recording?: Recording): number {
    const { bands } = this;
    const { arena, boards, compiled, map, threads } = this.machine;
    const { rowBytes, spare, scratches } = map;
    const differs = differsIn(arena);
    const count = bands.length - 1;
    const bytes = new Uint8Array(arena.memory.buffer);
    const firstRow = compiled.plan.board.margins.at(-1)! * rowBytes;
    let [changed, changing] = [new Uint8Array(count).fill(1), new Uint8Array(count)];
    for (; left > 0; left--) {
      let changes = 0;
      for (let seen = 1; seen <= count; seen++) {
        const band = (seen * BAND_STRIDE) % count;
        changing[band] = 0;
        if (!(changed[band] || changed[(band + 1) % count] || changed[(band || count) - 1]))
          continue;
        const [from, rows] = [bands[band] * rowBytes, bands[band + 1] - bands[band]];
        const at = boards[1] + firstRow + from;
        bytes.copyWithin(spare, at, at + rows * rowBytes);
        kernel.band(boards[0] + from, boards[1] + from, scratches[0], rows);
        changes += changing[band] = differs(spare, at, rows * rowBytes);
        // This runs on one thread, so the more threads there are, the fewer changes it can bear.
        const isBusy = changes * (threads + 1) > seen;
        if (isBusy && changes >= Math.min(SAMPLE, count / 2)) return left;
      }
      kernel.ends(boards[1]);
      recording?.addChanged(boards[1], bands, changing);
      boards.reverse();
      [changed, changing] = [changing, changed];
      // With no change anywhere, the two boards alternate for ever.
      const skipped = changes === 0 ? left - 1 - ((left - 1) % 2) : 0;
      recording?.addAlternating(skipped);
      left -= skipped;
    }
    return 0;
  }
}
