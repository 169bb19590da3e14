// platform.ts, for the builds that run in a browser.
import { LifeError } from './errors';
import type * as Node from './platform';

export const coreCount: typeof Node.coreCount = () =>
  globalThis.navigator?.hardwareConcurrency ?? 1;

export const threadStarter: typeof Node.threadStarter = () => undefined;

/** Only a worker may wait for other threads, and only an isolated page has shared memory. */
export const boardThreadStarter: typeof Node.boardThreadStarter = () => {
  if (!globalThis.crossOriginIsolated || 'document' in globalThis || !globalThis.Worker) return;
  return (onGone) => {
    const worker = new Worker(new URL('./workers/board.browser.mjs', import.meta.url), {
      type: 'module',
    });
    worker.onerror = onGone;
    return worker;
  };
};

export const openGpu: typeof Node.openGpu = async () => {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  throw new LifeError('This browser has no WebGPU; step the board on the CPU instead');
};
