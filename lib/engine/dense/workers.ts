import type { Kernel } from './kernel';
import { type Job, progressBytes, runTask, shareTasks } from './schedule';

interface Helper {
  postMessage(message: unknown): void;
  terminate(): unknown;
}

interface Platform {
  readonly cores: number;
  /** Starts a worker whose messages go to the function that `source` evaluates to. */
  start(source: string, onGone: () => void): Helper;
}

const WORKER = `({ module, memory, job, progress, thread }) => (${shareTasks})(
  ${runTask}, new WebAssembly.Instance(module, { env: { memory } }).exports, job, progress, thread)`;

/** Idle workers are let go, as each holds on to the last memory that it worked in. */
const IDLE_MILLISECONDS = 5000;

function nodePlatform(): Platform | undefined {
  // Asked for by name at run time, so that a browser bundle never meets these modules.
  if (!globalThis.process?.getBuiltinModule) return undefined;
  return {
    cores: process.getBuiltinModule('node:os').availableParallelism(),
    start(source, onGone) {
      const { Worker } = process.getBuiltinModule('node:worker_threads');
      const script = `process.getBuiltinModule('node:worker_threads').parentPort.on('message', ${source})`;
      const worker = new Worker(script, { eval: true, execArgv: [] });
      worker.on('error', onGone).on('exit', onGone).unref();
      return worker;
    },
  };
}

/** Only a worker may wait for other threads, and only an isolated page has shared memory. */
function browserPlatform(): Platform | undefined {
  if (!globalThis.crossOriginIsolated || 'document' in globalThis || !globalThis.Worker)
    return undefined;
  return {
    cores: navigator.hardwareConcurrency,
    start(source, onGone) {
      const script = `onmessage = ({ data }) => (${source})(data)`;
      const worker = new Worker(
        URL.createObjectURL(new Blob([script], { type: 'text/javascript' })),
      );
      worker.onerror = onGone;
      return worker;
    },
  };
}

const platform = nodePlatform() ?? browserPlatform();
const helpers = new Set<Helper>();
let idleTimer: ReturnType<typeof setTimeout> | undefined;

/** How many threads to use when the user allows `most`. */
export const threadsAvailable = (most?: number): number =>
  platform ? (most ?? platform.cores) : 1;

export function dismissWorkers(): void {
  for (const helper of helpers) helper.terminate();
  helpers.clear();
}

/**
 * Runs a job on this thread and on as many workers as it has scratch memory for. Workers that are
 * still starting join in when they can. Returns false if one died in the middle of a task.
 */
export function runTogether(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
  kernel: Kernel,
  job: Job,
): boolean {
  const wanted = job.scratches.length - 1;
  try {
    while (platform && helpers.size < wanted) {
      const helper = platform.start(WORKER, () => helpers.delete(helper));
      helpers.add(helper);
    }
  } catch {
    // Where starting a worker is forbidden, the threads that there are do all the tasks.
  }
  const progress = new Int32Array(new SharedArrayBuffer(progressBytes(job)));
  [...helpers]
    .slice(0, wanted)
    .forEach((helper, i) => helper.postMessage({ module, memory, job, progress, thread: i + 1 }));
  const finished = shareTasks(runTask, kernel, job, progress, 0);
  if (!finished) dismissWorkers();
  clearTimeout(idleTimer);
  idleTimer = setTimeout(dismissWorkers, IDLE_MILLISECONDS);
  idleTimer.unref?.();
  return finished;
}
