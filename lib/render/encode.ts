// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- gifenc has no types of its own
/// <reference path="./gifenc.d.ts" />
import { encode } from 'fast-png';
import { GIFEncoder } from 'gifenc';
import { UNCHANGED } from '../palette';
import type { Picture } from './camera';

export const encodePng = ({ width, height, pixels, palette }: Picture): Uint8Array =>
  encode(
    { width, height, data: pixels, channels: 1, palette: palette.map((colour) => [...colour]) },
    { zlib: { level: 3 } },
  );

/** GIF's disposal method that leaves a frame in place under the next. */
const KEEP = 1;

/** The frames share one size and one palette. The GIF loops for ever. */
export function encodeGif(frames: Iterable<Picture>, fps = 12.5): Uint8Array {
  const gif = GIFEncoder();
  const timing = { delay: 1000 / fps, dispose: KEEP };
  const overlay = { ...timing, transparent: true, transparentIndex: UNCHANGED };
  let shown: Uint8Array | undefined;
  for (const { width, height, pixels, palette } of frames) {
    if (shown) gif.writeFrame(changesFrom(shown, pixels), width, height, overlay);
    else gif.writeFrame(pixels, width, height, { ...timing, palette });
    shown = pixels;
  }
  gif.finish();
  return gif.bytes();
}

/**
 * Overwrites `before` with the frame to lay over it. A pixel that has not changed may be written
 * as itself or left clear, so it takes whichever goes on with the run, and compresses better.
 */
function changesFrom(before: Uint8Array, after: Uint8Array): Uint8Array {
  let last = UNCHANGED;
  for (let i = 0; i < after.length; i++) {
    if (after[i] !== last) last = after[i] === before[i] ? UNCHANGED : after[i];
    before[i] = last;
  }
  return before;
}
