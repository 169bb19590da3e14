// Where repeating cells will be, or were, if nothing disturbs them, and whether something will.
import type { Box } from '../cells/box';
import { type CellList, moved, united, within } from './cell-list';
import type { Cycle } from './cycle-cache';
import { lcm } from './divisors';

/** A box that glides for ever: at generation `since`, its envelope is counted from `at`. */
export interface Course {
  readonly cycle: Pick<Cycle, 'period' | 'displacement' | 'velocity' | 'envelope'>;
  readonly at: readonly number[];
  readonly since: number;
}

/** A cycle in space and time: it starts at generation `since`, with its first cell at `at`. */
export interface Piece extends Course {
  readonly cycle: Cycle;
}

/** From the first generation to the last; there may be no last. */
type Span = readonly [from: number, to: number];

/** Velocities are fractions, and rounding must not hide a graze. */
export const SLACK = 1e-6;

/** Past this many pairs of cells, two pieces are taken to touch without comparing them. */
const MAX_COMPARED = 2 ** 25;

export function phaseAt({ cycle, since }: Piece, generation: number): CellList {
  const { history, period } = cycle;
  return history[(((generation - since) % period) + period) % period];
}

function shiftAt({ cycle, at, since }: Piece, generation: number): number[] {
  const laps = Math.floor((generation - since) / cycle.period);
  return cycle.displacement.map((step, axis) => at[axis] - cycle.history[0][0][axis] + laps * step);
}

export const cellsAt = (piece: Piece, generation: number): CellList =>
  moved(phaseAt(piece, generation), shiftAt(piece, generation));

export const allCellsAt = (pieces: readonly Piece[], generation: number): CellList =>
  united(pieces.map((piece) => cellsAt(piece, generation)));

/** Where the origin of a course's envelope is on one axis. */
const placeAt = ({ cycle, at, since }: Course, axis: number, generation: number): number =>
  at[axis] + cycle.velocity[axis] * (generation - since);

/** Two courses are within reach while what `a` gains on `b` after `generation` lies in this box. */
export function gainsToMeet(a: Course, b: Course, reach: number, generation: number): Box {
  const [first, second] = [a.cycle.envelope, b.cycle.envelope];
  const apart = first.min.map(
    (_, axis) => placeAt(b, axis, generation) - placeAt(a, axis, generation),
  );
  return {
    min: apart.map((by, axis) => by + second.min[axis] - first.max[axis] - reach - SLACK),
    max: apart.map((by, axis) => by + second.max[axis] - first.min[axis] + reach + SLACK),
  };
}

/** When, from a generation on, two courses are within reach on every axis. */
export function meeting(a: Course, b: Course, reach: number, generation: number): Span | undefined {
  const first = a.cycle;
  const second = b.cycle;
  let from = 0;
  let to = Infinity;
  for (let axis = 0; axis < first.velocity.length; axis++) {
    // This is `gainsToMeet` without its arrays, as a search asks it millions of times.
    const apart = placeAt(b, axis, generation) - placeAt(a, axis, generation);
    const low = apart + second.envelope.min[axis] - first.envelope.max[axis] - reach - SLACK;
    const high = apart + second.envelope.max[axis] - first.envelope.min[axis] + reach + SLACK;
    const gain = first.velocity[axis] - second.velocity[axis];
    if (gain === 0) {
      if (low > 0 || high < 0) return undefined;
    } else {
      from = Math.max(from, Math.min(low / gain, high / gain));
      to = Math.min(to, Math.max(low / gain, high / gain));
    }
  }
  return from <= to ? [generation + Math.floor(from), generation + Math.ceil(to)] : undefined;
}

/** The meeting of two pieces, unless their cells are seen to stay out of reach all through it. */
export function contact(a: Piece, b: Piece, reach: number, generation: number): Span | undefined {
  const span = meeting(a, b, reach, generation);
  if (!span) return undefined;
  const [from, to] = span;
  // Pieces that keep their distance do nothing new once both are back in their first phase.
  const last = to === Infinity ? from + lcm(a.cycle.period, b.cycle.period) - 1 : to;
  const pairs = (last - from + 1) * a.cycle.history[0].length * b.cycle.history[0].length;
  if (pairs > MAX_COMPARED) return span;
  for (let time = from; time <= last; time++) {
    const [first, second] = [cellsAt(a, time), cellsAt(b, time)];
    if (first.some((cell) => second.some((other) => within(cell, other, reach)))) return span;
  }
  return undefined;
}

/** Each pair of pieces, by their positions, that may come within reach from a generation on. */
export function* contactsAmong(
  pieces: readonly Piece[],
  reach: number,
  generation: number,
): Generator<{ i: number; j: number; span: Span }> {
  // Pieces that move come first and meet all. The rest stand in a line, and meet only the next few.
  const starts = pieces.map(({ cycle, at }) =>
    cycle.velocity[0] === 0 ? at[0] + cycle.envelope.min[0] : -Number.MAX_VALUE,
  );
  const line = [...pieces.keys()].sort((i, j) => starts[i] - starts[j]);
  for (let place = 0; place < line.length; place++) {
    const i = line[place];
    const { cycle, at } = pieces[i];
    const end = cycle.velocity[0] === 0 ? at[0] + cycle.envelope.max[0] + reach : Infinity;
    for (let next = place + 1; next < line.length && starts[line[next]] <= end; next++) {
      const span = contact(pieces[i], pieces[line[next]], reach, generation);
      if (span) yield { i, j: line[next], span };
    }
  }
}
