import { perObject } from '../cache';
import { LifeError, show } from '../errors';
import { MAX_OFFSETS, MOORE, sizeOf } from '../stencil';
import { isConway } from './birth-survival';
import { countsOf, highest } from './counts';
import { bandsOf, type Definition, type Totalistic, totalistic } from './definition';
import type { Law } from './law';
import { unmarked } from './marks';
import { definitionOf, type Rule } from './rule';

/** History, Super and birth on 0 are one flat circuit, where wider rules count in stages. */
export const MAX_FLAT_NEIGHBOURS = 4096;

const lawsOf = perObject<Rule, Law[]>(() => []);

/** What a rule means in so many dimensions. Throws if it does not fit them. */
export function lawOf(rule: Rule, dimensions: number): Law {
  return (lawsOf(rule)[dimensions] ??= bind(rule, dimensions));
}

/** Conway's rule scaled to the neighbourhood: survive from 3/16 alive, be born from 5/16, below 7/16. */
export function proportional(dimensions: number): Definition<Totalistic> {
  const sixteenths = (n: number) => Math.ceil((n * sizeOf(MOORE, dimensions)) / 16);
  const from = (n: number) => countsOf([[sixteenths(n), sixteenths(7) - 1]]);
  return { states: 2, neighbourhood: MOORE, transition: totalistic(from(5), from(3)) };
}

function bind(rule: Rule, dimensions: number): Law {
  const isMarked = definitionOf(rule).transition.kind === 'marked';
  const definition = unmarked(definitionOf(rule));
  const { states, neighbourhood } = definition;
  const refuse = (why: string) =>
    new LifeError(
      `The rule ${show(rule.toString(dimensions))} does not fit ${dimensions}D: ${why}`,
    );
  if ((rule.dimensions ?? dimensions) !== dimensions) {
    const isPortable =
      definition.transition.kind === 'totalistic' && neighbourhood.kind !== 'offsets' && !isMarked;
    const cure = isPortable ? `; for the same counts in any dimension, write ${rule.key}` : '';
    // Only a rule that was worked out for some dimensions has a string that does not show them.
    throw refuse(
      isPortable && `${rule}` === rule.key
        ? `it was worked out for ${rule.dimensions}D; give parseRule the dimensions too`
        : `it is a ${rule.dimensions}D rule${cure}`,
    );
  }
  const size = sizeOf(neighbourhood, dimensions);
  if (size >= Number.MAX_SAFE_INTEGER)
    throw refuse('a cell has over 2^53 neighbours; use a smaller radius');
  const checkCount = (what: string, count: number) => {
    if (count > size)
      throw refuse(`it has ${what} ${count}, but a cell has only ${size} neighbours`);
  };

  let { transition } = definition;
  if (transition.kind === 'proportional') ({ transition } = proportional(dimensions));
  if (transition.kind === 'cell' && size > MAX_OFFSETS) {
    throw refuse(
      `it would be handed ${size} neighbours, past the limit of ${MAX_OFFSETS}; use byCount`,
    );
  }
  if (transition.kind === 'count') {
    for (const bands of transition.bands) checkCount('a change at', bands[bands.length - 1].from);
  }
  if (transition.kind === 'totalistic') {
    // The default rule runs even in 1D, where no cell has three neighbours.
    if (!isConway(definition)) {
      checkCount('birth on', highest(transition.birth));
      checkCount('survival on', highest(transition.survival));
    }
    const bands = bandsOf(transition, states).map((row) => row.filter(({ from }) => from <= size));
    transition = { kind: 'count', bands };
  }
  if (isMarked && size > MAX_FLAT_NEIGHBOURS)
    throw refuse(`History and Super take up to ${MAX_FLAT_NEIGHBOURS} neighbours, not ${size}`);
  return {
    key: `${dimensions}D ${transition.kind} ${rule.key}`,
    dimensions,
    states: rule.states,
    neighbourhood,
    transition: isMarked ? { kind: 'marked', base: transition } : transition,
  };
}
