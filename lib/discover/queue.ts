// A search spread over machines: one process adds ranges of soups to a BullMQ queue, and any number
// of workers answer each with its census. A job whose worker falls silent is given to another.
import type { Job } from 'bullmq';
import type { Redis } from 'ioredis';
import { version } from '../../package.json';
import { checkInteger, LifeError } from '../errors';
import { type Census, combined, readCensus } from './census';
import type { Task } from './counter';
import { Ledger, type SearchOptions, type StopSignal } from './ledger';
import { storedParameters } from './parameters';
import { slicesOf, threadsFrom, withLanes } from './threads';

type Order = Task & { readonly version: string };

const QUEUE = 'game-of-life-n';

/** Jobs in the queue at once, and so the most threads that one search keeps busy. */
const MAX_OPEN_JOBS = 1024;

/** How long a worker may be silent before it is taken for dead. */
const SILENCE_MILLISECONDS = 5000;

/** Answers that nobody collects, because their search was killed, are dropped after this. */
const UNCOLLECTED = { age: 3600 };

/** As `search`, but the workers of the queue at `address` run the soups, `batch` to a job. */
export async function searchOnQueue(
  address: string,
  options: SearchOptions,
  batch = 5000,
): Promise<Census> {
  const ledger = new Ledger(options);
  checkInteger('batch', batch, 1);
  const { bullmq, connection, host } = await connect(address, { reconnect: false });
  const queue = new bullmq.Queue<Order, Census>(QUEUE, { connection }).setMaxListeners(0);
  // Reading events from the oldest leaves no gap in which an answer could go unseen.
  const events = new bullmq.QueueEvents(QUEUE, { connection, lastEventId: '0' });
  const open = new Set<Job>();
  let ended = false;

  async function keepOneJobOpen(): Promise<void> {
    for (let range; !ended && (range = ledger.take(batch));) {
      const order = { version, parameters: ledger.parameters, range };
      const job = await queue.add('soups', order, {
        removeOnComplete: UNCOLLECTED,
        removeOnFail: UNCOLLECTED,
      });
      open.add(job);
      const census = await job.waitUntilFinished(events);
      if (ended) return;
      ledger.add(readCensus(census));
      open.delete(job);
      await job.remove();
    }
  }

  try {
    await new Promise((resolve, reject) => {
      const lost = () => reject(new LifeError(`Lost the connection to Redis at ${host}`));
      connection.on('end', lost);
      queue.on('error', lost);
      events.on('error', lost);
      void whenAborted(options.signal).then(resolve);
      Promise.all(Array.from({ length: MAX_OPEN_JOBS }, keepOneJobOpen)).then(resolve, reject);
    });
    return ledger.total();
  } catch (error) {
    ledger.report();
    throw error;
  } finally {
    ended = true;
    // A job that a worker holds cannot be withdrawn; its answer expires.
    await Promise.allSettled([...open].map((job) => job.remove()));
    await Promise.allSettled([events.close(), queue.close()]);
    connection.disconnect();
  }
}

export interface WorkerOptions {
  readonly threads?: number;
  /** Ends the worker, once the jobs that it holds are done. */
  readonly signal: AbortSignal;
  readonly onJob?: (census: Census) => void;
  /** Told of trouble that the worker rides out, such as a Redis that restarts. */
  readonly onTrouble: (error: Error) => void;
}

/** Answers the jobs of any search on the queue at `address`, one on each thread. */
export async function workOnQueue(address: string, options: WorkerOptions): Promise<void> {
  const threads = threadsFrom(options.threads);
  const { bullmq, connection } = await connect(address, { reconnect: true });
  // Soups stay off this thread, which must be free to tell Redis that the worker lives.
  await withLanes({ threads, spareCaller: true }, async (idle) => {
    async function answer({ data }: Job<Order>): Promise<Census> {
      if (data.version !== version) {
        throw new LifeError(
          `A worker runs version ${version}, but the search runs ${data.version}`,
        );
      }
      const parameters = storedParameters(data.parameters);
      const lane = idle.pop()!;
      try {
        let census = combined(parameters, []);
        for await (const slice of slicesOf(lane, { parameters, range: data.range })) {
          census = combined(parameters, [census, slice]);
        }
        options.onJob?.(census);
        return census;
      } finally {
        idle.push(lane);
      }
    }
    const worker = new bullmq.Worker(QUEUE, answer, {
      connection,
      concurrency: idle.length,
      lockDuration: SILENCE_MILLISECONDS,
      stalledInterval: SILENCE_MILLISECONDS,
      maxStalledCount: 100,
    }).on('error', options.onTrouble);
    await whenAborted(options.signal);
    await worker.close(connection.status !== 'ready');
  }).finally(() => connection.disconnect());
}

const whenAborted = (signal: StopSignal | undefined): Promise<void> =>
  new Promise((resolve) =>
    signal?.aborted ? resolve() : signal?.addEventListener('abort', resolve),
  );

/** Messages name the host alone, because an address may hold a password. */
async function connect(address: string, { reconnect }: { reconnect: boolean }) {
  const text = address.includes('://') ? address : `redis://${address}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol) || /^\d+$/.test(url.hostname)) {
    throw new LifeError('A Redis address looks like host:port or redis://:password@host:port');
  }
  const [bullmq, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]).catch(
    (cause) => {
      throw new LifeError('A queue needs two more packages: npm install bullmq ioredis', { cause });
    },
  );
  let reached = false;
  const connection: Redis = new Redis(url.href, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => (reconnect && reached ? 1000 : null),
  });
  let reason: Error | undefined;
  connection.on('error', (error) => (reason ??= error));
  try {
    await connection.connect();
    await connection.ping();
  } catch (error) {
    connection.disconnect();
    const { message, code } = (reason ?? error) as NodeJS.ErrnoException;
    throw new LifeError(`Cannot use Redis at ${url.host}: ${message || code}`);
  }
  reached = true;
  return { bullmq, connection, host: url.host };
}
