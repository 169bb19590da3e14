// A search spread over machines: one process adds ranges of soups to a BullMQ queue, and any number
// of workers answer each with its census. A job whose worker falls silent is given to another.
//
// BullMQ never expires a waiting job, so a search holds a lease: a key that lapses unless it is
// renewed. A worker stops counting when the lease is gone, and answers with the soups that it has
// counted, perhaps none. A search that still lives asks again for the rest.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from 'bullmq';
import { version } from '../../package.json';
import { checkInteger, LifeError } from '../errors';
import { type Census, combined, readCensus } from './census';
import type { Task } from './counter';
import { Dispatcher, PROGRESS_MILLISECONDS, type SearchOptions } from './dispatcher';
import { storedParameters } from './parameters';
import { type SoupRange, without } from './ranges';
import { connect } from './redis';
import { slicesOf, threadsFrom, withThreads } from './threads';

type QueuedTask = Task & { readonly version: string; readonly lease: string };

const QUEUE = 'game-of-life-n';

/** Jobs in the queue at once, and so the most threads that one search keeps busy. */
const MAX_OPEN_JOBS = 1024;

/** How long a worker or a search may be silent before it is taken for dead. */
const SILENCE_MILLISECONDS = 5000;

/** Answers that nobody collects, because their search was killed, are dropped after an hour. */
const EXPIRING = { removeOnComplete: { age: 3600 }, removeOnFail: { age: 3600 } };

/** As `search`, but the workers of the queue at `address` run the soups, `batch` to a job. */
export async function searchOnQueue(
  address: string,
  options: SearchOptions,
  batch = 5000,
): Promise<Census> {
  const dispatcher = new Dispatcher(options);
  checkInteger('batch', batch, 1);
  const { bullmq, connection, host } = await connect(address, { reconnect: false });
  // The call that meets an error reports it.
  const queue = new bullmq.Queue<QueuedTask, Census>(QUEUE, { connection }).on('error', () => {});
  const lease = `${QUEUE}:search:${randomUUID()}`;
  const open = new Map<string, SoupRange>();

  /** The jobs to look at. BullMQ's events will not do: it drops them while a search is paused. */
  async function renewLease(): Promise<string[]> {
    if (await connection.pexpire(lease, SILENCE_MILLISECONDS)) {
      return (await queue.getRanges(['completed', 'failed'], 0, -1)).filter((id) => open.has(id));
    }
    await connection.set(lease, '', 'PX', SILENCE_MILLISECONDS);
    // After a pause, any answer may have expired.
    return [...open.keys()];
  }

  async function collect(id: string): Promise<void> {
    const job = await queue.getJob(id);
    if (job && !job.finishedOn) return;
    if (job?.failedReason) throw new LifeError(job.failedReason);
    const census = job ? readCensus(job.returnvalue) : combined(dispatcher.parameters, []);
    dispatcher.add(census);
    dispatcher.putBack(without(open.get(id)!, census.ranges));
    open.delete(id);
    await job?.remove();
  }

  async function addJobs(): Promise<void> {
    const jobs = [];
    for (let range; open.size < MAX_OPEN_JOBS && (range = dispatcher.take(batch));) {
      const jobId = randomUUID();
      const data = { version, lease, parameters: dispatcher.parameters, range };
      open.set(jobId, range);
      jobs.push({ name: 'soups', data, opts: { jobId, ...EXPIRING } });
    }
    if (jobs.length > 0) await queue.addBulk(jobs);
  }

  try {
    for (; ; await sleep(PROGRESS_MILLISECONDS)) {
      await Promise.all((await renewLease()).map(collect));
      if (options.signal?.aborted) break;
      await addJobs();
      if (open.size === 0) break;
    }
    return dispatcher.total();
  } catch (error) {
    dispatcher.report();
    if (connection.status === 'ready') throw error;
    throw new LifeError(`Lost the connection to Redis at ${host}`);
  } finally {
    // A job that a worker holds cannot be withdrawn; it ends with the lease.
    await Promise.allSettled([
      connection.del(lease),
      ...[...open.keys()].map((id) => queue.remove(id)),
    ]);
    await Promise.allSettled([queue.close()]);
    connection.disconnect();
  }
}

export interface WorkerOptions {
  readonly threads?: number;
  /** Ends the worker, which hands in what it has counted. */
  readonly signal: AbortSignal;
  readonly onJob?: (census: Census) => void;
  /** Told of trouble that the worker rides out, such as a Redis that restarts. */
  readonly onTrouble: (error: Error) => void;
}

/** Answers the jobs of any search on the queue at `address`, one on each thread. */
export async function workOnQueue(address: string, options: WorkerOptions): Promise<void> {
  const [threads, { signal }] = [threadsFrom(options.threads), options];
  const { bullmq, connection } = await connect(address, { reconnect: true });
  // The signal keeps soups off this thread, which must be free to tell Redis that the worker lives.
  await withThreads(threads, signal, async (idle) => {
    async function answer({ data }: Job<QueuedTask>): Promise<Census> {
      if (data.version !== version) {
        throw new LifeError(
          `A worker runs version ${version}, but the search runs ${data.version}`,
        );
      }
      const parameters = storedParameters(data.parameters);
      const isWanted = async () => !signal.aborted && (await connection.exists(data.lease)) > 0;
      let census = combined(parameters, []);
      if (!(await isWanted())) return census;
      const counter = idle.pop()!;
      try {
        for await (const slice of slicesOf(counter, { parameters, range: data.range })) {
          census = combined(parameters, [census, slice]);
          if (!(await isWanted())) break;
        }
        options.onJob?.(census);
        return census;
      } finally {
        idle.push(counter);
      }
    }
    const worker = new bullmq.Worker(QUEUE, answer, {
      connection,
      concurrency: idle.length,
      lockDuration: SILENCE_MILLISECONDS,
      stalledInterval: SILENCE_MILLISECONDS,
      maxStalledCount: 100,
    }).on('error', options.onTrouble);
    if (!signal.aborted) await once(signal, 'abort');
    await worker.close(connection.status !== 'ready');
  }).finally(() => connection.disconnect());
}
