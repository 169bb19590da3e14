import type { Census } from './census';
import { Ledger, type SearchOptions } from './ledger';
import { onEachLane, slicesOf, threadsFrom } from './threads';

const BATCH = 1000;

/**
 * Runs seeded soups in unbounded space until they settle, and counts the objects that they leave.
 * The census depends only on the parameters and the numbers of the soups.
 */
export async function search(options: SearchOptions = {}): Promise<Census> {
  const ledger = new Ledger(options);
  const { parameters } = ledger;
  const threads = threadsFrom(options.threads);
  await onEachLane(threads, options.signal, async (lane, stopped) => {
    for (let range; !stopped() && (range = ledger.take(BATCH, 2 * threads));) {
      for await (const slice of slicesOf(lane, { parameters, range })) {
        ledger.add(slice);
        if (stopped()) return;
      }
    }
  });
  return ledger.total();
}
