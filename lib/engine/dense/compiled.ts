import { printProgram } from '../../circuit/print-program';
import { assemble, doWhile, i32, type Routine, routine, v128 } from '../../circuit/wasm';
import { VECTOR_BYTES } from '../../circuit/wasm';
import { compileNative } from '../native';
import type { NativeProgram } from '../native/bind';
import { type Kernel, programOf } from './kernel';
import type { Plan } from './plan';

/** A plan's kernel: always as WebAssembly, and perhaps as machine code too. */
export class Compiled {
  readonly tables: Int32Array;
  readonly native: NativeProgram | undefined;
  private readonly routines: readonly Routine[];
  /** For plain memory and for shared. */
  private readonly modules: WebAssembly.Module[] = [];

  constructor(
    readonly plan: Plan,
    wantsNative: boolean,
  ) {
    const program = programOf(plan);
    const { routines, tables } = printProgram(program);
    this.routines = [...routines, { ...differs, returns: true }];
    this.tables = tables;
    this.native = wantsNative ? compileNative(program) : undefined;
  }

  moduleFor(shared: boolean): WebAssembly.Module {
    return (this.modules[Number(shared)] ??= assemble(this.routines, { shared }));
  }
}

export interface WasmKernel extends Kernel {
  /** Whether two stretches of memory differ. */
  differs(a: number, b: number, bytes: number): number;
}

const differs = routine('differs', 3, (declare, a, b, bytes) => {
  const [any, end] = [declare('v128'), declare('i32')];
  const moveOn = [a, b].map((at) => at.set(i32.add(at.get, i32.const(VECTOR_BYTES))));
  return [
    end.set(i32.add(a.get, bytes.get)),
    doWhile(
      [any.set(v128.or(any.get, v128.xor(v128.load(a.get), v128.load(b.get)))), moveOn],
      i32.ltU(a.get, end.get),
    ),
    v128.anyTrue(any.get),
  ];
});
