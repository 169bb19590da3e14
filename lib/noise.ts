import { checkKeys, LifeError } from './errors';
import { binaryDigits, checkChance, checkSeed, scramble, seedWords } from './random';

export interface NoiseOptions {
  /** The same seed gives the same draws on every platform and release. `7` and `'7'` are one seed. */
  readonly seed: number | string;
  /** The chance that a cell takes its next state, and does not keep its own. @default 1 */
  readonly update?: number;
  /** The chance that a cell then flips, under a rule with two states. @default 0 */
  readonly flip?: number;
}

export type Noise = Required<NoiseOptions>;

/** Undefined if it would change nothing. */
export function noiseFrom(options: NoiseOptions | undefined): Noise | undefined {
  if (options === undefined) return undefined;
  checkKeys('noise', options, ['seed', 'update', 'flip']);
  const { seed, update = 1, flip = 0 } = options;
  const noise = {
    seed: checkSeed('noise', seed),
    update: checkChance('update', update),
    flip: checkChance('flip', flip),
  };
  return update < 1 || flip > 0 ? Object.freeze(noise) : undefined;
}

export function checkNoiseFits(noise: Noise | undefined, { states }: { states: number }): void {
  if (!noise?.flip || states === 2) return;
  throw new LifeError(
    `Noise can flip cells only under a rule with 2 states, but this has ${states}`,
  );
}

/** Also tells one noise from another. */
export const describeNoise = ({ seed, update, flip }: Noise): string =>
  `update ${update}, flip ${flip}, seed ${seed}`;

/**
 * Picks cells by chance. In each generation a cell has a fraction of its own, and is picked if that
 * is below the chance. With that generation's two keys, binary digit n of cell i's fraction is
 *
 *     bit i % 32 of  scramble(scramble(first + floor(i / 32)) ^ scramble(second + n))
 *
 * Saved boards go on by these draws, so they can never change.
 */
export class Lottery {
  /** Those of the chance, each spread over a word. */
  readonly digits: Int32Array;

  constructor(
    readonly chance: number,
    private readonly seeds: readonly number[],
  ) {
    this.digits = binaryDigits(chance);
  }

  keysAt(generation: number): number[] {
    const [high, low] = [Math.floor(generation / 2 ** 32), generation % 2 ** 32];
    return this.seeds.map((seed) => scramble(scramble(seed + high) + low));
  }

  /** A bit for each of 32 times `words` cells. The first digit that differs decides a cell. */
  picks(generation: number, words: number): Int32Array {
    const [{ digits }, [first, second]] = [this, this.keysAt(generation)];
    const picks = new Int32Array(words).fill(this.chance === 1 ? -1 : 0);
    for (let at = 0; at < words; at++) {
      const own = scramble(first + at);
      for (let place = 0, undecided = -1; undecided !== 0 && place < digits.length; place++) {
        const differs = undecided & (scramble(own ^ scramble(second + place)) ^ digits[place]);
        picks[at] |= differs & digits[place];
        undecided ^= differs;
      }
    }
    return picks;
  }
}

/** Who is updated, and who is flipped. */
export function lotteriesOf({ seed, update, flip }: Noise): [Lottery, Lottery] {
  const words = seedWords(seed);
  return [new Lottery(update, words.slice(0, 2)), new Lottery(flip, words.slice(2))];
}
