import { perObject } from '../../cache';
import { printProgram } from '../../circuit/print-program';
import { assemble, type Routine } from '../../circuit/wasm';
import { overlaps, roundUp } from '../layout';
import { bindNative, compileNative, distrustMachineCode } from '../native';
import type { NativeProgram } from '../native/bind';
import type { Arena } from './arena';
import type { Compiled } from './compiled';
import { collectRoutine, type CountProgram, countProgramOf } from './count-program';
import type { MemoryMap } from './memory-map';
import { MAX_BURST, type Tally, tallyOf, type TallyOrders, TOTAL_BYTES } from './tally';

/** A job that counts its generations. Memory is free from `start` on, and `board` holds the cells. */
export interface Recorded {
  record?(
    arena: Arena,
    compiled: Compiled,
    map: MemoryMap,
    start: number,
    board: number,
  ): Recording;
}

export const counterOf = perObject(
  (map: MemoryMap, compiled: Compiled, start: number) =>
    new PopulationCounter(compiled, map, start),
);

/** Has a job write the population of each generation that it makes. */
export const recordedIn = (list: Float64Array): Recorded => ({
  record: (arena, compiled, map, start, board) =>
    counterOf(map, compiled, start).record(arena, board, list),
});

const NO_LIST = new Float64Array(0);

/** Counts a kernel's boards where they lie, with memory of its own from `start` to `end`. */
class PopulationCounter {
  private readonly end: number;
  private readonly program: CountProgram;
  private readonly routines: readonly Routine[];
  private readonly places: Omit<TallyOrders, 'module' | 'native'>;
  private readonly native: NativeProgram | undefined;
  private readonly bound = new WeakMap<Arena, { orders: TallyOrders; tally: Tally }>();

  constructor(
    { plan, native }: Compiled,
    private readonly map: MemoryMap,
    start: number,
  ) {
    const program = (this.program = countProgramOf(plan, 'words'));
    this.routines = [...printProgram(program).routines, collectRoutine(program)];
    this.native = native && compileNative(countProgramOf(plan, 'lanes'));
    const [masks, counterBytes] = [
      roundUp(start, 64),
      program.counterBits * program.vectorBytes + TOTAL_BYTES,
    ];
    const first = masks + roundUp(program.masks.byteLength, 64);
    const share = roundUp(counterBytes + MAX_BURST * TOTAL_BYTES, 64);
    const counters = map.scratches.map((_, thread) => first + thread * share);
    this.end = first + counters.length * share;
    this.places = {
      buffers: [...map.buffers.slice(0, 2), { start: masks, end: this.end }],
      rowBytes: map.rowBytes,
      copiedRow: map.rows - Math.sign(overlaps(plan.layout, plan.reach.length - 1)),
      masks,
      counters,
      totals: counters.map((at) => at + counterBytes),
    };
  }

  count(arena: Arena, board: number): number {
    return this.record(arena, board, NO_LIST).count(board, 0, this.map.rows);
  }

  record(arena: Arena, board: number, list: Float64Array): Recording {
    const { places, program, map } = this;
    arena.reserve(this.end);
    const words = new Uint32Array(arena.memory.buffer);
    const end = list === NO_LIST ? places.totals[0] + TOTAL_BYTES : this.end;
    words.fill(0, places.masks / 4, end / 4).set(program.masks, places.masks / 4);
    const recordingOf = ({ orders, tally }: { orders: TallyOrders; tally: Tally }) =>
      new Recording(orders, tally, words, list);
    if (!this.bound.has(arena)) {
      // Machine code is used only once it has agreed with WebAssembly.
      const module = assemble(this.routines, { shared: arena.shared });
      const [plain, best] = [undefined, this.native].map((native) => {
        const orders = { ...places, module, native };
        return { orders, tally: tallyOf(orders, arena.memory, 0, bindNative) };
      });
      const [expected, found] = [plain, best].map((each) =>
        recordingOf(each).count(board, 0, map.rows),
      );
      if (found !== expected) distrustMachineCode();
      this.bound.set(arena, found === expected ? best : plain);
    }
    return recordingOf(this.bound.get(arena)!);
  }
}

/** The population of each generation of one run, so far. */
export class Recording {
  private length = 0;
  /** While bands are being skipped: the population of each, now and a generation ago. */
  private bandCounts: Float64Array[] = [];

  constructor(
    readonly orders: TallyOrders,
    readonly tally: Tally,
    private readonly words: Uint32Array,
    private readonly list: Float64Array,
  ) {}

  count(board: number, from: number, to: number): number {
    this.tally(board, from, to, 0);
    return this.take(0);
  }

  add(population: number): void {
    this.list[this.length++] = population;
  }

  /** After the threads have tallied so many generations. */
  addTallied(generations: number): void {
    for (let slot = 0; slot < generations; slot++) this.add(this.take(slot));
    this.bandCounts = [];
  }

  /** After a generation in which only some bands differ from what they were two before. */
  addChanged(board: number, bands: readonly number[], changed: Uint8Array): void {
    const known = this.bandCounts.length === 2 ? this.bandCounts.pop() : undefined;
    const counts = known ?? new Float64Array(changed.length);
    let population = 0;
    for (let band = 0; band < counts.length; band++) {
      if (!known || changed[band]) counts[band] = this.count(board, bands[band], bands[band + 1]);
      population += counts[band];
    }
    this.bandCounts.unshift(counts);
    this.add(population);
  }

  /** For generations that only repeat the last two. */
  addAlternating(generations: number): void {
    while (generations-- > 0) this.add(this.list[this.length - 2]);
  }

  private take(slot: number): number {
    const { words } = this;
    let population = 0;
    for (const totals of this.orders.totals) {
      const at = (totals + slot * TOTAL_BYTES) / 4;
      population += words[at] + words[at + 1] * 2 ** 32;
      words[at] = words[at + 1] = 0;
    }
    return population;
  }
}
