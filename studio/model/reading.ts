// Rules and fates in words.
import type { Band, Law } from '../../lib/rule/law';
import { sizeOf } from '../../lib/stencil';

type Span = [from: number, to: number];

/** The counts of live neighbours that bring a cell to state 1. */
const livingSpans = (bands: readonly Band[], size: number): Span[] =>
  bands.flatMap(({ from, next }, i): Span[] =>
    next === 1 ? [[from, (bands[i + 1]?.from ?? size + 1) - 1]] : [],
  );

const inWords = (spans: Span[]): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    spans.flatMap(([from, to]) =>
      to - from > 1 ? [`${from} to ${to}`] : [...new Set([`${from}`, `${to}`])],
    ),
  );

export function readingOf({ transition, neighbourhood, dimensions, states }: Law): string {
  const size = sizeOf(neighbourhood, dimensions);
  const ageing = states > 2 ? ` A dying cell fades for ${plural(states - 2, 'generation')}.` : '';
  if (transition.kind !== 'count')
    return `A cell's fate depends on which of its ${size} neighbours are alive.${ageing}`;
  const [birth, survival] = [0, 1].map((state) =>
    inWords(livingSpans(transition.bands[state], size)),
  );
  const born = birth ? `is born with ${birth} alive` : 'is never born';
  return `Of ${size} neighbours, a cell ${born}, and ${survival ? `survives with ${survival}` : 'never survives'}.${ageing}`;
}

export function fateOf(
  law: Law,
  state: number,
  next: number,
  live: number,
): { verdict: string; reason: string } {
  const { transition, neighbourhood, dimensions } = law;
  if (state > 1) {
    const verdict = next ? `Fades to state ${next}.` : 'Fades out.';
    return { verdict, reason: `It is dying, in state ${state}, and neighbours no longer matter.` };
  }
  const verdict = (state ? ['Dies.', 'Survives.'] : ['Stays dead.', 'Is born.'])[
    Number(next === 1)
  ];
  const size = sizeOf(neighbourhood, dimensions);
  const counted = `${live} of its ${size} neighbours ${live === 1 ? 'is' : 'are'} alive`;
  const goal = state ? 'survival' : 'birth';
  if (transition.kind !== 'count') {
    return {
      verdict,
      reason: `${counted}, in an arrangement that ${next === 1 ? 'gives' : 'does not give'} ${goal}.`,
    };
  }
  const spans = livingSpans(transition.bands[state], size);
  if (spans.length === 0) return { verdict, reason: `${counted}, and this rule has no ${goal}.` };
  const miss =
    live < spans[0][0] ? ': too few' : live > spans[spans.length - 1][1] ? ': too many' : '';
  return { verdict, reason: `${counted}, and ${goal} takes ${inWords(spans)}${miss}.` };
}

export const plural = (count: number | bigint, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${Number(count) === 1 ? '' : 's'}`;
