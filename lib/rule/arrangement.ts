import { checkInteger, LifeError } from '../errors';
import { MOORE, sizeOf } from '../stencil';
import { countsFrom } from './counts';
import { checkStates, type Definition, type Reader, type Totalistic } from './definition';
import { totalistic } from './definition';
import { CLASSIC_SHAPES, shaped } from './shapes';

/**
 * MAP and Wolfram rules number a neighbourhood in reading order, highest bit first and the cell in
 * the middle. This is the place of that number in a law's table.
 */
function placeOf(number: number, neighbours: number): number {
  const cells = [...number.toString(2).padStart(neighbours + 1, '0')].map(Number);
  const [state] = cells.splice(neighbours / 2, 1);
  return cells.reduce((place, cell, bit) => place | (cell << (bit + 1)), state);
}

function tableOf(neighbours: number, livesAt: (number: number) => number) {
  const lives = new Uint8Array(2 << neighbours);
  lives.forEach((_, number) => (lives[placeOf(number, neighbours)] = livesAt(number)));
  return { kind: 'arrangement', lives } as const;
}

const bitsOf = (lives: Uint8Array): number[] =>
  Array.from(lives, (_, number) => lives[placeOf(number, Math.log2(lives.length) - 1)]);

export const readWolfram: Reader = (text) => {
  const [, digits] = /^(?:W|Rule)(\d+)$/i.exec(text) ?? [];
  if (!digits) return undefined;
  const code = checkInteger('a Wolfram number', +digits, 0, 255);
  const transition = tableOf(2, (number) => (code >> number) & 1);
  return { states: 2, neighbourhood: MOORE, transition, dimensions: 1 };
};

export const writeWolfram = (lives: Uint8Array): string =>
  `W${bitsOf(lives).reduce((code, bit, number) => code | (bit << number), 0)}`;

const MAP_LETTERS: Readonly<Record<number, string>> = { 86: '', 22: 'H', 6: 'V' };

/**
 * Golly's algorithms for two states read a hexagonal table upside down, as S SE W C E NW N, and its
 * others in reading order. This turns a MAP rule of the one order into the other.
 */
export const flipHexMap = (text: string): string =>
  text.replace(/(?<=^MAP)[a-z\d+/]{22}(?=(==)?(\/2)?(:|$))/i, (table) => {
    const bits = bitsIn(table);
    return base64Of(bits.map((_, at) => bits[((at & 3) << 5) | (at & 28) | (at >> 5)]));
  });

/** Files saved by 0.1.0 have such a table in reading order. One in Golly's is saved with `==`. */
const BARE_HEX_MAP = /^MAP[a-z\d+/]{22}(?=:|$)/i;

export const ruleToStore = (text: string): string => text.replace(BARE_HEX_MAP, '$&==');

export const storedRule = (text: string): string =>
  BARE_HEX_MAP.test(text) ? ruleToStore(flipHexMap(text)) : text;

const bitsIn = (base64: string): number[] =>
  [...atob(base64)].flatMap((byte) =>
    [7, 6, 5, 4, 3, 2, 1, 0].map((bit) => (byte.charCodeAt(0) >> bit) & 1),
  );

function base64Of(bits: readonly number[]): string {
  const bytes = new Uint8Array(bits.length / 8);
  bits.forEach((bit, number) => (bytes[number >> 3] |= bit << (7 - (number & 7))));
  return btoa(String.fromCharCode(...bytes)).replace(/=+$/, '');
}

export const readMap: Reader = (text) => {
  if (!/^MAP/i.test(text)) return undefined;
  // The table may itself hold a slash, so its length says where the number of states begins.
  const [, table, states = 2] =
    /^MAP([a-z\d+/]{86}|[a-z\d+/]{22}|[a-z\d+/]{6})(?:==)?(?:\/(\d{1,3}))?$/i.exec(
      flipHexMap(text),
    ) ?? [];
  if (!table) {
    throw new LifeError(
      `MAP takes 86, 22 or 6 base64 characters (letters, digits, + and /), but ${text.length - 3} characters follow it`,
    );
  }
  const neighbourhood = shaped(CLASSIC_SHAPES[MAP_LETTERS[table.length]]);
  const bits = bitsIn(table);
  const transition = tableOf(sizeOf(neighbourhood, 2), (number) => bits[number]);
  return { states: checkStates(+states), neighbourhood, transition, dimensions: 2 };
};

export const writeMap = (lives: Uint8Array, states: number): string =>
  flipHexMap(`MAP${base64Of(bitsOf(lives))}${states > 2 ? `/${states}` : ''}`);

/** How Golly draws a Wolfram rule in 2D: live cells stay, and each row is born from the one above. */
export function piledUp(text: string): string {
  const code = checkInteger('a Wolfram number', Number(text.slice(1)), 0, 255);
  if (code % 2) throw new LifeError(`${text} is odd, so in 2D it would fill the plane`);
  return writeMap(tableOf(8, (number) => ((number >> 4) | (code >> (number >> 6))) & 1).lives, 2);
}

/** The same rule by counts alone, if it never tells two arrangements of one count apart. */
export function byCountsAlone({ transition }: Definition): Totalistic | undefined {
  if (transition.kind !== 'arrangement') return undefined;
  const fates: number[][] = [[], []];
  for (const [place, fate] of transition.lives.entries()) {
    const count = (place >> 1).toString(2).replaceAll('0', '').length;
    if ((fates[place & 1][count] ??= fate) !== fate) return undefined;
  }
  const [birth, survival] = fates.map((side) =>
    countsFrom([...side.keys()].filter((n) => side[n])),
  );
  return totalistic(birth, survival);
}
