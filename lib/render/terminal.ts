import type { Colour } from '../colour';
import { isInk } from '../palette';
import type { Picture } from './picture';

/**
 * A picture as lines of half blocks, two pixels to a character. `depth` is the terminal's bits of
 * colour; under 8, the lines are plain text in which only the cells show.
 */
export function linesOf({ width, height, pixels, palette }: Picture, depth: number): string[] {
  const codes = palette.map((colour) => (depth >= 24 ? `2;${colour.join(';')}` : of256(colour)));
  return Array.from({ length: Math.ceil(height / 2) }, (_, row) => {
    let [line, front, back] = ['', '', ''];
    for (let at = 2 * row * width; at < (2 * row + 1) * width; at++) {
      const [upper, lower = 0] = [pixels[at], pixels[at + width]];
      if (depth < 8) {
        line += ' ▀▄█'[Number(isInk(upper)) + 2 * Number(isInk(lower))];
        continue;
      }
      if (back !== codes[lower]) line += `\x1b[48;${(back = codes[lower])}m`;
      if (upper !== lower && front !== codes[upper]) line += `\x1b[38;${(front = codes[upper])}m`;
      line += upper === lower ? ' ' : '▀';
    }
    return depth < 8 ? line.trimEnd() : `${line}\x1b[0m`;
  });
}

/** xterm has a cube of the levels 0, 95, 135, 175, 215 and 255, and greys from 8 in steps of 10. */
function of256(colour: Colour): string {
  const [red, green, blue] = colour;
  if (Math.max(...colour) < 95) {
    return `5;${232 + Math.max(0, Math.round(((red + green + blue) / 3 - 8) / 10))}`;
  }
  const level = (part: number) => (part < 48 ? 0 : Math.max(1, Math.round((part - 55) / 40)));
  return `5;${16 + 36 * level(red) + 6 * level(green) + level(blue)}`;
}
