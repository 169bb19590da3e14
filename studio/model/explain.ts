import type { Space } from '../../lib';
import { holds, type Position } from './geometry';
import { fateOf } from './reading';
import type { Explanation } from './scene';
import { limitsOf } from './world';

/** A wide rule has too many neighbours to outline, but all are counted. */
const MAX_OUTLINED = 2048;

/** What becomes of a cell between `world` and `next`, and why. */
export function explain(
  cell: Position,
  before: readonly Space[],
  world: Space,
  next: Space,
): Explanation | undefined {
  if (cell.length !== world.dimensions || !holds(limitsOf(world), cell)) return undefined;
  const neighbours = world.neighboursOf(cell).map((cell) => ({
    cell,
    live: world.get(cell) === 1,
  }));
  const [state, nextState] = [world.get(cell), next.get(cell)];
  return {
    cell,
    state,
    next: nextState,
    ...fateOf(world, state, nextState, neighbours.filter(({ live }) => live).length),
    before: before.map((earlier) => earlier.get(cell)),
    neighbours: neighbours.length > MAX_OUTLINED ? [] : neighbours,
  };
}
