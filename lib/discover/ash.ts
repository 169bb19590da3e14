// Proves that a soup has settled: its cells fall into pieces that each repeat when alone, and that
// never again come close enough to share a neighbour.
import type { Box } from '../cells/box';
import { Partition } from '../cells/partition';
import { radiusOf } from '../stencil';
import { boxOf, type CellList, forEachNearPair, shiftBetween, united, within } from './cell-list';
import type { Cycle, CycleCache } from './cycle-cache';

interface Piece {
  readonly cells: CellList;
  /** Undefined if the cells alone do not come back. */
  readonly cycle: Cycle | undefined;
}

/** For each so many generations of patience, a piece looks one reach further for its other parts. */
const PATIENCE_PER_REACH = 16;

/** Past this many pairs of cells, running two pieces together is quicker than comparing them. */
const MAX_COMPARED = 4096;

/** Velocities are fractions, and rounding must not hide a graze. */
const SLACK = 1e-6;

/** The cycles of the pieces, or undefined if no proof is found with periods up to `patience`. */
export function cyclesIn(
  ash: CellList,
  patience: number,
  cycleCache: CycleCache,
): Cycle[] | undefined {
  const reach = 2 * radiusOf(cycleCache.law.neighbourhood);
  const pieceOf = (cells: CellList): Piece => ({
    cells,
    cycle: cycleCache.cycleOf(cells, patience),
  });
  const clusters = new Partition(ash.length);
  forEachNearPair(ash, reach, (i, j) => clusters.join(i, j));
  let pieces = clusters.groups(ash).map(pieceOf);

  for (let distance = reach; ;) {
    const partition = new Partition(pieces.length);
    const repeating = pieces.every(({ cycle }) => cycle);
    if (repeating) {
      if (!joinThoseThatMeet(pieces, partition, reach, patience)) return undefined;
    } else {
      distance *= 2;
      if (distance * PATIENCE_PER_REACH > reach * patience) return undefined;
      joinFragments(pieces, partition, distance);
    }
    const groups = partition.groups(pieces);
    if (repeating && groups.length === pieces.length) return pieces.map(({ cycle }) => cycle!);
    pieces = groups.map((group) =>
      group.length === 1 ? group[0] : pieceOf(united(group.map(({ cells }) => cells))),
    );
  }
}

/** A piece that does not repeat may be part of something wider, as in a shuttle. */
function joinFragments(pieces: readonly Piece[], partition: Partition, distance: number): void {
  const boxes = pieces.map(({ cells }) => boxOf(cells));
  const near = (a: Box, b: Box) =>
    a.min.every((low, axis) => Math.max(low - b.max[axis], b.min[axis] - a.max[axis]) <= distance);
  pieces.forEach(({ cycle }, i) => {
    if (!cycle) boxes.forEach((box, j) => near(boxes[i], box) && partition.join(i, j));
  });
}

/** Pieces that may meet soon must be run together. False if some may meet later than that. */
function joinThoseThatMeet(
  pieces: readonly Piece[],
  partition: Partition,
  reach: number,
  patience: number,
): boolean {
  for (let i = 0; i < pieces.length; i++) {
    for (let j = 0; j < i; j++) {
      const time = meetingTime(pieces[i], pieces[j], reach + SLACK);
      if (time === Infinity || keepApart(pieces[i], pieces[j], reach)) continue;
      if (time > patience) return false;
      partition.join(i, j);
    }
  }
  return true;
}

/** When the moving boxes around two repeating pieces are first within reach on every axis. */
function meetingTime(a: Piece, b: Piece, reach: number): number {
  const first = a.cycle!;
  const second = b.cycle!;
  let from = 0;
  let to = Infinity;
  for (let axis = 0; axis < first.velocity.length; axis++) {
    // They are within reach while `a` has gained between `low` and `high` on `b`.
    const apart = b.cells[0][axis] - a.cells[0][axis];
    const low = apart + second.envelope.min[axis] - first.envelope.max[axis] - reach;
    const high = apart + second.envelope.max[axis] - first.envelope.min[axis] + reach;
    const gain = first.velocity[axis] - second.velocity[axis];
    if (gain === 0) {
      if (low > 0 || high < 0) return Infinity;
    } else {
      from = Math.max(from, Math.min(low / gain, high / gain));
      to = Math.min(to, Math.max(low / gain, high / gain));
    }
  }
  return from <= to ? from : Infinity;
}

/** Whether two pieces stay where they are and out of reach in all phases, though their boxes are near. */
function keepApart(a: Piece, b: Piece, reach: number): boolean {
  if ([a, b].some(({ cycle }) => cycle!.velocity.some((speed) => speed !== 0))) return false;
  const [first, second] = [a.cycle!.history, b.cycle!.history];
  if (first.length * second.length * a.cells.length * b.cells.length > MAX_COMPARED) return false;
  // Each history lies where its cycle was first met.
  const shift = shiftBetween(second[0], b.cells).map(
    (step, axis) => step + first[0][0][axis] - a.cells[0][axis],
  );
  for (const phase of second) {
    for (const cell of phase) {
      const moved = cell.map((at, axis) => at + (shift[axis] ?? 0));
      if (first.some((cells) => cells.some((other) => within(other, moved, reach)))) return false;
    }
  }
  return true;
}
