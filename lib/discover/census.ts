import { fromJS } from 'immutable';
import { isCollection } from '../coords';
import { checkInteger, LifeError, show } from '../errors';
import { named } from './names';
import { type CensusParameters, checkSameParameters, storedParameters } from './parameters';
import { joined, lengthOf, type SoupRange } from './ranges';
import { OBJECT_KINDS, type ObjectCount, SOURCE_KINDS, type Species } from './species';

export const OUTCOMES = ['settled', 'died', 'exploded', 'unsettled'] as const;

/** How a soup ended: as objects, as nothing, past `maxPopulation`, or at `maxGenerations`. */
export type Outcome = (typeof OUTCOMES)[number];

export interface Tally {
  readonly count: number;
  /** The first soup that did it, which `soupOf` replays; absent while the count is 0. */
  readonly soup?: number;
}

export interface CensusObject extends Species, Required<Tally> {}

/** What some soups left behind: a frozen value, whose JSON can be merged and resumed as it is. */
export interface Census {
  readonly parameters: CensusParameters;
  /** How many soups were run. */
  readonly soups: number;
  /** Which soups those are. */
  readonly ranges: readonly SoupRange[];
  readonly outcomes: Readonly<Record<Outcome, Tally>>;
  /** Rarest first. */
  readonly objects: readonly CensusObject[];
  /** Compares all of the above, so that a census is a key in Immutable's `Map` and `Set`. */
  equals(other: unknown): boolean;
  hashCode(): number;
}

/** They are not enumerable, so a census still prints, clones and compares as plain data. */
const METHODS: PropertyDescriptorMap = {
  equals: { value: equals },
  hashCode: { value: hashCode },
};

function equals(this: Census, other: unknown): boolean {
  return Object(other).equals === equals && fromJS(this).equals(fromJS(other));
}

function hashCode(this: Census): number {
  return fromJS(this).hashCode();
}

/** What a census is made of: lists in which the same object or outcome may come many times. */
interface Entries {
  readonly ranges: readonly SoupRange[];
  readonly outcomes: readonly (readonly [Outcome, Tally])[];
  readonly objects: readonly CensusObject[];
}

export function censusOf(parameters: CensusParameters, findings: Entries): Census {
  const ranges = joined(findings.ranges);
  const outcomes = summed([
    ...OUTCOMES.map((name) => [name, { count: 0 }] as const),
    ...findings.outcomes,
  ]);
  const objects = summed(findings.objects.map((object) => [object.id, object]));
  const data = {
    parameters,
    soups: lengthOf(ranges),
    ranges: frozen(ranges),
    outcomes: Object.freeze(
      Object.fromEntries(OUTCOMES.map((name) => [name, Object.freeze(outcomes.get(name))])),
    ) as Census['outcomes'],
    objects: frozen(
      [...objects.values()]
        .map((object) => (object.emits ? { ...object, emits: frozen([...object.emits]) } : object))
        .sort((a, b) => a.count - b.count || (a.id < b.id ? -1 : 1)),
    ),
  };
  return Object.freeze(Object.defineProperties(data, METHODS) as Census);
}

/** The sum of censuses that are known to be sound and to share their parameters. */
export const combined = (parameters: CensusParameters, censuses: readonly Census[]): Census =>
  censusOf(parameters, {
    ranges: censuses.flatMap(({ ranges }) => ranges),
    outcomes: censuses.flatMap(({ outcomes }) =>
      OUTCOMES.map((name) => [name, outcomes[name]] as const),
    ),
    objects: censuses.flatMap(({ objects }) => objects),
  });

/** One census of all the soups of several. They must share their parameters and no soup. */
export function mergeCensuses(...censuses: readonly (Census | Iterable<Census>)[]): Census {
  const all = censuses.flatMap((each) => (isCollection(each) ? [...each] : [each])).map(readCensus);
  if (all.length === 0) throw new LifeError('mergeCensuses needs at least one census');
  for (const { parameters } of all) checkSameParameters('merge', all[0].parameters, parameters);
  return combined(all[0].parameters, all);
}

/** Checks a census that came from outside, such as parsed JSON. */
export function readCensus(value: unknown): Census {
  const { parameters, ranges, outcomes, objects } = Object(value) as Census;
  if (!parameters || !outcomes || ![ranges, objects].every(Array.isArray)) {
    throw new LifeError(
      `A census has parameters, ranges, outcomes and objects, but got ${show(value)} without them`,
    );
  }
  const census = censusOf(storedParameters(parameters), {
    ranges: ranges.map(readRange),
    outcomes: OUTCOMES.map((name) => [name, readTally(name, outcomes[name])]),
    objects: objects.map(readObject),
  });
  const ended = OUTCOMES.reduce((sum, name) => sum + census.outcomes[name].count, 0);
  if (ended === census.soups) return census;
  throw new LifeError(`The census is damaged: it has ${census.soups} soups but ${ended} outcomes`);
}

function readRange(range: SoupRange): SoupRange {
  const from = checkInteger('The start of a range', range?.[0], 0);
  return [from, checkInteger('The end of a range', range[1], from)];
}

function readTally(name: string, tally: Tally | undefined): Tally {
  const count = checkInteger(`The count of ${name}`, tally?.count, 0);
  return count ? { count, soup: checkInteger(`The soup of ${name}`, tally?.soup, 0) } : { count };
}

export function readObject(value: unknown): CensusObject {
  const { id, kind, period, speed, population, emits, count, soup } = Object(value) as CensusObject;
  if (!isId(id) || ![...OBJECT_KINDS, ...SOURCE_KINDS].includes(kind)) {
    throw new LifeError(
      `A census object needs an id and a kind, but got ${show(id)} and ${show(kind)}`,
    );
  }
  return {
    id,
    ...named(id),
    kind,
    period: checkInteger(`The period of ${id}`, period, 1),
    ...(speed !== undefined && { speed: String(speed) }),
    population: checkInteger(`The population of ${id}`, population, 1),
    ...(emits !== undefined && { emits: readEmitted(id, emits) }),
    count: checkInteger(`The count of ${id}`, count, 1),
    soup: checkInteger(`The soup of ${id}`, soup, 0),
  };
}

const isId = (id: unknown): id is string =>
  typeof id === 'string' && /^(x[spq]|ov_|gun\d|puffer\d)/.test(id);

function readEmitted(source: string, emits: readonly ObjectCount[]): readonly ObjectCount[] {
  if (!Array.isArray(emits) || !emits.every((each) => isId(each?.id))) {
    throw new LifeError(`What ${source} emits must be a list of objects, but got ${show(emits)}`);
  }
  return emits.map(({ id, count }: ObjectCount) => ({
    id,
    ...named(id),
    count: checkInteger(`The count of ${id}`, count, 1),
  }));
}

/** Adds up the counts under each key, and keeps the rest from the tally with the first soup. */
function summed<K, T extends Tally>(entries: readonly (readonly [K, T])[]): Map<K, T> {
  const sums = new Map<K, T>();
  for (const [key, tally] of entries) {
    const sum = sums.get(key);
    const first = sum && (sum.soup ?? Infinity) <= (tally.soup ?? Infinity) ? sum : tally;
    sums.set(key, sum ? { ...first, count: sum.count + tally.count } : tally);
  }
  return sums;
}

const frozen = <T>(items: T[]): readonly T[] =>
  Object.freeze(items.map((item) => Object.freeze(item)));
