/** A program as x86-64 machine code for the System V calling convention, with AVX2 or AVX-512. */
import { type Address, type Branch, type Compute, isRagged, type Loop } from '../program';
import { type Procedure, type Program, SEAM_WORDS, type Statement, type Stitch } from '../program';
import { Assembler, BELOW, GREATER, type Memory, NOT_EQUAL, NOT_LESS, R10, R11 } from './assembler';
import { R12, R13, R14, R8, R9, RAX, RBP, RBX, RCX, RDI, RDX, RSI, RSP } from './assembler';
import { printGates } from './print-gates';
import { printGather } from './print-gather';

/** Each routine takes the address of a memory, its pointers as offsets in that, and then the rows. */
export interface MachineCode {
  readonly bytes: Uint8Array;
  readonly entries: Readonly<Record<string, number>>;
}

/** Loops take turns at two banks of registers, so the innermost never has to save any. */
const BANKS = [
  { pointers: [RBX, RBP, R12, R13], left: R14 },
  { pointers: [RSI, RDI, R8, R9], left: R10 },
];
const ROWS = R11;
const ARGUMENTS = [RSI, RDX, RCX, R8, R9];
const CALLERS = [RBX, RBP, R12, R13, R14];

/** The frame is a cache line for the caller's registers, one for each depth of loops, then spills. */
const LINE = 64;
const MAX_DEPTH = 64;
const MAX_FRAME = 2 ** 16;

/** Throws a RangeError if an offset or the frame is too large. */
export function printMachineCode({ vectorBytes, routines }: Program): MachineCode {
  const code = new Assembler(vectorBytes);
  const starts = Object.entries(routines).map(([name, routine]) => {
    const start = code.here;
    new Printer(code).routine(routine);
    return [name, start] as const;
  });
  const { bytes, start } = code.finish();
  return { bytes, entries: Object.fromEntries(starts.map(([name, at]) => [name, start + at])) };
}

const frame = (offset: number): Memory => ({ base: RSP, offset });

class Printer {
  private spills = 0;

  constructor(private readonly code: Assembler) {}

  routine({ pointers, body }: Procedure): void {
    const { code } = this;
    code.load(RAX, RSP);
    code.addNumber(RSP, 0);
    const frameSize = code.here - 4;
    code.andNumber(RSP, -LINE);
    [RAX, ...CALLERS].forEach((register, i) => code.store(frame(8 * i), register));
    for (let i = 0; i < pointers; i++) {
      code.address(BANKS[0].pointers[i], { base: RDI, index: ARGUMENTS[i], offset: 0 });
    }
    code.load(ROWS, ARGUMENTS[pointers]);
    this.print(body, []);
    CALLERS.forEach((register, i) => code.load(register, frame(8 * (i + 1))));
    code.load(RSP, frame(0));
    // vzeroupper, without which the caller's own vector code would crawl; then ret.
    code.bytes(0xc5, 0xf8, 0x77, 0xc3);
    const bytes = LINE * (MAX_DEPTH + 1 + this.spills);
    if (bytes > MAX_FRAME) throw new RangeError(`A frame of ${bytes} bytes is too large`);
    code.patch(frameSize, -bytes);
  }

  /** `around` lists the loops that the statements are in, the outermost first. */
  private print(statements: readonly Statement[], around: readonly Loop[]): void {
    const bank = BANKS[around.length % 2];
    const at = ({ pointer, offset }: Address) => ({ base: bank.pointers[pointer], offset });
    for (const statement of statements) {
      switch (statement.kind) {
        case 'loop':
          this.loop(statement, around);
          break;
        case 'branch':
          this.branch(statement, around);
          break;
        case 'compute':
          this.compute(statement, at);
          break;
        case 'gather':
          printGather(this.code, statement, at);
          break;
        case 'count':
          throw new RangeError('Machine code counts with a circuit');
        case 'stitch':
          this.stitch(statement, at(statement.words));
      }
    }
  }

  private loop(loop: Loop, around: readonly Loop[]): void {
    const [{ code }, { count, tile, starts, strides }, depth] = [this, loop, around.length + 1];
    if (depth > MAX_DEPTH) throw new RangeError('The loops are too deep');
    const [outer, { pointers, left }] = [BANKS[(depth - 1) % 2], BANKS[depth % 2]];
    const moving = pointers
      .slice(0, starts.length)
      .flatMap((pointer, i) => (strides[i] ? [[pointer, strides[i]]] : []));
    /** By as many positions as RAX says. */
    const move = () => {
      for (const [pointer, stride] of moving) {
        code.multiply(RCX, RAX, stride);
        code.add(pointer, RCX);
      }
    };

    starts.forEach(({ pointer, offset }, i) =>
      code.address(pointers[i], { base: outer.pointers[pointer], offset }),
    );
    if (count === 'rows') code.load(left, ROWS);
    else code.set(left, count);
    if (loop.resumes) {
      code.compare(outer.left, left);
      code.skipIf(NOT_LESS, () => {
        code.load(RAX, left);
        code.load(left, outer.left);
        code.subtract(RAX, left);
        move();
      });
    }
    const saved = loop.body.some(hasLoop) ? [...outer.pointers, outer.left] : [];
    saved.forEach((register, i) => code.store(frame(LINE * depth + 8 * i), register));

    const start = code.here;
    if (isRagged(loop)) {
      code.compareNumber(left, tile);
      code.skipIf(NOT_LESS, () => {
        code.address(RAX, { base: left, offset: -tile });
        move();
      });
    }
    this.print(loop.body, [...around, loop]);
    for (const [pointer, stride] of moving) code.addNumber(pointer, stride * tile);
    code.addNumber(left, -tile);
    code.repeatIf(GREATER, start);
    saved.forEach((register, i) => code.load(register, frame(LINE * depth + 8 * i)));
  }

  private branch({ first, later }: Branch, around: readonly Loop[]): void {
    const [{ code }, { count }, { left }] = [this, around.at(-1)!, BANKS[around.length % 2]];
    if (count === 'rows') code.compare(left, ROWS);
    else code.compareNumber(left, count);
    const landLater = code.jumpAhead(NOT_EQUAL);
    this.print(first, around);
    code.skipIf(undefined, () => {
      landLater();
      this.print(later, around);
    });
  }

  private compute(
    { circuit, reads, writes, rounds }: Compute,
    at: (address: Address) => Based,
  ): void {
    const { code } = this;
    const locate = (address: Address): Memory => {
      if (address.column === undefined) return at(address);
      code.loadWord(RAX, { base: RDX, offset: 4 * address.column });
      return { ...at(address), index: RAX };
    };
    const written = new Set(writes.map(({ pointer }) => pointer));
    const run = () => {
      const spills = printGates(code, circuit, {
        read: (input) => locate(reads[input]),
        shiftOf: (input) => reads[input].shift ?? 0,
        isSteady: (input) => !written.has(reads[input].pointer),
        write: (output) => locate(writes[output]),
        slotAt: (slot) => frame(LINE * (MAX_DEPTH + 1 + slot)),
      });
      this.spills = Math.max(this.spills, spills);
    };
    if (rounds) this.forEachRow(rounds.offsets, rounds.columns, run);
    else run();
  }

  private stitch({ seams }: Stitch, words: Based): void {
    const { code } = this;
    const field = (index: number) => ({ base: RDX, offset: 4 * index });
    const wordAt = { ...words, index: RCX, scale: 4 } as const;
    const [LOAD, ROTATE_BY_RCX, AND, OR_INTO] = [0x8b, 0xd3, 0x23, 0x09];
    this.forEachRow(seams, SEAM_WORDS, () => {
      code.loadWord(RCX, field(1));
      code.scalar(LOAD, RAX, wordAt, [], false);
      code.loadWord(RCX, field(2));
      code.scalar(ROTATE_BY_RCX, 0, RAX, [], false);
      code.scalar(AND, RAX, field(3), [], false);
      code.loadWord(RCX, field(0));
      code.scalar(OR_INTO, RAX, wordAt, [], false);
    });
  }

  /** RDX points at the row. The table lies with the code, where nothing can change it. */
  private forEachRow(table: Int32Array, columns: number, body: () => void): void {
    const { code } = this;
    const { constant } = code.constant(table);
    code.address(RDX, { constant });
    const start = code.here;
    body();
    code.addNumber(RDX, 4 * columns);
    code.address(RAX, { constant: constant + table.byteLength });
    code.compare(RDX, RAX);
    code.repeatIf(BELOW, start);
  }
}

type Based = { readonly base: number; readonly offset: number };

const hasLoop = (statement: Statement): boolean =>
  statement.kind === 'loop' ||
  (statement.kind === 'branch' && [...statement.first, ...statement.later].some(hasLoop));
