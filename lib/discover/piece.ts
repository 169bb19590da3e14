// Where repeating cells will be, or were, if nothing disturbs them, and whether something will.
import type { Box } from '../cells/box';
import { mod } from '../whole';
import { type CellList, moved, united } from './cell-list';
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
const SLACK = 1e-6;

/** Past this many pairs of cells, two pieces are taken to touch without comparing them. */
const MAX_COMPARED = 2 ** 25;

/** Up to this many pieces, trying every pair is quicker than sorting them. */
const LONG_LINE = 24;

export const phaseAt = ({ cycle, since }: Piece, generation: number): CellList =>
  cycle.history[mod(generation - since, cycle.period)];

function shiftAt({ cycle, at, since }: Piece, generation: number): number[] {
  const periods = Math.floor((generation - since) / cycle.period);
  return cycle.displacement.map(
    (step, axis) => at[axis] - cycle.history[0][0][axis] + periods * step,
  );
}

export const cellsAt = (piece: Piece, generation: number): CellList =>
  moved(phaseAt(piece, generation), shiftAt(piece, generation));

export const allCellsAt = (pieces: readonly Piece[], generation: number): CellList =>
  united(pieces.map((piece) => cellsAt(piece, generation)));

/** Three numbers for each axis: where a course's box starts and ends at a generation, and its velocity. */
function glideOf({ cycle, at, since }: Course, generation: number): number[] {
  const { velocity, envelope } = cycle;
  const glide: number[] = [];
  for (let axis = 0; axis < velocity.length; axis++) {
    const place = at[axis] + velocity[axis] * (generation - since);
    glide.push(
      place + envelope.min[axis] - SLACK,
      place + envelope.max[axis] + SLACK,
      velocity[axis],
    );
  }
  return glide;
}

/** Two courses are within reach while what `a` gains on `b` after generation 0 lies in this box. */
export function gainsToMeet(a: Course, b: Course, reach: number): Box {
  const [first, second] = [glideOf(a, 0), glideOf(b, 0)];
  return {
    min: a.cycle.velocity.map((_, axis) => second[3 * axis] - first[3 * axis + 1] - reach),
    max: a.cycle.velocity.map((_, axis) => second[3 * axis + 1] - first[3 * axis] + reach),
  };
}

/** When, from a generation on, two courses are within reach on every axis. */
export const meeting = (
  a: Course,
  b: Course,
  reach: number,
  generation: number,
): Span | undefined => overlap(glideOf(a, generation), glideOf(b, generation), reach, generation);

function overlap(a: number[], b: number[], reach: number, generation: number): Span | undefined {
  let from = 0;
  let to = Infinity;
  for (let at = a.length - 3; at >= 0; at -= 3) {
    const low = b[at] - a[at + 1] - reach;
    const high = b[at + 1] - a[at] + reach;
    const gain = a[at + 2] - b[at + 2];
    if ((low > 0 && gain <= 0) || (high < 0 && gain >= 0)) return undefined;
    if (gain === 0) continue;
    from = Math.max(from, (gain > 0 ? low : high) / gain);
    to = Math.min(to, (gain > 0 ? high : low) / gain);
  }
  return from <= to ? [generation + Math.floor(from), generation + Math.ceil(to)] : undefined;
}

/** Whether two pieces may come within reach from a generation on. */
export function mayTouch(a: Piece, b: Piece, reach: number, generation: number): boolean {
  const span = meeting(a, b, reach, generation);
  return span !== undefined && mayTouchDuring(a, b, reach, span);
}

function mayTouchDuring(a: Piece, b: Piece, reach: number, [from, to]: Span): boolean {
  // Pieces that keep their distance do nothing new once both are back in their first phase.
  const last = to === Infinity ? from + lcm(a.cycle.period, b.cycle.period) - 1 : to;
  const pairs = (last - from + 1) * a.cycle.history[0].length * b.cycle.history[0].length;
  if (pairs > MAX_COMPARED) return true;
  for (let time = from; time <= last; time++) {
    const [first, second] = [phaseAt(a, time), phaseAt(b, time)];
    const [here, there] = [shiftAt(a, time), shiftAt(b, time)];
    for (const cell of first) {
      for (const other of second) {
        let axis = here.length - 1;
        while (axis >= 0 && Math.abs(cell[axis] + here[axis] - other[axis] - there[axis]) <= reach)
          axis--;
        if (axis < 0) return true;
      }
    }
  }
  return false;
}

/** Each pair of pieces, by their positions, that may come within reach from a generation on. */
export function* contactsAmong(
  pieces: readonly Piece[],
  reach: number,
  generation: number,
): Generator<{ i: number; j: number; span: Span }> {
  const glides = pieces.map((piece) => glideOf(piece, generation));
  // Those that move along the first axis go first, and meet all. The rest are in line along it.
  const startOf = (i: number) => (glides[i][2] === 0 ? glides[i][0] : -Number.MAX_VALUE);
  const line = pieces.map((_, i) => i);
  const isLong = line.length > LONG_LINE;
  if (isLong) line.sort((i, j) => startOf(i) - startOf(j));
  for (let place = 0; place < line.length; place++) {
    const i = line[place];
    const end = isLong && glides[i][2] === 0 ? glides[i][1] + reach : Infinity;
    for (let next = place + 1; next < line.length && startOf(line[next]) <= end; next++) {
      const j = line[next];
      const span = overlap(glides[i], glides[j], reach, generation);
      if (span && mayTouchDuring(pieces[i], pieces[j], reach, span)) yield { i, j, span };
    }
  }
}
