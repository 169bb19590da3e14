import { FULL, inkOf, TONES } from '../palette';

/**
 * Makes a function to show each frame to, in order. It fills the frame's empty cells with a trail
 * of those that were alive in the last `length` frames, the older the fainter.
 */
export function trailOf(length: number): (inks: Uint8Array) => Uint8Array {
  if (length === 0) return (inks) => inks;
  const fading = Uint8Array.from({ length: length + 1 }, (_, left) => {
    const age = (length + 1 - left) / (length + 1);
    const tone = Math.round((0.3 + 0.7 * age) * (TONES - 1));
    return left && inkOf(tone, Math.round((1 - age) * (FULL - 2)));
  });
  let framesLeft: Uint8Array | undefined;
  return (inks) => {
    const left = (framesLeft ??= new Uint8Array(inks.length));
    for (let i = 0; i < inks.length; i++) {
      if (inks[i]) left[i] = length;
      else if (left[i]) inks[i] = fading[left[i]--];
    }
    return inks;
  };
}
