// The package's front door.
import { type Board, boardFrom } from './board';
import { type BoardOptions, OPTIONS, withAlive } from './board/options';
import { gridOfSetting, settingFrom } from './board/setting';
import { partsOfEntry } from './catalogue/parts';
import { type Coord, isCollection } from './coords';
import { checkKeys, LifeError, show } from './errors';
import { type Game, gameFrom } from './game';
import { neighboursOf } from './neighbours';
import { rememberedShape, rememberShape } from './only-shape';
import type { Space } from './space';
import { hasParts } from './space/parts';
import type { StencilOptions } from './stencil';
import * as grid from './grid';

export { Board, type BoardJson } from './board';
export type { PlaceOptions } from './board/placing';
export { catalogue } from './catalogue';
export { CATALOGUE, type CatalogueEntry } from './catalogue/entries';
export { livelyDensity, type Recipe, recipeFor, RECIPES } from './catalogue/recipes';
export { seedBoard, type SeedOptions } from './catalogue/recipes';
export type { Box } from './cells/box';
export type { Blocks } from './cells/cells';
export { layOutSlices, placeInLayout } from './cells/slices';
export type { Point, SliceLayout, Tier } from './cells/slices';
export type { Colour } from './colour';
export type { Coord } from './coords';
export type { Census, CensusObject, Outcome, Tally } from './discover/census';
export type { SearchOptions } from './discover/dispatcher';
export type { IdentifyOptions, Identity } from './discover/identity';
export type { CensusParameters } from './discover/parameters';
export type { SoupSymmetry } from './discover/soup-symmetry';
export type { Sweep, SweepOptions } from './discover/sweep';
export type { Behaviour, Find, Verdict } from './discover/verdict';
export type { Edge, Grid, Twist } from './edges';
export type { StepOptions } from './engine/board-engine';
export type { EngineOptions } from './engine/sparse/stepper';
export { FileError, LifeError } from './errors';
export type { ExportFormat } from './formats/exports';
export type { MeshFormat } from './formats/exports/mesh';
export type { Format } from './formats/format';
export type { ParseOptions } from './formats/parse';
export type { RuleFinder } from './formats/tables';
export type { Frame, Game } from './game';
export type { EdgesOption } from './gluing';
export type { GridOptions } from './grid';
export type { Noise, NoiseOptions } from './noise';
export { createPattern, Pattern } from './pattern';
export type { LiftOptions } from './pattern/lift';
export type { PatternOptions } from './pattern/options';
export type { RandomOptions } from './random';
export { parseRule } from './rule/parse';
export { Rule } from './rule/rule';
export type { CellFunction, CountFunction, RuleCode, RuleSpec } from './rule/rule';
export type { TabulateOptions } from './rule/table/tabulate';
export * from './services';
export type { SeriesOptions, Space } from './space';
export type { Exact, Notes, View } from './space/parts';
export { stencil, type StencilOptions } from './stencil';

/** The options of `gameFactory` and `createBoard`. `pattern` may be a catalogue name. */
export type Options = BoardOptions<Space | string>;

/** A game, a board, or the options that one was made from. */
export type Place = Game | Board | Options;

type Cell = number | Coord;

/** An endless game whose first frame has the given cells alive. */
export function gameFactory(options?: Options, ...alive: Cell[]): Game;
export function gameFactory(board: Space): Game;
export function gameFactory(size: number, dimensions?: number, ...alive: Cell[]): Game;
export function gameFactory(first?: Options | Space | number, ...rest: (Cell | undefined)[]): Game {
  if (first === undefined && rest.some((each) => each !== undefined)) {
    throw new LifeError(
      'gameFactory needs options or a size before its other arguments; {} gives the defaults',
    );
  }
  const given = hasParts(first) ? { pattern: first as Space } : (first as Options | number);
  const isOptions = typeof given === 'object';
  const options = isOptions ? given : { size: given, dimensions: rest[0] as number | undefined };
  const alive = rest.slice(isOptions ? 0 : 1) as Cell[];
  return rememberShape(gameFrom(lookUp(withAlive(options, alive))));
}

/** An immutable, bit-packed board. */
export const createBoard = (options: Options = {}): Board =>
  rememberShape(boardFrom(lookUp(options)));

/** The coordinate of an index. `place` may be left out while all games and boards have one shape. */
export function toCoord(index: number, place?: Place): number[];
export function toCoord(index: number, key: unknown, mapped: Iterable<unknown>): number[];
export function toCoord(index: number, place?: unknown, mapped?: unknown): number[] {
  return grid.toCoord(index, { shape: shapeOf(place, mapped, 'toCoord(index, grid)') });
}

/** The index of a coordinate. `place` may be left out while all games and boards have one shape. */
export function toIndex(coord: Coord, place?: Place): number;
export function toIndex(coord: Coord, key: unknown, mapped: Iterable<unknown>): number;
export function toIndex(coord: Coord, place?: unknown, mapped?: unknown): number {
  return grid.toIndex(coord, { shape: shapeOf(place, mapped, 'toIndex(coord, grid)') });
}

/**
 * The indices of a cell's neighbours in stencil order, less those past a dead edge. The stencil is
 * the rule's, unless `radius` or `neighbourhood` is given.
 */
export function neighbours(cell: Cell, place: Game | Board | (Options & StencilOptions)): number[] {
  if (isMade(place)) return neighboursOf(cell, place, place.rule);
  checkPlace(place, ['radius', 'neighbourhood']);
  const setting = settingFrom(place);
  return neighboursOf(cell, setting.grid, setting.rule, place);
}

const lookUp = (options: Options): BoardOptions =>
  typeof options?.pattern === 'string'
    ? { ...options, pattern: partsOfEntry(options.pattern) }
    : (options as BoardOptions);

/** `map` passes a key and its collection after each item, and that key is no grid. */
function shapeOf(place: unknown, mapped: unknown, longForm: string): readonly number[] {
  if (place === undefined || isCollection(mapped)) return rememberedShape(longForm);
  if (isMade(place)) return place.shape;
  checkPlace(place);
  return place.rule === undefined ? grid.shapeFrom(place) : gridOfSetting(place).shape;
}

const isMade = (place: unknown): place is Game | Board =>
  typeof place === 'object' && place !== null && 'toCoord' in place;

function checkPlace(place: unknown, more: string[] = []): asserts place is Options {
  if (typeof place !== 'object' || place === null) {
    throw new LifeError(
      `The grid must be an object: a game, a board or options such as { size: 3, dimensions: 3 }, but got ${show(place)}`,
    );
  }
  checkKeys('the grid', place, [...OPTIONS, ...more]);
  if ((place as Options).pattern === undefined) return;
  throw new LifeError('A pattern picks its own grid; pass the game or board made from it instead');
}
