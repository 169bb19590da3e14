// What a helping thread does for a sparse engine: it runs one routine, until it is told to leave.
import type { Exports } from '../../circuit/wasm';
import type { bindNative, Extent, NativeProgram } from '../native/bind';

/** The words that control a job: whether it is over, and how many helpers have come in and have left. */
export const [IS_OVER, CAME, LEFT] = [0, 1, 2];

/** Machine code that steps the windows in one thread's part of the memory. */
export interface NativeWindows extends Extent {
  readonly program: NativeProgram;
}

/** One thread's kernel. It calls back to a checkpoint, and then to its machine code if it has any. */
export interface ThreadCode {
  readonly module: WebAssembly.Module;
  readonly native?: NativeWindows;
}

export function routinesOf(
  { module, native }: ThreadCode,
  memory: WebAssembly.Memory,
  checkpoint: (isStuck: number) => void,
  bind?: typeof bindNative,
): Exports {
  const step = native && bind!(native.program, memory, [native]).generations;
  const env = { memory, 0: checkpoint, 1: (count: number) => step!(native!.start, count) };
  return new WebAssembly.Instance(module, { env }).exports as Exports;
}

export interface HelperJob {
  readonly code: ThreadCode;
  readonly memory: WebAssembly.Memory;
  readonly routine: string;
  readonly args: readonly number[];
  readonly control: Int32Array;
}

/** Unwinds a kernel from within its checkpoint. */
export const INTERRUPTED = new Error('interrupted');

export function runHelperJob(
  { code, memory, routine, args, control }: HelperJob,
  bind?: typeof bindNative,
): void {
  const checkpoint = (isStuck: number) => {
    if (isStuck || Atomics.load(control, IS_OVER)) throw INTERRUPTED;
  };
  const routines = routinesOf(code, memory, checkpoint, bind);
  Atomics.add(control, CAME, 1);
  try {
    checkpoint(0);
    routines[routine](...args);
  } catch (error) {
    if (error !== INTERRUPTED) throw error;
  } finally {
    Atomics.add(control, LEFT, 1);
    Atomics.notify(control, LEFT);
  }
}
