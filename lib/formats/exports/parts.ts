// What the writers share.
import { Board } from '../../board';
import { LifeError } from '../../errors';
import { volume } from '../../grid';
import type { Box } from '../../render/box';
import type { Cells } from '../cells';

const MAX_ARRAY = 2 ** 30;

/** The state of every cell in the box, first axis fastest. */
export function arrayOf(source: Cells, box: Box, format: string): Uint8Array {
  if (volume(box.shape) > MAX_ARRAY) {
    throw new LifeError(
      `A .${format} file holds every cell of the ${box.shape.join('×')} box, which is past the limit of 2^30 cells; save the live ones as .csv or .rle`,
    );
  }
  return source instanceof Board
    ? source.cells()
    : source.sample({ origin: box.min, shape: box.shape });
}

/** A box of one or two axes becomes one cell thick along the others. */
export function inThreeDimensions({ min, shape }: Box, format: string): Box {
  if (shape.length > 3) {
    throw new LifeError(
      `A .${format} file holds at most 3 dimensions, but these cells have ${shape.length}; use .npy or .csv`,
    );
  }
  return { min: [...min, 0, 0].slice(0, 3), shape: [...shape, 1, 1].slice(0, 3) };
}

export const textBytes = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Little-endian 32-bit integers. */
export function integerBytes(...values: number[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(4 * values.length));
  values.forEach((value, i) => view.setUint32(4 * i, value, true));
  return new Uint8Array(view.buffer);
}

export function joined(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}
