import { type Board, checkBoardSize, fromPlanes } from './board';
import { checkInteger, checkKeys, LifeError, show } from './errors';
import { type Coord, type Grid, gridFrom, type GridOptions, isCollection, volume } from './grid';
import { randomBits, type RandomOptions } from './random';
import { planesOf } from './rule/law';
import { readRule } from './rule/parse';
import type { Rule, RuleSpec } from './rule/rule';

/** All that a board needs to know of a `Pattern`. */
export interface Placeable {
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

export function checkOptions(options: BoardOptions<unknown>): void {
  checkKeys('the options', options, OPTIONS);
  const given = STARTS.filter((key) => options[key] !== undefined);
  if (given.length > 1) {
    throw new LifeError(`Give only one of ${STARTS.join(', ')}, but got ${given.join(' and ')}`);
  }
}

/** The grid and the rule, which settle each other: a rule may imply dimensions or name a grid. */
export function settingFrom(options: BoardOptions<unknown>): { grid: Grid; rule: Rule } {
  const { size, shape, edges, rule: spec = 'B3/S23' } = options;
  const stated = shape !== undefined || options.dimensions !== undefined;
  const dimensions = stated ? gridFrom(options).shape.length : impliedBy(spec);
  const { rule, grid: named } = readRule(spec, dimensions);
  if (named === undefined) return { grid: gridFrom({ size, shape, edges, dimensions }), rule };

  if (named.shape.includes(Infinity)) {
    throw new LifeError(
      `The rule ${show(spec)} leaves an axis unbounded, which a board cannot; give both sizes, or use createPattern`,
    );
  }
  const grid = gridFrom(named);
  const asked = gridFrom({
    ...(size === undefined ? { shape: shape ?? grid.shape } : { size, shape }),
    edges: edges === undefined ? grid.edges : edges,
  });
  if (JSON.stringify(asked) === JSON.stringify(grid)) return { grid, rule };
  throw new LifeError(
    `The rule ${show(spec)} names the grid ${JSON.stringify(grid)}, but the options ask for ${JSON.stringify(asked)}; drop the rule's suffix or those options`,
  );
}

const impliedBy = (spec: RuleSpec): number => readRule(spec).rule.dimensions ?? 2;

function placed({ pattern, ...rest }: BoardOptions): Board {
  if (typeof pattern?.toBoard === 'function') return pattern.toBoard(rest);
  throw new LifeError(`pattern must be a Pattern or a catalogue name, but got ${show(pattern)}`);
}

function planesFrom({ cells, random }: BoardOptions, { shape }: Grid, rule: Rule): Uint32Array[] {
  const count = volume(shape);
  const planes = Array.from({ length: planesOf(rule) }, (_, plane) =>
    plane === 0 && random !== undefined
      ? randomBits(count, random)
      : new Uint32Array(Math.ceil(count / 32)),
  );
  if (cells !== undefined) pack(frameFrom(cells, shape), planes, rule.states);
  return planes;
}

function frameFrom(cells: Iterable<number>, shape: readonly number[]): ArrayLike<number> {
  if (!isCollection(cells)) {
    throw new LifeError(`cells must be a flat list of states, but got ${show(cells)}`);
  }
  const frame = 'length' in cells ? (cells as ArrayLike<number>) : [...cells];
  if (frame.length === volume(shape)) return frame;
  throw new LifeError(
    `A ${shape.join('×')} grid has ${volume(shape)} cells, but cells has ${frame.length}; give a flat frame, with the size or shape that it came from`,
  );
}

function pack(frame: ArrayLike<number>, planes: Uint32Array[], states: number): void {
  planes.forEach((words, plane) => {
    for (let i = 0; i < frame.length; i++) {
      const state = frame[i];
      if (!(Number.isInteger(state) && state >= 0 && state < states)) {
        checkInteger(`Under a rule with ${states} states, cells[${i}]`, state, 0, states - 1);
      }
      words[i >>> 5] |= ((state >>> plane) & 1) << i;
    }
  });
}
