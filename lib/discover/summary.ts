import type { Growth } from './growth';
import type { Identity, SourceIdentity } from './identity';
import type { ObjectCount } from './species';

/** A line names this many kinds of object, and counts the rest. */
const LISTED_KINDS = 12;

const GROWTHS: Record<Growth, string> = {
  level: 'stays level',
  linear: 'grows linearly',
  superlinear: 'grows faster than linearly',
  irregular: 'changes irregularly',
};

/** One line that says what `identify` found, all but the id. */
export function describeIdentity(identity: Identity): string {
  switch (identity.kind) {
    case 'unknown': {
      const { generations, limit, seen } = identity;
      const grown = limit === 'maxPopulation' ? ', when the population was past the limit' : '';
      const growth = seen.growth ? ` and ${GROWTHS[seen.growth]}` : '';
      return `unknown: no repeat by generation ${generations}${grown}; the population is ${seen.population}${growth}`;
    }
    case 'dies':
      return identity.start === 0 ? 'dies: it is empty' : `dies ${after(identity.start)}`;
    case 'settles': {
      const { start, objects } = identity;
      return `settles ${start === 0 ? 'from the start' : after(start)} into ${describeObjects(objects)}`;
    }
    case 'gun':
    case 'puffer':
      return [identity, ...(identity.others ?? [])].map(describeSource).join('; and a ');
    case 'still-life':
    case 'oscillator':
    case 'spaceship': {
      const { kind, start, period, population, name, parts, box, heat, volatility, mod } = identity;
      const { min, max } = population;
      const cycle = listed([
        kind.replace('-', ' '),
        kind !== 'still-life' && `period ${period}`,
        motionOf(identity),
        min === max ? `population ${min}` : `population ${min} to ${max}`,
        start !== 0 && after(start),
      ]);
      const details = listed([
        name ?? (parts && describeObjects(parts)),
        box && `box ${box.join('×')}`,
        heat !== undefined && `heat ${rounded(heat)}`,
        volatility !== undefined && `volatility ${rounded(volatility)}`,
        mod !== undefined && `mod ${mod}`,
      ]);
      return details ? `${cycle}; ${details}` : cycle;
    }
  }
}

/** Such as `8 × block, 1 × xs14_69la4ozx11`. */
export function describeObjects(objects: readonly ObjectCount[]): string {
  const rest = objects.slice(LISTED_KINDS).reduce((sum, { count }) => sum + count, 0);
  const named = objects
    .slice(0, LISTED_KINDS)
    .map(({ id, name, count }) => `${count} × ${name ?? id}`);
  return `${named.join(', ')}${rest > 0 ? ` and ${rest} more` : ''}`;
}

function describeSource(source: SourceIdentity): string {
  const { kind, period, emits, interval } = source;
  const isRake = kind === 'puffer' && emits.every(({ id }) => /^(x|ov_)q/.test(id));
  return listed([
    isRake ? 'puffer (a rake)' : kind,
    `period ${period}`,
    motionOf(source),
    `emits ${describeObjects(emits)}`,
    interval !== undefined && `in a stream of period ${interval}`,
  ]);
}

const motionOf = ({ displacement, speed }: Pick<SourceIdentity, 'displacement' | 'speed'>) =>
  speed && `moves (${displacement.join(', ')}) at ${speed}`;

const after = (start: number) => `after ${start} ${start === 1 ? 'generation' : 'generations'}`;

const listed = (facts: readonly (string | false | undefined)[]) => facts.filter(Boolean).join(', ');

const rounded = (value: number) => Number(value.toFixed(2));
