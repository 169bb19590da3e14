import { MAX_PAGES, PAGE_BYTES } from '../../circuit/wasm';
import { Contents } from '../contents';
import { Lanes } from '../lanes';
import { roundUp, VECTOR_BYTES } from '../layout';
import { abandon, type Arena, arenaFor } from './arena';
import { Deferred, type Descent } from './deferred';
import type { Kernel, Program } from './kernel';
import { Laps } from './laps';
import { isTwisted, type Plan } from './plan';
import { chunksFor, cutRows, type Job, runAlone } from './schedule';
import { runTogether } from './workers';

/** Activity is tracked in bands of about this size. A band over the limit is too dear to copy. */
const BAND_BYTES = 8 * 1024;
const MAX_BAND_BYTES = 64 * 2 ** 20;
const MAX_BANDS = 1024;
/** Bands are visited this prime apart, so that a sample of changes shows if the whole is busy. */
const SCATTER = 7919;
const SAMPLE = 4;
/** The most generations between two looks at whether the board has gone quiet. */
const MAX_BURST = 4096;

/** The most generations that reading a board may have to take again. */
const MAX_DEFERRED = 3;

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
  private readonly canCoast: boolean;
  private readonly bytes: number;
  private readonly job: Omit<Job, 'generations' | 'boards'>;
  /** The present generation's address, then the other board's. */
  private readonly boards: number[];
  /** The cells that `boards[0]` holds while this machine is the tenant, not kept alive. */
  private resident = new WeakSet<Contents>();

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
    this.canCoast = bandBytes <= MAX_BAND_BYTES && !isTwisted(plan);

    let top = spaced(program.tables.byteLength);
    const take = (bytes: number) => {
      const start = top;
      top += spaced(bytes);
      return start;
    };
    this.flag = take(0);
    this.spare = take(this.canCoast ? bandBytes : 0);
    this.boards = [take(this.boardBytes), take(this.boardBytes)];
    const scratches = Array.from({ length: threads }, () => take(plan.scratch * VECTOR_BYTES));
    this.job = { ...chunksFor(this.rows, this.rowBytes, reach, threads), scratches };
    this.bytes = top;
  }

  /** The cells some generations on, or undefined if a worker died on the way. */
  advance(start: Contents, generations: number): Contents | undefined {
    const { packed } = start;
    const earlier = packed instanceof Deferred ? packed.descent : undefined;
    const descent = {
      from: earlier?.from ?? start,
      generations: (earlier?.generations ?? 0) + generations,
    };
    const defers = this.threads === 1 && descent.generations <= MAX_DEFERRED && this.holds(start);
    // Asked for now, it gives the collector the whole run to free old boards before it is filled.
    const words = new Int32Array(defers ? 0 : this.boardBytes / 4);
    if (!this.run(start, generations, words)) return undefined;
    const end = defers ? this.deferred(descent) : new Contents(this.copyTo(words));
    this.resident = new WeakSet([end]);
    return end;
  }

  private deferred(descent: Descent): Contents {
    const contents: Contents = new Contents(
      new Deferred(descent, ({ from, generations }) => {
        const words = new Int32Array(this.boardBytes / 4);
        if (!this.holds(contents)) this.run(from, generations, words);
        return this.copyTo(words);
      }),
    );
    return contents;
  }

  private get arena(): Arena {
    return arenaFor(this.threads > 1);
  }

  private holds(contents: Contents): boolean {
    return this.arena.tenant === this && this.resident.has(contents);
  }

  private copyTo(words: Int32Array): Lanes {
    words.set(this.arena.words(this.boards[0], this.boardBytes));
    return new Lanes(this.plan.layout, this.plan.board, words);
  }

  /** Leaves the result in `boards[0]`. A long run uses `room` for one more board. */
  private run(start: Contents, generations: number, room: Int32Array): boolean {
    const { arena } = this;
    arena.reserve(this.bytes);
    const kernel = arena.kernelOf(this.program);
    if (!this.holds(start)) this.load(arena, kernel, start);
    this.resident = new WeakSet();
    arena.tenant = this;

    const laps = new Laps(room);
    for (let left = generations, burst = 1; left > 0; burst = Math.min(8 * burst, MAX_BURST)) {
      const count = Math.min(left, burst);
      // Coasting compares with the generation before, which the first burst provides.
      const busy = this.canCoast && count > 1 ? this.coast(arena, kernel, count) : count;
      if (busy > 0 && !this.stepAll(arena, kernel, busy)) return false;
      left -= count;
      if (count === MAX_BURST)
        left %= MAX_BURST * laps.periodAt(arena.words(this.boards[0], this.boardBytes));
    }
    return true;
  }

  private stepAll(arena: Arena, kernel: Kernel, generations: number): boolean {
    const job = { ...this.job, boards: this.boards, generations };
    if (this.threads === 1) runAlone(kernel, job);
    else if (!runTogether(arena.moduleOf(this.program), arena.memory, kernel, job)) {
      abandon(arena);
      return false;
    }
    if (generations % 2) this.boards.reverse();
    return true;
  }

  private load(arena: Arena, kernel: Kernel, start: Contents): void {
    const { layout, board } = this.plan;
    // Fetching deferred cells may itself use the arena, so it comes before anything is written.
    const packed = start.packed instanceof Deferred ? start.packed.lanes : start.packed;
    arena.tenant = undefined;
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
  private coast(arena: Arena, kernel: Kernel, left: number): number {
    const { bands, boards, rowBytes } = this;
    const count = bands.length - 1;
    const bytes = new Uint8Array(arena.memory.buffer);
    const firstRow = this.plan.board.margins.at(-1)! * rowBytes;
    let [changed, changing] = [new Uint8Array(count).fill(1), new Uint8Array(count)];
    for (; left > 0; left--) {
      let changes = 0;
      for (let seen = 1; seen <= count; seen++) {
        const band = (seen * SCATTER) % count;
        changing[band] = 0;
        if (!(changed[band] || changed[(band + 1) % count] || changed[(band || count) - 1]))
          continue;
        const at = boards[1] + firstRow + bands[band] * rowBytes;
        const length = (bands[band + 1] - bands[band]) * rowBytes;
        bytes.copyWithin(this.spare, at, at + length);
        kernel.band(boards[0], boards[1], bands[band], bands[band + 1], this.job.scratches[0]);
        kernel.compare(this.spare, at, length / VECTOR_BYTES, this.flag);
        changes += changing[band] = bytes[this.flag];
        // Coasting runs on one thread, so the more threads there are, the fewer changes it can bear.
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
