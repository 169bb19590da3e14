// The entry `game-of-life-n/testing`: fast-check arbitraries, and an oracle to compare with.
import type { Arbitrary } from 'fast-check';
import { type Board, boardFrom } from '../board';
import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import type { Grid } from '../edges';
import { checkKeys } from '../errors';
import { gridFrom } from '../grid';
import { createPattern, type Pattern } from '../pattern';
import { allowedBy } from './constraints';
import type { BoardConstraints, GridConstraints, PatternConstraints } from './constraints';
import type { Specimen } from './shrink';
import { ArbitrarySpecimen } from './specimens';

export type { BoardConstraints, Bounds, EdgeName } from './constraints';
export type { GridConstraints, PatternConstraints } from './constraints';
export { type ReferenceOptions, referenceStep } from './reference';
export { arbitraryRule, type RuleConstraints } from './rules';

const GRID_KEYS = ['dimensions', 'sides', 'maxCells'];
const CELL_KEYS = ['rule', 'states', 'density'];
const BOARD_KEYS = [...GRID_KEYS, 'edges', ...CELL_KEYS];

/** A `shape` and its `edges`, to spread among the options of a game or a board. */
export function arbitraryGrid(constraints: GridConstraints = {}): Arbitrary<Grid> {
  checkKeys('the constraints of arbitraryGrid', constraints, [...GRID_KEYS, 'edges']);
  const allowed = allowedBy({ ...constraints, rule: { birth: [], survival: [] }, density: 0 });
  return new ArbitrarySpecimen(allowed).map(({ shape, edges }) => gridFrom({ shape, edges }));
}

export function arbitraryBoard(constraints: BoardConstraints = {}): Arbitrary<Board> {
  checkKeys('the constraints of arbitraryBoard', constraints, BOARD_KEYS);
  return new ArbitrarySpecimen(allowedBy(constraints)).map((specimen) =>
    boardFrom({ shape: specimen.shape, edges: specimen.edges, ...contentsOf(specimen) }),
  );
}

/** Cells in unbounded space, within a box of those sides that lies near the origin. */
export function arbitraryPattern(constraints: PatternConstraints = {}): Arbitrary<Pattern> {
  checkKeys('the constraints of arbitraryPattern', constraints, [...GRID_KEYS, ...CELL_KEYS]);
  const allowed = allowedBy({ ...constraints, edges: 'dead' }, MAX_PATTERN_DIMENSIONS);
  return new ArbitrarySpecimen({ ...allowed, isPlaced: true }).map((specimen) =>
    createPattern({ dimensions: specimen.shape.length, ...contentsOf(specimen) }),
  );
}

const contentsOf = ({ rule, cells, origin }: Specimen) => ({
  rule,
  alive: cells.map(({ at }) => at.map((x, axis) => x + origin[axis])),
  states: cells.map(({ state }) => state),
});
