// Proves that cells have settled: they fall into pieces that each repeat when alone, and that never
// again come close enough to share a neighbour.
import type { Box } from '../cells/box';
import { Partition } from '../cells/partition';
import { boxOf, type CellList, clustersOf, united } from './cell-list';
import type { Cycle, CycleCache } from './cycle-cache';
import { contactsAmong, type Piece } from './piece';

interface Cluster {
  readonly cells: CellList;
  /** Undefined if the cells alone do not come back. */
  readonly cycle: Cycle | undefined;
}

/** A cluster looks one reach further for its other parts for each so many generations of period. */
const PERIOD_PER_REACH = 16;

/** The pieces of the ash at a generation, or undefined if no proof has periods up to `maxPeriod`. */
export function piecesIn(
  ash: CellList,
  generation: number,
  maxPeriod: number,
  cycleCache: CycleCache,
): Piece[] | undefined {
  const { reach } = cycleCache;
  const clusterOf = (cells: CellList): Cluster => ({
    cells,
    cycle: cycleCache.cycleOf(cells, maxPeriod),
  });
  const mayJoin = (distance: number) => distance * PERIOD_PER_REACH <= reach * maxPeriod;
  let clusters: Cluster[] = [];
  for (const cells of clustersOf(ash, reach)) {
    clusters.push(clusterOf(cells));
    if (!clusters.at(-1)!.cycle && !mayJoin(2 * reach)) return undefined;
  }

  for (let distance = reach; ;) {
    const partition = new Partition(clusters.length);
    if (clusters.every(({ cycle }) => cycle)) {
      const pieces = clusters.map(({ cells, cycle }) => ({
        cycle: cycle!,
        at: cells[0],
        since: generation,
      }));
      let areApart = true;
      // Pieces that may meet soon must be run together, as a glider and its reflectors.
      for (const { i, j, span } of contactsAmong(pieces, reach, generation)) {
        if (span[0] - generation > maxPeriod) return undefined;
        partition.join(i, j);
        areApart = false;
      }
      if (areApart) return pieces;
    } else {
      distance *= 2;
      if (!mayJoin(distance)) return undefined;
      joinFragments(clusters, partition, distance);
    }
    clusters = partition
      .groups(clusters)
      .map((group) =>
        group.length === 1 ? group[0] : clusterOf(united(group.map(({ cells }) => cells))),
      );
  }
}

/** A cluster that does not repeat may be part of something wider, as in a shuttle. */
function joinFragments(clusters: readonly Cluster[], partition: Partition, distance: number): void {
  const boxes = clusters.map(({ cells }) => boxOf(cells));
  const near = (a: Box, b: Box) =>
    a.min.every((low, axis) => Math.max(low - b.max[axis], b.min[axis] - a.max[axis]) <= distance);
  clusters.forEach(({ cycle }, i) => {
    if (!cycle) boxes.forEach((box, j) => near(boxes[i], box) && partition.join(i, j));
  });
}
