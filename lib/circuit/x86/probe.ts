/** Asks the processor and the system which vectors they support, after Intel's manual, volume 1. */
import { Assembler, R8, RAX, RBX, RCX, RDI, RDX, RSI } from './assembler';
import type { MachineCode } from './print-program';

/** Routines that take room for EAX, EBX, ECX and EDX, and the number of a leaf. */
export function printProbe(): MachineCode {
  const code = new Assembler(0);
  const routine = (...instruction: number[]) => {
    const start = code.here;
    code.load(R8, RBX);
    code.load(RAX, RSI);
    code.set(RCX, 0);
    code.bytes(...instruction);
    [RAX, RBX, RCX, RDX].forEach((register, i) =>
      code.scalar(0x89, register, { base: RDI, offset: 4 * i }, [], false),
    );
    code.load(RBX, R8);
    code.bytes(0xc3);
    return start;
  };
  const entries = { cpuid: routine(0x0f, 0xa2), xgetbv: routine(0x0f, 0x01, 0xd0) };
  return { bytes: code.finish().bytes, entries };
}

const has = (bits: number, wanted: number): boolean => (bits & wanted) === wanted;
const [OSXSAVE_AND_AVX, AVX2, AVX512F] = [3 << 27, 1 << 5, 1 << 16];
/** The registers that the system saves when it switches threads. */
const [SAVES_256, SAVES_512] = [0x06, 0xe6];

/** 64, 32, or 0 if there is no AVX2. */
export function vectorBytesFrom(
  ask: (entry: 'cpuid' | 'xgetbv', leaf: number) => Uint32Array,
): number {
  // Without OSXSAVE, xgetbv is itself an illegal instruction.
  if (ask('cpuid', 0)[0] < 7 || !has(ask('cpuid', 1)[2], OSXSAVE_AND_AVX)) return 0;
  const [[, features], [saved]] = [ask('cpuid', 7), ask('xgetbv', 0)];
  if (!has(features, AVX2) || !has(saved, SAVES_256)) return 0;
  return has(features, AVX512F) && has(saved, SAVES_512) ? 64 : 32;
}
