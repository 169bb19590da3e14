import { LifeError, show } from '../errors';
import { boxWhere, MAX_RADIUS, MOORE, neighbourhoodFrom, offsetsIn, radiusOf } from '../stencil';
import { sizeOf } from '../stencil';
import { countsOf, highest, integerIn, readCounts, writeCounts } from './counts';
import { type Definition, dimensionsOf, type Reader, totalistic } from './definition';
import { type Totalistic, totalisticOf } from './definition';
import type { Band, CountTable, Neighbourhood } from './law';
import { HROT_SHAPES, letterOf, shaped, writeOffsets } from './shapes';
import { readWeighted } from './weighted';

/**
 * Larger than Life and HROT, which are lettered fields between commas. Two extensions spell what
 * they cannot: a list of offsets after N, and a table T in place of S and B.
 */
export const readRanged: Reader = (text, dimensions) => {
  const short = text.replace(/^(\d+),(\d+),(\d+),(\d+),(\d+)$/, 'R$1,M1,B$2..$3,S$4..$5');
  if (!/^R\d/i.test(short)) return undefined;
  const { R, C = '0', M = '0', S, B, T, N = 'M' } = fieldsOf(short.toUpperCase());
  const radius = integerIn('the radius R', R, 1, MAX_RADIUS);
  const states = /^[01]$/.test(C) ? 2 : integerIn('the number of states', C, 2, 256);
  const countsItself = integerIn('M', M, 0, 1);
  if (N.endsWith('L')) throw new LifeError('triangular rules are not supported');
  const neighbourhood = N[0] === 'W' ? MOORE : readShape(N, radius);
  const rule = { states, neighbourhood };
  const axes = dimensionsOf(rule) ?? dimensions ?? 2;
  if (T !== undefined && (S ?? B) === undefined && !countsItself && N[0] !== 'W') {
    const table = readTable(T, rule.states);
    const counts = totalisticOf(table.bands, sizeOf(neighbourhood, axes));
    return { ...rule, transition: counts ?? table, dimensions: counts && axes };
  }
  if (S === undefined || B === undefined || T !== undefined) {
    throw new LifeError(
      'it needs both S and B, as in R5,C0,M1,S34..58,B34..45,NM, or else T alone',
    );
  }
  const [birth, survival] = [readCounts(B), readCounts(S)];
  // Weights say for themselves whether a cell is in its own count.
  if (N[0] === 'W') return readWeighted(N, radius, states, totalistic(birth, survival));
  if (!countsItself) return { ...rule, transition: totalistic(birth, survival) };

  // M1 counts the cell itself, so its ranges may end one past the last neighbour.
  const size = sizeOf(neighbourhood, axes);
  const isOnePast = highest(birth) === size + 1;
  const transition = totalistic(
    isOnePast ? countsOf(birth.map(([from, to]) => [from, Math.min(to, size)])) : birth,
    countsOf(survival.map(([from, to]) => [Math.max(from - 1, 0), to - 1])),
  );
  return { ...rule, transition, dimensions: isOnePast ? axes : undefined };
};

function fieldsOf(text: string): Record<string, string> {
  const fields: Record<string, string> = {};
  // The weights of states follow those of cells after a comma, and may start with a letter.
  for (const field of text.split(/,(?=[A-Z])(?<!NW\w{1,9999},(?=[\dA-F]+H?$))/)) {
    if (!'RCMSBTN'.includes(field[0])) {
      throw new LifeError(`${show(field)} is not one of the fields R, C, M, S, B and N`);
    }
    if (field[0] in fields) throw new LifeError(`${show(field)} repeats the field ${field[0]}`);
    fields[field[0]] = field.slice(1);
  }
  return fields;
}

function readShape(text: string, radius: number): Neighbourhood {
  if (Object.hasOwn(HROT_SHAPES, text)) return shaped(HROT_SHAPES[text], radius);
  // A final H only asks for the cells to be drawn as hexagons.
  if (/^@[\dA-F]+H?$/.test(text)) return readMask(text.replace(/[@H]/g, ''), radius);
  if (text.startsWith('(') && text.endsWith(')')) {
    return neighbourhoodFrom({ neighbourhood: offsetsIn(text), radius }, 2);
  }
  const why = text === 'G' ? 'is Gaussian, which is not supported' : 'is unknown';
  throw new LifeError(
    `the neighbourhood ${show(`N${text}`)} ${why}; N takes one of ${Object.keys(HROT_SHAPES).join(' ')}, a mask @hex, weights Whex or offsets (x,y)(x,y)`,
  );
}

/** One bit for each cell of the box but the centre, in reading order. */
function readMask(hex: string, radius: number): Neighbourhood {
  const length = radius * (radius + 1);
  if (hex.length !== length || !/[^0]/.test(hex)) {
    throw new LifeError(
      `the mask ${show(`N@${hex}`)} needs ${length} hex digits, not all of them 0`,
    );
  }
  let bit = 0;
  return boxWhere(radius, 2, () => Boolean(parseInt(hex[bit >> 2], 16) & (8 >> (bit++ & 3))));
}

/** A mask grows with the square of its radius, however few cells it holds. */
const MAX_MASK_RADIUS = 40;

export function writeShape(neighbourhood: Neighbourhood): string {
  const letter = letterOf(neighbourhood, HROT_SHAPES);
  if (letter !== undefined || neighbourhood.kind !== 'offsets') return letter!;
  const radius = radiusOf(neighbourhood);
  const list = writeOffsets(neighbourhood.offsets);
  const isFlat = neighbourhood.offsets[0].length === 2;
  if (!isFlat || list.includes('(0,0)') || radius > MAX_MASK_RADIUS) return list;
  const digits = new Uint8Array(radius * (radius + 1));
  for (const [x, y] of neighbourhood.offsets) {
    const fromCentre = y * (2 * radius + 1) + x;
    const bit = 2 * digits.length + fromCentre - Number(fromCentre > 0);
    digits[bit >> 2] |= 8 >> (bit & 3);
  }
  return `@${Array.from(digits, (digit) => digit.toString(16)).join('')}`;
}

/** A row for each state: its next state with no live neighbours, then `count=next` at each change. */
function readTable(text: string, states: number): CountTable {
  const rows = text.split('/');
  if (rows.length !== states) throw new LifeError(`T has ${rows.length} rows for ${states} states`);
  const readRow = (row: string) => {
    const bands: Band[] = [];
    let least = 0;
    for (const item of `0=${row}`.split(',')) {
      const [from, next] = (/^(\d{1,15})=(\d+)$/.exec(item) ?? []).slice(1).map(Number);
      if (!(from >= least && next < states)) {
        throw new LifeError(
          `the row ${show(row)} of T needs rising counts and states below ${states}`,
        );
      }
      least = from + 1;
      if (next !== bands.at(-1)?.next) bands.push({ from, next });
    }
    return bands;
  };
  return { kind: 'count', bands: rows.map(readRow) };
}

/**
 * Larger than Life where it can say the rule, as more programs read it than read HROT. It says
 * "nothing survives" as `M1,S0..0`, which Golly 5 refuses, so that is not written for 2D programs.
 */
export function writeRanged(rule: Definition<Totalistic | CountTable>, is2D = false): string {
  const { states, neighbourhood, transition } = rule;
  const [R, N] = [radiusOf(neighbourhood), writeShape(neighbourhood)];
  if (transition.kind === 'count') {
    const writeRow = (bands: readonly Band[]) =>
      bands.map(({ from, next }) => (from ? `${from}=${next}` : next)).join();
    return `R${R},C${states},T${transition.bands.map(writeRow).join('/')},N${N}`;
  }
  const { birth, survival } = transition;
  const isOneRange = survival.length === 1 || (survival.length === 0 && !is2D);
  if (neighbourhood.kind !== 'offsets' && birth.length === 1 && isOneRange) {
    const S = (survival[0] ?? [-1, -1]).map((count) => count + 1).join('..');
    return `R${R},C${states > 2 ? states : 0},M1,S${S},B${birth[0].join('..')},N${N}`;
  }
  return `R${R},C${states},S${writeCounts(survival, '-')},B${writeCounts(birth, '-')},N${N}`;
}
