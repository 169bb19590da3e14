import { perObject } from '../../cache';
import { PlaneCells, type Unfetched } from '../../cells/plane-cells';
import type { Job, Reached } from '../board-engine';
import { Lanes } from '../lanes';
import { bindNative } from '../native';
import { type Arena, arenaFor } from './arena';
import type { Compiled } from './compiled';
import type { Kernel } from './kernel';
import { load, type MemoryMap, memoryMapOf } from './memory-map';
import { isTwisted } from './plan';
import { chunksFor, runAlone, type Schedule } from './schedule';

/** The most generations that reading a board may have to take again. */
const MAX_DEFERRED = 15;

const NO_WORDS = new Int32Array(0);

let tickets = 0;

/**
 * Copying cells out costs several generations, and in a loop of single steps most boards are never
 * read. One that is read after the memory has moved on is worked out again from an earlier one.
 */
class Deferred implements Unfetched {
  constructor(
    readonly machine: Machine,
    readonly ticket: number,
    readonly from: PlaneCells,
    readonly generations: number,
  ) {}

  fetch(): Lanes {
    return this.machine.fetch(this);
  }

  population(): number | undefined {
    return this.machine.holds(this) ? this.machine.count() : undefined;
  }
}

/**
 * Takes a job's generations in a machine's memory, and says how many, unless a worker died. It may
 * use `room` for one more board.
 */
export type TakeGenerations = (
  kernel: Kernel,
  deadline: number,
  room: Int32Array,
) => number | undefined;

/** A kernel with its place in memory, on some number of threads. */
export class Machine {
  readonly map: MemoryMap;
  /** How many rows away a cell can be felt. */
  readonly reach: number;
  readonly schedule: Schedule & { generations: number };
  /** The present generation's address, then the other board's. */
  readonly boards: number[];
  /** The population of the present generation. A long run has a faster way. */
  count = (): number => this.lanesOf(this.present).population();
  /** That of the cells in `boards[0]`, while this machine is the arena's user. */
  private ticket = 0;

  constructor(
    readonly compiled: Compiled,
    readonly threads: number,
  ) {
    const { plan } = compiled;
    const { rows, rowBytes, boards, scratches } = (this.map = memoryMapOf(compiled, threads));
    this.reach = isTwisted(plan) ? Infinity : plan.reach.at(-1)!;
    this.boards = [...boards];
    const chunks = chunksFor(rows, rowBytes, this.reach, threads);
    this.schedule = { ...chunks, scratches, boards: this.boards, generations: 0 };
  }

  /** The cells some generations on, or undefined if a worker died on the way. */
  advance(start: PlaneCells, job: Job, run?: TakeGenerations): Reached | undefined {
    const earlier = start.unfetched as Deferred | undefined;
    const behind = (earlier?.generations ?? 0) + job.generations;
    const defers = this.threads === 1 && behind <= MAX_DEFERRED && this.holds(start);
    // Asked for now, it gives the collector the whole run to free old boards before it is filled.
    const words = defers ? NO_WORDS : new Int32Array(this.map.boardBytes / 4);
    const kernel = this.loaded(start);
    const generations = run
      ? run(kernel, job.deadline, words)
      : this.stepAlone(kernel, job.generations);
    if (generations === undefined) return undefined;
    const ticket = (this.ticket = ++tickets);
    if (!defers) words.set(this.present);
    const form = defers
      ? new Deferred(this, ticket, earlier?.from ?? start, behind - job.generations + generations)
      : this.lanesOf(words);
    return { cells: new PlaneCells(start.box, form, ticket), generations };
  }

  stepAlone(kernel: Kernel, generations: number): number {
    this.schedule.generations = generations;
    runAlone(kernel, this.schedule);
    if (generations % 2) this.boards.reverse();
    return generations;
  }

  fetch(cells: Deferred): Lanes {
    if (!this.holds(cells)) this.stepAlone(this.loaded(cells.from), cells.generations);
    this.ticket = cells.ticket;
    return this.lanesOf(this.present.slice());
  }

  get arena(): Arena {
    return arenaFor(this.threads > 1);
  }

  holds({ ticket }: Pick<PlaneCells, 'ticket'>): boolean {
    return ticket === this.ticket && this.arena.user === this;
  }

  private get present(): Int32Array {
    return this.arena.words(this.boards[0], this.map.boardBytes);
  }

  private lanesOf(words: Int32Array): Lanes {
    return new Lanes(this.compiled.plan.layout, this.compiled.plan.board, words);
  }

  /** Puts cells in `boards[0]`. */
  private loaded(start: PlaneCells): Kernel {
    const { arena } = this;
    if (!this.holds(start)) {
      // Fetching deferred cells may itself step this machine, and so swap its boards.
      void start.packed;
      arena.reserve(this.map.spare);
      load(arena, this.compiled, this.map, this.boards[0], start);
    }
    this.ticket = 0;
    arena.user = this;
    return this.kernelIn(arena);
  }

  private readonly kernelIn = perObject((arena: Arena): Kernel => {
    const { native } = this.compiled;
    if (!native) return arena.wasmKernelOf(this.compiled);
    return bindNative(native, arena.memory, this.map.buffers) as unknown as Kernel;
  });
}
