/** Just enough of the x86-64 encoding to print kernels, after Intel's manual, volume 2, chapter 2. */

export const [RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14] = [
  ...Array(16).keys(),
];

/** A register by its number, or memory. */
export type Operand = number | Memory;

export type Memory =
  | {
      readonly base: number;
      readonly offset: number;
      readonly index?: number;
      readonly scale?: 1 | 4;
    }
  /** A byte of the constants, which lie before the code. */
  | { readonly constant: number };

/** An opcode with its map (1 to 3 for 0F, 0F38 and 0F3A) and its prefix (1 for 66, 2 for F3, and 128 more for W). */
export type VectorOpcode = readonly [map: number, prefix: number, opcode: number];

export const VECTOR = {
  load: [1, 2, 0x6f],
  store: [1, 2, 0x7f],
  and: [1, 1, 0xdb],
  /** Negates its first source. */
  notAnd: [1, 1, 0xdf],
  or: [1, 1, 0xeb],
  xor: [1, 1, 0xef],
  /** Of 32-bit words. In place of a register it takes `SHIFT_LEFT` or `SHIFT_RIGHT`. */
  shift: [1, 1, 0x72],
  shiftLong: [1, 129, 0x73],
  pickWords: [2, 1, 0x36],
  lookUp: [3, 1, 0x25],
} as const satisfies Record<string, VectorOpcode>;

export const [SHIFT_LEFT, SHIFT_RIGHT] = [6, 2];

/** The conditions of a jump. */
export const [BELOW, NOT_EQUAL, NOT_LESS, GREATER] = [0x2, 0x5, 0xd, 0xf];

export class Assembler {
  private readonly code: number[] = [];
  private readonly constants: Int32Array[] = [];
  private constantBytes = 0;
  private readonly known = new Map<string, number>();
  /** Where each reference to a constant lies, and where its instruction ends. */
  private readonly references: { at: number; end: number; constant: number }[] = [];

  /** 32 bytes means AVX2, and 64 means AVX-512. */
  constructor(readonly vectorBytes: number) {}

  get here(): number {
    return this.code.length;
  }

  /** The constants and then the code, which starts at `start`. */
  finish(): { bytes: Uint8Array; start: number } {
    const start = this.constantBytes;
    const bytes = new Uint8Array(start + this.code.length);
    let end = 0;
    for (const words of this.constants) {
      new Int32Array(bytes.buffer, end, words.length).set(words);
      end += padded(words.byteLength);
    }
    for (const { at, end, constant } of this.references) this.patch(at, constant - start - end);
    bytes.set(this.code, start);
    return { bytes, start };
  }

  constant(words: Int32Array): { readonly constant: number } {
    const key = words.byteLength <= this.vectorBytes ? words.join() : undefined;
    let constant = key === undefined ? undefined : this.known.get(key);
    if (constant === undefined) {
      constant = this.constantBytes;
      this.constants.push(words);
      this.constantBytes += padded(words.byteLength);
      if (key !== undefined) this.known.set(key, constant);
    }
    return { constant };
  }

  bytes(...bytes: number[]): void {
    this.code.push(...bytes);
  }

  vector(
    [map, prefix, opcode]: VectorOpcode,
    register: number,
    source: number,
    other: Operand,
    ...immediate: number[]
  ): void {
    const isWide = this.vectorBytes === 64;
    const extension = (~extensionOf(register, other) & 7) << 5;
    const middle = ((~source & 15) << 3) | 4 | prefix;
    if (isWide)
      this.bytes(0x62, extension | (~register & 16) | map, middle, 0x40 | ((~source & 16) >> 1));
    else this.bytes(0xc4, extension | map, middle);
    this.bytes(opcode);
    this.operands(register, other, immediate, isWide ? 64 : 1);
  }

  /** An instruction on 64-bit registers, or with `isWide` false on their lower halves. */
  scalar(
    opcode: number,
    register: number,
    other: Operand,
    immediate: number[] = [],
    isWide = true,
  ): void {
    this.bytes(0x40 | (isWide ? 8 : 0) | extensionOf(register, other), opcode);
    this.operands(register, other, immediate, 1);
  }

  load = (to: number, from: Operand) => this.scalar(0x8b, to, from);
  /** Loads 32 bits and extends their sign. */
  loadWord = (to: number, from: Operand) => this.scalar(0x63, to, from);
  store = (to: Operand, from: number) => this.scalar(0x89, from, to);
  address = (to: number, of: Memory) => this.scalar(0x8d, to, of);
  add = (to: number, other: Operand) => this.scalar(0x03, to, other);
  subtract = (to: number, other: Operand) => this.scalar(0x2b, to, other);
  compare = (a: number, b: Operand) => this.scalar(0x3b, a, b);
  set = (to: number, value: number) => this.scalar(0xc7, 0, to, word(value));
  addNumber = (to: number, value: number) => this.scalar(0x81, 0, to, word(value));
  andNumber = (to: number, value: number) => this.scalar(0x81, 4, to, word(value));
  compareNumber = (a: number, value: number) => this.scalar(0x81, 7, a, word(value));
  multiply = (to: number, from: number, by: number) => this.scalar(0x69, to, from, word(by));

  /** Jumps back to `start` if the condition holds. */
  repeatIf(condition: number, start: number): void {
    this.bytes(0x0f, 0x80 | condition, ...word(start - this.here - 6));
  }

  /** Jumps over what `write` prints if the condition holds, or with none, always. */
  skipIf(condition: number | undefined, write: () => void): void {
    const land = this.jumpAhead(condition);
    write();
    land();
  }

  /** Gives a function to call where the jump should land. */
  jumpAhead(condition?: number): () => void {
    this.bytes(...(condition === undefined ? [0xe9] : [0x0f, 0x80 | condition]), ...word(0));
    const from = this.here;
    return () => this.patch(from - 4, this.here - from);
  }

  /** Overwrites the four bytes at `at`. */
  patch(at: number, value: number): void {
    word(value).forEach((byte, i) => (this.code[at + i] = byte));
  }

  /** A one-byte offset counts in units of `unit` bytes. */
  private operands(register: number, other: Operand, immediate: number[], unit: number): void {
    const field = (register & 7) << 3;
    if (typeof other === 'number') this.bytes(0xc0 | field | (other & 7));
    else if ('constant' in other) {
      this.bytes(field | 5, ...word(0));
      this.references.push({ at: this.here - 4, end: this.here + immediate.length, ...other });
    } else {
      const { base, offset, index, scale } = other;
      const isShort = offset % unit === 0 && offset / unit >= -128 && offset / unit < 128;
      const mode = (isShort ? 0x40 : 0x80) | field;
      if (index === undefined && (base & 7) !== RSP) this.bytes(mode | (base & 7));
      else
        this.bytes(mode | 4, (scale === 4 ? 0x80 : 0) | (((index ?? RSP) & 7) << 3) | (base & 7));
      this.bytes(...(isShort ? [(offset / unit) & 255] : word(offset)));
    }
    this.bytes(...immediate);
  }
}

/** The bits of register numbers that the operand bytes have no room for: R, X and B. */
function extensionOf(register: number, other: Operand): number {
  const high = (register >> 1) & 4;
  if (typeof other === 'number') return high | (other >> 3);
  return 'constant' in other ? high : high | (((other.index ?? 0) >> 2) & 2) | (other.base >> 3);
}

function word(value: number): number[] {
  if (value !== (value | 0)) throw new RangeError(`${value} does not fit an instruction`);
  return [value & 255, (value >> 8) & 255, (value >> 16) & 255, value >>> 24];
}

/** Each constant starts a cache line. */
const padded = (bytes: number): number => Math.ceil(bytes / 64) * 64;
