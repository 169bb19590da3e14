import { type Board, checkBoardSize, fromPlanes } from './board';
import { emptyPlanes, type Planes, planesFromCells } from './cells/planes';
import { checkInteger, checkKeys, LifeError, show } from './errors';
import {
  type Coord,
  type Grid,
  gridFrom,
  type GridOptions,
  isBelow,
  isCollection,
  shapeFrom,
  volume,
} from './grid';
import { randomBits, type RandomOptions } from './random';
import { planesOf } from './rule/law';
import { parseRule, readRule } from './rule/parse';
import type { Rule, RuleSpec } from './rule/rule';

/** All that a board needs to know of a `Pattern`. */
interface Placeable {
  toBoard(options: Omit<BoardOptions, (typeof STARTS)[number]>): Board;
}

/** Give at most one of `alive`, `cells`, `random` and `pattern`; with none, the board is empty. */
export interface BoardOptions<Source = Placeable> extends GridOptions {
  /** A string in any known notation, a name, or a rule as code. @default 'B3/S23' */
  readonly rule?: RuleSpec;
  /** The live cells, as indices or coordinates. */
  readonly alive?: Iterable<number | Coord>;
  /** A whole flat frame to go on from. */
  readonly cells?: Iterable<number>;
  /** A seeded soup. */
  readonly random?: RandomOptions;
  /** Placed in the centre. It brings its rule and grid, unless they are given here. */
  readonly pattern?: Source;
  /** The number of the first generation. @default 0 */
  readonly generation?: number;
}

const STARTS = ['alive', 'cells', 'random', 'pattern'] as const;
export const OPTIONS = ['size', 'dimensions', 'shape', 'edges', 'rule', ...STARTS, 'generation'];

/** The board that the options describe. `checkShape` may refuse it before any cell is allocated. */
export function boardFrom(
  options: BoardOptions = {},
  checkShape?: (shape: readonly number[]) => void,
): Board {
  checkOptions(options);
  if (options.pattern !== undefined) {
    const board = placed(options);
    checkShape?.(board.shape);
    return board;
  }
  const { grid, rule } = settingFrom(options);
  const { alive, generation = 0 } = options;
  checkShape?.(grid.shape);
  checkBoardSize(grid.shape, rule);
  checkInteger('generation', generation, 0);
  if (alive !== undefined && !isCollection(alive)) {
    throw new LifeError(`alive must be a list of indices or coordinates, but got ${show(alive)}`);
  }
  const board = fromPlanes({ grid, rule, generation }, planesFrom(options, grid, rule));
  return alive === undefined ? board : board.with(alive);
}

/** The options, plus the live cells that `gameFactory` takes as arguments. */
export function withAlive<Source>(
  options: BoardOptions<Source>,
  alive: (number | Coord)[],
): BoardOptions<Source> {
  checkOptions(options);
  if (alive.length === 0) return options;
  const start = STARTS.find((key) => options[key] !== undefined);
  if (start === undefined) return { ...options, alive };
  throw new LifeError(`Give live cells as arguments or the ${start} option, not both`);
}

function checkOptions(options: BoardOptions<unknown>): void {
  checkKeys('the options', options, OPTIONS);
  const given = STARTS.filter((key) => options[key] !== undefined);
  if (given.length > 1) {
    throw new LifeError(`Give only one of ${STARTS.join(', ')}, but got ${given.join(' and ')}`);
  }
}

/** The grid and the rule, which settle each other: a rule may imply dimensions or name a grid. */
export function settingFrom(options: BoardOptions<unknown>): { grid: Grid; rule: Rule } {
  const { size, shape, edges, rule: spec = 'B3/S23' } = options;
  const isStated = shape !== undefined || options.dimensions !== undefined;
  const stated = isStated ? shapeFrom(options).length : undefined;
  const parsed = parseRule(spec, stated);
  const dimensions = stated ?? parsed.dimensions ?? 2;
  const { rule, grid: named } = readRule(parsed, dimensions);
  if (named === undefined) return { grid: gridFrom({ size, shape, edges, dimensions }), rule };

  if (named.shape.includes(Infinity)) {
    throw new LifeError(
      `The rule's grid suffix leaves an axis unbounded, which a board cannot; give both sizes, or use createPattern`,
    );
  }
  const grid = gridFrom(named);
  const asked = gridFrom({
    ...(size === undefined ? { shape: shape ?? grid.shape } : { size, shape }),
    edges: edges === undefined ? grid.edges : edges,
  });
  if (describe(asked) === describe(grid)) return { grid, rule };
  throw new LifeError(
    `The rule names ${describe(grid)}, but the options ask for ${describe(asked)}; drop the rule's suffix or those options`,
  );
}

const describe = ({ shape, edges }: Grid): string =>
  `a ${shape.join('×')} grid with edges ${JSON.stringify(edges)}`;

function placed({ pattern, ...rest }: BoardOptions): Board {
  if (typeof pattern?.toBoard === 'function') return pattern.toBoard(rest);
  throw new LifeError(`pattern must be a Pattern or a catalogue name, but got ${show(pattern)}`);
}

function planesFrom({ cells, random }: BoardOptions, { shape }: Grid, rule: Rule): Planes {
  const [count, planes] = [volume(shape), planesOf(rule)];
  if (cells !== undefined) return planesFromCells(frameFrom(cells, shape, rule), planes);
  if (random !== undefined) return [randomBits(count, random), ...emptyPlanes(count, planes - 1)];
  return emptyPlanes(count, planes);
}

function frameFrom(
  cells: Iterable<number>,
  shape: readonly number[],
  { states }: Rule,
): ArrayLike<number> {
  if (!isCollection(cells)) {
    throw new LifeError(`cells must be a flat list of states, but got ${show(cells)}`);
  }
  const count = volume(shape);
  const misfit = (length: number | string) =>
    new LifeError(
      `A ${shape.join('×')} grid has ${count} cells, but cells has ${length}; give a flat frame, with the size or shape that it came from`,
    );
  const checked = (state: number, i: number) =>
    isBelow(state, states)
      ? state
      : checkInteger(`Under a rule with ${states} states, cells[${i}]`, state, 0, states - 1);

  if (Array.isArray(cells) || ArrayBuffer.isView(cells)) {
    const frame = cells as number[];
    if (frame.length !== count) throw misfit(frame.length);
    for (let i = 0; i < count; i++) checked(frame[i], i);
    return frame;
  }
  // Any other iterable may be endless, as a game is, or longer than a plain array can be.
  const frame = new Uint8Array(count);
  let length = 0;
  for (const state of cells) {
    if (length === count) throw misfit('more');
    frame[length] = checked(state, length++);
  }
  if (length < count) throw misfit(length);
  return frame;
}
