import { printProgram } from '../../circuit/print-program';
import { assemble, type Routine } from '../../circuit/wasm';
import { compileNative } from '../native';
import type { NativeProgram } from '../native/bind';
import { programOf } from './kernel';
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
    this.routines = routines;
    this.tables = tables;
    this.native = wantsNative ? compileNative(program) : undefined;
  }

  moduleFor(shared: boolean): WebAssembly.Module {
    return (this.modules[Number(shared)] ??= assemble(this.routines, { shared }));
  }
}
