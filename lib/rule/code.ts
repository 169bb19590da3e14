import { isCollection } from '../coords';
import { checkInteger, checkKeys, LifeError, repeatable, show } from '../errors';
import { neighbourhoodFrom, sizeOf } from '../stencil';
import { type Counts, countsFrom } from './counts';
import { checkStates, type Definition, dimensionsOf, totalistic, totalisticOf } from './definition';
import type { Band } from './law';
import type { CountFunction, RuleCode } from './rule';

const KEYS = ['birth', 'survival', 'byCount', 'byCell', 'states', 'radius', 'neighbourhood'];
const MAX_CALLS = 2 ** 27;
const MAX_BANDS = 2 ** 20;

/** A rule given as an object. A relation and `byCount` are worked out for `dimensions` alone. */
export function readCode(code: RuleCode, dimensions: number | undefined): Definition {
  checkKeys('a rule', code, KEYS);
  const { birth, survival, byCount, byCell } = code as Record<string, unknown> & RuleCode;
  const counts = birth === undefined ? survival : birth;
  if ([counts, byCount, byCell].filter((form) => form !== undefined).length !== 1) {
    throw new LifeError('A rule object needs exactly one of: birth and survival, byCount, byCell');
  }
  const neighbourhood = neighbourhoodFrom(code, dimensions ?? 2);
  const rule = { states: checkStates(code.states ?? 2), neighbourhood };
  if (byCell !== undefined) {
    return { ...rule, transition: { kind: 'cell', next: checkFunction('byCell', byCell) } };
  }
  if (byCount === undefined) {
    return {
      ...rule,
      transition: totalistic(countsIn('birth', birth), countsIn('survival', survival)),
    };
  }
  dimensions ??= dimensionsOf(rule) ?? 2;
  const size = sizeOf(neighbourhood, dimensions);
  const next = checkFunction<CountFunction>('byCount', byCount);
  const calls = rule.states * (size + 1);
  const bands = repeatable('byCount', calls, () => tabulate(next, rule.states, size));
  return { ...rule, transition: totalisticOf(bands, size) ?? { kind: 'count', bands }, dimensions };
}

function checkFunction<F>(name: string, value: unknown): F {
  if (typeof value === 'function') return value as F;
  throw new LifeError(`${name} must be a function, but got ${show(value)}`);
}

function countsIn(name: string, counts: unknown = []): Counts {
  if (!isCollection(counts)) {
    throw new LifeError(
      `${name} must be a list of counts, such as [2, 3], but got ${show(counts)}`,
    );
  }
  const check = (count: unknown) => checkInteger(`Each count in ${name}`, count, 0);
  return countsFrom(Array.from(counts, check));
}

function tabulate(byCount: CountFunction, states: number, size: number): Band[][] {
  const tooLarge = (what: string) =>
    new LifeError(
      `byCount, with ${states} states and ${size} neighbours, ${what}; use a rule string or a smaller neighbourhood`,
    );
  if (states * (size + 1) > MAX_CALLS) throw tooLarge(`needs more than ${MAX_CALLS} calls`);
  let total = 0;
  return Array.from({ length: states }, (_, state) => {
    const bands: Band[] = [];
    for (let count = 0, last = NaN; count <= size; count++) {
      const next = byCount(state, count);
      if (next === last) continue;
      const name = `What byCount returns for a cell in state ${state} with ${count} live neighbours`;
      last = checkInteger(name, next, 0, states - 1) + 0;
      bands.push({ from: count, next: last });
      if (++total > MAX_BANDS) throw tooLarge(`changes its answer more than ${MAX_BANDS} times`);
    }
    return bands;
  });
}
