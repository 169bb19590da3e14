// Node's modules are fetched at the moment of need, so that this file loads in a browser too.
import type { Worker } from 'node:worker_threads';
import { checkInteger } from '../errors';
import { coreCount, threadStarter } from '../platform';
import { type Census, combined } from './census';
import { SoupCounter, type Task } from './counter';
import type { StopSignal } from './dispatcher';

/** Counts the first soups of a task that fit a slice of time: at least one, unless it is stopped. */
export type CountSoups = (task: Task) => Promise<Census>;

/** A job that is done sooner than this starts no thread. */
const SOLO_MILLISECONDS = 100;
const MAX_THREADS = 1024;

export const threadsFrom = (threads: number | undefined): number =>
  threads === undefined ? coreCount() : checkInteger('threads', threads, 1, MAX_THREADS);

/**
 * Lends a job a way to count soups on each thread. Soups run on the caller's thread until their own
 * is ready, and always if there is just one. But one soup may take minutes, and only a worker can be
 * stopped in the middle of it, so a job with a signal runs none on the caller's.
 */
export async function withThreads<T>(
  threads: number,
  signal: StopSignal | undefined,
  job: (counters: CountSoups[]) => Promise<T>,
): Promise<T> {
  const start = threads > 1 || signal ? threadStarter('search') : undefined;
  const pool: SoupThread[] = [];
  const here = new SoupCounter();
  const due = performance.now() + SOLO_MILLISECONDS;
  let turn: Promise<unknown> = Promise.resolve();
  const threadAt =
    (index: number): CountSoups =>
    async (task) => {
      // The event loop gets a turn before each slice that may run here.
      if (!pool[index]?.ready) await (turn = turn.then(() => new Promise((go) => setTimeout(go))));
      if (signal?.aborted) return combined(task.parameters, []);
      if (start && (signal || performance.now() > due)) {
        const thread = (pool[index] ??= new SoupThread(start()));
        if (signal || thread.ready) return thread.count(task);
      }
      return here.count(task);
    };
  const stopAll = () => Promise.all(pool.map((thread) => thread.stop()));
  signal?.addEventListener('abort', stopAll);
  try {
    return await job(Array.from({ length: start ? threads : 1 }, (_, index) => threadAt(index)));
  } finally {
    signal?.removeEventListener('abort', stopAll);
    await stopAll();
  }
}

/** Runs the same loop on every thread. If one fails, the others are told to stop and waited for. */
export async function onEachThread(
  threads: number,
  signal: StopSignal | undefined,
  loop: (counter: CountSoups, stopped: () => boolean) => Promise<void>,
): Promise<void> {
  const errors: unknown[] = [];
  const stopped = () => errors.length > 0 || Boolean(signal?.aborted);
  await withThreads(threads, signal, (counters) =>
    Promise.all(
      counters.map((counter) => loop(counter, stopped).catch((error) => errors.push(error))),
    ),
  );
  if (errors.length > 0) throw errors[0];
}

/** Slices of a task's soups, one census each, until all are counted. Leave it once stopped. */
export async function* slicesOf(
  counter: CountSoups,
  { parameters, range }: Task,
): AsyncGenerator<Census> {
  for (let [from, to] = range; from < to;) {
    const slice = await counter({ parameters, range: [from, to] });
    from += slice.soups;
    yield slice;
  }
}

class SoupThread {
  /** Whether a task would be answered at once, if only with the error that stopped the thread. */
  ready = false;
  private readonly stopping = new AbortController();
  private readonly started: Promise<unknown>;

  constructor(private readonly worker: Worker) {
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
