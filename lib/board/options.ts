import { boxOfShape } from '../cells/box';
import { PlaneCells } from '../cells/plane-cells';
import { checkBoardSize, emptyPlanes, type Planes, planesFromCells } from '../cells/planes';
import { setState } from '../cells/planes';
import { cellsIn, type Coord, interleavedBy, isCollection } from '../coords';
import type { Grid } from '../edges';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import { checkedIndex, isBelow, volume } from '../grid';
import { checkNoiseFits, noiseFrom, type NoiseOptions } from '../noise';
import { randomBits, type RandomOptions } from '../random';
import { planesOf } from '../rule/law';
import type { Rule } from '../rule/rule';
import { checkState, checkStateList } from '../space/checks';
import { type BoardParts, type HasParts, hasParts, type Parts, partsOf } from '../space/parts';
import { placeOnBoard } from './placing';
import { settingFrom, type SettingOptions } from './setting';

/** Give at most one of `alive`, `cells`, `random` and `pattern`; with none, the board is empty. */
export interface BoardOptions<Source = HasParts | Parts> extends SettingOptions {
  /** The live cells, as indices or coordinates. */
  readonly alive?: Iterable<number | Coord>;
  /** The state of each of those cells, in the same order. @default 1 for all */
  readonly states?: Iterable<number>;
  /** A whole flat frame to go on from. */
  readonly cells?: Iterable<number>;
  /** A seeded soup. */
  readonly random?: RandomOptions;
  /** Placed in the centre. It brings its rule and grid, unless they are given here. */
  readonly pattern?: Source;
  /** Seeded chance in each step. A `pattern` that is a board brings its own. @default none */
  readonly noise?: NoiseOptions;
  /** The number of the first generation. @default 0 */
  readonly generation?: number;
}

const STARTS = ['alive', 'cells', 'random', 'pattern'] as const;
export const OPTIONS = [
  'size',
  'dimensions',
  'shape',
  'edges',
  'rule',
  ...STARTS,
  'states',
  'noise',
  'generation',
];

/** The start that the options describe. `checkShape` may refuse it before any cell is allocated. */
export function startFrom(
  options: BoardOptions = {},
  checkShape?: (shape: readonly number[]) => void,
): BoardParts {
  checkOptions(options);
  if (options.pattern !== undefined) {
    const start = placed(options);
    checkShape?.(start.grid.shape);
    return start;
  }
  const { grid, rule } = settingFrom(options);
  const { generation = 0 } = options;
  checkShape?.(grid.shape);
  checkBoardSize(grid.shape, rule);
  checkInteger('generation', generation, 0);
  const noise = noiseFrom(options.noise);
  checkNoiseFits(noise, rule);
  const cells = new PlaneCells(boxOfShape(grid.shape), planesFrom(options, grid, rule));
  return { cells, rule, grid, noise, generation: BigInt(generation) };
}

/** The options, plus the live cells that `gameFactory` takes as arguments. */
export function withAlive<Source>(
  options: BoardOptions<Source>,
  alive: (number | Coord)[],
): BoardOptions<Source> {
  checkOptions(options);
  if (alive.length === 0) return options;
  const start = STARTS.find((key) => options[key] !== undefined);
  const cells = alive.flatMap((cell) =>
    interleavedBy(cell) ? [...cellsIn('alive', cell as Coord)] : [cell],
  );
  if (start === undefined) return { ...options, alive: cells };
  throw new LifeError(`Give live cells as arguments or the ${start} option, not both`);
}

function checkOptions(options: BoardOptions<unknown>): void {
  checkKeys('the options', options, OPTIONS);
  if (options.states !== undefined && options.alive === undefined) {
    throw new LifeError(
      "states lists the states of the cells in alive; give a rule's number of states as rule: { states, ... }",
    );
  }
  const given = STARTS.filter((key) => options[key] !== undefined);
  if (given.length > 1) {
    throw new LifeError(`Give only one of ${STARTS.join(', ')}, but got ${given.join(' and ')}`);
  }
}

function placed({ pattern, ...rest }: BoardOptions): BoardParts {
  const { alive, states, cells, random, ...options } = rest;
  if (hasParts(pattern)) return placeOnBoard(partsOf(pattern), pattern.extent, options);
  if (pattern?.cells instanceof PlaneCells) return placeOnBoard(pattern, undefined, options);
  throw new LifeError(
    `pattern must be a Pattern, a Board or a catalogue name, but got ${show(pattern)}`,
  );
}

function planesFrom(
  { alive = [], states, cells, random }: BoardOptions,
  { shape }: Grid,
  rule: Rule,
): Planes {
  const [count, depth] = [volume(shape), planesOf(rule)];
  if (cells !== undefined) return planesFromCells(frameFrom(cells, shape, rule), depth);
  if (random !== undefined) return [randomBits(count, random), ...emptyPlanes(count, depth - 1)];
  const [planes, live] = [emptyPlanes(count, depth), cellsIn('alive', alive)];
  if (states === undefined) for (const cell of live) setState(planes, checkedIndex(cell, shape), 1);
  else {
    const listed = [...live];
    checkStateList(states, listed.length).forEach((state, i) =>
      setState(planes, checkedIndex(listed[i], shape), checkState(state, rule, shape.length)),
    );
  }
  return planes;
}

function frameFrom(
  cells: Iterable<number>,
  shape: readonly number[],
  { states }: Rule,
): ArrayLike<number> {
  if (interleavedBy(cells))
    throw new LifeError('cells takes a flat frame; pass what coords() gives as alive');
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
