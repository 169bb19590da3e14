import { printProgram } from '../../circuit/print-program';
import type { Program } from '../../circuit/program';
import { assemble, instantiate, VECTOR_BYTES } from '../../circuit/wasm';
import { bindNative, compileNative, nativeVectorBytes } from '../native';
import type { Extent } from '../native/bind';

export const widestVector = (): number => nativeVectorBytes() || VECTOR_BYTES;

/** The routines of a program that has no tables, as machine code if its vectors call for that. */
export function runnable<Name extends string>(
  program: Program<Name>,
  memory: WebAssembly.Memory,
  buffers: Extent,
): Record<Name, (...args: number[]) => void> {
  const native = program.vectorBytes > VECTOR_BYTES && compileNative(program);
  const routines = native
    ? bindNative(native, memory, [buffers])
    : instantiate(assemble(printProgram(program).routines), memory);
  return routines as Record<Name, (...args: number[]) => void>;
}
