// The marks of History and Super say where cells have been, which is no part of what an object is.
import { lawOf } from '../rule/bind';
import { hasMarks, withoutMarks } from '../rule/live';
import { WALL } from '../rule/marks';
import { cellFunction } from '../rule/meaning';
import type { Rule } from '../rule/rule';
import { tabulateRule } from '../rule/table/tabulate';
import type { Space } from '../space';
import { offsetsOf } from '../stencil';

const MAX_WALLED_NEIGHBOURS = 12;

/** The live cells under their own rule. Walls act on them, and so stay, as a third state. */
export function liveCellsOf(space: Space): Space {
  const { rule, dimensions } = space;
  if (!hasMarks(rule)) return space;
  const [cells, states] = [space.alive(), space.states()];
  const walls = cells.filter((_, i) => states[i] === WALL);
  if (walls.length > 0 && rule.neighbourCount(dimensions) > MAX_WALLED_NEIGHBOURS) return space;
  const plain = walls.length > 0 ? withWallsAlone(rule, dimensions) : withoutMarks(rule);
  const empty = space.subtract(space).withRule(plain);
  const live = empty.with(cells.filter((_, i) => states[i] % 2));
  return walls.length > 0 ? live.with(walls, 2) : live;
}

function withWallsAlone(rule: Rule, dimensions: number): Rule {
  const law = lawOf(rule, dimensions);
  const [next, marked] = [cellFunction(law), (state: number) => [0, 1, WALL][state]];
  const byCell = (state: number, around: number[]) =>
    state === 2 ? 2 : next(marked(state), around.map(marked)) % 2;
  const neighbourhood = offsetsOf(law.neighbourhood, dimensions);
  return tabulateRule({ byCell, states: 3, neighbourhood });
}
