// Writing a scene out can take minutes. A second worker does it from a snapshot, so that the first
// goes on drawing, running and storing.
import type { Snapshot } from '../model/snapshot';
import { connect, type Connection, engine } from './engine';
import { type PendingWork, jobs } from './state';

/** A worker that was done sooner is kept for the next job. A slower one holds too much memory. */
const QUICK_MS = 1000;

let idle: Connection | undefined;

/** Resolves to nothing if the user cancels it. */
export async function asJob<Result>(
  label: string,
  work: (helper: Connection, snapshot: Snapshot) => Promise<Result>,
  snapshot = engine.call('snapshot'),
): Promise<Result | undefined> {
  const helper = idle ?? connect();
  idle = undefined;
  let job!: PendingWork;
  const cancelled = new Promise<undefined>((resolve) => {
    job = { label, began: performance.now(), cancel: () => resolve(undefined) };
  });
  jobs.value = [...jobs.value, job];
  let result: Result | undefined;
  try {
    const done = snapshot.then((taken) => work(helper, taken));
    return (result = await Promise.race([done, cancelled]));
  } finally {
    jobs.value = jobs.value.filter((other) => other !== job);
    if (result && !idle && performance.now() - job.began < QUICK_MS) idle = helper;
    else helper.close();
  }
}
