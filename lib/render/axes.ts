// Voxels of three axes of a space that has more.
import type { Box } from '../cells/box';
import { checkInteger, LifeError, show } from '../errors';
import { coordOf, dot, reordered, stridesOf, volume } from '../grid';
import type { Space } from '../space';

export interface AxesOptions {
  /** Shows 3D and up as voxels, with these axes as x, y and z. */
  readonly axes?: readonly number[];
  /** Where to cut each axis that `axes` leaves out. @default a voxel shows all the cells behind it */
  readonly at?: readonly number[];
}

const hiddenAxes = (dimensions: number, axes: readonly number[]): number[] =>
  [...Array(dimensions).keys()].filter((axis) => !axes.includes(axis));

export function checkAxes({ dimensions, extent }: Space, { axes, at }: AxesOptions): void {
  if (axes === undefined) {
    if (at === undefined) return;
    throw new LifeError('at places the axes that are not drawn, so it needs axes');
  }
  if (!Array.isArray(axes) || axes.length !== 3 || new Set(axes).size !== 3) {
    throw new LifeError(`axes must be three different axes, but got ${show(axes)}`);
  }
  for (const axis of axes)
    checkInteger(`An axis of a ${dimensions}D space`, axis, 0, dimensions - 1);
  if (at === undefined) return;
  const hidden = hiddenAxes(dimensions, axes);
  if (!Array.isArray(at) || at.length !== hidden.length) {
    throw new LifeError(
      `at must list a coordinate for each axis that is not drawn, here ${hidden.length}, but got ${show(at)}`,
    );
  }
  hidden.forEach((axis, i) => checkInteger('at', at[i], extent.min[axis], extent.max[axis]));
}

/** The part of a box that lies at `at` on the axes that are not drawn. */
export function layerOf(box: Box, { axes = [], at }: AxesOptions): Box {
  if (!at) return box;
  const hidden = hiddenAxes(box.min.length, axes);
  const fixed = (corner: readonly number[]) =>
    corner.map((own, axis) => at[hidden.indexOf(axis)] ?? own);
  return { min: fixed(box.min), max: fixed(box.max) };
}

/** Looks along every other axis: a voxel shows if any cell behind it is alive, in the lowest ink. */
export function seenAlong(inks: Uint8Array, shape: readonly number[], axes: readonly number[]) {
  const sides = reordered(shape, axes);
  const [step, ...steps] = shape.map((_, axis) => stridesOf(sides)[axes.indexOf(axis)] ?? 0);
  const [columns, ...outer] = shape;
  const seen = new Uint8Array(volume(sides));
  for (let row = 0, cell = 0; cell < inks.length; row++) {
    for (let x = 0, at = dot(coordOf(row, outer), steps); x < columns; x++, at += step) {
      const ink = inks[cell++];
      if (ink && (!seen[at] || ink < seen[at])) seen[at] = ink;
    }
  }
  return seen;
}
