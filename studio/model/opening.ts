import { createBoard } from '../../lib';
import { begin, newScene, type Timeline } from './timeline';

const SHAPE = [121, 91];
/** This seed stays lively for 1,500 generations. */
const SOUP = { shape: [40, 30], random: { seed: 363, density: 0.35 } };

/** A soup mirrored into all four quarters, which Life then keeps symmetric like a kaleidoscope. */
export function opening(): Timeline {
  const middle = SHAPE.map((side) => (side - 1) / 2);
  const quarter = createBoard({ shape: SHAPE }).union(createBoard(SOUP)).translate(middle);
  const half = quarter.union(quarter.reflect(0));
  const world = half.union(half.reflect(1));
  const comments = ["A mirrored soup under Conway's rule. Draw on it to break the symmetry."];
  return begin(newScene(world, { name: 'Kaleidoscope', comments }));
}
