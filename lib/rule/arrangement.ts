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

export const readMap: Reader = (text) => {
  if (!/^MAP/i.test(text)) return undefined;
  // The table may itself hold a slash, so its length says where the number of states begins.
  const [, table, states = 2] =
    /^MAP([a-z\d+/]{86}|[a-z\d+/]{22}|[a-z\d+/]{6})(?:==)?(?:\/(\d{1,3}))?$/i.exec(text) ?? [];
  if (!table) {
    throw new LifeError(
      `MAP takes 86, 22 or 6 base64 characters (letters, digits, + and /), but ${text.length - 3} characters follow it`,
    );
  }
  const neighbourhood = shaped(CLASSIC_SHAPES[MAP_LETTERS[table.length]]);
  const bytes = atob(table);
  const bitAt = (number: number) => (bytes.charCodeAt(number >> 3) >> (7 - (number & 7))) & 1;
  const transition = tableOf(sizeOf(neighbourhood, 2), bitAt);
  return { states: checkStates(+states), neighbourhood, transition, dimensions: 2 };
};

export function writeMap(lives: Uint8Array, states: number): string {
  const bytes = new Uint8Array(lives.length / 8);
  bitsOf(lives).forEach((bit, number) => (bytes[number >> 3] |= bit << (7 - (number & 7))));
  const table = btoa(String.fromCharCode(...bytes)).replace(/=+$/, '');
  return `MAP${table}${states > 2 ? `/${states}` : ''}`;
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
