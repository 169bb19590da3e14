import type { Space } from '../space';

/** `first`, at generation `start`, is the earliest space that comes back; it does so as `again`. */
export interface Recurrence<T> {
  readonly start: number;
  readonly period: number;
  readonly first: T;
  readonly again: T;
}

interface RecurrenceOptions<T> {
  readonly maxGenerations: number;
  /** Whether to go on from a space. */
  readonly allows: (space: T) => boolean;
  /** Takes away what may differ between a space and its return. */
  readonly normalise: (space: T) => T;
  /** A period is a multiple of this. @default 1 */
  readonly unit?: number;
}

/**
 * The first repeat, or else the generation at which the search gave up. Only a hash of each space
 * is kept, and a hash that comes again is checked by running to its generation afresh.
 */
export function findRecurrence<T extends Space>(
  origin: T,
  { maxGenerations, allows, normalise, unit = 1 }: RecurrenceOptions<T>,
): Recurrence<T> | number {
  // The generations that had each hash, as a chain from the latest back.
  const latestWith = new Map<number, number>();
  const previousWith: (number | undefined)[] = [];
  for (let generation = 0, again = origin; ; generation++, again = again.step(1)) {
    if (!allows(again)) return generation;
    const normal = normalise(again);
    const hash = normal.hashCode();
    for (let start = latestWith.get(hash); start !== undefined; start = previousWith[start]) {
      if ((generation - start) % unit !== 0) continue;
      const first = origin.step(start);
      if (normalise(first).equals(normal))
        return { start, period: generation - start, first, again };
    }
    if (generation === maxGenerations) return generation;
    previousWith.push(latestWith.get(hash));
    latestWith.set(hash, generation);
  }
}
