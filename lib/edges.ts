/** A 2D border that wraps, but first reverses the other coordinate if `flip`, then adds `shift`. */
export interface Twist {
  readonly flip: boolean;
  readonly shift: number;
}

/** What lies past both ends of one axis. `'sphere'` holds for both axes of a square or neither. */
export type Edge = 'wrap' | 'dead' | 'mirror' | 'sphere' | Twist;

export const mod = (value: number, size: number): number => ((value % size) + size) % size;

/** Whether crossing this edge leaves the other coordinates alone. */
export const isPlain = (edge: Edge): boolean => typeof edge === 'string' && edge !== 'sphere';

/**
 * The cell that a coordinate reads, however far off the grid it lies, or undefined past a dead
 * edge. Every engine derives its halos from this one mapping.
 */
export function cellAt(
  coord: readonly number[],
  { shape, edges }: { readonly shape: readonly number[]; readonly edges: readonly Edge[] },
): number[] | undefined {
  if (edges[0] === 'sphere') return onSphere(coord, shape[0]);
  const cell = [...coord];
  for (let axis = 0; axis < shape.length; axis++) {
    const [edge, laps] = [edges[axis], Math.floor(coord[axis] / shape[axis])];
    if (laps === 0) continue;
    if (edge === 'dead') return undefined;
    if (edge === 'mirror' && laps % 2) cell[axis] = -1 - cell[axis];
    if (typeof edge === 'object') {
      const other = 1 - axis;
      if (!edge.flip) cell[other] += edge.shift * laps;
      else if (laps % 2) cell[other] = edge.shift - 1 - cell[other];
    }
  }
  return cell.map((at, axis) => mod(at, shape[axis]));
}

/** Top joins left and bottom joins right, so four turned copies of the grid tile the plane. */
function onSphere(coord: readonly number[], size: number): number[] {
  const [x, y] = coord.map((at) => mod(at, 2 * size));
  const back = (at: number) => 2 * size - 1 - at;
  if (y < size) return x < size ? [x, y] : [y, back(x)];
  return x < size ? [back(y), x] : [back(x), back(y)];
}
