import { dismissOnceIdle, dismissWorkers, invite } from '../threads';
import type { Kernel } from './kernel';
import { type Invitation, progressBytes, shareTasks } from './schedule';

/**
 * Runs a schedule on this thread and on as many workers as it has scratch memory for. Returns false
 * if one died in the middle of a task.
 */
export function runTogether(
  kernel: Kernel,
  work: Omit<Invitation, 'progress' | 'thread'>,
): boolean {
  const { schedule } = work;
  const progress = new Int32Array(new SharedArrayBuffer(progressBytes(schedule)));
  invite(schedule.scratches.slice(1).map((_, i) => ({ ...work, progress, thread: i + 1 })));
  const finished = shareTasks(kernel, schedule, progress, 0);
  if (!finished) dismissWorkers();
  dismissOnceIdle();
  return finished;
}
