import type { Coord } from './coords';
import { cellAt, type Grid } from './edges';
import { checkedIndex, coordOf, indexOf } from './grid';
import { lawOf } from './rule/bind';
import type { Rule } from './rule/rule';
import { offsetsOf, stencil, type StencilOptions } from './stencil';

/** The index that each offset reads from a cell, leaving out those past a dead edge. */
export function neighboursOf(
  cell: number | Coord,
  grid: Grid,
  rule: Rule,
  { radius, neighbourhood }: StencilOptions = {},
): number[] {
  const dimensions = grid.shape.length;
  const centre = coordOf(checkedIndex(cell, grid.shape), grid.shape);
  const offsets =
    radius === undefined && neighbourhood === undefined
      ? offsetsOf(lawOf(rule, dimensions).neighbourhood, dimensions)
      : stencil(dimensions, { radius, neighbourhood });
  return offsets.flatMap((offset) => {
    const coord = centre.map((at, axis) => at + offset[axis]);
    const read = cellAt(coord, grid);
    return read === undefined ? [] : indexOf(read, grid.shape);
  });
}
