import { type Box, holds, padded } from '../cells/box';
import type { Adjacency } from '../cells/components';
import { exactCellAt, type Grid } from '../edges';
import { lawOf } from '../rule/bind';
import type { Rule } from '../rule/rule';
import { offsetsOf, radiusOf } from '../stencil';

/** Which cells touch under a rule, on a grid that covers `extent` or else in unbounded space. */
export function adjacencyOf(rule: Rule, grid: Grid | undefined, extent: Box): Adjacency {
  const dimensions = extent.min.length;
  const { neighbourhood } = lawOf(rule, dimensions);
  const offsets = offsetsOf(neighbourhood, dimensions);
  const first = extent.min.map((at) => (Number.isFinite(at) ? BigInt(at) : 0n));
  const landing = (coord: number[]): number[][] => {
    if (!grid || holds(extent, coord)) return [coord];
    const cell = exactCellAt(
      coord.map((at, axis) => BigInt(at) - first[axis]),
      grid,
    );
    return cell ? [cell.map((at, axis) => Number(at + first[axis]))] : [];
  };
  const reach = first.map((_, axis) =>
    grid?.edges[axis] === 'dead' ? 0 : radiusOf(neighbourhood),
  );
  return {
    offsets,
    interior: padded(
      extent,
      reach.map((cells) => -cells),
    ),
    neighboursOf: (cell) =>
      offsets.flatMap((offset) => landing(cell.map((at, axis) => at + offset[axis]))),
  };
}
