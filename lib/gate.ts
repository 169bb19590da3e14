// A native addon aborts the whole process if its thread is stopped while it makes objects. So each of
// our threads has a gate, which it holds for that moment, and which is closed before it is stopped.
import type { Worker } from 'node:worker_threads';

const [OPEN, HELD, CLOSED] = [0, 1, 2];
const KEY = 'game-of-life-n gate';
/** A thread that has held its gate for this long has died. */
const PATIENCE_MS = 5000;

const gates = new Set<Int32Array>();

function close(gate: Int32Array): void {
  while (Atomics.compareExchange(gate, 0, OPEN, CLOSED) === HELD) {
    if (Atomics.wait(gate, 0, HELD, PATIENCE_MS) === 'timed-out') return;
  }
}

const closeAll = () => gates.forEach(close);

/** `start` must hand its argument to the thread as `workerData`. */
export function withGate(start: (workerData: unknown) => Worker): Worker {
  const gate = new Int32Array(new SharedArrayBuffer(4));
  const worker = start({ [KEY]: gate });
  if (gates.add(gate).size === 1) process.on('exit', closeAll);
  worker.once(
    'exit',
    () => gates.delete(gate) && gates.size === 0 && process.off('exit', closeAll),
  );
  const terminate = worker.terminate.bind(worker);
  worker.terminate = () => (close(gate), terminate());
  return worker;
}

export type Shield = <T>(work: () => T) => T;

/** A way to do work that this thread is not stopped in. Somebody else's thread has none. */
export function shieldHere(): Shield | undefined {
  const { isMainThread, workerData } = process.getBuiltinModule('node:worker_threads');
  if (isMainThread) return (work) => work();
  const gate: Int32Array | undefined = workerData?.[KEY];
  return (
    gate &&
    ((work) => {
      // Once the gate is closed, it is about to be stopped.
      if (Atomics.compareExchange(gate, 0, OPEN, HELD) === CLOSED) Atomics.wait(gate, 0, CLOSED);
      try {
        return work();
      } finally {
        Atomics.store(gate, 0, OPEN);
        Atomics.notify(gate, 0);
      }
    })
  );
}
