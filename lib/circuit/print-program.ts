/** A program as WebAssembly. A vector wider than a register is taken a register at a time. */
import { isPicking, movesOf } from './lane-moves';
import { printWasm, ZERO } from './print-wasm';
import { type Address, type Compute, type Count, type Gather, isRagged } from './program';
import { type Loop, plus, type Program, SEAM_WORDS, type Statement, type Stitch } from './program';
import { type Code, type Declare, doWhile, i32, i64, i64x2, i8x16, type Local } from './wasm';
import { offsetBy, type Routine, routine, v128, VECTOR_BYTES, walk, when } from './wasm';

export interface WasmProgram {
  readonly routines: readonly Routine[];
  /** What the routines expect at address 0. */
  readonly tables: Int32Array;
}

/** What a statement can see. */
interface Scope {
  readonly pointers: readonly Local[];
  /** Of the loop around it: the positions that are left, and how many there were. */
  readonly left?: Local;
  readonly count?: Code;
}

export function printProgram({ vectorBytes, routines }: Program): WasmProgram {
  const tables: Int32Array[] = [];
  let tableBytes = 0;
  const addTable = (table: Int32Array) => (
    tables.push(table),
    (tableBytes += table.byteLength) - table.byteLength
  );
  const printed = Object.entries(routines).map(([name, { pointers, body }]) =>
    routine(name, pointers + 1, (declare, ...parameters) =>
      new Printer(declare, vectorBytes, parameters[pointers], addTable).print(body, {
        pointers: parameters,
      }),
    ),
  );
  const joined = new Int32Array(tableBytes / 4);
  tables.reduce((at, table) => (joined.set(table, at), at + table.length), 0);
  return { routines: printed, tables: joined };
}

const int = i32.const;

class Printer {
  /** The first byte of each register of a vector. */
  private readonly parts: number[];

  constructor(
    private readonly declare: Declare,
    vectorBytes: number,
    private readonly rows: Local,
    private readonly addTable: (table: Int32Array) => number,
  ) {
    this.parts = Array.from({ length: vectorBytes / VECTOR_BYTES }, (_, i) => i * VECTOR_BYTES);
  }

  print(statements: readonly Statement[], scope: Scope): Code {
    return statements.map((statement): Code => {
      switch (statement.kind) {
        case 'loop':
          return this.loop(statement, scope);
        case 'branch': {
          const hasMoved = i32.ne(scope.left!.get, scope.count!);
          return [
            when(i32.eqz(hasMoved), this.print(statement.first, scope)),
            when(hasMoved, this.print(statement.later, scope)),
          ];
        }
        case 'compute':
          return this.compute(statement, scope);
        case 'gather':
          return this.parts.map((first) => gathered(statement, first, scope));
        case 'count':
          return this.count(statement, scope);
        case 'stitch':
          return this.stitch(statement, scope);
      }
    });
  }

  private loop(loop: Loop, outer: Scope): Code {
    const { tile, starts, strides } = loop;
    const [left, pointers] = [this.declare('i32'), starts.map(() => this.declare('i32'))];
    const count = loop.count === 'rows' ? this.rows.get : int(loop.count);
    const move = (by: (stride: number) => Code) =>
      pointers.map((pointer, i) =>
        strides[i] ? pointer.set(i32.add(pointer.get, by(strides[i]))) : [],
      );
    const moveBy = (positions: Code) => move((stride) => i32.mul(positions, int(stride)));
    const resume = () =>
      when(
        i32.ltU(outer.left!.get, count),
        left.set(outer.left!.get),
        moveBy(i32.sub(count, left.get)),
      );
    return [
      left.set(count),
      starts.map(({ pointer, offset }, i) =>
        pointers[i].set(offsetBy(outer.pointers[pointer].get, offset)),
      ),
      loop.resumes ? resume() : [],
      doWhile(
        [
          isRagged(loop)
            ? when(i32.ltU(left.get, int(tile)), moveBy(i32.sub(left.get, int(tile))))
            : [],
          this.print(loop.body, { pointers, left, count }),
          move((stride) => int(stride * tile)),
          left.set(offsetBy(left.get, -tile)),
        ],
        i32.gtS(left.get, int(0)),
      ),
    ];
  }

  private compute({ circuit, reads, writes, rounds }: Compute, scope: Scope): Code {
    const run = (round?: Code) =>
      this.eachPart(scope, (part) =>
        printWasm(
          circuit,
          this.declare,
          (i) => shifted(v128.load(...locate(reads[i], part, round)), reads[i].shift),
          (i, value) => store(locate(writes[i], part, round), value),
        ),
      );
    return rounds ? this.forEachRow(rounds.offsets, rounds.columns, run) : run();
  }

  /** Runs some code once for each register of a vector, with the pointers moved on to it. */
  private eachPart(scope: Scope, body: (scope: Scope) => Code): Code {
    if (this.parts.length === 1) return body(scope);
    const [first, pointers] = [this.declare('i32'), scope.pointers.map(() => this.declare('i32'))];
    return walk(first, int(0), int(this.parts.length * VECTOR_BYTES), VECTOR_BYTES, [
      pointers.map((pointer, i) => pointer.set(i32.add(scope.pointers[i].get, first.get))),
      body({ pointers }),
    ]);
  }

  private count({ positions, mask, total }: Count, scope: Scope): Code {
    const [lanes, sum] = [this.declare('i64'), this.declare('i64')];
    const load = (address: Address, byte = 0) =>
      i64.load(64)(...locate(plus(address, byte), scope));
    const countWord = (byte: number) => [
      mask ? lanes.set(load(mask, byte)) : [],
      positions.map((vectors) => {
        const any = vectors.map((vector) => load(vector, byte)).reduce((a, b) => i64.or(a, b));
        return sum.set(i64.add(sum.get, i64.popcnt(mask ? i64.and(any, lanes.get) : any)));
      }),
      // A store makes the compiler finish these words before it loads more.
      i64.store(64)(address, sum.get, offset),
    ];
    const [address, offset] = locate(total, scope);
    return [sum.set(load(total)), this.parts.map((first) => [first, first + 8].map(countWord))];
  }

  private stitch({ words, seams }: Stitch, { pointers }: Scope): Code {
    const to = this.declare('i32');
    return this.forEachRow(seams, SEAM_WORDS, (seam) => {
      const wordAt = (field: number) =>
        i32.add(
          offsetBy(pointers[words.pointer].get, words.offset),
          i32.mul(i32.load(seam, field * 4), int(4)),
        );
      const bits = i32.and(i32.rotl(i32.load(wordAt(1)), i32.load(seam, 8)), i32.load(seam, 12));
      return [to.set(wordAt(0)), i32.store(to.get, i32.or(i32.load(to.get), bits))];
    });
  }

  private forEachRow(table: Int32Array, columns: number, body: (row: Code) => Code): Code {
    const [row, start] = [this.declare('i32'), this.addTable(table)];
    return [
      row.set(int(start)),
      doWhile(
        [body(row.get), row.set(offsetBy(row.get, 4 * columns))],
        i32.ltU(row.get, int(start + table.byteLength)),
      ),
    ];
  }
}

/** An instruction's own offset cannot be negative. */
function locate(
  { pointer, offset, column }: Address,
  { pointers }: Scope,
  round?: Code,
): [Code, number] {
  const base = pointers[pointer].get;
  if (column === undefined) return [offsetBy(base, Math.min(offset, 0)), Math.max(offset, 0)];
  return [i32.add(offsetBy(base, offset), i32.load(round!, 4 * column)), 0];
}

const store = ([address, offset]: [Code, number], value: Code): Code =>
  v128.store(address, value, offset);

const shifted = (words: Code, by = 0): Code =>
  by === 0 ? words : (by > 0 ? i64x2.shl : i64x2.shrU)(words, int(Math.abs(by)));

function gathered(gather: Gather, first: number, scope: Scope): Code {
  const { moves, isWhole } = movesOf(gather, first, { registerBytes: VECTOR_BYTES, unitBytes: 1 });
  const values = moves.map((move) => {
    const { offset, picks, shift, mask } = move;
    let value = v128.load(...locate({ ...gather.to, offset }, scope));
    // A pick of 0x80 gives a zero byte.
    if (isPicking(move))
      value = i8x16.swizzle(value, v128.const(mask.map((_, byte) => picks[byte] ?? 0x80)));
    if (shift !== 0) value = (shift > 0 ? i64x2.shl : i64x2.shrU)(value, int(Math.abs(shift)));
    const isClean =
      isWhole || (isPicking(move) && mask.every((bits) => bits === 0 || bits === 255));
    return isClean ? value : v128.and(value, v128.const(mask));
  });
  const value = values.length > 0 ? values.reduce((a, b) => v128.or(a, b)) : ZERO;
  return store(locate(plus(gather.to, first), scope), value);
}
