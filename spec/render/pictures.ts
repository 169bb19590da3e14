import { BACKGROUND, isInk } from '../../lib/palette';
import { renderFrames } from '../../lib/render';

export const GLIDER = [
  [1, 0],
  [2, 1],
  [0, 2],
  [1, 2],
  [2, 2],
];

export const firstFrame = (source, options = {}) =>
  [...renderFrames(source, { generations: 0, ...options })][0];

/** Rows joined by '/', with O for a cell, '.' for an empty one, and space for the background. */
export function drawn({ width, height, pixels }) {
  const letter = (index) => (isInk(index) ? 'O' : index === BACKGROUND ? ' ' : '.');
  const rowAt = (y) => Array.from(pixels.subarray(y * width, (y + 1) * width), letter).join('');
  return Array.from({ length: height }, (_, y) => rowAt(y)).join('/');
}

export const inked = ({ pixels }) => pixels.filter(isInk).length;

export const colourAt = ({ width, pixels, palette }, x, y = 0) => palette[pixels[y * width + x]];

export const brightness = (colour) => colour[0] + colour[1] + colour[2];
