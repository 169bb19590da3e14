import { LifeError, show } from '../errors';

/** The Moore stencil in order: bit i of an arrangement is the i-th of these. */
const COMPASS = ['NW', 'N', 'NE', 'W', 'E', 'SW', 'S', 'SE'];
const QUARTER_TURN = [2, 4, 7, 1, 6, 0, 3, 5];
const MIRROR = [2, 1, 0, 4, 3, 7, 6, 5];

/** One arrangement of each letter, by count. Counts 5 to 7 are the complements of 3 to 1. */
const EXAMPLES: readonly Readonly<Record<string, string>>[] = [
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

const examplesOf = (count: number) => EXAMPLES[Math.min(count, 8 - count)];

const moved = (arrangement: number, to: readonly number[]): number =>
  to.reduce((sum, target, bit) => sum | (((arrangement >> bit) & 1) << target), 0);

/** The arrangements that a letter stands for: its example, turned and mirrored. */
function classOf(count: number, letter: string): number[] {
  const points = examplesOf(count)[letter].split(' ');
  const example = COMPASS.reduce((sum, point, bit) => sum | (+points.includes(point) << bit), 0);
  const turns = [count > 4 ? 255 - example : example];
  while (turns.length < 4) turns.push(moved(turns[turns.length - 1], QUARTER_TURN));
  return turns.flatMap((turn) => [turn, moved(turn, MIRROR)]);
}

/** Reads the two sides, such as `2-a` and `12`, into the table of an arrangement rule. */
export function readHensel(birth: string, survival: string): Uint8Array {
  const lives = new Uint8Array(512);
  [birth, survival].forEach((side, state) => {
    for (const part of side
      .toLowerCase()
      .split(/(?=\d)/)
      .filter(Boolean)) {
      const [, digit, minus, given] = /^([0-8])(-(?=.))?([a-z]*)$/.exec(part) ?? [];
      if (!digit) {
        throw new LifeError(
          `${show(part)} is not a count from 0 to 8 with Hensel letters after it`,
        );
      }
      const letters = Object.keys(examplesOf(+digit));
      const stray = [...given].find((letter) => !letters.includes(letter));
      if (stray) {
        throw new LifeError(
          `in ${show(part)}, ${show(stray)} is not a Hensel letter of ${digit}, which has ${letters.join('') || 'none'}`,
        );
      }
      for (const letter of letters) {
        if (given && given.includes(letter) === Boolean(minus)) continue;
        for (const arrangement of classOf(+digit, letter)) lives[2 * arrangement + state] = 1;
      }
    }
  });
  return lives;
}

/** Birth and survival in Hensel's letters, unless the rule tells turned arrangements apart. */
export function writeHensel(lives: Uint8Array): string[] | undefined {
  const sides = ['', ''];
  for (const state of [0, 1]) {
    for (let count = 0; count <= 8; count++) {
      const letters: string[][] = [[], []];
      for (const letter of Object.keys(examplesOf(count))) {
        const fates = classOf(count, letter).map((arrangement) => lives[2 * arrangement + state]);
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
