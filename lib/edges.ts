import { exactMod } from './whole';

/** A 2D border that wraps, but first reverses the other coordinate if `flip`, then adds `shift`. */
export interface Twist {
  readonly flip: boolean;
  readonly shift: number;
}

/** What lies past both ends of one axis. `'sphere'` holds for both axes of a square or neither. */
export type Edge = 'wrap' | 'dead' | 'mirror' | 'sphere' | Twist;

/** A box of cells and what lies past its borders. In a flat frame the first axis runs fastest. */
export interface Grid {
  /** Only a pattern's grid may have a side of Infinity, which has no borders. */
  readonly shape: readonly number[];
  readonly edges: readonly Edge[];
}

/** Whether crossing this edge leaves the other coordinates alone. */
export const isPlain = (edge: Edge): boolean => typeof edge === 'string' && edge !== 'sphere';

/**
 * The cell that a coordinate reads, however far off the grid it lies, or undefined past a dead
 * edge. Every engine derives its halos from this one mapping.
 */
export const cellAt = (coord: readonly number[], grid: Grid): number[] | undefined =>
  exactCellAt(coord.map(BigInt), grid)?.map(Number);

/** `cellAt` in BigInts: beside the largest grids, sums of coordinates pass 2^53. */
export function exactCellAt(coord: readonly bigint[], grid: Grid): bigint[] | undefined {
  const sizes = grid.shape.map((size) => (size === Infinity ? 0n : BigInt(size)));
  if (grid.edges[0] === 'sphere') return onSphere(coord, sizes[0]);
  const cell = [...coord];
  for (const [axis, size] of sizes.entries()) {
    const edge = grid.edges[axis];
    const crossings = size && (coord[axis] - exactMod(coord[axis], size)) / size;
    if (crossings === 0n) continue;
    if (edge === 'dead') return undefined;
    if (edge === 'mirror' && crossings % 2n) cell[axis] = -1n - cell[axis];
    if (typeof edge === 'object') {
      const [other, shift] = [1 - axis, BigInt(edge.shift)];
      if (!edge.flip) cell[other] += shift * crossings;
      else if (crossings % 2n) cell[other] = shift - 1n - cell[other];
    }
  }
  return cell.map((at, axis) => (sizes[axis] ? exactMod(at, sizes[axis]) : at));
}

/** Top joins left and bottom joins right, so four turned copies of the grid tile the plane. */
function onSphere(coord: readonly bigint[], size: bigint): bigint[] {
  const [x, y] = coord.map((at) => exactMod(at, 2n * size));
  const back = (at: bigint) => 2n * size - 1n - at;
  if (y < size) return x < size ? [x, y] : [y, back(x)];
  return x < size ? [back(y), x] : [back(x), back(y)];
}
