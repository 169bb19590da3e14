// Kernels as machine code, which has vectors two or four times as wide as WebAssembly's.
import { footprintOf } from '../../circuit/footprint';
import type { Program } from '../../circuit/program';
import { printMachineCode } from '../../circuit/x86/print-program';
import { printProbe, vectorBytesFrom } from '../../circuit/x86/probe';
import type { NativeProgram } from './bind';
import { hostHere } from './host';

export { bindNative } from './bind';

/** False in the builds for browsers, which lets a bundler drop all that serves machine code. */
export const MAY_BE_NATIVE: boolean = true;

/** Set to `off` for WebAssembly alone, or to `avx2` to leave AVX-512 out. */
const SWITCH = 'GAME_OF_LIFE_N_MACHINE_CODE';

let widest: number | undefined;

/** The bytes of the widest vector that machine code may use here, or 0 if there can be none. */
export function nativeVectorBytes(): number {
  const setting = globalThis.process?.env[SWITCH]?.toLowerCase();
  if (setting === 'avx2') return Math.min(32, (widest ??= detected()));
  return setting ? 0 : (widest ??= detected());
}

/** For code that has disagreed with WebAssembly. */
export function distrustMachineCode(): void {
  widest = 0;
}

function detected(): number {
  const probe = printProbe();
  const mapped = hostHere()?.map(probe.bytes);
  if (!mapped) return 0;
  return vectorBytesFrom((entry, leaf) => {
    const registers = new Uint32Array(4);
    hostHere()!.callable(mapped.address + BigInt(probe.entries[entry]), 1)(registers, leaf);
    return registers;
  });
}

/** Undefined if it cannot be printed or mapped. Its width must be one that this processor has. */
export function compileNative(program: Program): NativeProgram | undefined {
  try {
    const { bytes, entries } = printMachineCode(program);
    const mapped = hostHere()?.map(bytes);
    if (!mapped) return undefined;
    const routines = Object.entries(program.routines).map(([name, routine]) => [
      name,
      { ...footprintOf(routine, program.vectorBytes), entry: entries[name] },
    ]);
    return Object.assign(mapped, { routines: Object.fromEntries(routines) });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
