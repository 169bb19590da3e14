import { cellAt } from './edges';
import { checkedIndex, type Coord, coordOf, type Grid, indexOf } from './grid';
import type { Offset } from './rule/law';

/** The index that each offset reads from a cell, leaving out those past a dead edge. */
export function neighboursOf(
  cell: number | Coord,
  grid: Grid,
  offsets: readonly Offset[],
): number[] {
  const centre = coordOf(checkedIndex(cell, grid.shape), grid.shape);
  return offsets.flatMap((offset) => {
    const coord = centre.map((at, axis) => at + offset[axis]);
    const read = cellAt(coord, grid);
    return read === undefined ? [] : indexOf(read, grid.shape);
  });
}
