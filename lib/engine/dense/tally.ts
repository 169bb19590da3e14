// The part of counting that every thread runs.
import type { Exports } from '../../circuit/wasm';
import type { bindNative, Extent, NativeProgram } from '../native/bind';

/** How to count a board's live cells, as plain data that can be sent to a thread. */
export interface TallyOrders {
  readonly module: WebAssembly.Module;
  readonly native?: NativeProgram;
  readonly buffers: readonly Extent[];
  readonly rowBytes: number;
  /** The row in which some lanes hold copies, or else the number of rows. */
  readonly copiedRow: number;
  readonly masks: number;
  /** For each thread: its counters, and its total for each generation of a burst. */
  readonly counters: readonly number[];
  readonly totals: readonly number[];
}

/** Adds the live cells in some rows of a board to one of a thread's totals. */
export type Tally = (board: number, from: number, to: number, slot: number) => void;

/** The most generations between two looks at the totals, and at whether a board has gone quiet. */
export const MAX_BURST = 4096;

export const TOTAL_BYTES = 8;

export function tallyOf(
  { module, native, buffers, rowBytes, copiedRow, masks, ...places }: TallyOrders,
  memory: WebAssembly.Memory,
  thread: number,
  bind?: typeof bindNative,
): Tally {
  const wasm = new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
  const { rows, lastRow } = native ? bind!(native, memory, buffers) : wasm;
  const [counters, totals, { collect }] = [places.counters[thread], places.totals[thread], wasm];
  return (board, from, to, slot) => {
    const end = Math.min(to, copiedRow);
    if (from < end) rows(board + from * rowBytes, counters, masks, end - from);
    if (end < to) lastRow(board + end * rowBytes, counters, masks, 1);
    collect(counters, masks, totals + slot * TOTAL_BYTES, native ? 1 : 0);
  };
}
