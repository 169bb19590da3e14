import type { Edge } from './edges';

/** A box of cells and what lies past its borders. In a flat frame the first axis runs fastest. */
export interface Grid {
  readonly shape: readonly number[];
  readonly edges: readonly Edge[];
}

export const volume = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1);

/** How far apart, in a flat frame, two cells lie that are one step apart along each axis. */
export const stridesOf = (shape: readonly number[]): number[] =>
  shape.map((_, axis) => volume(shape.slice(0, axis)));

export function coordOf(index: number, shape: readonly number[]): number[] {
  return shape.map((size) => {
    const at = index % size;
    index = (index - at) / size;
    return at;
  });
}

export const indexOf = (coord: readonly number[], shape: readonly number[]): number =>
  coord.reduceRight((index, at, axis) => index * shape[axis] + at, 0);
