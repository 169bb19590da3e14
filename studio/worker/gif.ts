import { applyPalette, GIFEncoder, quantize } from 'gifenc';

/** A looping GIF of pictures that were painted in any colours. */
export class Gif {
  readonly #encoder = GIFEncoder();

  add({ data, width, height }: ImageData, delay: number): void {
    const palette = quantize(data, 128);
    this.#encoder.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
  }

  finish(): Uint8Array {
    this.#encoder.finish();
    return this.#encoder.bytes();
  }
}
