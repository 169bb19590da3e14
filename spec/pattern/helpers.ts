import fc from 'fast-check';
import { createPattern } from '../../lib';
import { partsOf } from '../../lib/space/parts';
import { coordsOf } from '../oracle';
import { soup } from '../rule/arbitraries';

/** Cells written as digits: '210 001' is (2, 1, 0) and (0, 0, 1). */
export const ofDigits = (cells, rule = 'B3/S23') =>
  createPattern({ rule, alive: cells.split(' ').map((cell) => [...cell].map(Number)) });

/** A picture in which '/' ends a row. */
export const drawn = (picture, rule = 'B3/S23') =>
  createPattern({
    rule,
    alive: picture
      .split('/')
      .flatMap((row, y) => [...row].flatMap((cell, x) => (cell === 'O' ? [[x, y]] : []))),
  });

export const GLIDER = '.O./..O/OOO';
export const R_PENTOMINO = '.OO/OO./.O.';
export const ACORN = '.O...../...O.../OO..OOO';
export const GOSPER_GUN = [
  '........................O',
  '......................O.O',
  '............OO......OO............OO',
  '...........O...O....OO............OO',
  'OO........O.....O...OO',
  'OO........O...O.OO....O.O',
  '..........O.....O.......O',
  '...........O...O',
  '............OO',
].join('/');

export const cellsOf = (space): number[][] => space.alive();

export const treeOf = (pattern) => partsOf(pattern).cells.tree;

/** A seeded soup in a box whose first cell is at `origin`. */
export function soupPattern(seed, shape, rule, origin = shape.map(() => 0)) {
  const { states } = createPattern({ rule, dimensions: shape.length }).rule;
  const alive = coordsOf(shape).map((cell) => cell.map((at, axis) => at + origin[axis]));
  return createPattern({ rule, alive, states: soup(seed, shape, states) });
}

export const vectors = (length, reach) =>
  fc.array(fc.integer({ min: -reach, max: reach }), { minLength: length, maxLength: length });
