import { checkInteger, checkKeys, LifeError, show } from '../errors';
import { lawOf } from '../rule/bind';
import { Space } from '../space';
import { radiusOf } from '../stencil';
import { identifyCycle } from './identify-cycle';
import { identifyFate, unknown } from './identify-fate';
import type { IdentifyOptions, Identity } from './identity';
import { liveCellsOf } from './live-cells';
import { MAX_GENERATIONS } from './parameters';
import { findRecurrence, isBounded } from './recurrence';
import type { ObjectKind } from './species';
import { canLeaveGrid, offGrid, unroller } from './unroll';

/**
 * What a pattern is or becomes, or when a board's cycle starts and how long it is. Every answer
 * but `unknown` rests on a proof.
 */
export function identify(subject: Space, options: IdentifyOptions = {}): Identity {
  if (!(subject instanceof Space)) {
    throw new LifeError(
      `identify takes a Pattern or a Board, but got ${show(subject)}; parsePattern reads text`,
    );
  }
  if (subject.noise) {
    throw new LifeError(
      'A board with noise has no cycle to identify, as its draws never repeat; take the noise off first',
    );
  }
  const live = liveCellsOf(subject);
  if (live !== subject) {
    const identity = identify(live, options);
    // No id holds walls.
    if (live.rule.table) delete (identity as { id?: string }).id;
    return identity;
  }
  checkKeys('the options of identify', options, ['maxGenerations', 'maxPopulation']);
  const { maxGenerations = 32_768, maxPopulation } = options;
  checkInteger('maxGenerations', maxGenerations, 1, MAX_GENERATIONS);
  if (maxPopulation !== undefined) checkInteger('maxPopulation', maxPopulation, 1);
  const most =
    maxPopulation ??
    (isBounded(subject) ? Infinity : Math.max(100_000, 4 * Number(subject.exact.population)));
  const allows = (phase: Space) => phase.exact.population <= most;
  return (
    identifyFate(subject, { maxGenerations, maxPopulation: most }) ??
    shipOnTorus(subject, maxGenerations, allows) ??
    identifyByRepeat(subject, maxGenerations, allows)
  );
}

function identifyByRepeat(
  space: Space,
  maxGenerations: number,
  allows: (phase: Space) => boolean,
): Identity {
  const found = findRecurrence(space, maxGenerations, allows);
  if (Array.isArray(found))
    return unknown(found.length > maxGenerations ? 'maxGenerations' : 'maxPopulation', found);
  // Cells that felt the torus at first may have become a ship that does not.
  const ship = found.start > 0 && shipOnTorus(found.first, found.period, allows);
  if (ship) return { ...ship, start: found.start, generations: found.start + found.period };
  return identifyCycle(found);
}

/**
 * Every RLE3 file names a torus, and a ship that is too small to feel it is still a ship. Where the
 * whole grid is packed, though, the question is when all of it comes round again.
 */
function shipOnTorus(
  space: Space,
  maxGenerations: number,
  allows: (phase: Space) => boolean,
): (Identity & { kind: ObjectKind }) | undefined {
  const { grid, rule, dimensions } = space;
  const isTorus = grid?.edges.every((edge) => edge === 'wrap');
  if (!grid || !isTorus || space.isPacked || !canLeaveGrid(space)) return undefined;
  const reach = 2 * radiusOf(lawOf(rule, dimensions).neighbourhood);
  const fits = ({ exact: { bounds } }: Space) =>
    !bounds || grid.shape.every((size, axis) => bounds.max[axis] - bounds.min[axis] < size - reach);
  const free = offGrid(space);
  const identity = identifyByRepeat(
    unroller([free], grid)(free),
    maxGenerations,
    (phase) => allows(phase) && fits(phase),
  );
  return identity.kind === 'spaceship' ? identity : undefined;
}
