import { PlaneCells } from '../../cells/plane-cells';
import { MAX_PAGES, PAGE_BYTES } from '../../circuit/wasm';
import { CycleDetector } from '../../cycle';
import { sameWords } from '../../hash';
import { generationsBefore, type Job, type Reached } from '../board-engine';
import { Lanes } from '../lanes';
import { vectorBytesOf } from '../layout';
import { bindNative } from '../native';
import { abandon, type Arena, arenaFor } from './arena';
import type { Compiled } from './compiled';
import type { Recorded, Recording } from './counter';
import type { Kernel } from './kernel';
import { load, type MemoryMap, memoryMapOf } from './memory-map';
import { isTwisted, type Plan } from './plan';
import { chunksFor, cutRows, runAlone, type Schedule } from './schedule';
import { MAX_BURST } from './tally';
import { runTogether } from './workers';

/** Activity is tracked in bands of about this size. A band over the limit is too dear to copy. */
const BAND_BYTES = 8 * 1024;
const MAX_BAND_BYTES = 64 * 2 ** 20;
const MAX_BANDS = 1024;
/** Bands are visited this prime apart, so that a sample of changes shows if the whole is busy. */
const BAND_STRIDE = 7919;
const SAMPLE = 4;

/** The most generations that reading a board may have to take again. */
const MAX_DEFERRED = 3;

/** Cells as some generations after others. */
interface Descent {
  readonly from: PlaneCells;
  readonly generations: number;
}

/** The cells that have not been fetched yet. */
const descents = new WeakMap<PlaneCells, Descent>();

/** Bytes of memory that a plan needs, tables aside. */
export const bytesNeeded = ({ board, scratch, layout }: Plan, threads: number): number =>
  (2 * board.size + threads * scratch) * vectorBytesOf(layout) + MAX_BAND_BYTES;

/** What is left for boards and partial counts, after room for the largest tables. */
export const MEMORY_LIMIT = MAX_PAGES * PAGE_BYTES - 2 ** 29;

/** A kernel with its place in memory, on some number of threads. */
export class Machine {
  private readonly map: MemoryMap;
  private readonly bands: number[];
  /** The size of the largest band, or 0 if settled bands cannot be skipped. */
  private readonly bandBytes: number;
  private readonly schedule: Omit<Schedule, 'generations' | 'boards'>;
  /** The present generation's address, then the other board's. */
  private readonly boards: number[];
  private readonly kernels = new WeakMap<Arena, Kernel>();
  /** The cells that `boards[0]` holds while this machine is the arena's user, not kept alive. */
  private resident = new WeakSet<PlaneCells>();

  constructor(
    private readonly compiled: Compiled,
    private readonly threads: number,
  ) {
    const { plan } = compiled;
    const { rows, rowBytes, boards, scratches } = (this.map = memoryMapOf(compiled, threads));
    const reach = isTwisted(plan) ? Infinity : plan.reach.at(-1)!;
    // A band's neighbours hold all that it reads, counting the cell by which parts may overlap.
    const bandRows = Math.max(BAND_BYTES / rowBytes, reach + 3);
    this.bands = cutRows(rows, Math.min(MAX_BANDS, rows / bandRows));
    const bandBytes =
      rowBytes * Math.max(...this.bands.slice(1).map((end, i) => end - this.bands[i]));
    this.bandBytes = bandBytes <= MAX_BAND_BYTES && !isTwisted(plan) ? bandBytes : 0;
    this.boards = [...boards];
    this.schedule = { ...chunksFor(rows, rowBytes, reach, threads), scratches };
  }

  /** The cells some generations on, or undefined if a worker died on the way. */
  advance(start: PlaneCells, job: Job & Recorded): Reached | undefined {
    const earlier = descents.get(start);
    const descent = {
      from: earlier?.from ?? start,
      generations: (earlier?.generations ?? 0) + job.generations,
    };
    const defers = this.threads === 1 && descent.generations <= MAX_DEFERRED && this.holds(start);
    // Asked for now, it gives the collector the whole run to free old boards before it is filled.
    const words = new Int32Array(defers ? 0 : this.map.boardBytes / 4);
    const generations = this.run(start, defers ? { ...job, deadline: Infinity } : job, words);
    if (generations === undefined) return undefined;
    const cells = defers ? this.deferred(descent) : new PlaneCells(start.box, this.copyTo(words));
    this.resident = new WeakSet([cells]);
    return { cells, generations };
  }

  /**
   * Copying cells out costs about a generation, and in a loop of single steps most boards are never
   * read. One that is read after the memory has moved on is worked out again from its descent.
   */
  private deferred(descent: Descent): PlaneCells {
    const cells: PlaneCells = new PlaneCells(descent.from.box, () => {
      const words = new Int32Array(this.map.boardBytes / 4);
      if (!this.holds(cells))
        this.run(descent.from, { generations: descent.generations, deadline: Infinity }, words);
      descents.delete(cells);
      return this.copyTo(words);
    });
    descents.set(cells, descent);
    return cells;
  }

  private get arena(): Arena {
    return arenaFor(this.threads > 1);
  }

  private holds(cells: PlaneCells): boolean {
    return this.arena.user === this && this.resident.has(cells);
  }

  private copyTo(words: Int32Array): Lanes {
    words.set(this.arena.words(this.boards[0], this.map.boardBytes));
    return new Lanes(this.compiled.plan.layout, this.compiled.plan.board, words);
  }

  /**
   * Leaves the result in `boards[0]`, and gives the generations taken unless a worker died. A long
   * run uses `room` for one more board.
   */
  private run(
    start: PlaneCells,
    { generations, deadline, record }: Job & Recorded,
    room: Int32Array,
  ): number | undefined {
    const { arena } = this;
    const end = this.map.spare + this.bandBytes;
    arena.reserve(end);
    const kernel = this.kernelIn(arena);
    if (!this.holds(start)) load(arena, this.compiled, this.map, this.boards[0], start);
    this.resident = new WeakSet();
    arena.user = this;
    const recording = record?.(arena, this.compiled, this.map, end, this.boards[0]);

    const cycles = new CycleDetector<Int32Array>(sameWords, (words) => (room.set(words), room));
    let [left, looked] = [generations, generations];
    for (let burst = 1; left > 0 && burst > 0;) {
      const [count, began] = [Math.min(left, burst), performance.now()];
      // Skipping settled bands compares with the generation before, which the first burst provides.
      const busy =
        this.bandBytes > 0 && count > 1
          ? this.stepChangingBands(arena, kernel, count, recording)
          : count;
      if (busy > 0 && !this.stepAll(arena, kernel, busy, recording)) return undefined;
      left -= count;
      if (count === MAX_BURST && !recording) {
        const words = arena.words(this.boards[0], this.map.boardBytes);
        left -= Number(cycles.skippable(words, BigInt(looked - left), BigInt(left)));
        looked = left;
      }
      burst = Math.min(8 * count, MAX_BURST, generationsBefore(deadline, count, began));
    }
    return generations - left;
  }

  private stepAll(arena: Arena, own: Kernel, generations: number, recording?: Recording): boolean {
    const kernel = recording ? { ...own, tally: recording.tally } : own;
    const schedule = { ...this.schedule, boards: this.boards, generations };
    const [{ compiled, map }, { memory }] = [this, arena];
    const work = () => ({
      module: compiled.moduleFor(true),
      native: compiled.native,
      memory,
      buffers: map.buffers,
      tally: recording?.orders,
      schedule,
    });
    if (this.threads === 1) runAlone(kernel, schedule);
    else if (!runTogether(kernel, work())) {
      abandon(arena, compiled);
      return false;
    }
    recording?.addTallied(generations);
    if (generations % 2) this.boards.reverse();
    return true;
  }

  private kernelIn(arena: Arena): Kernel {
    const { native } = this.compiled;
    if (!native) return arena.wasmKernelOf(this.compiled);
    if (!this.kernels.has(arena)) {
      this.kernels.set(
        arena,
        bindNative(native, arena.memory, this.map.buffers) as unknown as Kernel,
      );
    }
    return this.kernels.get(arena)!;
  }

  /**
   * Steps only the bands near a change, for as long as those are few, and gives the generations
   * that are left. A band is compared with what it overwrites, which is two generations old, so
   * blinkers count as settled too: for them the other board holds the right cells already.
   */
  private stepChangingBands(
    arena: Arena,
    kernel: Kernel,
    left: number,
    recording?: Recording,
  ): number {
    const { bands, boards, compiled } = this;
    const { rowBytes, spare, scratches } = this.map;
    const { differs } = arena.wasmKernelOf(compiled);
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
        const isBusy = changes * (this.threads + 1) > seen;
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
