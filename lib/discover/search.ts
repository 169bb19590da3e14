import type { Census } from './census';
import { Dispatcher, type SearchOptions } from './dispatcher';
import { onEachThread, slicesOf, threadsFrom } from './threads';

/** A multiple of the soups that engines run at once. */
const BATCH = 2048;

/**
 * Runs seeded soups in unbounded space until they settle, and counts the objects that they leave.
 * The census depends only on the parameters and the numbers of the soups.
 */
export async function search(options: SearchOptions = {}): Promise<Census> {
  const dispatcher = new Dispatcher(options);
  const { parameters } = dispatcher;
  const threads = threadsFrom(options.threads);
  await onEachThread(threads, options.signal, async (counter, stopped) => {
    for (let range; !stopped() && (range = dispatcher.take(BATCH, 2 * threads));) {
      for await (const slice of slicesOf(counter, { parameters, range })) {
        dispatcher.add(slice);
        if (stopped()) return;
      }
    }
  });
  return dispatcher.total();
}
