import { Board } from '../board';
import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import type { Grid } from '../grid';
import { createPattern, Pattern, withParts } from '../pattern';
import { fillsEmptySpace } from '../pattern/checks';
import { lawOf } from '../rule/bind';
import { radiusOf } from '../stencil';
import { idOf } from './canonical';
import { type Cells, cellsOf } from './cells';
import { MAX_GENERATIONS } from './parameters';
import { findRecurrence, type Frame, type Recurrence } from './recurrence';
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
export function identify(subject: Pattern | Board, options: IdentifyOptions = {}): Identity {
  if (!(subject instanceof Pattern || subject instanceof Board)) {
    throw new LifeError(
      `identify takes a Pattern or a Board, but got ${show(subject)}; parsePattern reads text`,
    );
  }
  checkKeys('the options of identify', options, ['maxGenerations', 'maxPopulation']);
  const { maxGenerations = 10_000, maxPopulation } = options;
  checkInteger('maxGenerations', maxGenerations, 1, MAX_GENERATIONS);
  if (maxPopulation !== undefined) checkInteger('maxPopulation', maxPopulation, 1);
  if (subject instanceof Board) return ofBoard(subject, maxGenerations, maxPopulation);

  const isFinite = subject.grid?.shape.every(Number.isFinite);
  const most =
    maxPopulation ??
    (isFinite ? Infinity : Math.max(100_000, 4 * Number(subject.exact.population)));
  const allows = (frame: Pattern) => frame.exact.population <= most;
  return shipOnTorus(subject, maxGenerations, allows) ?? ofPattern(subject, maxGenerations, allows);
}

function ofPattern(
  pattern: Pattern,
  maxGenerations: number,
  allows: (frame: Pattern) => boolean,
): Identity {
  const { grid, dimensions } = pattern;
  const cornerOf = ({ exact: { bounds } }: Pattern) =>
    Array.from({ length: dimensions }, (_, axis) =>
      bounds && (grid?.shape[axis] ?? Infinity) === Infinity ? bounds.min[axis] : 0n,
    );
  const normalise = (frame: Pattern) => frame.translate(cornerOf(frame).map((at) => -at));
  const found = findRecurrence(pattern, { maxGenerations, allows, normalise });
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

function ofBoard(
  board: Board,
  maxGenerations: number,
  maxPopulation: number | undefined,
): Identity {
  const allows = (frame: Board) => maxPopulation === undefined || frame.population <= maxPopulation;
  const found = findRecurrence(board, { maxGenerations, allows, normalise: (frame) => frame });
  if (typeof found === 'number') return unknown(found, maxGenerations);
  return ofCycle(found, Array(board.dimensions).fill(0), (kind) => idOffGrid(found, board, kind));
}

/** Every RLE3 file names a torus, and a ship that is too small to feel it is still a ship. */
function shipOnTorus(
  pattern: Pattern,
  maxGenerations: number,
  allows: (frame: Pattern) => boolean,
): (Identity & { kind: ObjectKind }) | undefined {
  const { grid, rule, dimensions } = pattern;
  if (!grid?.edges.every((edge) => edge === 'wrap') || !canLeaveGrid(pattern)) return undefined;
  const reach = 2 * radiusOf(lawOf(rule, dimensions).neighbourhood);
  const fits = ({ exact: { bounds } }: Pattern) =>
    !bounds || grid.shape.every((size, axis) => bounds.max[axis] - bounds.min[axis] < size - reach);
  const free = offGrid(pattern);
  const identity = ofPattern(
    unroller([free], grid)(free),
    maxGenerations,
    (frame) => allows(frame) && fits(frame),
  );
  return identity.kind === 'spaceship' ? identity : undefined;
}

const canLeaveGrid = ({ rule, dimensions }: Pattern | Board): boolean =>
  rule.isCompiled &&
  dimensions <= MAX_PATTERN_DIMENSIONS &&
  !fillsEmptySpace(lawOf(rule, dimensions).transition);

const unknown = (generations: number, maxGenerations: number): Identity => ({
  kind: 'unknown',
  generations,
  limit: generations < maxGenerations ? 'maxPopulation' : 'maxGenerations',
});

function ofCycle<T extends Frame<T> & { readonly population: number }>(
  cycle: Recurrence<T>,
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

function* phasesOf<T extends Frame<T>>({
  first,
  period,
}: Pick<Recurrence<T>, 'first' | 'period'>): Generator<T> {
  for (let time = 0, phase = first; time < period; time++, phase = phase.step(1)) yield phase;
}

function idOfCycle(
  cycle: Pick<Recurrence<Pattern>, 'first' | 'period'>,
  kind: ObjectKind,
): string | undefined {
  const { min, max } = cycle.first.exact.bounds!;
  if (max.some((high, axis) => high - min[axis] > 2 ** 32)) return undefined;
  const first = cycle.first.translate(min.map((at) => -at));
  const phases: Cells[] = [];
  for (const phase of phasesOf({ ...cycle, first }))
    phases.push(cellsOf(phase.coords(), phase.states()));
  return idOf(prefixOf(phases, kind), phases, first.rule);
}

/** The id of a cycle on a grid, if its cells go through the very same phases without the grid. */
function idOffGrid<T extends Frame<T> & (Pattern | Board)>(
  cycle: Recurrence<T>,
  grid: Grid,
  kind: ObjectKind,
): string | undefined {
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

function* phasesOffGrid<T extends Frame<T> & (Pattern | Board)>(
  cycle: Pick<Recurrence<T>, 'first' | 'period'>,
): Generator<Pattern> {
  for (const phase of phasesOf(cycle)) yield offGrid(phase);
}

const offGrid = (frame: Pattern | Board): Pattern =>
  frame instanceof Board
    ? createPattern(frame, { bounded: false })
    : withParts(frame, { grid: undefined });
