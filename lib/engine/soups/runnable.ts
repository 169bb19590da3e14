import { printProgram } from '../../circuit/print-program';
import type { Program } from '../../circuit/program';
import { assemble, instantiate, VECTOR_BYTES } from '../../circuit/wasm';
import { bindNative, nativeVectorBytes } from '../native';
import { type Routines, trustedNative } from '../native/trusted';

export const widestVector = (): number => nativeVectorBytes() || VECTOR_BYTES;

/**
 * The routines of a program that has no tables, on the first bytes of a memory. They are machine code
 * if its vectors call for that, and a trial that calls each of them bears it out.
 */
export function runnable<Name extends string>(
  program: Program<Name>,
  memory: WebAssembly.Memory,
  bytes: number,
  trial: (routines: Routines<Name>) => void,
): Routines<Name> {
  const native = program.vectorBytes > VECTOR_BYTES && trustedNative(program, bytes, trial);
  const routines = native
    ? bindNative(native, memory, [{ start: 0, end: bytes }])
    : instantiate(assemble(printProgram(program).routines), memory);
  return routines as Routines<Name>;
}
