import { type Code, type Declare, doWhile, i32, newMemory, PAGE_BYTES } from '../../circuit/wasm';
import { LifeError } from '../../errors';

/** Lays out the fixed start of a kernel's memory: scratch space, and tables that drive its loops. */
export class Statics {
  /** The first free byte. */
  end = 0;
  private readonly tables: { address: number; words: ArrayLike<number> }[] = [];

  reserve(bytes: number): number {
    const address = this.end;
    this.end += Math.ceil(bytes / 64) * 64;
    return address;
  }

  /** Places constant words, which may depend on the address that they get. */
  constants(length: number, wordsAt: (address: number) => ArrayLike<number>): number {
    const address = this.reserve(4 * length);
    this.tables.push({ address, words: wordsAt(address) });
    return address;
  }

  /** Code that runs `body` for each row of a table, given code for the row's numbers. */
  forEach(declare: Declare, rows: number[][], body: (...fields: Code[]) => Code): Code {
    if (rows.length === 1) return body(...rows[0].map(i32.const));
    const words = rows.flat();
    const address = this.constants(words.length, () => words);
    const [row, fields] = [declare('i32'), rows[0].map(() => declare('i32'))];
    return [
      row.set(i32.const(address)),
      doWhile(
        [
          fields.map((field, i) => field.set(i32.load(row.get, 4 * i))),
          body(...fields.map((field) => field.get)),
          row.set(i32.add(row.get, i32.const(4 * fields.length))),
        ],
        i32.ltU(row.get, i32.const(address + 4 * words.length)),
      ),
    ];
  }

  newHeap(): Heap {
    const heap = new Heap();
    heap.ensure(this.end);
    for (const { address, words } of this.tables) heap.words.set(words, address / 4);
    return heap;
  }
}

/** A kernel's memory. `words` is replaced whenever it grows. */
export class Heap {
  readonly memory = newMemory({ initial: 1 });
  words = new Int32Array(this.memory.buffer);

  get bytes(): number {
    return this.words.byteLength;
  }

  ensure(bytes: number): void {
    if (bytes <= this.bytes) return;
    // Pages cost nothing until they are touched, but each growth may start a garbage collection.
    const wanted = Math.max(bytes, Math.min(4 * this.bytes, this.bytes + 2 ** 28));
    try {
      this.memory.grow(Math.ceil((wanted - this.bytes) / PAGE_BYTES));
    } catch (error) {
      throw error instanceof RangeError ? outgrown(this.bytes) : error;
    }
    this.words = new Int32Array(this.memory.buffer);
  }
}

export const outgrown = (bytes: number): LifeError =>
  new LifeError(
    `The pattern has outgrown its ${Math.round(bytes / 2 ** 20)} MB of memory; step it less far, or on a bounded grid`,
  );
