import { stridesOf, volume } from '../grid';
import { FULL, isInk, strengthOf } from '../palette';

/** A 3D box with an empty cell added at both ends of each axis, so that no look-up falls off it. */
export interface Lighting {
  readonly strides: readonly number[];
  /** 1 where a whole cube stands. */
  readonly solid: Uint8Array;
  /** How much sun reaches each cell, from 0 to 255. */
  readonly sun: Uint8Array;
}

const IS_SOLID = Uint8Array.from({ length: 256 }, (_, ink) =>
  Number(isInk(ink) && strengthOf(ink) === FULL),
);

/**
 * The sun stands above the corner where x and y are least. Each cell takes the mean light of four
 * cells in the layer above, so one pass casts shadows that soften with distance.
 */
export function lightUp(inks: Uint8Array, shape: readonly number[]): Lighting {
  const [columns, rows, layers] = shape;
  const padded = shape.map((size) => size + 2);
  const strides = stridesOf(padded);
  const [, row, layer] = strides;
  const solid = new Uint8Array(volume(padded));
  const sun = new Uint8Array(solid.length).fill(255);
  for (let z = layers - 1; z >= 0; z--) {
    for (let y = 0; y <= rows; y++) {
      const [from, to] = [(z * rows + y) * columns, (z + 1) * layer + (y + 1) * row + 1];
      for (let x = 0; y < rows && x < columns; x++) solid[to + x] = IS_SOLID[inks[from + x]];
      for (let at = to, above = to + layer; at <= to + columns; at++, above++) {
        const sum = sun[above] + sun[above - 1] + sun[above - row] + sun[above - row - 1];
        sun[at] = ((sum + 2) >> 2) & (solid[at] - 1);
      }
    }
  }
  return { strides, solid, sun };
}

/** The light left in a face's corner, given the two cubes beside it and the one across it. */
export const openness = (side: number, otherSide: number, across: number): number =>
  1 - 0.16 * (side & otherSide ? 3 : side + otherSide + across);
