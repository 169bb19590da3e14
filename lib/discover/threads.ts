// Node's modules are fetched at the moment of need, so that this file loads in a browser too.
import type { Worker, WorkerOptions } from 'node:worker_threads';
import { threadsAvailable } from '../engine/dense/workers';
import { checkInteger } from '../errors';
import { type Census, combined } from './census';
import { Counter, type Task } from './counter';
import type { StopSignal } from './ledger';

/** Counts the first soups of a task that fit a slice of time: at least one, unless it is stopped. */
export type Lane = (task: Task) => Promise<Census>;

/** A job that is done sooner than this starts no thread. */
const SOLO_MILLISECONDS = 100;
const MAX_THREADS = 1024;

export const threadsFrom = (threads: number | undefined): number =>
  threads === undefined ? threadsAvailable() : checkInteger('threads', threads, 1, MAX_THREADS);

/**
 * Lends a job one lane for each thread. Until its thread is ready a lane runs on the caller's, and
 * a single lane stays there. But one soup may take minutes and only a thread can be stopped in the
 * middle of it, so a job with a signal runs nothing on the caller's.
 */
export async function withLanes<T>(
  threads: number,
  signal: StopSignal | undefined,
  job: (lanes: Lane[]) => Promise<T>,
): Promise<T> {
  const script = threads > 1 || signal ? findScript() : undefined;
  const helpers: Helper[] = [];
  const counter = new Counter();
  const due = performance.now() + SOLO_MILLISECONDS;
  let turn: Promise<unknown> = Promise.resolve();
  const laneOf =
    (index: number): Lane =>
    async (task) => {
      // The event loop gets a turn before each slice that may run here.
      if (!helpers[index]?.ready)
        await (turn = turn.then(() => new Promise((go) => setTimeout(go))));
      if (signal?.aborted) return combined(task.parameters, []);
      if (script && (signal || performance.now() > due)) {
        const helper = (helpers[index] ??= new Helper(script));
        if (signal || helper.ready) return helper.count(task);
      }
      return counter.count(task);
    };
  const stopAll = () => Promise.all(helpers.map((helper) => helper.stop()));
  signal?.addEventListener('abort', stopAll);
  try {
    return await job(Array.from({ length: script ? threads : 1 }, (_, index) => laneOf(index)));
  } finally {
    signal?.removeEventListener('abort', stopAll);
    await stopAll();
  }
}

/** Runs the same loop on every lane. If one fails, the others are told to stop and waited for. */
export async function onEachLane(
  threads: number,
  signal: StopSignal | undefined,
  loop: (lane: Lane, stopped: () => boolean) => Promise<void>,
): Promise<void> {
  const errors: unknown[] = [];
  const stopped = () => errors.length > 0 || Boolean(signal?.aborted);
  await withLanes(threads, signal, (lanes) =>
    Promise.all(lanes.map((lane) => loop(lane, stopped).catch((error) => errors.push(error)))),
  );
  if (errors.length > 0) throw errors[0];
}

/** Slices of a task's soups, one census each, until all are counted. Leave it once stopped. */
export async function* slicesOf(lane: Lane, { parameters, range }: Task): AsyncGenerator<Census> {
  for (let [from, to] = range; from < to;) {
    const slice = await lane({ parameters, range: [from, to] });
    from += slice.soups;
    yield slice;
  }
}

/** The threads' script lies beside this file. A browser or a user's own bundle has none. */
function findScript(): string | undefined {
  if (!globalThis.process?.getBuiltinModule || typeof __filename !== 'string') return undefined;
  const { extname, join } = process.getBuiltinModule('node:path');
  const script = join(__dirname, `search-worker${extname(__filename)}`);
  return process.getBuiltinModule('node:fs').existsSync(script) ? script : undefined;
}

/** Run from source, a thread needs this project's ts-node and settings, wherever it was started. */
function fromSource(script: string): WorkerOptions {
  const { resolve } = process.getBuiltinModule('node:module').createRequire(script);
  return {
    execArgv: ['-r', resolve('ts-node/register/transpile-only')],
    env: { ...process.env, TS_NODE_CWD: __dirname },
  };
}

class Helper {
  /** Whether a task would be answered at once, if only with the error that stopped the thread. */
  ready = false;
  private readonly worker: Worker;
  private readonly stopping = new AbortController();
  private readonly started: Promise<unknown>;

  constructor(script: string) {
    const { Worker } = process.getBuiltinModule('node:worker_threads');
    this.worker = new Worker(
      script,
      script.endsWith('.ts') ? fromSource(script) : { execArgv: [] },
    );
    this.started = this.reply();
    const markReady = () => (this.ready = true);
    this.started.then(markReady, markReady);
  }

  /** An empty census, if the thread is stopped first. */
  async count(task: Task): Promise<Census> {
    try {
      await this.started;
      this.worker.postMessage(task);
      return (await this.reply()) as Census;
    } catch (error) {
      if (this.stopping.signal.aborted) return combined(task.parameters, []);
      throw error;
    }
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.worker.terminate();
  }

  private async reply(): Promise<unknown> {
    const { once } = process.getBuiltinModule('node:events');
    const [message] = await once(this.worker, 'message', { signal: this.stopping.signal });
    return message;
  }
}
