// Whole numbers of any size, for coordinates and generations that may pass 2^53.
import { LifeError, show } from './errors';

/** A safe integer or a BigInt. */
export type Whole = number | bigint;

export const least = <N extends Whole>(a: N, b: N): N => (a < b ? a : b);
export const greatest = <N extends Whole>(a: N, b: N): N => (a > b ? a : b);

/** The remainder from 0 up to `size`, whatever the sign of `value`. */
export const exactMod = (value: bigint, size: bigint): bigint => ((value % size) + size) % size;

export const mod = (value: number, size: number): number =>
  value % size < 0 ? (value % size) + size : Math.abs(value % size);

export const bitLength = (value: Whole): number =>
  value ? (value < 0 ? -value : value).toString(2).length : 0;

export const isSafe = (value: Whole): boolean => Number.isSafeInteger(Number(value));

export function checkWhole(name: string, value: unknown, min = -Infinity): bigint {
  const isWhole = typeof value === 'bigint' || Number.isSafeInteger(value);
  if (isWhole && (value as Whole) >= min) return BigInt(value as Whole);
  const range = min === -Infinity ? '' : ` of at least ${min}`;
  throw new LifeError(
    `${name} must be a whole number${range}, as a BigInt past 2^53, but got ${show(value)}`,
  );
}
