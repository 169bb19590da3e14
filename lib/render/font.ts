import type { Point } from '../cells/slices';
import { fillRectangle, type Raster } from './painter';

/** Enough to label slices. A glyph is five rows of three pixels, one octal digit a row. */
// prettier-ignore
const GLYPHS: Record<string, number> = {
  0: 0o75557, 1: 0o26227, 2: 0o71747, 3: 0o71717, 4: 0o55711,
  5: 0o74717, 6: 0o74757, 7: 0o71111, 8: 0o75757, 9: 0o75717,
  z: 0o07247, w: 0o05775, v: 0o05552, u: 0o05553, '-': 0o00700, ' ': 0,
};

export const [LETTER_WIDTH, LETTER_HEIGHT] = [4, 5];

export function drawText(
  raster: Raster,
  text: string,
  [left, top]: Point,
  { zoom, colour }: { zoom: number; colour: number },
): void {
  [...text].forEach((letter, place) => {
    for (let dot = 0; dot < 15; dot++) {
      if (!((GLYPHS[letter] >> (14 - dot)) & 1)) continue;
      const [x, y] = [place * LETTER_WIDTH + (dot % 3), Math.floor(dot / 3)];
      fillRectangle(raster, [left + x * zoom, top + y * zoom], [zoom, zoom], colour);
    }
  });
}
