// The threads that help the engines. They are started at need, and shared by every job.
import { type BoardThreadStarter, boardThreadStarter, coreCount } from '../platform';

/** Idle workers are let go, as each holds on to the last memory that it worked in. */
const IDLE_MILLISECONDS = 5000;

const helpers = new Set<ReturnType<BoardThreadStarter>>();
let idleTimer: ReturnType<typeof setTimeout> | undefined;

/** How many threads to use when the user allows `most`. */
export const threadsAvailable = (most?: number): number =>
  boardThreadStarter() ? (most ?? coreCount()) : 1;

export function dismissWorkers(): void {
  for (const helper of helpers) helper.terminate();
  helpers.clear();
}

/** Sends each message to another worker. Those that are still starting join in when they can. */
export function invite(messages: readonly unknown[]): void {
  try {
    while (helpers.size < messages.length) {
      const helper = boardThreadStarter()!(() => helpers.delete(helper));
      helpers.add(helper);
    }
  } catch {
    // Where starting a worker is forbidden, the threads that there are do all the work.
  }
  [...helpers].slice(0, messages.length).forEach((helper, i) => helper.postMessage(messages[i]));
}

/** To be called when a job ends. */
export function dismissOnceIdle(): void {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(dismissWorkers, IDLE_MILLISECONDS);
  idleTimer.unref?.();
}
