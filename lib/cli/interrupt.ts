import { PASSED_ON_STOP } from './address-space';

let running: AbortController | undefined;

/** Nobody reads stdout any more. A job that can be interrupted may still have a file to save. */
export const stopQuietly = (): void => (running ? running.abort('quietly') : process.exit());

/**
 * Runs a job with a signal that aborts on the first Ctrl-C or SIGTERM; a second one kills the
 * process. The job must yield to the event loop to see it. An interrupted command exits with 130.
 */
export async function interruptible<T>(job: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = (running = new AbortController());
  const release = () => process.off('SIGINT', stop).off('SIGTERM', stop);
  function stop(signal: NodeJS.Signals) {
    if (signal !== PASSED_ON_STOP) release();
    process.exitCode = signal === 'SIGTERM' ? 143 : 130;
    controller.abort();
  }
  process.on('SIGINT', stop).on('SIGTERM', stop).on(PASSED_ON_STOP, stop);
  try {
    return await job(controller.signal);
  } finally {
    running = undefined;
    release().off(PASSED_ON_STOP, stop);
  }
}
