import type { Identity } from './identify';

/** One line that says what `identify` found, all but the id. */
export function describeIdentity(identity: Identity): string {
  const { kind, start, period, displacement, speed, population, generations, limit } = identity;
  if (kind === 'unknown') {
    const grown = limit === 'maxPopulation' ? ', when the population was past the limit' : '';
    return `unknown: no repeat by generation ${generations}${grown}`;
  }
  const after = `after ${start} ${start === 1 ? 'generation' : 'generations'}`;
  if (kind === 'dies') return start === 0 ? 'dies: it is empty' : `dies ${after}`;
  const { min, max } = population;
  return [
    kind.replace('-', ' '),
    kind !== 'still-life' && `period ${period}`,
    speed && `moves (${displacement?.join(', ')}) at ${speed}`,
    min === max ? `population ${min}` : `population ${min} to ${max}`,
    start !== 0 && after,
  ]
    .filter(Boolean)
    .join(', ');
}
