import type { Colour } from '../colour';
import { checkInteger } from '../errors';
import { type CountRange, type Counts, countsOf } from './counts';
import { aged, type Band, type Neighbourhood, type Transition } from './law';

/** Birth and survival by the number of live neighbours; a cell that fails to survive ages. */
export interface Totalistic {
  readonly kind: 'totalistic';
  readonly birth: Counts;
  readonly survival: Counts;
}

/** The transitions of a law that a notation can state, and those that only become one once bound. */
export type Unmarked =
  Exclude<Transition, { readonly base: unknown }> | Totalistic | { readonly kind: 'proportional' };

/** A rule as a notation states it, perhaps for any number of dimensions. */
export interface Definition<T = Unmarked | { readonly kind: 'marked'; readonly base: Unmarked }> {
  readonly states: number;
  readonly neighbourhood: Neighbourhood;
  readonly transition: T;
  /** Set where the rule is made for one number of dimensions. */
  readonly dimensions?: number;
  /** A table goes by its name. Unless it is built in, it also has the text of its .rule file. */
  readonly name?: string;
  readonly table?: string;
  readonly colours?: readonly (Colour | undefined)[];
  readonly stateNames?: readonly (string | undefined)[];
}

/** Gives undefined for text in another notation, and throws on a fault in its own. */
export type Reader = (text: string, dimensions: number | undefined) => Definition | undefined;

export const checkStates = (states: unknown): number =>
  checkInteger('the number of states', states, 2, 256);

export const totalistic = (birth: Counts, survival: Counts): Totalistic => ({
  kind: 'totalistic',
  birth,
  survival,
});

export function bandsOf({ birth, survival }: Totalistic, states: number): Band[][] {
  return Array.from({ length: states }, (_, state) => {
    const otherwise = aged(state, states);
    const lives = [birth, survival][state] ?? [];
    const bands = lives.flatMap(([from, to]) => [
      { from, next: 1 },
      { from: to + 1, next: otherwise },
    ]);
    return bands[0]?.from === 0 ? bands : [{ from: 0, next: otherwise }, ...bands];
  });
}

/** The birth and survival counts that say what a table says up to `size` neighbours, if any do. */
export function totalisticOf(
  table: readonly (readonly Band[])[],
  size: number,
): Totalistic | undefined {
  const agesOrLives = table.every((bands, state) =>
    bands.every(({ next }) => next === aged(state, table.length) || (next === 1 && state < 2)),
  );
  if (!agesOrLives) return undefined;
  const [birth, survival] = table.map((bands) =>
    countsOf(
      bands.flatMap(({ from, next }, i): CountRange[] =>
        next === 1 ? [[from, (bands[i + 1]?.from ?? size + 1) - 1]] : [],
      ),
    ),
  );
  return totalistic(birth, survival);
}

/** The one number of dimensions that a rule is made for, if there is one. */
export const dimensionsOf = (rule: Omit<Definition, 'transition'>): number | undefined =>
  rule.neighbourhood.kind === 'offsets' ? rule.neighbourhood.offsets[0].length : rule.dimensions;
