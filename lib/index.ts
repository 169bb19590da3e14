// The package's front door.
import type { Board } from './board';
import { remember, rememberedShape } from './entry/memory';
import { catalogue, type Pattern } from './entry/services';
import { checkKeys, LifeError, show } from './errors';
import { type Game, gameFrom } from './game';
import * as grid from './grid';
import { neighboursOf } from './neighbours';
import * as setup from './options';
import type { StencilOptions } from './stencil';

export { Board, type StepOptions } from './board';
export type { Edge, Twist } from './edges';
export * from './entry/services';
export { LifeError } from './errors';
export type { Frame, Game } from './game';
export type { EdgesOption } from './gluing';
export type { Coord, Grid, GridOptions } from './grid';
export type { RandomOptions } from './random';
export { parseRule } from './rule/parse';
export { Rule } from './rule/rule';
export type { CellFunction, CountFunction, RuleCode, RuleSpec } from './rule/rule';
export { stencil, type StencilOptions } from './stencil';

/** The options of `gameFactory` and `createBoard`. `pattern` may be a catalogue name. */
export type Options = setup.BoardOptions<Pattern | string>;

/** A game, a board, or the options that one was made from. */
export type Place = Game | Board | Options;

type Cell = number | grid.Coord;

/** An endless game whose first frame has the given cells alive. */
export function gameFactory(options?: Options, ...alive: Cell[]): Game;
export function gameFactory(size: number, dimensions?: number, ...alive: Cell[]): Game;
export function gameFactory(first?: Options | number, ...rest: (Cell | undefined)[]): Game {
  if (first === undefined && rest.some((each) => each !== undefined)) {
    throw new LifeError(
      'gameFactory needs options or a size before its other arguments; {} gives the defaults',
    );
  }
  const isOptions = typeof first === 'object';
  const options = isOptions ? first : { size: first, dimensions: rest[0] as number | undefined };
  const alive = rest.slice(isOptions ? 0 : 1) as Cell[];
  return remember(gameFrom(lookUp(setup.withAlive(options, alive))));
}

/** An immutable, bit-packed board. */
export const createBoard = (options: Options = {}): Board =>
  remember(setup.boardFrom(lookUp(options)));

/** The coordinate of an index. `place` may be left out while all games and boards have one shape. */
export function toCoord(index: number, place?: Place): number[];
export function toCoord(index: number, key: unknown, mapped: Iterable<unknown>): number[];
export function toCoord(index: number, place?: unknown, mapped?: unknown): number[] {
  return grid.toCoord(index, { shape: shapeOf(place, mapped, 'toCoord(index, grid)') });
}

/** The index of a coordinate. `place` may be left out while all games and boards have one shape. */
export function toIndex(coord: grid.Coord, place?: Place): number;
export function toIndex(coord: grid.Coord, key: unknown, mapped: Iterable<unknown>): number;
export function toIndex(coord: grid.Coord, place?: unknown, mapped?: unknown): number {
  return grid.toIndex(coord, { shape: shapeOf(place, mapped, 'toIndex(coord, grid)') });
}

/**
 * The indices of a cell's neighbours in stencil order, less those past a dead edge. The stencil is
 * the rule's, unless `radius` or `neighbourhood` is given.
 */
export function neighbours(cell: Cell, place: Game | Board | (Options & StencilOptions)): number[] {
  if (isMade(place)) return neighboursOf(cell, place, place.rule);
  checkPlace(place, ['radius', 'neighbourhood']);
  const setting = setup.settingFrom(place);
  return neighboursOf(cell, setting.grid, setting.rule, place);
}

const lookUp = (options: Options): setup.BoardOptions =>
  typeof options?.pattern === 'string'
    ? { ...options, pattern: catalogue(options.pattern) }
    : (options as setup.BoardOptions);

/** `map` passes a key and its collection after each item, and that key is no grid. */
function shapeOf(place: unknown, mapped: unknown, longForm: string): readonly number[] {
  if (place === undefined || grid.isCollection(mapped)) return rememberedShape(longForm);
  if (isMade(place)) return place.shape;
  checkPlace(place);
  return place.rule === undefined ? grid.shapeFrom(place) : setup.settingFrom(place).grid.shape;
}

const isMade = (place: unknown): place is Game | Board =>
  typeof place === 'object' && place !== null && 'toCoord' in place;

function checkPlace(place: unknown, more: string[] = []): asserts place is Options {
  if (typeof place !== 'object' || place === null) {
    throw new LifeError(
      `The grid must be an object: a game, a board or options such as { size: 3, dimensions: 3 }, but got ${show(place)}`,
    );
  }
  checkKeys('the grid', place, [...setup.OPTIONS, ...more]);
  if ((place as Options).pattern === undefined) return;
  throw new LifeError('A pattern picks its own grid; pass the game or board made from it instead');
}
