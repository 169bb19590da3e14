import { checkInteger, LifeError, show } from '../errors';

/** Both ends are included. */
export type CountRange = readonly [from: number, to: number];

/** A set of neighbour counts, as ascending ranges that neither overlap nor touch. */
export type Counts = readonly CountRange[];

export function countsOf(ranges: readonly CountRange[]): Counts {
  const merged: [number, number][] = [];
  for (const [from, to] of [...ranges].sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && from <= last[1] + 1) last[1] = Math.max(last[1], to);
    else if (from <= to) merged.push([from, to]);
  }
  return merged;
}

export const countsFrom = (counts: readonly number[]): Counts =>
  countsOf(counts.map((count) => [count, count]));

const MAX_LISTED_COUNTS = 2 ** 25;

export function listCounts(counts: Counts): number[] {
  const total = counts.reduce((sum, [from, to]) => sum + to - from + 1, 0);
  checkInteger('The number of counts to list', total, 0, MAX_LISTED_COUNTS);
  return counts.flatMap(([from, to]) => Array.from({ length: to - from + 1 }, (_, i) => from + i));
}

export const highest = (counts: Counts): number => counts.at(-1)?.[1] ?? 0;

export const includes = (counts: Counts, count: number): boolean =>
  counts.some(([from, to]) => from <= count && count <= to);

export const integerIn = (name: string, text: string, min: number, max: number): number =>
  checkInteger(name, /^\d+$/.test(text) ? Number(text) : text, min, max);

/** Reads numbers and ranges, such as `2,5..7` or `2,5-7`. */
export function readCounts(text: string): Counts {
  const items = text.replace(/,$/, '').split(',');
  return countsOf(text === '' ? [] : items.map(readRange));
}

function readRange(item: string): CountRange {
  const [, first, last = first] = /^(\d{1,15})(?:(?:\.\.|-)(\d{1,15}))?$/.exec(item) ?? [];
  if (!first) throw new LifeError(`${show(item)} is neither a count nor a range such as 5..7`);
  if (+first > +last) throw new LifeError(`the range ${show(item)} runs backwards`);
  return [+first, +last];
}

export const writeCounts = (counts: Counts, dash = '..'): string =>
  counts
    .map(([from, to]) => (from === to ? from : from + (to > from + 1 ? dash : ',') + to))
    .join();

/** Counts below 10, run together. */
export const writeDigits = (counts: Counts): string =>
  counts.map(([from, to]) => '0123456789'.slice(from, to + 1)).join('');
