import type { Space } from '../../lib';
import { holds, type Position } from './geometry';
import { nextByRule } from './noise';
import { fateInTable, fateOf, hasOwnStates, verdictOn } from './reading';
import type { Explanation } from './scene';
import { fillsEmptySpace, limitsOf } from './world';

/** A wide rule has too many neighbours to outline, but all are counted. */
const MAX_OUTLINED = 2048;

/** What becomes of a cell between `world` and `next`, and why. */
export function explain(
  cell: Position,
  before: readonly Space[],
  world: Space,
  next: Space,
): Omit<Explanation, 'age'> | undefined {
  if (cell.length !== world.dimensions || !holds(limitsOf(world), cell)) return undefined;
  const neighbours = world.neighboursOf(cell);
  const around = neighbours.map((each) => world.get(each));
  const isLive = (state: number) => (hasOwnStates(world.rule) ? state > 0 : state === 1);
  const outlined = neighbours.length > MAX_OUTLINED ? [] : neighbours;
  const [state, nextState] = [world.get(cell), next.get(cell)];
  const byRule = world.noise ? nextByRule(world).get(cell) : nextState;
  const ruled = fate(world, state, byRule, around);
  return {
    cell,
    generation: world.exact.generation,
    state,
    next: nextState,
    ...(byRule === nextState ? ruled : overruled(ruled.reason, state, nextState)),
    before: before.map((earlier) => earlier.get(cell)),
    neighbours: outlined.map((cell, i) => ({ cell, live: isLive(around[i]) })),
  };
}

const overruled = (reason: string, state: number, next: number) => ({
  verdict: state === next ? 'Stays as it is.' : verdictOn(state, next),
  reason: `${reason} But noise overrules that this time.`,
});

function fate(world: Space, state: number, next: number, around: number[]) {
  if (hasOwnStates(world.rule)) return fateInTable(world.rule, state, next, around);
  if (world.grid?.shape.every(Number.isFinite) || !fillsEmptySpace(world))
    return fateOf(world, state, next, around.filter((each) => each === 1).length);
  const reason = 'This rule fills empty space, so the cells shown are those unlike the background.';
  return { verdict: verdictOn(state, next), reason };
}
