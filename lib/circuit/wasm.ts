import { LifeError } from '../errors';

/**
 * Just enough of the WebAssembly binary format to print kernels. Instructions are functions from
 * operands to code, nested as in the text format. Kernels are made per rule and shape while the
 * user waits, and a text assembler takes tens of times longer than writing the bytes.
 */
export type Code = number | readonly Code[];

const unsigned = (n: number): Code => (n < 128 ? n : [(n & 127) | 128, unsigned(n >>> 7)]);
const signed = (n: number): Code =>
  n >= -64 && n < 64 ? n & 127 : [(n & 127) | 128, signed(n >> 7)];

type Instruction = (...operands: Code[]) => Code;
const plain =
  (...opcode: Code[]): Instruction =>
  (...operands) => [operands, opcode];
const simd = (opcode: number) => plain(0xfd, unsigned(opcode));
const load =
  (...opcode: Code[]) =>
  (address: Code, offset = 0): Code => [address, opcode, unsigned(offset)];
const store =
  (...opcode: Code[]) =>
  (address: Code, value: Code, offset = 0): Code => [address, value, opcode, unsigned(offset)];

export const i32 = {
  const: (n: number): Code => [0x41, signed(n | 0)],
  load: load(0x28, 0),
  store: store(0x36, 0),
  eqz: plain(0x45),
  ctz: plain(0x68),
  ne: plain(0x47),
  ltU: plain(0x49),
  gtS: plain(0x4a),
  add: plain(0x6a),
  sub: plain(0x6b),
  mul: plain(0x6c),
  and: plain(0x71),
  or: plain(0x72),
  shrU: plain(0x76),
  shl: plain(0x74),
  xor: plain(0x73),
  eq: plain(0x46),
  rotl: plain(0x77),
  wrap: plain(0xa7),
  /** The first operand if the third is not zero, or else the second. */
  select: plain(0x1b),
};

const WIDTHS = [8, 16, 32, 64];

export const i64 = {
  const: (n: number): Code => [0x42, signed(n)],
  /** Loads or stores the low 8, 16, 32 or 64 bits. */
  load: (bits: number) => load([0x31, 0x33, 0x35, 0x29][WIDTHS.indexOf(bits)], 0),
  store: (bits: number) => store([0x3c, 0x3d, 0x3e, 0x37][WIDTHS.indexOf(bits)], 0),
  eqz: plain(0x50),
  ctz: plain(0x7a),
  popcnt: plain(0x7b),
  add: plain(0x7c),
  sub: plain(0x7d),
  mul: plain(0x7e),
  and: plain(0x83),
  extend: plain(0xad),
  or: plain(0x84),
  xor: plain(0x85),
  shl: plain(0x86),
  shrU: plain(0x88),
};

/** Words that several threads use. The last two give the word as it was. */
export const atomic = {
  load: load(0xfe, 0x10, 2),
  store: store(0xfe, 0x17, 2),
  add: store(0xfe, 0x1e, 2),
  compareExchange: plain(0xfe, 0x48, 2, 0),
};

export const zeroFill = (address: Code, bytes: Code): Code =>
  plain(0xfc, 0x0b, 0)(address, i32.const(0), bytes);

export const v128 = {
  const: (bytes: readonly number[]): Code => [0xfd, 0x0c, bytes],
  load: load(0xfd, 0x00, 0),
  /** One word of memory, four times over. */
  loadSplat: load(0xfd, 0x09, 0),
  store: store(0xfd, 0x0b, 0),
  /** Picks sixteen of the 32 bytes of `a` and `b`. */
  shuffle: (a: Code, b: Code, picks: readonly number[]): Code => [a, b, 0xfd, 0x0d, picks],
  not: simd(0x4d),
  and: simd(0x4e),
  andNot: simd(0x4f),
  or: simd(0x50),
  xor: simd(0x51),
  /** Each bit of the first operand where the third has a 1, and else of the second. */
  select: simd(0x52),
  anyTrue: simd(0x53),
};

export const i8x16 = { swizzle: simd(0x0e), eq: simd(0x23), bitmask: simd(0x64) };
export const i32x4 = {
  const: (word: (lane: number) => number): Code =>
    v128.const([...new Uint8Array(Int32Array.from([0, 1, 2, 3], word).buffer)]),
  splat: simd(0x11),
  eq: simd(0x37),
  bitmask: simd(0xa4),
  add: simd(0xae),
  shl: simd(0xab),
  shrU: simd(0xad),
  mul: simd(0xb5),
  lane: (vector: Code, lane: number): Code => [vector, 0xfd, 0x1b, lane],
  /** Counts within bytes, then adds neighbours twice. */
  countBits: (vector: Code): Code => simd(0x7f)(simd(0x7d)(simd(0x62)(vector))),
};
export const i64x2 = { shl: simd(0xcb), shrU: simd(0xcd) };

export const when = (condition: Code, ...body: Code[]): Code => [condition, 0x04, 0x40, body, 0x0b];
export const doWhile = (body: Code, condition: Code): Code => [
  0x03,
  0x40,
  body,
  condition,
  0x0d,
  0,
  0x0b,
];
/** Runs the body `count` times, which is at least once. */
export function repeat(declare: Declare, count: Code, ...body: Code[]): Code {
  const left = declare('i32');
  return [left.set(count), doWhile([body, left.set(i32.sub(left.get, i32.const(1)))], left.get)];
}

/** Runs the body for `at` from `first` on by `stride`, while it is below `end`. */
export const walk = (at: Local, first: Code, end: Code, stride: number, ...body: Code[]): Code => [
  at.set(first),
  when(
    i32.ltU(at.get, end),
    doWhile([body, at.set(i32.add(at.get, i32.const(stride)))], i32.ltU(at.get, end)),
  ),
];

export const offsetBy = (address: Code, bytes: number): Code =>
  bytes === 0 ? address : i32.add(address, i32.const(bytes));
export const moveOn = (local: Local, by: number): Code => local.set(offsetBy(local.get, by));
export const lesser = (a: Code, b: Code): Code => i32.select(a, b, i32.ltU(a, b));

export const giveBack = plain(0x0f);
export const call = (routine: number, ...args: Code[]): Code => [args, 0x10, unsigned(routine)];

export interface Local {
  readonly get: Code;
  set(value: Code): Code;
}

const TYPES = { i32: 0x7f, i64: 0x7e, v128: 0x7b };

/** Declares one more local variable, which starts at zero. */
export type Declare = (type: keyof typeof TYPES) => Local;

/** A function of i32 parameters. `call` takes its position in the module, after any callbacks. */
export interface Routine {
  readonly name: string;
  readonly parameters: number;
  readonly body: Code;
  /** Whether it leaves an i32 as its value. */
  readonly returns?: boolean;
}

export function routine(
  name: string,
  parameters: number,
  write: (declare: Declare, ...parameters: Local[]) => Code,
): Routine {
  const local = (index: number): Local => ({
    get: [0x20, unsigned(index)],
    set: (value) => [value, 0x21, unsigned(index)],
  });
  const locals: Code[] = [];
  const declare: Declare = (type) => local(parameters + locals.push([1, TYPES[type]]) - 1);
  const code = write(declare, ...Array.from({ length: parameters }, (_, index) => local(index)));
  return { name, parameters, body: [vector(locals), code, 0x0b] };
}

/** The size of WebAssembly's one kind of vector. */
export const VECTOR_BYTES = 16;
export const PAGE_BYTES = 65536;
export const MAX_PAGES = 65536;

/** A module that exports every routine by name, and imports a memory and callbacks of one i32. */
export function assemble(
  routines: readonly Routine[],
  { shared = false, callbacks = 0 } = {},
): WebAssembly.Module {
  const name = (text: string) => vector([...text].map((letter) => letter.charCodeAt(0)));
  const section = (id: number, items: Code[]) => [id, sized(vector(items))];
  const limits = shared ? [3, 0, unsigned(MAX_PAGES)] : [0, 0];
  const type = (parameters: number, returns = false) => [
    [0x60, vector(Array(parameters).fill(TYPES.i32))],
    vector(returns ? [TYPES.i32] : []),
  ];
  const imports = Array.from({ length: callbacks }, (_, index) => [
    [name('env'), name(`${index}`)],
    [0, unsigned(routines.length)],
  ]);
  const binary = [
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    section(1, [...routines.map((each) => type(each.parameters, each.returns)), type(1)]),
    section(2, [[name('env'), name('memory'), 2, limits], ...imports]),
    section(
      3,
      routines.map((_, index) => unsigned(index)),
    ),
    section(
      7,
      routines.map((each, index) => [name(each.name), 0, unsigned(callbacks + index)]),
    ),
    section(
      10,
      routines.map(({ body }) => sized(body)),
    ),
  ];
  return new WebAssembly.Module(new Uint8Array(flatten(binary)));
}

export function newMemory(descriptor: WebAssembly.MemoryDescriptor): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory(descriptor);
  } catch (cause) {
    throw new LifeError(
      'WebAssembly was refused the 10 GB of address space that it reserves for each memory; under a limit such as ulimit -v, start Node with --disable-wasm-trap-handler',
      { cause },
    );
  }
}

export type Exports = Record<string, (...args: number[]) => number>;

export const instantiate = (module: WebAssembly.Module, memory: WebAssembly.Memory): Exports =>
  new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;

const vector = (items: readonly Code[]): Code => [unsigned(items.length), items];

function sized(code: Code): Code {
  return vector(flatten(code));
}

function flatten(code: Code, bytes: number[] = []): number[] {
  if (typeof code === 'number') bytes.push(code);
  else for (let i = 0; i < code.length; i++) flatten(code[i], bytes);
  return bytes;
}
