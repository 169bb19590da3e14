import { computed, type ReadonlySignal } from '@preact/signals';

/**
 * Plain data that is the same object until it really changes. Each frame brings a whole new status,
 * and whatever read a part of it would otherwise be worked out and drawn again.
 */
export function computedByValue<Data>(read: () => Data): ReadonlySignal<Data> {
  let last: { text: string | undefined; data: Data } | undefined;
  return computed(() => {
    const data = read();
    const text = JSON.stringify(data);
    if (!last || last.text !== text) last = { text, data };
    return last.data;
  });
}
