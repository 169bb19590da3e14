import { cellAt } from '../../lib/edges';
import { lawOf } from '../../lib/rule/bind';
import { offsetsOf } from '../../lib/stencil';
import { type Coord, holds, minus, plus } from './geometry';
import { fateOf } from './reading';
import type { Explanation } from './scene';
import { limitsOf, settingOf, type World } from './world';

/** A wide rule has too many neighbours to outline, but all are counted. */
const MAX_OUTLINED = 2048;

/** What becomes of a cell between `world` and `next`, and why. */
export function explain(
  cell: Coord,
  before: readonly World[],
  world: World,
  next: World,
): Explanation | undefined {
  if (cell.length !== world.dimensions || !holds(limitsOf(world), cell)) return undefined;
  const law = lawOf(world.rule, world.dimensions);
  const neighbours = neighboursOf(cell, world).map((cell) => ({
    cell,
    live: world.get(cell) === 1,
  }));
  const [state, nextState] = [world.get(cell), next.get(cell)];
  return {
    cell,
    state,
    next: nextState,
    ...fateOf(law, state, nextState, neighbours.filter(({ live }) => live).length),
    before: before.map((earlier) => earlier.get(cell)),
    neighbours: neighbours.length > MAX_OUTLINED ? [] : neighbours,
  };
}

function neighboursOf(cell: Coord, world: World): Coord[] {
  const { origin, shape } = limitsOf(world);
  const grid = { shape, edges: settingOf(world).edges };
  return offsetsOf(lawOf(world.rule, world.dimensions).neighbourhood, world.dimensions)
    .map((offset) => cellAt(minus(plus(cell, offset), origin), grid))
    .filter((found) => found !== undefined)
    .map((found) => plus(found, origin));
}
