import { checkInteger, LifeError, show } from '../errors';
import { storedRule } from '../rule/arrangement';
import { inOrder } from './cell-list';
import { type Census, type CensusObject, readObject } from './census';
import { figureOfId, isObjectId } from './object-id';
import type { Species } from './species';

export const BEHAVIOURS = ['settling', 'dying', 'exploding'] as const;

export type Behaviour = (typeof BEHAVIOURS)[number];

export interface Find extends CensusObject {
  /** Present if the object is two equal layers on some axis: a lower-dimensional one, doubled. */
  readonly thickened?: true;
}

/** What a sweep learnt about one rule. */
export interface Verdict {
  readonly rule: string;
  readonly behaviour: Behaviour;
  /** How many soups were run: few for an exploding rule. */
  readonly soups: number;
  /** How many different objects of each kind they left. */
  readonly spaceships: number;
  readonly oscillators: number;
  readonly stillLifes: number;
  /** Every gun, puffer and spaceship, and then the oscillators with the longest periods. */
  readonly finds: readonly Find[];
}

const OSCILLATORS_KEPT = 3;

/** Whether over a quarter of the soups have exploded or failed to settle. */
export const isExploding = ({ outcomes, soups }: Census): boolean =>
  4 * (outcomes.exploded.count + outcomes.unsettled.count) > soups;

export function verdictOn(census: Census): Verdict {
  const { parameters, soups, outcomes, objects } = census;
  const all = (kind: Species['kind']) => objects.filter((object) => object.kind === kind);
  const slowest = all('oscillator').sort((a, b) => b.period - a.period);
  const isDying = outcomes.died.count >= 0.99 * soups;
  return {
    rule: parameters.rule,
    behaviour: isExploding(census) ? 'exploding' : isDying ? 'dying' : 'settling',
    soups,
    spaceships: all('spaceship').length,
    oscillators: slowest.length,
    stillLifes: all('still-life').length,
    finds: [
      ...all('gun'),
      ...all('puffer'),
      ...all('spaceship'),
      ...slowest.slice(0, OSCILLATORS_KEPT),
    ].map(findOf),
  };
}

/** Checks a verdict that came from outside, such as parsed JSON. */
export function readVerdict(verdict: Verdict): Verdict {
  const { rule, behaviour, finds } = Object(verdict) as Verdict;
  if (typeof rule !== 'string' || !BEHAVIOURS.includes(behaviour) || !Array.isArray(finds)) {
    throw new LifeError(`The sweep is damaged at the rule ${show(rule)}`);
  }
  const count = (key: keyof Verdict) => checkInteger(`The ${key} of ${rule}`, verdict[key], 0);
  return {
    rule: storedRule(rule),
    behaviour,
    soups: count('soups'),
    spaceships: count('spaceships'),
    oscillators: count('oscillators'),
    stillLifes: count('stillLifes'),
    finds: finds.map(readObject).map(findOf),
  };
}

const findOf = (object: CensusObject): Find =>
  isThickened(object.id) ? { ...object, thickened: true } : object;

function isThickened(id: string): boolean {
  if (!isObjectId(id)) return false;
  const { shape, axes, states } = figureOfId(id);
  return shape.some((side, axis) => {
    const shadows = states.map((state, i) =>
      [state, axes.toSpliced(axis, 1).map((at) => at[i])].join(),
    );
    return side === 2 && 2 * new Set(shadows).size === states.length;
  });
}

/** What makes a rule worth searching, the weightiest first. */
const meritsOf = (verdict: Verdict): number[] => [
  Number(verdict.finds.some(({ emits }) => emits)),
  Math.sign(verdict.spaceships),
  Number(verdict.behaviour !== 'exploding'),
  verdict.finds.filter(({ kind, thickened }) => kind === 'spaceship' && !thickened).length,
  verdict.spaceships,
  verdict.oscillators,
  verdict.stillLifes,
];

/** Best first. */
export const ranked = (verdicts: Iterable<Verdict>): Verdict[] =>
  [...verdicts]
    .map((verdict) => ({ verdict, merits: meritsOf(verdict) }))
    .sort((a, b) => inOrder(b.merits, a.merits) || (a.verdict.rule < b.verdict.rule ? -1 : 1))
    .map(({ verdict }) => verdict);
