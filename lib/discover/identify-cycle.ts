// What `identify` says of a space whose cells all come back.
import type { Grid } from '../edges';
import type { Pattern } from '../pattern';
import { lawOf } from '../rule/bind';
import type { Space } from '../space';
import { idOf } from './canonical';
import { listCells } from './cell-list';
import type { Identity } from './identity';
import { type Measures, measuresOf } from './measures';
import { named } from './names';
import { atOrigin, cornerOf, isBounded, periodUnitOf, type Recurrence } from './recurrence';
import { spansAtMost } from './recurrence';
import { kindOf, type ObjectCount, type ObjectKind, prefixOf, speedOf } from './species';
import { symmetriesOf } from './symmetry';
import { canLeaveGrid, offGrid, unroller } from './unroll';

/** An id is chosen among all phases, which may hold this many cells together. */
const MAX_NAMED_CELLS = 2 ** 20;
/** Measuring reads every cell of every phase. */
const MAX_MEASURED_CELLS = 2 ** 23;
/** Cells further apart than this are too far for plain numbers. */
const MAX_SPAN = 2 ** 32;

export function identifyCycle(
  { start, period, first }: Recurrence,
  objects: readonly ObjectCount[] = [],
): Identity {
  const generations = start + period;
  let [min, max, again] = [Infinity, 0, first];
  for (again of first.trajectory(period)) {
    [min, max] = [Math.min(min, again.population), Math.max(max, again.population)];
  }
  if (max === 0) return { kind: 'dies', start, generations };
  const from = cornerOf(first);
  const displacement = cornerOf(again).map((at, axis) => Number(at - from[axis]));
  const kind = kindOf(period, displacement);
  const isSmall = max * period <= MAX_MEASURED_CELLS;
  const unbounded = isSmall && (first.grid ? freedFrom(first.grid, first, period) : first);
  const free = unbounded && spansAtMost(unbounded, MAX_SPAN) && atOrigin(unbounded);
  const id = free && max * period <= MAX_NAMED_CELLS && idOfCycle(free, period, kind);
  const measured = free || (isSmall && isBounded(first) && first);
  return {
    kind,
    start,
    period,
    displacement,
    ...(kind === 'spaceship' && { speed: speedOf(period, displacement) }),
    population: { min, max },
    ...(id && { id, ...named(id) }),
    ...((objects.length > 1 || objects[0]?.count > 1) && { parts: objects }),
    ...(kind !== 'still-life' && measured && measure(measured, period, kind)),
    generations,
  };
}

function* phasesOf<T>(first: Space, period: number, read: (phase: Space) => T): Generator<T> {
  for (const phase of first.trajectory(period - 1)) yield read(phase);
}

function idOfCycle(first: Space, period: number, kind: ObjectKind): string | undefined {
  const phases = [...phasesOf(first, period, listCells)];
  // An id is read back at generation 0.
  const unit = BigInt(periodUnitOf(first));
  const even = phases.filter((_, i) => (first.exact.generation + BigInt(i)) % unit === 0n);
  return idOf(prefixOf(phases, kind), even, first.rule);
}

function measure(first: Space, period: number, kind: ObjectKind): Measures {
  const { grid, rule, dimensions } = first;
  return measuresOf(
    listCells(first),
    phasesOf(first.step(), period, listCells),
    { period, moves: kind === 'spaceship' },
    grid ? undefined : symmetriesOf(lawOf(rule, dimensions)),
  );
}

/** The first phase of a cycle, off its grid, if it goes through the very same phases there. */
function freedFrom(grid: Grid, first: Space, period: number): Pattern | undefined {
  if (!canLeaveGrid(first)) return undefined;
  const unroll = unroller(phasesOf(first, period, offGrid), grid);
  const freed = unroll(offGrid(first));
  let free = freed;
  for (const phase of phasesOf(first.step(), period, offGrid)) {
    free = free.step();
    if (!free.equals(unroll(phase))) return undefined;
  }
  return freed;
}
