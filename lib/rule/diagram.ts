// Building a decision diagram, and what can be read off one.
import { LifeError } from '../errors';
import { mix } from '../hash';
import type { Band, CountTable, Diagram } from './law';

/** Nodes times states: in a diagram, and looked at on the way to it. */
export const MAX_ENTRIES = 2 ** 24;
const MAX_VISITS = 2 ** 25;

/** A rule that reads a cell at a time, and keeps only a summary of those that it has read. */
export interface Fold<Summary> {
  readonly start: Summary;
  after(summary: Summary, state: number, level: number): Summary;
  /** Summaries with the same key are followed once. Without keys, every case is. */
  key?(summary: Summary): string | number;
  result(summary: Summary): number;
}

export const tooLarge = (): LifeError =>
  new LifeError(`its decision diagram outgrows the limit of ${MAX_ENTRIES} entries`);

/** Equal nodes are stored once, and numbered depth first, so node 0 is where dead cells lead. */
export function diagramOf<Summary>(
  states: number,
  order: readonly number[],
  fold: Fold<Summary>,
): Diagram {
  const levels = order.map(() => ({
    entries: [] as number[],
    draft: Array<number>(states).fill(0),
    byHash: new Map<number, number>(),
    byKey: new Map<string | number | undefined, number>(),
  }));
  let [size, visits] = [0, 0];

  const nodeFor = (summary: Summary, level: number): number => {
    if (level === order.length) return fold.result(summary);
    const { entries, draft, byHash, byKey } = levels[level];
    const key = fold.key?.(summary);
    let node = byKey.get(key);
    if (node !== undefined) return node;
    let hash = 0;
    for (let state = 0, last: Summary | undefined; state < states; state++) {
      const next = fold.after(summary, state, level);
      draft[state] = next === last ? draft[state - 1] : nodeFor(next, level + 1);
      last = next;
      hash = mix(hash + 1, draft[state]);
    }
    const isDraft = (at: number) => draft.every((to, state) => entries[at * states + state] === to);
    while ((node = byHash.get(hash >> 1)) !== undefined && !isDraft(node)) hash += 2;
    if (node === undefined) {
      byHash.set(hash >> 1, (node = entries.push(...draft) / states - 1));
      size += states;
    }
    if (key !== undefined) {
      byKey.set(key, node);
      visits += states;
    }
    if (size > MAX_ENTRIES || visits > MAX_VISITS) throw tooLarge();
    return node;
  };
  nodeFor(fold.start, 0);
  return { kind: 'table', order, levels: levels.map(({ entries }) => new Int32Array(entries)) };
}

/** A number holds 256 products of a remainder and a weight exactly. */
const PRIME = 2 ** 26 - 5;
const WEIGHT_BITS = 19;

/**
 * Equal for diagrams that act alike, in whatever order they read (Blum, Chandra and Wegman, 1980).
 * It sums all cases, each as its result times a random weight for the state of each cell. Five such
 * sums leave two rules of nine cells about one chance in 2^79 of looking the same.
 */
export function fingerprintOf({ order, levels }: Diagram, states: number): string {
  const all = Int32Array.from({ length: states }, (_, state) => state);
  const sumFor = (seed: number) =>
    levels.reduceRight((below, entries, level) => {
      const salt = mix(mix(seed, 0), order[level]);
      const weights = all.map((state) => mix(mix(salt, state), 0) >>> (32 - WEIGHT_BITS));
      return new Int32Array(entries.length / states).map((_, node) => {
        let sum = 0;
        for (let state = 0; state < states; state++)
          sum += weights[state] * below[entries[node * states + state]];
        return sum % PRIME;
      });
    }, all)[0];
  return [1, 2, 3, 4, 5].map((seed) => sumFor(seed).toString(36)).join('-');
}

/** The same rule by counts of live neighbours, if it looks at nothing else. */
export function countTableOf({ order, levels }: Diagram, states: number): CountTable | undefined {
  const bands: Band[][] = [];
  for (let own = 0; own < states; own++) {
    // A count decides the result only if it decides the node at every level on the way.
    let byCount = [0];
    for (const [level, entries] of levels.entries()) {
      const reached: number[] = [];
      for (let count = 0; count < byCount.length; count++) {
        for (let state = 0; state < states; state++) {
          const to = entries[byCount[count] * states + (order[level] ? state : own)];
          if ((reached[count + Number(order[level] > 0 && state === 1)] ??= to) !== to) return;
        }
      }
      byCount = reached;
    }
    const steps = byCount.map((next, from) => ({ from, next }));
    bands.push(steps.filter(({ from, next }) => next !== byCount[from - 1]));
  }
  return { kind: 'count', bands };
}
