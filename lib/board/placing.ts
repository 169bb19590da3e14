import { type Box, boxAt, boxOfShape } from '../cells/box';
import { PlaneCells } from '../cells/plane-cells';
import { checkBoardSize } from '../cells/planes';
import { checkInteger, checkKeys, LifeError } from '../errors';
import { volume } from '../grid';
import { apartFromGrid, parseNotation } from '../rule/notation';
import { checkNoiseFits, noiseFrom, type NoiseOptions } from '../noise';
import { underRule } from '../space/checks';
import type { BoardParts, Parts } from '../space/parts';
import { isSafe } from '../whole';
import { settingFrom, type SettingOptions } from './setting';

/** What is left out comes from the pattern. */
export interface PlaceOptions extends SettingOptions {
  readonly noise?: NoiseOptions;
  readonly generation?: number;
}

const KEYS = ['size', 'dimensions', 'shape', 'edges', 'rule', 'noise', 'generation'];

/** Empty cells on each side of a pattern that is given no size, by its dimensions. */
const ROOM = [32, 16, 8, 4, 3, 2];

/** Cells on a board: in place along the axes of their own grid, which spans `extent`, and else centred. */
export function placeOnBoard(
  source: Parts,
  extent: Box | undefined,
  options: PlaceOptions,
): BoardParts {
  checkKeys('the options of toBoard', options, KEYS);
  const { dimensions, bounds } = source.cells;
  const own = source.grid?.shape ?? [];
  const spans = Array.from({ length: dimensions }, (_, axis) =>
    bounds ? Number(bounds.max[axis] - bounds.min[axis]) + 1 : 0,
  );
  const roomy = spans.map((span, axis) =>
    Number.isFinite(own[axis]) ? own[axis] : span + 2 * ROOM[dimensions - 1],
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
  const { rule, grid: named } = apartFromGrid(
    parseNotation(options.rule ?? source.rule, dimensions),
  );
  const { grid } = settingFrom({
    rule: options.rule ?? rule,
    dimensions: options.dimensions ?? dimensions,
    size: options.size,
    shape: isSized || named ? options.shape : roomy,
    edges: options.edges ?? (named ? undefined : source.grid?.edges),
  });
  if (spans.some((span, axis) => span > grid.shape[axis])) {
    throw new LifeError(
      `The pattern spans ${spans.join('×')} cells and does not fit a ${grid.shape.join('×')} grid; give a larger size, or none`,
    );
  }
  checkBoardSize(grid.shape, rule);
  const noise = noiseFrom(options.noise ?? source.noise);
  checkNoiseFits(noise, rule);
  if (options.generation === undefined && !isSafe(source.generation)) {
    throw new LifeError(
      `The pattern's generation is past 2^53, the limit for a board; give generation: 0 to count afresh`,
    );
  }
  const generation = checkInteger('generation', options.generation ?? Number(source.generation), 0);

  // The coordinate, among the source's, of the board's first cell.
  const first = grid.shape.map((side, axis) =>
    extent && own[axis] === side
      ? BigInt(extent.min[axis])
      : (bounds?.min[axis] ?? 0n) + BigInt(Math.floor(spans[axis] / 2) - Math.floor(side / 2)),
  );
  // Cells move only if a number cannot say where they are, as that rebuilds a tree.
  const away = first.map((at) => (isSafe(2n * at) ? 0n : at));
  const near = underRule(source.cells, source.rule, rule).translated(away.map((at) => -at));
  const planes = near.planesIn(
    boxAt(
      first.map((at, axis) => Number(at - away[axis])),
      grid.shape,
    ),
  );
  const cells = new PlaneCells(boxOfShape(grid.shape), planes);
  return { cells, rule, grid, noise, generation: BigInt(generation) };
}
