import type { Edge, Grid } from '../edges';
import { LifeError, show } from '../errors';
import { mod } from '../whole';

const SIDE = String.raw`(\d+)(\*?)([+-]\d{1,15})?`;
const SUFFIX = new RegExp(`^([PTKCS])${SIDE}(?:,${SIDE})?$`);
const MAX_SIDE = 2e9;

/**
 * Reads what follows a rule's colon, such as `T30,20`. A mark on the width belongs to the top and
 * bottom borders, which are that long, and so to the edge of the other axis.
 */
export function readSuffix(text: string): Grid | undefined {
  const refuse = (why: string) => new LifeError(`the grid ${show(`:${text}`)} ${why}`);
  const match = SUFFIX.exec(text.toUpperCase());
  if (!match) throw refuse('is not one of :Pw,h :Tw,h :Kw*,h :Cw,h and :Sn');
  const [, letter, width, starX, shiftX, height, starY, shiftY] = match;
  const shape = [width, height ?? width].map((side) => Number(side) || Infinity);
  const shifts = [Number(shiftX ?? 0), Number(shiftY ?? 0)];
  const isTube = shape.includes(Infinity);
  if (Math.max(+width, +(height ?? 0)) > MAX_SIDE) throw refuse(`has a side above ${MAX_SIDE}`);
  if ((starX || starY) && letter !== 'K') throw refuse('has a *, which only a Klein bottle takes');
  if (shifts.some(Boolean) && !'TK'.includes(letter)) throw refuse('takes no shift');
  if (shifts.every(Boolean) || (starX && starY)) throw refuse('marks both sizes; mark only one');
  if (isTube && (shifts.some(Boolean) || !'PT'.includes(letter)))
    throw refuse('needs sizes above 0');
  if (shape.every((side) => side === Infinity)) return undefined;

  const edgeAlong = (axis: number): Edge => {
    const [size, shift] = [shape[axis], shifts[axis]];
    if (letter === 'P') return 'dead';
    if (letter === 'T') return shift % size ? { flip: false, shift: mod(shift, size) } : 'wrap';
    if (letter === 'C') return { flip: true, shift: 0 };
    if (letter === 'S') {
      if (height) throw refuse('takes one size, as a sphere is square');
      return 'sphere';
    }
    if (axis === (starX ? 0 : 1))
      return { flip: true, shift: shift % size && size % 2 === 0 ? -1 : 0 };
    if (shift) throw refuse('can be shifted only on the size with the *');
    return 'wrap';
  };
  const edges = [edgeAlong(1), edgeAlong(0)].map((edge) => Object.freeze(edge));
  return Object.freeze({ shape: Object.freeze(shape), edges: Object.freeze(edges) });
}

/** Golly's suffix for a grid, colon included, or undefined if it has none. */
export function gridSuffix({ shape, edges }: Grid): string | undefined {
  if (shape.length !== 2) return undefined;
  const bounded = edges.filter((_, axis) => shape[axis] !== Infinity);
  const sides = shape.map((side) => (side === Infinity ? '0' : `${side}`));
  if (bounded.length === 0) return '';
  if (edges[0] === 'sphere') return `:S${sides[0]}`;
  if (bounded.every((edge) => edge === 'dead')) return `:P${sides}`;
  if (bounded.every((edge) => edge === 'wrap')) return `:T${sides}`;
  if (edges.every((edge) => typeof edge === 'object' && edge.flip && !edge.shift))
    return `:C${sides}`;

  const along = edges.indexOf('wrap');
  const twist = edges[1 - along];
  if (along < 0 || typeof twist !== 'object' || bounded.length < 2) return undefined;
  const mark = twist.flip ? (twist.shift ? '*+1' : '*') : `+${twist.shift}`;
  return `:${twist.flip ? 'K' : 'T'}${sides.with(along, sides[along] + mark)}`;
}
