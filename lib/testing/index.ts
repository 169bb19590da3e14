// The entry `game-of-life-n/testing`: fast-check arbitraries, and an oracle to compare with.
import type { Arbitrary } from 'fast-check';
import { type Board, boardFrom } from '../board';
import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import type { Grid } from '../edges';
import { checkKeys } from '../errors';
import { gridFrom } from '../grid';
import { createPattern, type Pattern } from '../pattern';
import { type BoardConstraints, CELL_KEYS, GRID_KEYS, limitsFrom } from './constraints';
import type { GridConstraints, PatternConstraints } from './constraints';
import { Samples } from './samples';
import type { Sample } from './shrink';

export type { BoardConstraints, Bounds, EdgeName } from './constraints';
export type { GridConstraints, PatternConstraints } from './constraints';
export { type ReferenceOptions, referenceStep } from './reference';
export { arbitraryRule, type RuleConstraints } from './rules';

/** A `shape` and its `edges`, to spread among the options of a game or a board. */
export function arbitraryGrid(constraints: GridConstraints = {}): Arbitrary<Grid> {
  checkKeys('the constraints of arbitraryGrid', constraints, [...GRID_KEYS, 'edges']);
  const limits = limitsFrom({ ...constraints, rule: { birth: [], survival: [] }, density: 0 });
  return new Samples(limits).map(({ shape, edges }) => gridFrom({ shape, edges }));
}

export function arbitraryBoard(constraints: BoardConstraints = {}): Arbitrary<Board> {
  checkKeys('the constraints of arbitraryBoard', constraints, [
    ...GRID_KEYS,
    'edges',
    ...CELL_KEYS,
  ]);
  return new Samples(limitsFrom(constraints)).map((sample) =>
    boardFrom({ shape: sample.shape, edges: sample.edges, ...contentsOf(sample) }),
  );
}

/** Cells in unbounded space, within a box of those sides that lies near the origin. */
export function arbitraryPattern(constraints: PatternConstraints = {}): Arbitrary<Pattern> {
  checkKeys('the constraints of arbitraryPattern', constraints, [...GRID_KEYS, ...CELL_KEYS]);
  const limits = limitsFrom({ ...constraints, edges: 'dead' }, MAX_PATTERN_DIMENSIONS);
  return new Samples({ ...limits, isPlaced: true }).map((sample) =>
    createPattern({ dimensions: sample.shape.length, ...contentsOf(sample) }),
  );
}

const contentsOf = ({ rule, cells, origin }: Sample) => ({
  rule,
  alive: cells.map(({ at }) => at.map((x, axis) => x + origin[axis])),
  states: cells.map(({ state }) => state),
});
