// Voxels of three axes of a space that has more.
import type { Box } from '../cells/box';
import { coordOf, dot, reordered, stridesOf, volume } from '../grid';

export interface AxesOptions {
  /** Shows 3D and up as voxels, with these axes as x, y and z. */
  readonly axes?: readonly number[];
  /** Where to cut each axis that `axes` leaves out. @default a voxel shows all the cells behind it */
  readonly at?: readonly number[];
}

export const hiddenAxes = (dimensions: number, axes: readonly number[]): number[] =>
  [...Array(dimensions).keys()].filter((axis) => !axes.includes(axis));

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
