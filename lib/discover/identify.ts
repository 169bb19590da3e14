import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import type { Grid } from '../edges';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import { createPattern, type Pattern } from '../pattern';
import { lawOf } from '../rule/bind';
import { fillsEmptySpace } from '../rule/law';
import { Space } from '../space';
import { radiusOf } from '../stencil';
import { idOf } from './canonical';
import { type CellList, cellsOf } from './cell-list';
import { MAX_GENERATIONS } from './parameters';
import { findRecurrence, type Recurrence } from './recurrence';
import { kindOf, type ObjectKind, prefixOf, speedOf } from './species';
import { unroller } from './unroll';

export interface IdentifyOptions {
  /** How long to wait for a repeat. @default 10000 */
  readonly maxGenerations?: number;
  /** Gives up on more cells than this. @default none on a grid; else 100000, or four times the start */
  readonly maxPopulation?: number;
}

interface Findings {
  /** How many generations pass before the cycle begins, or before no cell is left. */
  readonly start: number;
  readonly period: number;
  /** How far the cells move in one period. */
  readonly displacement: readonly number[];
  /** For a spaceship: `c/4 diagonal`, `c/2 orthogonal`, `(2,1)c/6`, `(1,1,0)c/4`. */
  readonly speed?: string;
  /** The range over the cycle. */
  readonly population: { readonly min: number; readonly max: number };
  /**
   * The same in every phase, position and orientation, and `parsePattern` reads it back. A cycle
   * that needs its grid's edges has none, nor has one of millions of cells.
   */
  readonly id?: string;
  /** The option that ended the search. */
  readonly limit: keyof IdentifyOptions;
}

/** The named findings, and none of the others. */
type Only<Keys extends keyof Findings> = Pick<Findings, Keys> & {
  readonly [Key in Exclude<keyof Findings, Keys>]?: undefined;
};

export type Identity = {
  /** How many generations were looked at. */
  readonly generations: number;
} & (
  | ({ readonly kind: ObjectKind } & Only<Exclude<keyof Findings, 'limit'>>)
  | ({ readonly kind: 'dies' } & Only<'start'>)
  | ({ readonly kind: 'unknown' } & Only<'limit'>)
);

/** An id is chosen among all phases, which may hold this many cells together. */
const MAX_NAMED_CELLS = 2 ** 20;

/**
 * What a pattern is or becomes, or when a board's cycle starts and how long it is. Every answer
 * but `unknown` rests on a repeat that was seen.
 */
export function identify(subject: Space, options: IdentifyOptions = {}): Identity {
  if (!(subject instanceof Space)) {
    throw new LifeError(
      `identify takes a Pattern or a Board, but got ${show(subject)}; parsePattern reads text`,
    );
  }
  checkKeys('the options of identify', options, ['maxGenerations', 'maxPopulation']);
  const { maxGenerations = 10_000, maxPopulation } = options;
  checkInteger('maxGenerations', maxGenerations, 1, MAX_GENERATIONS);
  if (maxPopulation !== undefined) checkInteger('maxPopulation', maxPopulation, 1);
  const most =
    maxPopulation ??
    (isBounded(subject) ? Infinity : Math.max(100_000, 4 * Number(subject.exact.population)));
  const allows = (phase: Space) => phase.exact.population <= most;
  return shipOnTorus(subject, maxGenerations, allows) ?? ofSpace(subject, maxGenerations, allows);
}

function ofSpace(
  space: Space,
  maxGenerations: number,
  allows: (phase: Space) => boolean,
): Identity {
  const { grid } = space;
  const cornerOf = ({ exact, extent }: Space) =>
    extent.min.map((first, axis) => (first === -Infinity ? (exact.bounds?.min[axis] ?? 0n) : 0n));
  const normalise = (phase: Space) =>
    isBounded(phase) ? phase : phase.translate(cornerOf(phase).map((at) => -at));
  const found = findRecurrence(space, { maxGenerations, allows, normalise });
  if (typeof found === 'number') return unknown(found, maxGenerations);
  // Cells that felt the torus at first may have become a ship that does not.
  const ship = found.start > 0 && shipOnTorus(found.first, found.period, allows);
  if (ship) return { ...ship, start: found.start, generations: found.start + found.period };
  const [from, to] = [cornerOf(found.first), cornerOf(found.again)];
  const displacement = to.map((at, axis) => Number(at - from[axis]));
  return ofCycle(found, displacement, (kind) =>
    grid ? idOffGrid(found, grid, kind) : idOfCycle(found, kind),
  );
}

const isBounded = ({ extent }: Space): boolean => extent.min.every(Number.isFinite);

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
  const identity = ofSpace(
    unroller([free], grid)(free),
    maxGenerations,
    (phase) => allows(phase) && fits(phase),
  );
  return identity.kind === 'spaceship' ? identity : undefined;
}

const canLeaveGrid = ({ rule, dimensions }: Space): boolean =>
  rule.isCompiled &&
  dimensions <= MAX_PATTERN_DIMENSIONS &&
  !fillsEmptySpace(lawOf(rule, dimensions));

const unknown = (generations: number, maxGenerations: number): Identity => ({
  kind: 'unknown',
  generations,
  limit: generations < maxGenerations ? 'maxPopulation' : 'maxGenerations',
});

function ofCycle(
  cycle: Recurrence<Space>,
  displacement: number[],
  findId: (kind: ObjectKind) => string | undefined,
): Identity {
  const { start, period } = cycle;
  const generations = start + period;
  let [min, max] = [Infinity, 0];
  for (const { population } of phasesOf(cycle))
    [min, max] = [Math.min(min, population), Math.max(max, population)];
  if (max === 0) return { kind: 'dies', start, generations };
  const kind = kindOf(period, displacement);
  const id = max * period <= MAX_NAMED_CELLS ? findId(kind) : undefined;
  return {
    kind,
    start,
    period,
    displacement,
    ...(kind === 'spaceship' && { speed: speedOf(period, displacement) }),
    population: { min, max },
    ...(id && { id }),
    generations,
  };
}

const phasesOf = ({ first, period }: Pick<Recurrence<Space>, 'first' | 'period'>) =>
  first.trajectory(period - 1);

function idOfCycle(
  cycle: Pick<Recurrence<Space>, 'first' | 'period'>,
  kind: ObjectKind,
): string | undefined {
  const { min, max } = cycle.first.exact.bounds!;
  if (max.some((high, axis) => high - min[axis] > 2 ** 32)) return undefined;
  const first = cycle.first.translate(min.map((at) => -at));
  const phases: CellList[] = [];
  for (const phase of phasesOf({ ...cycle, first }))
    phases.push(cellsOf(phase.coords(), phase.states()));
  return idOf(prefixOf(phases, kind), phases, first.rule);
}

/** The id of a cycle on a grid, if its cells go through the very same phases without the grid. */
function idOffGrid(cycle: Recurrence<Space>, grid: Grid, kind: ObjectKind): string | undefined {
  if (!canLeaveGrid(cycle.first)) return undefined;
  const unroll = unroller(phasesOffGrid(cycle), grid);
  const first = unroll(offGrid(cycle.first));
  let free = first;
  for (const phase of phasesOffGrid({ first: cycle.first.step(1), period: cycle.period })) {
    free = free.step(1);
    if (!free.equals(unroll(phase))) return undefined;
  }
  return idOfCycle({ first, period: cycle.period }, kind);
}

function* phasesOffGrid(cycle: Pick<Recurrence<Space>, 'first' | 'period'>): Generator<Pattern> {
  for (const phase of phasesOf(cycle)) yield offGrid(phase);
}

const offGrid = (space: Space): Pattern => createPattern(space, { bounded: false });
