import { checkInteger, LifeError, show } from '../errors';

/** The soups from the first number up to, but not including, the second. */
export type SoupRange = readonly [from: number, to: number];

export const lengthOf = (ranges: readonly SoupRange[]): number =>
  ranges.reduce((sum, [from, to]) => sum + to - from, 0);

/** Sorts ranges and joins those that touch. Ranges that overlap are refused. */
export function joined(ranges: readonly SoupRange[]): SoupRange[] {
  const result: [number, number][] = [];
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0])) {
    if (from === to) continue;
    const last = result.at(-1);
    if (last && from < last[1]) {
      const shared = `${from} to ${Math.min(to, last[1]) - 1}`;
      throw new LifeError(`Cannot merge censuses that overlap: soups ${shared} would count twice`);
    }
    if (last?.[1] === from) last[1] = to;
    else result.push([from, to]);
  }
  return result;
}

/** What is left of `wanted` after `done`, which is sorted. */
export function without(wanted: SoupRange, done: readonly SoupRange[]): SoupRange[] {
  const starts = [wanted[0], ...done.map(([, to]) => Math.max(to, wanted[0]))];
  const ends = [...done.map(([from]) => Math.min(from, wanted[1])), wanted[1]];
  return starts.map((from, i): SoupRange => [from, ends[i]]).filter(([from, to]) => from < to);
}

/** Removes up to `count` soups from the front of `ranges` and returns them. */
export function takeFrom(ranges: SoupRange[], count: number): SoupRange | undefined {
  const first = ranges.shift();
  if (!first || first[1] - first[0] <= count) return first;
  ranges.unshift([first[0] + count, first[1]]);
  return [first[0], first[0] + count];
}

/** The i-th of n near-equal parts of a range, for a shard written `i/n` with i from 1 to n. */
export function shardOf([from, to]: SoupRange, shard: string): SoupRange {
  const match = typeof shard === 'string' ? /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(shard) : null;
  if (!match) throw new LifeError(`shard must be i/n, such as '2/8', but got ${show(shard)}`);
  const parts = checkInteger('The number of shards', Number(match[2]), 1);
  const part = checkInteger('The shard', Number(match[1]), 1, parts);
  const cut = (i: number) => from + Number((BigInt(to - from) * BigInt(i)) / BigInt(parts));
  return [cut(part - 1), cut(part)];
}
