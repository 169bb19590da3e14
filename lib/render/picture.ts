import type { Colour } from '../colour';
import { BACKGROUND, isInk, LABEL } from '../palette';

/** A picture as palette indices, row by row from the top left. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
  readonly palette: readonly Colour[];
  /** Whether index 0, the background, is clear. */
  readonly transparent: boolean;
}

/** Red, green, blue and alpha for each pixel, as a canvas's `ImageData` takes them. */
export const toRgba = (picture: Picture): Uint8ClampedArray<ArrayBuffer> =>
  new Uint8ClampedArray(fillRgba(new Uint32Array(picture.pixels.length), picture).buffer);

export function fillRgba(
  rgba: Uint32Array<ArrayBuffer>,
  { pixels, palette, transparent }: Picture,
) {
  const colours = new Uint32Array(Uint8Array.from(withAlpha(palette, transparent).flat()).buffer);
  for (let i = 0; i < pixels.length; i++) rgba[i] = colours[pixels[i]];
  return rgba;
}

export const withAlpha = (palette: readonly Colour[], transparent: boolean): number[][] =>
  palette.map((colour, index) => [...colour, transparent && index === BACKGROUND ? 0 : 255]);

/** The picture in the middle of a background at least as large. */
export function centred(picture: Picture, width = picture.width, height = picture.height): Picture {
  if (width === picture.width && height === picture.height) return picture;
  const pixels = new Uint8Array(width * height);
  const corner = ((height - picture.height) >> 1) * width + ((width - picture.width) >> 1);
  for (let y = 0; y < picture.height; y++) {
    const row = picture.pixels.subarray(y * picture.width, (y + 1) * picture.width);
    pixels.set(row, corner + y * width);
  }
  return { ...picture, width, height, pixels };
}

/** Makes all but the cells and the labels background, in place. */
export function clearScenery(pixels: Uint8Array): void {
  for (let i = 0; i < pixels.length; i++) {
    if (!isInk(pixels[i]) && pixels[i] !== LABEL) pixels[i] = BACKGROUND;
  }
}
