// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- gifenc has no types of its own
/// <reference path="./gifenc.d.ts" />
import { encode } from 'fast-png';
import { GIFEncoder } from 'gifenc';
import { BACKGROUND, UNCHANGED } from '../palette';
import { type Picture, withAlpha } from './picture';

export function encodePng({ width, height, pixels, palette, transparent }: Picture): Uint8Array {
  const colours = transparent ? withAlpha(palette, true) : palette.map((colour) => [...colour]);
  const png = { width, height, data: pixels, channels: 1, palette: colours };
  return encode(png, { zlib: { level: 3 } });
}

/** GIF's disposal methods: a frame stays in place under the next, or is wiped first. */
const [KEEP, WIPE] = [1, 2];

/** The frames share one size and one palette. The GIF loops for ever. */
export function encodeGif(frames: Iterable<Picture>, fps = 12.5): Uint8Array {
  const gif = GIFEncoder();
  const delay = 1000 / fps;
  const overlay = { delay, dispose: KEEP, transparent: true, transparentIndex: UNCHANGED };
  let shown: Uint8Array | undefined;
  for (const { width, height, pixels, palette, transparent } of frames) {
    const dispose = transparent ? WIPE : KEEP;
    const whole = { delay, dispose, transparent, transparentIndex: BACKGROUND };
    if (!shown) gif.writeFrame(pixels, width, height, { ...whole, palette });
    else if (transparent) gif.writeFrame(pixels, width, height, whole);
    else gif.writeFrame(changesFrom(shown, pixels), width, height, overlay);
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
