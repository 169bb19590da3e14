import { LifeError, show } from '../errors';

/** The letters that name the arrangements of one neighbourhood, up to turns and reflections. */
interface Alphabet {
  /** The stencil in order: bit i of an arrangement is the i-th of these. */
  readonly compass: readonly string[];
  /** Where each of them goes in the least turn, and in a mirror. */
  readonly turn: readonly number[];
  readonly mirror: readonly number[];
  /** One arrangement of each letter, by count. Past half, a letter is the complement of its twin. */
  readonly examples: readonly Readonly<Record<string, string>>[];
}

const MOORE_EXAMPLES: Alphabet['examples'] = [
  { '': '' },
  { c: 'NE', e: 'N' },
  { a: 'N NE', c: 'NE SE', e: 'N E', i: 'N S', k: 'N SE', n: 'NE SW' },
  // prettier-ignore
  {
    a: 'N NE E', c: 'NE SE SW', e: 'N E S', i: 'NE E SE', j: 'N E SE',
    k: 'N E SW', n: 'N NE SE', q: 'N NE SW', r: 'N NE S', y: 'N SE SW',
  },
  // prettier-ignore
  {
    a: 'N NE E SE', c: 'NE SE SW NW', e: 'N E S W', i: 'N NE SE S', j: 'N E S SW',
    k: 'N E SE SW', n: 'NE E SE SW', q: 'N NE E SW', r: 'N NE E S', t: 'N SE S SW',
    w: 'NE E S SW', y: 'N NE SE SW', z: 'N NE S SW',
  },
];

/** Alan Hensel's letters. */
export const SQUARE_LETTERS: Alphabet = {
  compass: ['NW', 'N', 'NE', 'W', 'E', 'SW', 'S', 'SE'],
  turn: [2, 4, 7, 1, 6, 0, 3, 5],
  mirror: [2, 1, 0, 4, 3, 7, 6, 5],
  examples: MOORE_EXAMPLES,
};

/** Paul Callahan's ortho, meta and para. */
export const HEXAGON_LETTERS: Alphabet = {
  compass: ['NW', 'N', 'W', 'E', 'S', 'SE'],
  turn: [1, 3, 0, 5, 2, 4],
  mirror: [4, 5, 2, 3, 0, 1],
  examples: [
    { '': '' },
    { '': 'N' },
    { m: 'N SE', o: 'N E', p: 'N S' },
    { m: 'N E S', o: 'N E SE', p: 'N SE W' },
  ],
};

const examplesOf = ({ compass, examples }: Alphabet, count: number) =>
  examples[Math.min(count, compass.length - count)];

/** An arrangement after each neighbour i has moved to `to[i]`. */
export const rearranged = (arrangement: number, to: readonly number[]): number =>
  to.reduce((sum, target, bit) => sum | (((arrangement >> bit) & 1) << target), 0);

/** The arrangements that a letter stands for: its example, turned and mirrored. */
function classOf(alphabet: Alphabet, count: number, letter: string): number[] {
  const { compass, turn, mirror } = alphabet;
  const points = examplesOf(alphabet, count)[letter].split(' ');
  const isComplement = count > compass.length / 2;
  const bitOf = (point: string) => Number(points.includes(point) !== isComplement);
  const turns = [compass.reduce((sum, point, bit) => sum | (bitOf(point) << bit), 0)];
  while (turns.length < 6) turns.push(rearranged(turns[turns.length - 1], turn));
  return turns.flatMap((turned) => [turned, rearranged(turned, mirror)]);
}

/** Reads the two sides, such as `2-a` and `12`, into the table of an arrangement rule. */
export function readHensel(birth: string, survival: string, alphabet: Alphabet): Uint8Array {
  const { length } = alphabet.compass;
  const lives = new Uint8Array(2 << length);
  [birth, survival].forEach((side, state) => {
    const parts = side.toLowerCase().split(/(?=\d)/);
    for (const part of parts.filter(Boolean)) {
      const [, digit, minus, given] = /^([0-8])(-(?=.))?([a-z]*)$/.exec(part) ?? [];
      if (!digit || +digit > length) {
        throw new LifeError(
          `${show(part)} is not a count from 0 to ${length} with Hensel letters after it`,
        );
      }
      const letters = Object.keys(examplesOf(alphabet, +digit));
      const stray = [...given].find((letter) => !letters.includes(letter));
      if (stray) {
        throw new LifeError(
          `in ${show(part)}, ${show(stray)} is not a Hensel letter of ${digit}, which has ${letters.join('') || 'none'}`,
        );
      }
      for (const letter of letters) {
        if (given && given.includes(letter) === Boolean(minus)) continue;
        for (const arrangement of classOf(alphabet, +digit, letter))
          lives[2 * arrangement + state] = 1;
      }
    }
  });
  return lives;
}

/** Birth and survival in Hensel's letters, unless the rule tells turned arrangements apart. */
export function writeHensel(lives: Uint8Array, alphabet: Alphabet): string[] | undefined {
  const sides = ['', ''];
  for (const state of [0, 1]) {
    for (let count = 0; count <= alphabet.compass.length; count++) {
      const letters: string[][] = [[], []];
      for (const letter of Object.keys(examplesOf(alphabet, count))) {
        const fates = classOf(alphabet, count, letter).map(
          (arrangement) => lives[2 * arrangement + state],
        );
        if (fates.some((fate) => fate !== fates[0])) return undefined;
        letters[fates[0]].push(letter);
      }
      const [out, within] = letters;
      if (within.length === 0) continue;
      const shorter = within.length <= out.length + 1 ? within : ['-', ...out];
      sides[state] += count + (out.length > 0 ? shorter.join('') : '');
    }
  }
  return sides;
}
