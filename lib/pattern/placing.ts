import type { Board } from '../board';
import { listLeaves } from '../cells/runs';
import { translated } from '../cells/tree-algebra';
import type { Tree } from '../cells/tree';
import { checkInteger, checkKeys, LifeError } from '../errors';
import { type GridOptions, volume } from '../grid';
import { settingFrom } from '../options';
import type { Pattern } from '../pattern';
import { readRule } from '../rule/parse';
import type { RuleSpec } from '../rule/rule';
import { boardOfLeaves, gridOrigin } from './boards';
import { underRule } from './checks';

/** What is left out comes from the pattern. */
export interface PlaceOptions extends GridOptions {
  readonly rule?: RuleSpec;
  readonly generation?: number;
}

const KEYS = ['size', 'dimensions', 'shape', 'edges', 'rule', 'generation'];

/** Empty cells on each side of a pattern that is given no size, by its dimensions. */
const ROOM = [32, 16, 8, 4, 3, 2];

let watcher: ((board: Board) => void) | undefined;

/** Tells the package's entry of each board that a pattern is placed on. */
export function watchPlacing(listener: (board: Board) => void): void {
  watcher = listener;
}

/** A pattern on a board: in place on the axes of its own grid, and centred on all others. */
export function placeOnBoard(pattern: Pattern, tree: Tree, options: PlaceOptions): Board {
  checkKeys('the options of toBoard', options, KEYS);
  const { dimensions, grid: own } = pattern;
  const { bounds } = pattern.exact;
  const spans = Array.from({ length: dimensions }, (_, axis) =>
    bounds ? Number(bounds.max[axis] - bounds.min[axis]) + 1 : 0,
  );
  const isOwn = (axis: number) => own !== undefined && own.shape[axis] !== Infinity;
  const roomy = spans.map((span, axis) =>
    own && isOwn(axis) ? own.shape[axis] : span + 2 * ROOM[dimensions - 1],
  );
  const isSized = options.size !== undefined || options.shape !== undefined;
  if (!isSized && !Number.isSafeInteger(volume(roomy))) {
    throw new LifeError(`The pattern spans ${spans.join('×')} cells, too many for a board`);
  }
  const asked = options.shape?.length ?? options.dimensions ?? dimensions;
  if (asked !== dimensions) {
    throw new LifeError(
      `The pattern is ${dimensions}D, but the board would be ${asked}D; lift a pattern to give it more axes`,
    );
  }
  // A rule given here may name a grid, which the other options must then agree with.
  const { rule, grid: named } = readRule(options.rule ?? pattern.rule, dimensions);
  const { grid } = settingFrom({
    rule: options.rule ?? rule,
    dimensions: options.dimensions ?? dimensions,
    size: options.size,
    shape: isSized || named ? options.shape : roomy,
    edges: options.edges ?? (named ? undefined : own?.edges),
  });
  if (spans.some((span, axis) => span > grid.shape[axis])) {
    throw new LifeError(
      `The pattern spans ${spans.join('×')} cells and does not fit a ${grid.shape.join('×')} grid; give a larger size, or none`,
    );
  }
  const centring = spans.map((span, axis) =>
    !bounds || (isOwn(axis) && own?.shape[axis] === grid.shape[axis])
      ? 0n
      : -bounds.min[axis] - BigInt(Math.floor(span / 2)),
  );
  const centred = translated(underRule(tree, pattern.rule, rule), centring);
  if (options.generation === undefined && pattern.exact.generation > Number.MAX_SAFE_INTEGER) {
    throw new LifeError(
      `The pattern's generation is past 2^53, the limit for a board; give generation: 0 to count afresh`,
    );
  }
  const generation = checkInteger('generation', options.generation ?? pattern.generation, 0);
  const setting = { grid, rule, generation };
  const board = boardOfLeaves(centred, listLeaves(centred), gridOrigin(grid), setting);
  watcher?.(board);
  return board;
}
