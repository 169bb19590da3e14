import { Partition } from '../cells/partition';
import { LifeError, show } from '../errors';
import { coordsIn, indexOf } from '../grid';

/** Takes a cell of a box to another, given the cell's distances from the low and the high sides. */
type Isometry = (low: number[], high: number[]) => number[];

function flip(axis: number): Isometry {
  return (low, high) => low.with(axis, high[axis]);
}

function swap(axis: number): Isometry {
  return (low) => low.with(0, low[axis]).with(axis, low[0]);
}

const quarterTurn: Isometry = (low, high) => low.with(0, high[1]).with(1, low[0]);

/** The moves that generate each symmetry, and how many leading sides must be equal for them. */
const SYMMETRIES = {
  none: () => ({ moves: [], square: 1 }),
  mirror: () => ({ moves: [flip(0)], square: 1 }),
  mirrors: (axes) => ({ moves: axes.map(flip), square: 1 }),
  point: () => ({ moves: [(_, high) => high], square: 1 }),
  diagonal: () => ({ moves: [swap(1)], square: 2 }),
  rotate: () => ({ moves: [quarterTurn], square: 2 }),
  full: (axes) => ({ moves: [flip(0), ...axes.map(swap)], square: axes.length }),
} satisfies Record<string, (axes: number[]) => { moves: Isometry[]; square: number }>;

export type SoupSymmetry = keyof typeof SYMMETRIES;

/** The moves that generate a symmetry. One that does not fit the box is refused. */
export function movesOf(symmetry: SoupSymmetry, shape: readonly number[]): Isometry[] {
  if (!Object.hasOwn(SYMMETRIES, symmetry)) {
    const names = Object.keys(SYMMETRIES).join(', ');
    throw new LifeError(`symmetry must be one of ${names}, but got ${show(symmetry)}`);
  }
  const { moves, square } = SYMMETRIES[symmetry]([...shape.keys()]);
  if (square <= shape.length && shape.slice(0, square).every((side) => side === shape[0]))
    return moves;
  throw new LifeError(
    `The symmetry '${symmetry}' needs a soup whose first ${square} sides are equal, but its shape is ${show(shape)}`,
  );
}

/** The axes that can be reversed, each alone, without changing a soup. */
export function mirroredAxes(symmetry: SoupSymmetry, dimensions: number): number[] {
  if (symmetry === 'mirror') return [0];
  return symmetry === 'mirrors' || symmetry === 'full' ? [...Array(dimensions).keys()] : [];
}

/** The cells of a box, in sets that live or die together, in the index order of their first. */
export function orbitsOf(symmetry: SoupSymmetry, shape: readonly number[]): number[][][] {
  const moves = movesOf(symmetry, shape);
  const cells = coordsIn(shape);
  const orbits = new Partition(cells.length);
  cells.forEach((low, index) => {
    const high = low.map((at, axis) => shape[axis] - 1 - at);
    for (const move of moves) orbits.join(index, indexOf(move(low, high), shape));
  });
  return orbits.groups(cells);
}
