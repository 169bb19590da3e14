import type { Point } from '../cells/slices';

/** Draws boxes of one shape at one scale. Making one is cheap, so that scales can be tried. */
export interface Painter {
  readonly width: number;
  readonly height: number;
  /**
   * From an ink or 0 for each cell, first axis fastest, to a palette index for each pixel. `turns`
   * is how far a turntable has gone round.
   */
  paint(inks: Uint8Array, turns?: number): Uint8Array;
}

export interface Raster {
  readonly width: number;
  readonly pixels: Uint8Array;
}

export function fillRectangle(
  { width, pixels }: Raster,
  [left, top]: Point,
  [across, down]: Point,
  colour: number,
): void {
  for (let y = top; y < top + down; y++) {
    pixels.fill(colour, y * width + left, y * width + left + across);
  }
}
