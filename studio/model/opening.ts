import { createBoard } from '../../lib';
import { coordOf, volume } from '../../lib/grid';
import { range } from './geometry';
import { type Moment, newScene } from './timeline';

const SHAPE = [121, 91];
/** This seed stays lively for 1,500 generations. */
const SOUP = { shape: [40, 30], random: { seed: 363, density: 0.35 } };

/** A soup mirrored into all four quarters, which Life then keeps symmetric like a kaleidoscope. */
export function opening(): Moment {
  const quarter = createBoard(SOUP);
  const alive = range(volume(SHAPE)).filter((index) => {
    const fromMiddle = coordOf(index, SHAPE).map((at, axis) =>
      Math.abs(at - (SHAPE[axis] - 1) / 2),
    );
    return fromMiddle.every((at, axis) => at < SOUP.shape[axis]) && quarter.get(fromMiddle);
  });
  const world = createBoard({ shape: SHAPE, alive });
  const comments = ["A mirrored soup under Conway's rule. Draw on it to break the symmetry."];
  return newScene(world, { name: 'Kaleidoscope', comments });
}
