import { range } from './geometry';

export interface Speed {
  readonly frames: number;
  readonly generations: number;
}

/** The slider's stops: frames a second up to the screen's rate, then generations a frame. */
export const SPEEDS: readonly Speed[] = [
  ...[1, 2, 3, 5, 8, 12, 20, 30, 60].map((frames) => ({ frames, generations: 1 })),
  ...range(32).map((less) => ({ frames: 60, generations: 2 ** (less + 1) })),
];

/** Past this many generations a frame, a run takes each leap whole, and so has no history. */
export const LONGEST_TRAILED = 1024;

export function describeSpeed({ frames, generations }: Speed): string {
  if (generations === 1) return `${frames} frame${frames > 1 ? 's' : ''} / s`;
  return `${generations > 4096 ? `2^${Math.log2(generations)}` : generations} gen / frame`;
}

/** A generation as it is typed: 1,000 or 1e6 or 2^40, and after a sign, counted from `now`. */
export function generationFrom(typed: string, now: bigint): bigint {
  const form = /^([+-]?)(\d{1,3}(?:[, ]\d{3})+|\d{1,100})(?:\s*([e^])\s*(\d{1,3}))?$/i;
  const [, sign, digits, operator, power] = form.exec(typed.trim()) ?? [];
  if (!digits) throw new Error('Give a whole number, such as 1,000, 1e6, 2^30 or +100');
  const base = BigInt(digits.replace(/\D/g, ''));
  const count = !operator
    ? base
    : operator === '^'
      ? base ** BigInt(power)
      : base * 10n ** BigInt(power);
  if (count > 2n ** 999n) throw new Error('The studio goes no further than generation 2^999');
  return sign === '+' ? now + count : sign === '-' ? now - count : count;
}
