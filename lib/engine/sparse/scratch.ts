import { type Code, type Declare, doWhile, i32 } from '../../circuit/wasm';

/** Lays out what one thread's kernel needs: scratch space, and tables that drive its loops. */
export class Scratch {
  /** The first free byte. */
  end: number;
  private readonly tables: { address: number; words: ArrayLike<number> }[] = [];

  constructor(readonly origin = 0) {
    this.end = origin;
  }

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

  writeTo(memory: Int32Array): void {
    for (const { address, words } of this.tables) memory.set(words, address / 4);
  }
}
