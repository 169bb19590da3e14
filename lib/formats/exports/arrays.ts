// Cells as a full box of states.
import { shapeOf, shownBox } from '../../cells/box';
import { LifeError } from '../../errors';
import { volume } from '../../grid';
import type { Space } from '../../space';
import type { View } from '../../space/parts';

export const MAX_ARRAY_CELLS = 2 ** 30;

/** The state of every cell in the box that is shown, first axis fastest. */
export function arrayOf(space: Space, format: string): Uint8Array {
  const box = shownBox(space);
  const shape = shapeOf(box);
  if (volume(shape) > MAX_ARRAY_CELLS) {
    throw new LifeError(
      `A .${format} file holds every cell of the ${shape.join('×')} box, which is past the limit of 2^30 cells; save the live ones as .csv or .rle`,
    );
  }
  return space.sample({ origin: box.min, shape });
}

/** A box of one or two axes becomes one cell thick along the others. */
export function inThreeDimensions(space: Space, format: string): View {
  const box = shownBox(space);
  const shape = shapeOf(box);
  if (shape.length > 3) {
    throw new LifeError(
      `A .${format} file holds at most 3 dimensions, but these cells have ${shape.length}; use .npy or .csv`,
    );
  }
  return { origin: [...box.min, 0, 0].slice(0, 3), shape: [...shape, 1, 1].slice(0, 3) };
}
