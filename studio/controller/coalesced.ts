/** Runs one `job` at a time. However many calls come meanwhile, it then runs once more. */
export function coalesced(job: () => Promise<void>): () => Promise<void> {
  let running: Promise<unknown> = Promise.resolve();
  let queued: Promise<void> | undefined;
  return () => {
    queued ??= running.then(() => {
      queued = undefined;
      return job();
    });
    running = queued.catch(() => {});
    return queued;
  };
}
