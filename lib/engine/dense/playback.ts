import { perObject } from '../../cache';
import { PlaneCells } from '../../cells/plane-cells';
import { blankFrame, lowestBit } from '../../cells/planes';
import { coordsIn, dot, stridesOf, volume } from '../../grid';
import type { Playback } from '../board-engine';
import { Lanes } from '../lanes';
import { laneMask, laneStartsOf } from '../layout';
import { Arena } from './arena';
import type { Compiled } from './compiled';
import type { Kernel } from './kernel';
import { load, type MemoryMap, memoryMapOf } from './memory-map';

/** Past this size, cells are sooner transposed than picked out of their lanes one by one. */
const MAX_CELLS = 2 ** 18;
const ARENA_BYTES = 2 ** 21;

/** Games take turns in a memory of their own, which never grows. */
let shared: { arena: Arena; words: Int32Array; user?: LanePlayback } | undefined;

/** All that the games of one kernel have in common. */
interface LaneReader {
  readonly map: MemoryMap;
  readonly kernel: Kernel;
  /** For each position: its first word on a board, and then its cell in lane 0. */
  readonly positions: Int32Array;
  readonly laneStarts: Int32Array;
  readonly inUse: Int32Array;
  readonly blank: number[];
}

const readerOf = perObject((compiled: Compiled): LaneReader | undefined => {
  const [{ layout, board }, map] = [compiled.plan, memoryMapOf(compiled, 1)];
  if (volume(layout.shape) > MAX_CELLS || map.spare > ARENA_BYTES) return undefined;
  if (!shared) {
    const arena = new Arena(false);
    arena.reserve(ARENA_BYTES);
    shared = { arena, words: arena.words(0, ARENA_BYTES) };
  }
  const strides = stridesOf(layout.shape);
  const positions = coordsIn(layout.spans).flatMap((at) => [
    (board.origin + dot(at, board.strides)) * layout.words,
    dot(at, strides),
  ]);
  return {
    map,
    kernel: shared.arena.wasmKernelOf(compiled),
    positions: Int32Array.from(positions),
    laneStarts: laneStartsOf(layout),
    inUse: laneMask(layout),
    blank: blankFrame(volume(layout.shape)),
  };
});

/** A small game that stays in a kernel's memory, and whose frames are read straight from its lanes. */
export class LanePlayback implements Playback {
  private board: number;
  private other: number;

  private constructor(
    private readonly compiled: Compiled,
    private readonly reader: LaneReader,
    /** Its cells while another game has the memory. */
    private parked: PlaneCells,
  ) {
    [this.board, this.other] = reader.map.boards;
  }

  static of(compiled: Compiled, start: PlaneCells): LanePlayback | undefined {
    const reader = readerOf(compiled);
    return reader && new LanePlayback(compiled, reader, start);
  }

  next(): Playback {
    if (shared!.user !== this) this.enter();
    const { board, other } = this;
    const { kernel, map } = this.reader;
    kernel.band(board, other, map.scratches[0], map.rows);
    kernel.ends(other);
    this.board = other;
    this.other = board;
    return this;
  }

  frame(): number[] {
    if (shared!.user !== this) this.enter();
    const { words } = shared!;
    const { positions, laneStarts, inUse, blank } = this.reader;
    const frame = blank.slice();
    for (let plane = 0; plane < this.compiled.plan.board.planes; plane++) {
      for (let word = 0; word < inUse.length && inUse[word] !== 0; word++) {
        const first = this.board / 4 + plane * inUse.length + word;
        for (let at = 0; at < positions.length; at += 2) {
          for (
            let bits = words[first + positions[at]] & inUse[word];
            bits !== 0;
            bits &= bits - 1
          ) {
            frame[laneStarts[32 * word + lowestBit(bits)] + positions[at + 1]] |= 1 << plane;
          }
        }
      }
    }
    return frame;
  }

  private enter(): void {
    shared!.user?.park();
    load(shared!.arena, this.compiled, this.reader.map, this.board, this.parked);
    shared!.user = this;
  }

  private park(): void {
    const { layout, board } = this.compiled.plan;
    const words = shared!.words.slice(
      this.board / 4,
      (this.board + this.reader.map.boardBytes) / 4,
    );
    this.parked = new PlaneCells(this.parked.box, new Lanes(layout, board, words));
  }
}
