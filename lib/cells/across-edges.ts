/** Cells carried across a grid's edges, a box at a time. The grid's first cell is the origin. */
import { exactCellAt, type Grid } from '../edges';
import { exactMod, least } from '../whole';
import { type Box, enclosing, mapBox, overlap } from './box';
import type { Cells } from './cells';

/** A box that the edges send onto the grid in one patch: perhaps swapped, mirrored, then moved. */
interface Patch {
  readonly box: Box<bigint>;
  readonly landing: Box<bigint>;
  readonly swaps: boolean;
  readonly mirrors: readonly number[];
  readonly offset: readonly bigint[];
}

/** Where cells that may lie off the grid land on it. Past a dead edge they are lost. */
export function landings(cells: Cells, grid: Grid): Cells[] {
  const { envelope } = cells;
  return (envelope ? patchesOf(mapBox(envelope, BigInt), grid) : []).map((patch) => {
    const part = cells.cropped(patch.box);
    return patch.mirrors
      .reduce((image, axis) => image.mirrored(axis), patch.swaps ? part.permuted([1, 0]) : part)
      .translated(patch.offset);
  });
}

/** What the edges show of a grid's cells within a box that reaches past them. */
export function images(cells: Cells, grid: Grid, box: Box<bigint>): Cells[] {
  const { bounds } = cells;
  const isInUse = ({ landing }: Patch) => bounds && overlap(bounds, landing);
  return patchesOf(box, grid)
    .filter(isInUse)
    .map(({ landing, swaps, mirrors, offset }) => {
      const part = cells.cropped(landing).translated(offset.map((by) => -by));
      const image = mirrors.reduce((image, axis) => image.mirrored(axis), part);
      return swaps ? image.permuted([1, 0]) : image;
    });
}

/** Takes the largest patch from the first corner, and then the rest of the box along each axis. */
function patchesOf({ min, max }: Box<bigint>, grid: Grid): Patch[] {
  const first = exactCellAt(min, grid);
  const last = min.map((at, axis) => at + stretchFrom({ min, max }, axis, grid));
  const rest = min.flatMap((_, axis) => {
    if (last[axis] === max[axis]) return [];
    const end = max.map((at, other) => (other < axis ? last[other] : at));
    return patchesOf({ min: min.with(axis, last[axis] + 1n), max: end }, grid);
  });
  if (!first) return rest;
  const end = exactCellAt(last, grid)!;
  const movesAcross = (axis: number) =>
    exactCellAt(min.with(axis, last[axis]), grid)![1 - axis] !== first[1 - axis];
  const swaps = grid.edges[0] === 'sphere' && [0, 1].some(movesAcross);
  const mirrors = [...min.keys()].filter((axis) => end[axis] < first[axis]);
  const offset = (swaps ? min.toReversed() : min).map((at, axis) =>
    mirrors.includes(axis) ? first[axis] + 1n + at : first[axis] - at,
  );
  const landing = enclosing({ min: first, max: first }, { min: end, max: end });
  return [{ box: { min, max: last }, landing, swaps, mirrors, offset }, ...rest];
}

/** How far a walk from a box's first corner goes before it, or its landing, meets a border. */
function stretchFrom({ min, max }: Box<bigint>, axis: number, grid: Grid): bigint {
  if (grid.shape[axis] === Infinity) return max[axis] - min[axis];
  const size = BigInt(grid.shape[axis]);
  const stretch = least(max[axis] - min[axis], size - 1n - exactMod(min[axis], size));
  const [here, next] = [min, min.with(axis, min[axis] + 1n)].map((at) => exactCellAt(at, grid));
  if (stretch === 0n || !here || !next) return stretch;
  const onto = here.findIndex((at, other) => at !== next[other]);
  if (next[onto] === here[onto] - 1n) return least(stretch, here[onto]);
  return next[onto] === here[onto] + 1n ? least(stretch, size - 1n - here[onto]) : 0n;
}
