import { PlaneCells } from '../../cells/plane-cells';
import { MAX_PAGES, PAGE_BYTES } from '../../circuit/wasm';
import type { Job, Reached } from '../board-engine';
import { Lanes } from '../lanes';
import { vectorBytesOf } from '../layout';
import { bindNative } from '../native';
import { type Arena, arenaFor } from './arena';
import type { Compiled } from './compiled';
import type { Kernel } from './kernel';
import { load, type MemoryMap, memoryMapOf } from './memory-map';
import { isTwisted, type Plan } from './plan';
import { chunksFor, runAlone, type Schedule } from './schedule';

/** Room for a copy of one band of rows. */
export const MAX_BAND_BYTES = 64 * 2 ** 20;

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

/**
 * Takes a job's generations in a machine's memory, and says how many, unless a worker died. It may
 * use `room` for one more board.
 */
export type Run = (kernel: Kernel, deadline: number, room: Int32Array) => number | undefined;

/** A kernel with its place in memory, on some number of threads. */
export class Machine {
  readonly map: MemoryMap;
  /** How many rows away a cell can be felt. */
  readonly reach: number;
  readonly schedule: Omit<Schedule, 'generations' | 'boards'>;
  /** The present generation's address, then the other board's. */
  readonly boards: number[];
  private readonly kernels = new WeakMap<Arena, Kernel>();
  /** The cells that `boards[0]` holds while this machine is the arena's user, not kept alive. */
  private resident = new WeakSet<PlaneCells>();

  constructor(
    readonly compiled: Compiled,
    readonly threads: number,
  ) {
    const { plan } = compiled;
    const { rows, rowBytes, boards, scratches } = (this.map = memoryMapOf(compiled, threads));
    this.reach = isTwisted(plan) ? Infinity : plan.reach.at(-1)!;
    this.boards = [...boards];
    this.schedule = { ...chunksFor(rows, rowBytes, this.reach, threads), scratches };
  }

  /** The cells some generations on, or undefined if a worker died on the way. */
  advance(start: PlaneCells, job: Job, run?: Run): Reached | undefined {
    const earlier = descents.get(start);
    const descent = {
      from: earlier?.from ?? start,
      generations: (earlier?.generations ?? 0) + job.generations,
    };
    const defers = this.threads === 1 && descent.generations <= MAX_DEFERRED && this.holds(start);
    // Asked for now, it gives the collector the whole run to free old boards before it is filled.
    const words = new Int32Array(defers ? 0 : this.map.boardBytes / 4);
    const kernel = this.loaded(start);
    const generations = run
      ? run(kernel, defers ? Infinity : job.deadline, words)
      : this.stepAlone(kernel, job.generations);
    if (generations === undefined) return undefined;
    const cells = defers ? this.deferred(descent) : new PlaneCells(start.box, this.copyTo(words));
    this.resident = new WeakSet([cells]);
    return { cells, generations };
  }

  stepAlone(kernel: Kernel, generations: number): number {
    runAlone(kernel, { ...this.schedule, boards: this.boards, generations });
    if (generations % 2) this.boards.reverse();
    return generations;
  }

  /**
   * Copying cells out costs about a generation, and in a loop of single steps most boards are never
   * read. One that is read after the memory has moved on is worked out again from its descent.
   */
  private deferred(descent: Descent): PlaneCells {
    const cells: PlaneCells = new PlaneCells(descent.from.box, () => {
      const words = new Int32Array(this.map.boardBytes / 4);
      if (!this.holds(cells)) this.stepAlone(this.loaded(descent.from), descent.generations);
      descents.delete(cells);
      return this.copyTo(words);
    });
    descents.set(cells, descent);
    return cells;
  }

  get arena(): Arena {
    return arenaFor(this.threads > 1);
  }

  private holds(cells: PlaneCells): boolean {
    return this.arena.user === this && this.resident.has(cells);
  }

  private copyTo(words: Int32Array): Lanes {
    words.set(this.arena.words(this.boards[0], this.map.boardBytes));
    return new Lanes(this.compiled.plan.layout, this.compiled.plan.board, words);
  }

  /** Puts cells in `boards[0]`. */
  private loaded(start: PlaneCells): Kernel {
    const { arena } = this;
    arena.reserve(this.map.spare);
    const kernel = this.kernelIn(arena);
    if (!this.holds(start)) load(arena, this.compiled, this.map, this.boards[0], start);
    this.resident = new WeakSet();
    arena.user = this;
    return kernel;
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
}
