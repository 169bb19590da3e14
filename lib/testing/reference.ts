import { List, Set } from 'immutable';
import { settingFrom, type SettingOptions } from '../board/setting';
import { cellsIn, type Coord } from '../coords';
import { cellAt } from '../edges';
import { checkKeys, LifeError } from '../errors';
import { checkedIndex, coordsIn } from '../grid';
import { lawOf } from '../rule/bind';
import { cellFunction } from '../rule/meaning';
import { parseRule } from '../rule/parse';
import { Space } from '../space';
import { toVector } from '../space/checks';
import { offsetsOf } from '../stencil';

/** The grid and the rule, as `createBoard` takes them. With no size or shape, space is unbounded. */
export type ReferenceOptions = SettingOptions;

const KEYS = ['size', 'dimensions', 'shape', 'edges', 'rule'];

type Cell = List<number>;

/** The live cells of the next generation, under any rule with two states. */
export function referenceStep(
  cells: Iterable<Coord>,
  options: ReferenceOptions | Space = {},
): Set<Cell> {
  const { alive, grid, offsets, rule } = checked(cells, options);

  const moved = (cell: Cell, offset: readonly number[], by = 1) =>
    cell.map((x, axis) => x + by * offset[axis]);
  const stateOf = (cell: Cell) => {
    const at = grid ? cellAt(cell.toArray(), grid) : cell;
    return at && alive.has(List(at)) ? 1 : 0;
  };
  const around = (cell: Cell) => offsets.map((offset) => stateOf(moved(cell, offset)));
  const lives = (cell: Cell) => rule(stateOf(cell), around(cell)) === 1;

  // With no grid, only a live cell or one that sees it can be alive next.
  const candidates = grid
    ? Set(coordsIn(grid.shape).map((at) => List(at)))
    : alive.union(alive.flatMap((cell) => offsets.map((offset) => moved(cell, offset, -1))));
  return candidates.filter(lives);
}

function checked(cells: Iterable<Coord>, options: ReferenceOptions | Space) {
  const coords = [...cellsIn<Coord>('The cells', cells)];
  const { grid, rule, dimensions } = settingOf(options, coords[0]);
  if (rule.states > 2)
    throw new LifeError(
      `A set of cells has two states, but ${rule.toString(dimensions)} has ${rule.states}`,
    );
  const law = lawOf(rule, dimensions);
  const [offsets, next] = [offsetsOf(law.neighbourhood, dimensions), cellFunction(law)];
  const nobody = offsets.map(() => 0);
  if (!grid && next(0, nobody) !== 0)
    throw new LifeError(
      'This rule gives birth with no live neighbours, so it needs a size or a shape',
    );
  const alive = coords.map((cell) => toVector('A coordinate', cell, dimensions).map(Number));
  if (grid) for (const cell of alive) checkedIndex(cell, grid.shape);
  return { alive: Set(alive.map((cell) => List(cell))), grid, offsets, rule: next };
}

function settingOf(options: ReferenceOptions | Space, first: Coord | undefined) {
  if (options instanceof Space) {
    if (options.noise)
      throw new LifeError('referenceStep has no noise; take it off the board first');
    if (options.isPacked || !options.grid) return options;
    throw new LifeError("A grid's coordinates start at 0 here; use the pattern's toBoard()");
  }
  checkKeys('the options of referenceStep', options, KEYS);
  const { size, shape, edges, rule = 'B3/S23' } = options;
  const dimensions = options.dimensions ?? shape?.length ?? (first && List(first).size);
  const parsed = parseRule(rule, dimensions);
  if ((size ?? shape ?? parsed.grid) !== undefined) {
    const setting = settingFrom({ ...options, dimensions });
    return { ...setting, dimensions: setting.grid.shape.length };
  }
  if (edges !== undefined) throw new LifeError('edges need a size or a shape');
  return { grid: undefined, rule: parsed, dimensions: dimensions ?? parsed.dimensions ?? 2 };
}
