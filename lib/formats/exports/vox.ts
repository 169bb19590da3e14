// MagicaVoxel: https://github.com/ephtracy/voxel-model, MagicaVoxel-file-format-vox.txt
import { LifeError } from '../../errors';
import { stateColours } from '../../palette';
import type { Space } from '../../space';
import { integerBytes, joined, textBytes } from '../bytes';
import { arrayOf, inThreeDimensions } from './arrays';

const VERSION = 150;

/** A voxel's coordinates are one byte each. */
const MAX_SIDE = 256;

/** z is up, and a voxel's colour index is its state. */
export function toVox(space: Space): Uint8Array {
  const { shape } = inThreeDimensions(space, 'vox');
  if (shape.some((size) => size > MAX_SIDE)) {
    throw new LifeError(
      `A .vox model is at most ${MAX_SIDE} cells a side, but this one is ${shape.join('×')}; use .vti or .npy`,
    );
  }
  const cells = arrayOf(space, 'vox');
  const voxels = new Uint8Array(4 * Number(space.exact.population));
  for (let z = 0, cell = 0, end = 0; z < shape[2]; z++) {
    for (let y = 0; y < shape[1]; y++) {
      for (let x = 0; x < shape[0]; x++, cell++) {
        if (!cells[cell]) continue;
        voxels[end++] = x;
        voxels[end++] = y;
        voxels[end++] = z;
        voxels[end++] = cells[cell];
      }
    }
  }
  const model = joined([
    chunk('SIZE', integerBytes(...shape)),
    chunk('XYZI', joined([integerBytes(voxels.length / 4), voxels])),
    chunk('RGBA', coloursOf(space)),
  ]);
  const main = chunk('MAIN', new Uint8Array(), model);
  return joined([textBytes('VOX '), integerBytes(VERSION), main]);
}

const chunk = (id: string, content: Uint8Array, children: Uint8Array = new Uint8Array()) =>
  joined([textBytes(id), integerBytes(content.length, children.length), content, children]);

/** The colours of the pictures. Entry i is the colour of index i + 1. */
function coloursOf({ rule }: Space): Uint8Array {
  const colours = stateColours(rule);
  const entries = Array.from({ length: 256 }, (_, i) => colours[Math.min(i, colours.length - 1)]);
  return new Uint8Array(entries.flatMap((colour) => [...colour, 255]));
}
