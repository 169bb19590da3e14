import { PlaneCells } from '../../cells/plane-cells';
import { MAX_PAGES, PAGE_BYTES, VECTOR_BYTES } from '../../circuit/wasm';
import { CycleDetector } from '../../cycle';
import { sameWords } from '../../hash';
import { generationsBefore, type Job, type Reached } from '../board-engine';
import { Lanes } from '../lanes';
import { roundUp } from '../layout';
import { abandon, type Arena, arenaFor } from './arena';
import type { Kernel, Program } from './kernel';
import { isTwisted, type Plan } from './plan';
import { chunksFor, cutRows, runAlone, type Schedule } from './schedule';
import { runTogether } from './workers';

/** Activity is tracked in bands of about this size. A band over the limit is too dear to copy. */
const BAND_BYTES = 8 * 1024;
const MAX_BAND_BYTES = 64 * 2 ** 20;
const MAX_BANDS = 1024;
/** Bands are visited this prime apart, so that a sample of changes shows if the whole is busy. */
const BAND_STRIDE = 7919;
const SAMPLE = 4;
/** The most generations between two looks at whether the board has gone quiet. */
const MAX_BURST = 4096;

/** The most generations that reading a board may have to take again. */
const MAX_DEFERRED = 3;

/** Cells as some generations after others. */
interface Descent {
  readonly from: PlaneCells;
  readonly generations: number;
}

/** The cells that have not been fetched yet. */
const descents = new WeakMap<PlaneCells, Descent>();

/** Keeps neighbouring buffers from falling in the same cache sets. */
const spaced = (bytes: number) => roundUp(bytes, 4096) + 2048 + 192;

/** Bytes of memory that a plan needs, tables aside. */
export const footprintOf = ({ board, scratch }: Plan, threads: number): number =>
  (2 * board.size + threads * scratch) * VECTOR_BYTES + MAX_BAND_BYTES;

/** What is left for boards and partial counts, after room for the largest tables. */
export const MEMORY_LIMIT = MAX_PAGES * PAGE_BYTES - 2 ** 29;

/** A kernel with its place in memory: tables, a flag, a spare band, two boards, then scratch. */
export class Machine {
  private readonly rows: number;
  private readonly rowBytes: number;
  private readonly boardBytes: number;
  private readonly bands: number[];
  private readonly flag: number;
  private readonly spare: number;
  private readonly canSkip: boolean;
  private readonly bytes: number;
  private readonly schedule: Omit<Schedule, 'generations' | 'boards'>;
  /** The present generation's address, then the other board's. */
  private readonly boards: number[];
  /** The cells that `boards[0]` holds while this machine is the arena's user, not kept alive. */
  private resident = new WeakSet<PlaneCells>();

  constructor(
    private readonly plan: Plan,
    private readonly program: Program,
    private readonly threads: number,
  ) {
    const { board } = plan;
    const last = board.spans.length - 1;
    const reach = isTwisted(plan) ? Infinity : plan.reach[last];
    this.rows = board.spans[last];
    this.rowBytes = board.strides[last] * VECTOR_BYTES;
    this.boardBytes = board.size * VECTOR_BYTES;
    // A band's neighbours hold all that it reads, counting the cell by which parts may overlap.
    const bandRows = Math.max(BAND_BYTES / this.rowBytes, reach + 3);
    this.bands = cutRows(this.rows, Math.min(MAX_BANDS, this.rows / bandRows));
    const bandBytes =
      this.rowBytes * Math.max(...this.bands.slice(1).map((end, i) => end - this.bands[i]));
    this.canSkip = bandBytes <= MAX_BAND_BYTES && !isTwisted(plan);

    let top = spaced(program.tables.byteLength);
    const take = (bytes: number) => {
      const start = top;
      top += spaced(bytes);
      return start;
    };
    this.flag = take(0);
    this.spare = take(this.canSkip ? bandBytes : 0);
    this.boards = [take(this.boardBytes), take(this.boardBytes)];
    const scratches = Array.from({ length: threads }, () => take(plan.scratch * VECTOR_BYTES));
    this.schedule = { ...chunksFor(this.rows, this.rowBytes, reach, threads), scratches };
    this.bytes = top;
  }

  /** The cells some generations on, or undefined if a worker died on the way. */
  advance(start: PlaneCells, job: Job): Reached | undefined {
    const earlier = descents.get(start);
    const descent = {
      from: earlier?.from ?? start,
      generations: (earlier?.generations ?? 0) + job.generations,
    };
    const defers = this.threads === 1 && descent.generations <= MAX_DEFERRED && this.holds(start);
    // Asked for now, it gives the collector the whole run to free old boards before it is filled.
    const words = new Int32Array(defers ? 0 : this.boardBytes / 4);
    const generations = this.run(start, job.generations, words, defers ? Infinity : job.deadline);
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
      const words = new Int32Array(this.boardBytes / 4);
      if (!this.holds(cells)) this.run(descent.from, descent.generations, words);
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
    words.set(this.arena.words(this.boards[0], this.boardBytes));
    return new Lanes(this.plan.layout, this.plan.board, words);
  }

  /**
   * Leaves the result in `boards[0]`, and gives the generations taken unless a worker died. A long
   * run uses `room` for one more board.
   */
  private run(
    start: PlaneCells,
    generations: number,
    room: Int32Array,
    deadline = Infinity,
  ): number | undefined {
    const { arena } = this;
    arena.reserve(this.bytes);
    const kernel = arena.kernelOf(this.program);
    if (!this.holds(start)) this.load(arena, kernel, start);
    this.resident = new WeakSet();
    arena.user = this;

    const cycles = new CycleDetector<Int32Array>(sameWords, (words) => (room.set(words), room));
    let [left, looked] = [generations, generations];
    for (let burst = 1; left > 0 && burst > 0;) {
      const [count, began] = [Math.min(left, burst), performance.now()];
      // Skipping settled bands compares with the generation before, which the first burst provides.
      const busy = this.canSkip && count > 1 ? this.stepChangingBands(arena, kernel, count) : count;
      if (busy > 0 && !this.stepAll(arena, kernel, busy)) return undefined;
      left -= count;
      if (count === MAX_BURST) {
        const words = arena.words(this.boards[0], this.boardBytes);
        left -= Number(cycles.skippable(words, BigInt(looked - left), BigInt(left)));
        looked = left;
      }
      burst = Math.min(8 * count, MAX_BURST, generationsBefore(deadline, count, began));
    }
    return generations - left;
  }

  private stepAll(arena: Arena, kernel: Kernel, generations: number): boolean {
    const schedule = { ...this.schedule, boards: this.boards, generations };
    if (this.threads === 1) runAlone(kernel, schedule);
    else if (!runTogether(arena.moduleOf(this.program), arena.memory, kernel, schedule)) {
      abandon(arena);
      return false;
    }
    if (generations % 2) this.boards.reverse();
    return true;
  }

  private load(arena: Arena, kernel: Kernel, start: PlaneCells): void {
    const { layout, board } = this.plan;
    // Fetching deferred cells may itself use the arena, so it comes before anything is written.
    const { packed } = start;
    arena.user = undefined;
    arena.words(0, this.program.tables.byteLength).set(this.program.tables);
    const words = arena.words(this.boards[0], this.boardBytes);
    if (packed instanceof Lanes && packed.block === board) return words.set(packed.words);
    new Lanes(layout, board, words).pack(start.planes);
    kernel.sides(this.boards[0], 0, this.rows);
    kernel.ends(this.boards[0]);
  }

  /**
   * Steps only the bands near a change, for as long as those are few, and gives the generations
   * that are left. A band is compared with what it overwrites, which is two generations old, so
   * blinkers count as settled too: for them the other board holds the right cells already.
   */
  private stepChangingBands(arena: Arena, kernel: Kernel, left: number): number {
    const { bands, boards, rowBytes } = this;
    const count = bands.length - 1;
    const bytes = new Uint8Array(arena.memory.buffer);
    const firstRow = this.plan.board.margins.at(-1)! * rowBytes;
    let [changed, changing] = [new Uint8Array(count).fill(1), new Uint8Array(count)];
    for (; left > 0; left--) {
      let changes = 0;
      for (let seen = 1; seen <= count; seen++) {
        const band = (seen * BAND_STRIDE) % count;
        changing[band] = 0;
        if (!(changed[band] || changed[(band + 1) % count] || changed[(band || count) - 1]))
          continue;
        const at = boards[1] + firstRow + bands[band] * rowBytes;
        const length = (bands[band + 1] - bands[band]) * rowBytes;
        bytes.copyWithin(this.spare, at, at + length);
        kernel.band(boards[0], boards[1], bands[band], bands[band + 1], this.schedule.scratches[0]);
        kernel.compare(this.spare, at, length / VECTOR_BYTES, this.flag);
        changes += changing[band] = bytes[this.flag];
        // This runs on one thread, so the more threads there are, the fewer changes it can bear.
        const isBusy = changes * (this.threads + 1) > seen;
        if (isBusy && changes >= Math.min(SAMPLE, count / 2)) return left;
      }
      kernel.ends(boards[1]);
      boards.reverse();
      [changed, changing] = [changing, changed];
      // With no change anywhere, the two boards alternate for ever.
      if (changes === 0) left = 1 + ((left - 1) % 2);
    }
    return 0;
  }
}
