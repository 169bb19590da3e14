// Catagolue's names for wide rules. Its others, such as b3s23 and g4b2s345, are read as B/S.
import { LifeError } from '../errors';
import type { Reader } from './definition';
import { readRanged } from './ranged';

/** `r5b34t45s34t58` is Larger than Life, in which a cell counts itself. `r2b000004s00000cz` is HROT. */
export const readCatagolue: Reader = (text, dimensions) => {
  const [, states = 2, radius, rest] = /^(?:g(\d+))?r(\d+)(b[^,]*)$/.exec(text.toLowerCase()) ?? [];
  if (!radius) return undefined;
  const read = (fields: string) => readRanged(`R${radius},C${states},${fields}`, dimensions);
  const [, birth, survival] = /^b(\d+t\d+)s(\d+t\d+)$/.exec(rest) ?? [];
  if (birth) return read(`M1,S${survival},B${birth}`.replaceAll('t', '..'));

  // The lowest bit of a mask is a count of 1, and a final z is survival on 0.
  const digits = +radius * (+radius + 1);
  const [, born, survive, zero] = /^b([\da-f]+)s([\da-f]+)(z?)$/.exec(rest) ?? [];
  if (born?.length !== digits || survive.length !== digits) {
    throw new LifeError(
      `Catagolue has ranges, as in r5b34t45s34t58, or two masks of ${digits} hex digits`,
    );
  }
  const countsIn = (mask: string) =>
    [...BigInt(`0x${mask}`).toString(2)].reverse().flatMap((bit, i) => (+bit ? [i + 1] : []));
  return read(`S${[...(zero ? [0] : []), ...countsIn(survive)]},B${countsIn(born)}`);
};
