// What a helping thread does for a sparse engine: it runs one routine, until it is told to leave.

/** The words of a door: whether it has been shut, and how many helpers have come in and have left. */
export const [SHUT, CAME, LEFT] = [0, 1, 2];

export interface Errand {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly routine: string;
  readonly args: readonly number[];
  readonly door: Int32Array;
}

/** Unwinds a kernel from within its checkpoint. */
export const INTERRUPTED = new Error('interrupted');

export function runErrand({ module, memory, routine, args, door }: Errand): void {
  const checkpoint = (isStuck: number) => {
    if (isStuck || Atomics.load(door, SHUT)) throw INTERRUPTED;
  };
  const instance = new WebAssembly.Instance(module, { env: { memory, 0: checkpoint } });
  Atomics.add(door, CAME, 1);
  try {
    checkpoint(0);
    (instance.exports[routine] as (...args: number[]) => void)(...args);
  } catch (error) {
    if (error !== INTERRUPTED) throw error;
  } finally {
    Atomics.add(door, LEFT, 1);
    Atomics.notify(door, LEFT);
  }
}
