import { type BoardThreadStarter, boardThreadStarter, coreCount } from '../../platform';
import type { Kernel } from './kernel';
import { type Invitation, progressBytes, shareTasks } from './schedule';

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

/**
 * Runs a schedule on this thread and on as many workers as it has scratch memory for. Workers that are
 * still starting join in when they can. Returns false if one died in the middle of a task.
 */
export function runTogether(
  kernel: Kernel,
  work: Omit<Invitation, 'progress' | 'thread'>,
): boolean {
  const { schedule } = work;
  const wanted = schedule.scratches.length - 1;
  try {
    while (helpers.size < wanted) {
      const helper = boardThreadStarter()!(() => helpers.delete(helper));
      helpers.add(helper);
    }
  } catch {
    // Where starting a worker is forbidden, the threads that there are do all the tasks.
  }
  const progress = new Int32Array(new SharedArrayBuffer(progressBytes(schedule)));
  [...helpers]
    .slice(0, wanted)
    .forEach((helper, i) => helper.postMessage({ ...work, progress, thread: i + 1 }));
  const finished = shareTasks(kernel, schedule, progress, 0);
  if (!finished) dismissWorkers();
  clearTimeout(idleTimer);
  idleTimer = setTimeout(dismissWorkers, IDLE_MILLISECONDS);
  idleTimer.unref?.();
  return finished;
}
