/**
 * numpy's arrays, indexed last axis first: `array[z, y, x]`. That is how numpy lays out images and
 * volumes, so `print` and `imshow` show a 2D pattern upright.
 */
import { dump, parse } from 'npyjs';
import { shapeOf, shownBox } from '../../cells/box';
import { LifeError } from '../../errors';
import { coordOf, shapeFrom, stridesOf, volume } from '../../grid';
import type { Space } from '../../space';
import { arrayOf } from './arrays';

const MAGIC = '\x93NUMPY';

export const isNpy = (bytes: Uint8Array): boolean =>
  [...MAGIC].every((letter, i) => bytes[i] === letter.charCodeAt(0));

export function toNpy(space: Space): Uint8Array {
  return new Uint8Array(dump(arrayOf(space, 'npy'), shapeOf(shownBox(space)).toReversed()));
}

/** An array of states as options for `createBoard`: its shape, x first, and a flat frame. */
export function parseNpy(bytes: Uint8Array): { shape: number[]; cells: Uint8Array } {
  const { values, sizes, fortranOrder } = arrayIn(bytes);
  if (sizes.length === 0 || sizes.includes(0)) {
    throw new LifeError(`This .npy file holds no cells: its shape is (${sizes.join(', ')})`);
  }
  const shape = shapeFrom({ shape: sizes.toReversed() });
  if (values.length < volume(shape)) {
    throw new LifeError(
      `This .npy file is cut short: its shape has ${volume(shape)} cells, but it holds ${values.length}`,
    );
  }
  const cells = new Uint8Array(volume(shape));
  for (let i = 0; i < cells.length; i++) {
    const state = Number(values[i]);
    cells[i] = state;
    if (cells[i] === state) continue;
    const index = fortranOrder ? coordOf(i, sizes) : coordOf(i, shape).reverse();
    throw new LifeError(
      `A cell's state is a whole number from 0 to 255, but the array has ${values[i]} at [${index.join(', ')}]; save a mask such as array > 0.5`,
    );
  }
  return { shape, cells: fortranOrder ? transposed(cells, shape) : cells };
}

function arrayIn(bytes: Uint8Array) {
  if (!(bytes instanceof Uint8Array) || !isNpy(bytes)) {
    throw new LifeError('This is not a .npy file: give the bytes that numpy.save wrote');
  }
  const copy = new Uint8Array(bytes);
  const header = String.fromCharCode(...copy.subarray(0, 1024));
  const found = /'descr':\s*(?:'([^']*)'|\[)/.exec(header);
  const type = found?.[1] ?? 'a record';
  if (found && !/^[<|](b1|[iu][1248]|f[248])$/.test(type)) {
    throw new LifeError(
      `Cells must be booleans, or little-endian integers or floats, but this array's dtype is ${type}; save array.astype('uint8')`,
    );
  }
  // npyjs reads booleans into a plain array, which a large mask would overflow; bytes it does not.
  if (type === '|b1') copy[header.indexOf(type) + 1] = 'u'.charCodeAt(0);
  try {
    const { data, shape: sizes, fortranOrder } = parse(copy.buffer);
    return { values: data as unknown as ArrayLike<number | bigint>, sizes, fortranOrder };
  } catch (cause) {
    throw new LifeError('This .npy file is damaged or cut short', { cause });
  }
}

/** From an order in which the last axis runs fastest to one in which the first does. */
function transposed(cells: Uint8Array, shape: readonly number[]): Uint8Array {
  const [strides, coord] = [stridesOf(shape), shape.map(() => 0)];
  const result = new Uint8Array(cells.length);
  for (let from = 0, to = 0; from < cells.length; from++) {
    result[to] = cells[from];
    for (let axis = shape.length - 1; axis >= 0; axis--) {
      to += strides[axis];
      if (++coord[axis] < shape[axis]) break;
      to -= strides[axis] * shape[axis];
      coord[axis] = 0;
    }
  }
  return result;
}
