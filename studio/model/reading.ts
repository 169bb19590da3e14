// Rules and fates in words.

import type { Rule, Space } from '../../lib';
import { range } from './geometry';
import { plural } from './wording';

type RuleInUse = Pick<Space, 'rule' | 'dimensions'>;
type Fate = { verdict: string; reason: string };
type Span = [from: number, to: number];

/** Whether its states past 1 have meanings of their own, and are not a dying cell's ages. */
export const hasOwnStates = ({ states, table, colours, stateNames }: Rule): boolean =>
  states > 2 && (table !== undefined || colours.length + stateNames.length > 0);

export const namesOfStates = (rule: Rule): string[] =>
  range(rule.states).map((state) => {
    const usual = ['Dead', 'Alive'][state] ?? `Dying ${state}`;
    return rule.stateNames[state] ?? (state && hasOwnStates(rule) ? `State ${state}` : usual);
  });

/** The counts of live neighbours that bring a cell to state 1, if the rule goes by counts. */
function livingSpans({ rule, dimensions }: RuleInUse, state: number): Span[] | undefined {
  const size = rule.neighbourCount(dimensions);
  const spans: Span[] = [];
  try {
    const listed = state ? rule.survival : rule.birth;
    const counts = listed ?? range(size + 1).filter((count) => rule.next(state, count) === 1);
    for (const count of counts) {
      if (count <= size)
        spans.push([spans.at(-1)?.[1] === count - 1 ? spans.pop()![0] : count, count]);
    }
    return spans;
  } catch {
    // `next` refuses a rule that goes by arrangements.
    return undefined;
  }
}

const inWords = (spans: Span[]): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    spans.flatMap(([from, to]) =>
      to - from > 1 ? [`${from} to ${to}`] : [...new Set([`${from}`, `${to}`])],
    ),
  );

export function describeRule(use: RuleInUse): string {
  const [size, { states }] = [use.rule.neighbourCount(use.dimensions), use.rule];
  if (hasOwnStates(use.rule))
    return `A cell has ${states} states. Its next follows from its own and those of its ${size} neighbours.`;
  const ageing = states > 2 ? ` A dying cell fades for ${plural(states - 2, 'generation')}.` : '';
  const [birth, survival] = [0, 1]
    .map((state) => livingSpans(use, state))
    .map((spans) => spans && inWords(spans));
  if (birth === undefined)
    return `A cell's fate depends on which of its ${size} neighbours are alive.${ageing}`;
  const born = birth ? `is born with ${birth} alive` : 'is never born';
  return `Of ${size} neighbours, a cell ${born}, and ${survival ? `survives with ${survival}` : 'never survives'}.${ageing}`;
}

export function fateInTable(rule: Rule, state: number, next: number, around: number[]): Fate {
  const names = namesOfStates(rule);
  const counts = names.flatMap((name, each) => {
    const count = around.filter((other) => other === each).length;
    return each && count ? [`${count} × ${name}`] : [];
  });
  return {
    verdict: next === state ? `Stays ${names[state]}.` : `${names[state]} becomes ${names[next]}.`,
    reason: `The rule gives this for ${counts.length ? `these neighbours: ${counts.join(', ')}` : 'a cell with no live neighbour'}.`,
  };
}

export const verdictOn = (state: number, next: number): string =>
  (state ? ['Dies.', 'Survives.'] : ['Stays dead.', 'Is born.'])[Number(next === 1)];

export function fateOf(use: RuleInUse, state: number, next: number, live: number): Fate {
  if (state > 1) {
    const verdict = next ? `Fades to state ${next}.` : 'Fades out.';
    return { verdict, reason: `It is dying, in state ${state}, and neighbours no longer matter.` };
  }
  const verdict = verdictOn(state, next);
  const size = use.rule.neighbourCount(use.dimensions);
  const counted = `${live} of its ${size} neighbours ${live === 1 ? 'is' : 'are'} alive`;
  const goal = state ? 'survival' : 'birth';
  const spans = livingSpans(use, state);
  const gives = next === 1 ? 'gives' : 'does not give';
  if (!spans) return { verdict, reason: `${counted}, in an arrangement that ${gives} ${goal}.` };
  if (spans.length === 0) return { verdict, reason: `${counted}, and this rule has no ${goal}.` };
  const miss =
    live < spans[0][0] ? ': too few' : live > spans[spans.length - 1][1] ? ': too many' : '';
  return { verdict, reason: `${counted}, and ${goal} takes ${inWords(spans)}${miss}.` };
}
