// Slides the records that HashLife still needs down to the start of its memory.
import type { HashLayout } from './hash-kernel';
import { CHUNK_BYTES, HEADER_BYTES, LEAF, NODE, recordsInChunk } from './hash-table';

/** No two records start within so many bytes, as a power of two. */
export const GRAIN = 4;

export class Collector {
  private readonly kinds: Uint8Array;
  /** For each record, 0 if it is garbage, and else 1 and then its new address. */
  private readonly moves: Int32Array;

  /** The chunks lie from `first` to `top`. It overwrites `top / 4` bytes from `scratch` on. */
  constructor(
    private readonly words: Int32Array,
    private readonly layout: HashLayout,
    private readonly first: number,
    private readonly top: number,
    scratch: number,
  ) {
    this.kinds = Uint8Array.from(
      { length: top / CHUNK_BYTES },
      (_, chunk) => words[(chunk * CHUNK_BYTES) / 4],
    );
    this.moves = words.subarray(scratch / 4, scratch / 4 + (top >>> GRAIN)).fill(0);
  }

  /** Without `keepResults`, only the roots keep theirs: a paused job finds its way back by them. */
  mark(roots: readonly number[], keepResults: boolean): void {
    const { words, moves, kinds } = this;
    const { corners } = this.layout;
    const held = new Set(keepResults ? [] : roots);
    // Breadth first, so that the next record to read does not wait for the last.
    let queue = new Int32Array(2 ** 16);
    let [head, tail] = [0, 0];
    const reach = (id: number): void => {
      if (id === 0 || moves[id >>> GRAIN] !== 0) return;
      moves[id >>> GRAIN] = 1;
      if (kinds[id >>> 16] === LEAF) return;
      if (tail === queue.length) {
        const waiting = queue.subarray(head);
        if (head < tail / 2) queue = new Int32Array(2 * tail);
        queue.set(waiting);
        [head, tail] = [0, waiting.length];
      }
      queue[tail++] = id;
    };
    roots.forEach(reach);
    while (head < tail) {
      const id = queue[head++];
      const at = id >>> 2;
      if (!keepResults && !held.has(id)) words[at + corners] = words[at + corners + 1] = 0;
      for (let i = 0; i <= corners; i++) reach(words[at + i]);
    }
  }

  /** Moves the marked records, and gives the end of the chunks that they fill. */
  compact(): number {
    const { words, moves } = this;
    const { recordBytes, corners } = this.layout;
    const [cursors, rooms, kinds] = [[0, 0], [0, 0], [] as number[]];
    this.eachMarked((id, kind) => {
      if (rooms[kind]-- === 0) {
        cursors[kind] = this.first + (kinds.push(kind) - 1) * CHUNK_BYTES + HEADER_BYTES;
        rooms[kind] = recordsInChunk(recordBytes[kind]) - 1;
      }
      moves[id >>> GRAIN] = cursors[kind];
      cursors[kind] += recordBytes[kind];
    });
    this.eachMarked((id, kind) => {
      const [from, to] = [id >>> 2, moves[id >>> GRAIN] >>> 2];
      let i = 0;
      if (kind === NODE) for (; i <= corners; i++) words[to + i] = moves[words[from + i] >>> GRAIN];
      for (const end = recordBytes[kind] >> 2; i < end; i++) words[to + i] = words[from + i];
    });
    kinds.forEach((kind, chunk) => (words[(this.first + chunk * CHUNK_BYTES) / 4] = kind));
    cursors.forEach((at, kind) =>
      words.fill(0, at / 4, (at + rooms[kind] * recordBytes[kind]) / 4),
    );
    return this.first + kinds.length * CHUNK_BYTES;
  }

  moved(id: number): number {
    return this.moves[id >>> GRAIN];
  }

  private eachMarked(visit: (id: number, kind: number) => void): void {
    const { moves } = this;
    for (let chunk = this.first; chunk < this.top; chunk += CHUNK_BYTES) {
      const kind = this.kinds[chunk / CHUNK_BYTES];
      const size = this.layout.recordBytes[kind];
      for (let id = chunk + HEADER_BYTES; id + size <= chunk + CHUNK_BYTES; id += size)
        if (moves[id >>> GRAIN] !== 0) visit(id, kind);
    }
  }
}
