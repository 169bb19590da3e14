// Generations as one numpy array, indexed time first: `array[t, y, x]`.
import { dump } from 'npyjs';
import { type Box, shapeOf, shownBox } from '../../cells/box';
import { LifeError } from '../../errors';
import { volume } from '../../grid';
import { checkSpace, type Space } from '../../space';
import { textBytes } from '../bytes';
import { MAX_ARRAY_CELLS } from './arrays';

const MAX_FRAMES = 2 ** 20;

/** The box of the frames so far, grown to show one more. */
export function boxOfRun(box: Box, frame: Space): Box {
  if (frame.dimensions !== box.min.length)
    throw new LifeError(
      `The frames of an array must be alike, but a ${frame.dimensions}D one follows ${box.min.length}D`,
    );
  const isBlank = !frame.isPacked && frame.exact.population === 0n;
  const { min, max } = isBlank ? box : shownBox(frame);
  const grown = {
    min: box.min.map((at, axis) => Math.min(at, min[axis])),
    max: box.max.map((at, axis) => Math.max(at, max[axis])),
  };
  if (frame.isPacked || volume(shapeOf(grown)) <= MAX_ARRAY_CELLS) return grown;
  throw new LifeError(
    `By generation ${frame.exact.generation} the run spans ${shapeOf(grown).join('×')} cells, past the limit of 2^30 for a frame; give it a grid`,
  );
}

/** The start of a file of `count` frames. It is as long as that of the `planned` number. */
export function runHeader(box: Box, count: bigint, planned = count): Uint8Array {
  // npyjs writes a shape as text, so nines hold the place of a count that may pass 2^53.
  const room = '9'.repeat(`${planned}`.length);
  const shape = [room as never, ...shapeOf(box).toReversed()];
  const bytes = new Uint8Array(dump(new Uint8Array(0), shape));
  bytes.set(textBytes(`${count}`.padStart(room.length)), bytes.indexOf('('.charCodeAt(0), 10) + 1);
  return bytes;
}

/** A frame's states in order, in whole layers of the last axis, and about so many at a time. */
export function* slabsOf(frame: Space, box: Box, cells: number): Generator<Uint8Array> {
  const shape = shapeOf(box);
  const [layers, first] = [shape.at(-1)!, box.min.at(-1)!];
  const depth = Math.max(1, Math.floor(cells / (volume(shape) / layers)));
  for (let at = 0; at < layers; at += depth)
    yield frame.sample({
      origin: box.min.with(-1, first + at),
      shape: shape.with(-1, Math.min(depth, layers - at)),
    });
}

export function runToNpy(run: Iterable<Space>): Uint8Array {
  const frames: Space[] = [];
  let box: Box | undefined;
  for (const frame of run) {
    checkSpace(frame);
    box = boxOfRun(box ?? shownBox(frame), frame);
    if (frames.push(frame) <= MAX_FRAMES && frames.length * volume(shapeOf(box)) <= MAX_ARRAY_CELLS)
      continue;
    throw new LifeError(
      "An array in memory holds at most 2^20 frames and 2^30 cells; give the trajectory an end, or stream it with the command's run --every",
    );
  }
  if (!box)
    throw new LifeError('There are no frames to export; a trajectory can be read only once');
  const [header, shape] = [runHeader(box, BigInt(frames.length)), shapeOf(box)];
  const bytes = new Uint8Array(header.length + frames.length * volume(shape));
  bytes.set(header);
  frames.forEach((frame, i) =>
    bytes.set(frame.sample({ origin: box.min, shape }), header.length + i * volume(shape)),
  );
  return bytes;
}
