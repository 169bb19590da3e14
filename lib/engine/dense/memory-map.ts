import type { PlaneCells } from '../../cells/plane-cells';
import { MAX_PAGES, PAGE_BYTES } from '../../circuit/wasm';
import { Lanes } from '../lanes';
import { roundUp, vectorBytesOf } from '../layout';
import type { Extent } from '../native/bind';
import type { Arena } from './arena';
import type { Compiled } from './compiled';
import type { Plan } from './plan';

/** Where a kernel's buffers lie: after its tables, two boards, each thread's scratch, and a spare. */
export interface MemoryMap {
  readonly rows: number;
  readonly rowBytes: number;
  readonly boardBytes: number;
  readonly boards: readonly number[];
  readonly scratches: readonly number[];
  /** The boards and the scratches. */
  readonly buffers: readonly Extent[];
  /** The first byte that none of those takes. */
  readonly spare: number;
}

/** Room for a copy of one band of rows. */
export const MAX_BAND_BYTES = 64 * 2 ** 20;

/** Bytes of memory that a plan needs, tables aside. */
export const bytesNeeded = ({ board, scratch, layout }: Plan, threads: number): number =>
  (2 * board.size + threads * scratch) * vectorBytesOf(layout) + MAX_BAND_BYTES;

/** What is left for boards and partial counts, after room for the largest tables. */
export const MEMORY_LIMIT = MAX_PAGES * PAGE_BYTES - 2 ** 29;

/** Keeps neighbouring buffers from falling in the same cache sets. */
const spaced = (bytes: number) => roundUp(bytes, 4096) + 2048 + 192;

export function memoryMapOf({ plan, tables }: Compiled, threads: number): MemoryMap {
  const [{ board, layout, scratch }, last] = [plan, plan.board.spans.length - 1];
  const bytes = vectorBytesOf(layout);
  let spare = spaced(tables.byteLength);
  const buffers = [board.size, board.size, ...Array<number>(threads).fill(scratch)].map(
    (vectors) => {
      const start = spare;
      spare += spaced(vectors * bytes);
      return { start, end: start + vectors * bytes };
    },
  );
  const [first, second, ...scratches] = buffers.map(({ start }) => start);
  const [rows, rowBytes] = [board.spans[last], board.strides[last] * bytes];
  return {
    rows,
    rowBytes,
    boardBytes: board.size * bytes,
    boards: [first, second],
    scratches,
    buffers,
    spare,
  };
}

/** Puts a kernel's tables in memory, and some cells on a board with its margins filled. */
export function load(
  arena: Arena,
  compiled: Compiled,
  map: MemoryMap,
  board: number,
  cells: PlaneCells,
): void {
  const { layout, board: block } = compiled.plan;
  // Fetching deferred cells may itself use the arena, so it comes before anything is written.
  const { packed } = cells;
  arena.user = undefined;
  arena.words(0, compiled.tables.byteLength).set(compiled.tables);
  const words = arena.words(board, map.boardBytes);
  if (packed instanceof Lanes && packed.block === block) return words.set(packed.words);
  new Lanes(layout, block, words).pack(cells.planes);
  const kernel = arena.wasmKernelOf(compiled);
  kernel.sides(board, map.rows);
  kernel.ends(board);
}
