import { type Board, createBoard } from '../lib';
import { volume } from '../lib/grid';
import { check, rounded } from './measure';

/** A torus under B3/S23 that stays busy. Above two dimensions, denser soups die out. */
export function busyBoard(shape: readonly number[], create = createBoard): Board {
  const density = shape.length <= 2 ? 1 / 3 : 0.5 / 3 ** shape.length;
  // The first step leaves the cells in the engine's layout, as they are from then on in a run.
  return create({ shape, random: { seed: 1, density } }).step();
}

/** Sides of 6 or more, lopsided as often as not, and between so many cells. */
export function randomShape(dimensions: number, least: number, most: number): number[] {
  const weights = Array.from({ length: dimensions }, () => Math.random() ** 2);
  const total = weights.reduce((a, b) => a + b);
  const spare = (least * (most / least) ** Math.random()) / 6 ** dimensions;
  return weights.map((weight) => Math.ceil(6 * spare ** (weight / total)));
}

/** Cell updates a second. */
export const rateOf = ({ shape }: Board, generations: number, milliseconds: number): number =>
  (volume(shape) * generations * 1000) / milliseconds;

export const inG = (rate: number): string => `${rounded(rate / 1e9)} G`;

/** Checks that a board is still busy, and that sample cells follow from the generation before. */
export function checkConway(before: Board, after: Board): void {
  const { shape } = before;
  const cells = volume(shape);
  check(
    after.population > cells / 3 ** (shape.length + 2),
    `${shape.join('×')}, which went quiet,`,
  );
  for (let index = 0; index < cells; index += Math.ceil(cells / 499)) {
    const block = before
      .toCoord(index)
      .reduce<number[][]>(
        (coords, at, axis) =>
          coords.flatMap((coord) =>
            [-1, 0, 1].map((by) => [...coord, (at + by + shape[axis]) % shape[axis]]),
          ),
        [[]],
      );
    const total = block.reduce((sum, coord) => sum + before.get(coord), 0);
    check(
      after.get(index) === Number(total === 3 || (total === 4 && before.get(index) === 1)),
      shape.join('×'),
    );
  }
}
