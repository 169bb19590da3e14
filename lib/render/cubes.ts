// Cubes are drawn nearest first and never over a drawn pixel, so only what is seen gets shaded.
import type { Point } from '../cells/slices';
import { FULL, inkOf, strengthOf, STRENGTHS, toneOf, TONES } from '../palette';
import { type Face, facesOf, type Projection, spanOf, towardsCamera } from './faces';
import { type Lighting, openness } from './light';
import type { Raster } from './painter';

/** A box of cells on a raster. */
export interface Scene extends Raster {
  readonly shape: readonly number[];
  readonly scale: number;
  readonly projection: Projection;
  /** Where the box's first corner lands, if pixels are points at whole coordinates. */
  readonly origin: Point;
}

/** From this many pixels a cube, its edges are picked out. */
const BEVELLED_FROM = 7;

/** A weak ink is a small cube. `byHeight` runs the ramp from top to bottom, whatever the ink. */
export function drawCubes(scene: Scene, inks: Uint8Array, lighting: Lighting, byHeight: boolean) {
  const { shape, projection, origin } = scene;
  const [columns, rows, layers] = shape;
  const { strides, solid } = lighting;
  const [[xAcross, xDown], [yAcross, yDown], [, zDown]] = projection;
  const cover = new Cover(scene);
  const cubes = Array.from({ length: STRENGTHS }, (_, strength) =>
    facesOf(projection, strength === FULL ? 1 : 0.15 + (0.65 * strength) / FULL),
  );
  const [xs, ys, zs] = towardsCamera(projection).map((facing, axis) =>
    Int32Array.from({ length: shape[axis] }, (_, at) => (facing > 0 ? shape[axis] - 1 - at : at)),
  );
  for (const z of zs) {
    const layerTone = Math.round((1 - (z + 1) / layers) * (TONES - 1));
    for (const y of ys) {
      const first = (z * rows + y) * columns;
      const firstPadded = (z + 1) * strides[2] + (y + 1) * strides[1] + 1;
      for (let i = 0; i < columns; i++) {
        const x = xs[i];
        const ink = inks[first + x];
        if (!ink) continue;
        const across = origin[0] + (x + 0.5) * xAcross + (y + 0.5) * yAcross;
        const down = origin[1] + (x + 0.5) * xDown + (y + 0.5) * yDown + (z + 0.5) * zDown;
        if (cover.hides(across, down)) continue;
        const cell = firstPadded + x;
        for (const face of cubes[strengthOf(ink)]) {
          const air = solid[cell] ? cell + face.sign * strides[face.axis] : cell;
          if (!solid[air]) shade(face, across, down, air, byHeight ? layerTone : toneOf(ink));
        }
      }
    }
  }

  /** Shades the undrawn pixels of a face, which looks into the cell `air`. */
  function shade(face: Face, across: number, down: number, air: number, tone: number) {
    const { width, pixels, scale } = scene;
    const bevel = scale >= BEVELLED_FROM ? 0.5 - Math.max(0.8 / scale, 0.035) : 1;
    const u = strides[face.along[0]];
    const v = strides[face.along[1]];
    const light = (face.ambient + (face.sunlit * lighting.sun[air]) / 255) * STRENGTHS;
    const c00 = openness(solid[air - u], solid[air - v], solid[air - u - v]);
    const c10 = openness(solid[air + u], solid[air - v], solid[air + u - v]);
    const c01 = openness(solid[air - u], solid[air + v], solid[air - u + v]);
    const c11 = openness(solid[air + u], solid[air + v], solid[air + u + v]);
    const centreX = across + face.centre[0];
    const centreY = down + face.centre[1];
    const left = Math.ceil(centreX - face.reach[0]) | 0;
    const right = (centreX + face.reach[0]) | 0;
    const bottom = (centreY + face.reach[1]) | 0;
    for (let y = Math.ceil(centreY - face.reach[1]) | 0; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        if (pixels[y * width + x]) continue;
        const s = (x - centreX) * face.right[0] + (y - centreY) * face.down[0];
        const t = (x - centreX) * face.right[1] + (y - centreY) * face.down[1];
        const outward = Math.max(Math.abs(s), Math.abs(t));
        if (outward > 0.5) continue;
        const near = c00 + (c10 - c00) * (s + 0.5);
        const open = near + (c01 + (c11 - c01) * (s + 0.5) - near) * (t + 0.5);
        pixels[y * width + x] = inkOf(tone, (light * open * (outward > bevel ? 0.9 : 1) - 0.5) | 0);
        cover.add(x, y);
      }
    }
  }
}

/** Counts the drawn pixels in square tiles, so that most hidden cubes are dropped at a glance. */
class Cover {
  readonly #shift: number;
  readonly #columns: number;
  readonly #drawn: Int32Array;
  readonly #cube: Point;

  constructor({ width, pixels, scale, projection }: Scene) {
    this.#shift = Math.round(Math.log2(scale));
    this.#columns = (width >> this.#shift) + 1;
    this.#drawn = new Int32Array(this.#columns * (((pixels.length / width) >> this.#shift) + 1));
    this.#cube = spanOf([0.5, 0.5, 0.5], projection);
  }

  add(x: number, y: number): void {
    this.#drawn[(y >> this.#shift) * this.#columns + (x >> this.#shift)]++;
  }

  /** Whether every tile is full that the cube with this centre touches. */
  hides(x: number, y: number): boolean {
    const shift = this.#shift;
    const left = (x - this.#cube[0] + 1) >> shift;
    const right = (x + this.#cube[0]) >> shift;
    const bottom = (y + this.#cube[1]) >> shift;
    for (let row = (y - this.#cube[1] + 1) >> shift; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (this.#drawn[row * this.#columns + column] < 1 << (2 * shift)) return false;
      }
    }
    return true;
  }
}
