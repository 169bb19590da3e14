import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { checkKeys, LifeError, show } from './errors';

export interface RandomOptions {
  /** The same seed gives the same cells on every platform and release. `7` and `'7'` are one seed. */
  readonly seed: number | string;
  /** The chance that a cell is alive, from 0 to 1. @default 0.5 */
  readonly density?: number;
}

/**
 * `count` random cells in index order: cell i is bit i % 32 of word i / 32, and spare bits are 0.
 *
 * A cell lives if a uniform fraction of its own is below the density. Each draw is the next binary
 * digit of 32 such fractions, and a cell is decided by the first digit that differs from the
 * density's. So the chance is exact, and a word takes about six draws at worst and one at 0.5.
 */
export function randomBits(count: number, options: RandomOptions): Uint32Array {
  const { seed, density } = checked(options);
  const source = xoroshiro128plusFromState(seedWords(seed));
  const digits = binaryDigits(density);
  const words = new Uint32Array(Math.ceil(count / 32));
  for (let word = 0; word < words.length; word++) {
    let alive = 0;
    let undecided = -1;
    for (let place = 0; undecided !== 0 && place < digits.length; place++) {
      const differs = undecided & (source.next() ^ digits[place]);
      alive |= differs & digits[place];
      undecided ^= differs;
    }
    words[word] = alive;
  }
  if (density === 1) words.fill(-1);
  if (count % 32) words[words.length - 1] &= ~(-1 << (count % 32));
  return words;
}

/** The digits after the point, each spread over a word: 0.625 gives all ones, all zeros, all ones. */
export function binaryDigits(fraction: number): Int32Array {
  const digits = [];
  for (let rest = fraction % 1; rest > 0; rest = (rest * 2) % 1) digits.push(rest < 0.5 ? 0 : -1);
  return Int32Array.from(digits);
}

/** 128 bits of generator state. The generator alone would give seeds 1, 2 and 3 related streams. */
export function seedWords(seed: number | string): number[] {
  const text = String(seed);
  return [1, 2, 3, 4].map((lane) => {
    let state = scramble(lane);
    for (let i = 0; i < text.length; i++) state = scramble(state + text.charCodeAt(i));
    return scramble(state ^ text.length);
  });
}

/** MurmurHash3's finaliser: each bit in flips each bit out half of the time. */
export function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

function checked(options: RandomOptions): Required<RandomOptions> {
  checkKeys('random', options, ['seed', 'density']);
  const { seed, density = 0.5 } = options;
  return { seed: checkSeed('random', seed), density: checkChance('density', density) };
}

export function checkSeed(owner: string, seed: number | string): number | string {
  if (typeof seed === 'string' || Number.isFinite(seed)) return seed;
  throw new LifeError(
    `${owner} needs a seed, a finite number or a string, as in { seed: 1 }, but got ${show(seed)}`,
  );
}

export function checkChance(name: string, chance: number): number {
  if (typeof chance === 'number' && chance >= 0 && chance <= 1) return chance;
  throw new LifeError(`${name} must be a number from 0 to 1, but got ${show(chance)}`);
}
