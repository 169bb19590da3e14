import { bitLength } from '../whole';
import { FALSE, type Gates, TRUE, type Wire } from './gates';

/** A number on wires, lowest bit first, and the most that it can be. */
export interface Sum {
  readonly bits: readonly Wire[];
  readonly max: number;
}

/** The most that a total can read once it is cut to the bits of `cap`. */
export const saturated = (total: number, cap: number): number =>
  Math.min(total, 2 ** bitLength(cap) - 1);

/**
 * Adds with saturation. A rule cannot tell totals of `cap` or more apart, so such a total need
 * only come out as some number that is at least `cap`, in no more bits than `cap` has.
 */
export function add(gates: Gates, sums: readonly Sum[], cap: number): Sum {
  if (sums.length === 1) return sums[0];
  const exact = sums.reduce((total, { max }) => total + max, 0);
  const max = saturated(exact, cap);
  const bits: Wire[] = [];
  let carries: Wire[] = [];
  let overflow = FALSE;
  for (let place = 0; place < bitLength(max); place++) {
    const column = [...sums.flatMap((sum) => sum.bits[place] ?? []), ...carries];
    carries = [];
    if (place < bitLength(max) - 1) {
      while (column.length > 1) {
        const [a, b, c = FALSE] = column.splice(-3);
        const [low, carry] = fullAdder(gates, a, b, c);
        column.push(low);
        carries.push(carry);
      }
      bits.push(column[0] ?? FALSE);
    } else {
      // The top bit sticks, and a second one in its column means overflow.
      let any = FALSE;
      for (const bit of column) {
        if (exact > max) overflow = gates.or(overflow, gates.and(any, bit));
        any = gates.or(any, bit);
      }
      bits.push(any);
    }
  }
  const raise = (bit: Wire, place: number) =>
    place < bits.length - 1 && Math.floor(cap / 2 ** place) % 2 ? gates.or(bit, overflow) : bit;
  return { bits: bits.map(raise), max };
}

/** A sum or difference in two's complement, cut to `width` bits. */
export function addWrapping(
  gates: Gates,
  a: readonly Wire[],
  b: readonly Wire[],
  width: number,
  subtract?: 'subtract',
): Wire[] {
  const negate = subtract ? TRUE : FALSE;
  let carry = negate;
  return Array.from({ length: width }, (_, place) => {
    const [low, high] = fullAdder(
      gates,
      a[place] ?? FALSE,
      gates.xor(b[place] ?? FALSE, negate),
      carry,
    );
    carry = high;
    return low;
  });
}

function fullAdder(gates: Gates, a: Wire, b: Wire, c: Wire): [low: Wire, carry: Wire] {
  const odd = gates.xor(a, b);
  return [gates.xor(odd, c), gates.or(gates.and(a, b), gates.and(odd, c))];
}
