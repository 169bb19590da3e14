import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import type { Grid } from '../edges';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import { createPattern, type Pattern } from '../pattern';
import { againstBackground } from '../rule/background';
import { lawOf } from '../rule/bind';
import { fillsEmptySpace } from '../rule/law';
import { Space } from '../space';
import { radiusOf } from '../stencil';
import { idOf } from './canonical';
import { type CellList, cellsOf } from './cell-list';
import type { Sample } from './growth';
import { fateOf, unknown, type Whole } from './identify-fate';
import type { IdentifyOptions, Identity } from './identity';
import { liveCellsOf } from './live-cells';
import { type Measures, measuresOf } from './measures';
import { named } from './names';
import { MAX_GENERATIONS } from './parameters';
import { findRecurrence, type Recurrence } from './recurrence';
import { kindOf, type ObjectKind, prefixOf, speedOf } from './species';
import { symmetriesOf } from './symmetry';
import { unroller } from './unroll';

/** An id is chosen among all phases, which may hold this many cells together. */
const MAX_NAMED_CELLS = 2 ** 20;
/** Measuring reads every cell of every phase. */
const MAX_MEASURED_CELLS = 2 ** 23;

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
  const { maxGenerations = 10_000, maxPopulation } = options;
  checkInteger('maxGenerations', maxGenerations, 1, MAX_GENERATIONS);
  if (maxPopulation !== undefined) checkInteger('maxPopulation', maxPopulation, 1);
  const most =
    maxPopulation ??
    (isBounded(subject) ? Infinity : Math.max(100_000, 4 * Number(subject.exact.population)));
  const allows = (phase: Space) => phase.exact.population <= most;
  const fate = canLeaveGrid(subject) && fateOf(subject, { maxGenerations, maxPopulation: most });
  if (fate) return 'kind' in fate ? fate : ofRecurrence(fate);
  return shipOnTorus(subject, maxGenerations, allows) ?? ofSpace(subject, maxGenerations, allows);
}

function ofSpace(
  space: Space,
  maxGenerations: number,
  allows: (phase: Space) => boolean,
): Identity {
  const normalise = (phase: Space) =>
    isBounded(phase) ? phase : phase.translate(cornerOf(phase).map((at) => -at));
  const samples: Sample[] = [];
  const watched = (phase: Space) => {
    samples.push({ generation: samples.length, population: Number(phase.exact.population) });
    return allows(phase);
  };
  const found = findRecurrence(space, {
    maxGenerations,
    allows: watched,
    normalise,
    unit: unitOf(space),
  });
  if (typeof found === 'number')
    return unknown(found < maxGenerations ? 'maxPopulation' : 'maxGenerations', samples);
  // Cells that felt the torus at first may have become a ship that does not.
  const ship = found.start > 0 && shipOnTorus(found.first, found.period, allows);
  if (ship) return { ...ship, start: found.start, generations: found.start + found.period };
  return ofRecurrence(found);
}

/** Under a background that flashes, the same cells mean the same only in every other generation. */
function unitOf(space: Space): number {
  const law = isBounded(space) ? undefined : againstBackground(lawOf(space.rule, space.dimensions));
  return law?.transition.kind === 'strobing' ? 2 : 1;
}

/** The first corner of the cells, on the axes that have no ends. */
const cornerOf = ({ exact, extent }: Space): bigint[] =>
  extent.min.map((first, axis) => (first === -Infinity ? (exact.bounds?.min[axis] ?? 0n) : 0n));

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

type Phases = Pick<Recurrence<Space>, 'first' | 'period'>;

function ofRecurrence(cycle: Whole): Identity {
  const { start, period, first, again, parts } = cycle;
  const generations = start + period;
  let [min, max] = [Infinity, 0];
  for (const { population } of phasesOf(cycle))
    [min, max] = [Math.min(min, population), Math.max(max, population)];
  if (max === 0) return { kind: 'dies', start, generations };
  const from = cornerOf(first);
  const displacement = cornerOf(again).map((at, axis) => Number(at - from[axis]));
  const kind = kindOf(period, displacement);
  const isSmall = max * period <= MAX_MEASURED_CELLS;
  const free = isSmall ? atHome(first.grid ? freedFrom(first.grid, cycle) : first) : undefined;
  const id = free && max * period <= MAX_NAMED_CELLS && idOfCycle({ first: free, period }, kind);
  const measured = free ?? (isSmall && isBounded(first) && first);
  return {
    kind,
    start,
    period,
    displacement,
    ...(kind === 'spaceship' && { speed: speedOf(period, displacement) }),
    population: { min, max },
    ...(id && { id, ...named(id) }),
    ...(parts && { parts }),
    ...(kind !== 'still-life' && measured && measure({ first: measured, period }, kind)),
    generations,
  };
}

const phasesOf = ({ first, period }: Phases) => first.trajectory(period - 1);

function* listsOf(phases: Phases): Generator<CellList> {
  for (const phase of phasesOf(phases)) yield cellsOf(phase.coords(), phase.states());
}

/** The cells with their box at the origin, unless they lie too far apart for plain numbers. */
function atHome(space: Space | undefined): Space | undefined {
  const bounds = space?.exact.bounds;
  if (!bounds || bounds.max.some((high, axis) => high - bounds.min[axis] > 2 ** 32)) return;
  return space.translate(bounds.min.map((at) => -at));
}

function idOfCycle(cycle: Phases, kind: ObjectKind): string | undefined {
  // An id is read back at generation 0.
  const [unit, start] = [BigInt(unitOf(cycle.first)), cycle.first.exact.generation];
  const phases = [...listsOf(cycle)];
  const even = phases.filter((_, i) => (start + BigInt(i)) % unit === 0n);
  return idOf(prefixOf(phases, kind), even, cycle.first.rule);
}

function measure({ first, period }: Phases, kind: ObjectKind): Measures {
  const { grid, rule, dimensions } = first;
  return measuresOf(
    cellsOf(first.coords(), first.states()),
    listsOf({ first: first.step(), period }),
    { period, moves: kind === 'spaceship' },
    grid ? undefined : symmetriesOf(lawOf(rule, dimensions)),
  );
}

/** The first phase of a cycle, off its grid, if it goes through the very same phases there. */
function freedFrom(grid: Grid, cycle: Phases): Pattern | undefined {
  if (!canLeaveGrid(cycle.first)) return undefined;
  const unroll = unroller(phasesOffGrid(cycle), grid);
  const first = unroll(offGrid(cycle.first));
  let free = first;
  for (const phase of phasesOffGrid({ first: cycle.first.step(1), period: cycle.period })) {
    free = free.step(1);
    if (!free.equals(unroll(phase))) return undefined;
  }
  return first;
}

function* phasesOffGrid(cycle: Phases): Generator<Pattern> {
  for (const phase of phasesOf(cycle)) yield offGrid(phase);
}

const offGrid = (space: Space): Pattern => createPattern(space, { bounded: false });
