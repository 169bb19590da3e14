/**
 * Lit cubes, z up, on a floor that catches their shadow. Cubes are drawn nearest first and never
 * over a drawn pixel, so only what is seen gets shaded. A weak ink is a small cube.
 */
import type { Point } from '../cells/slices';
import { floorIn, FULL, inkOf, OUTLINE, strengthOf, STRENGTHS, toneOf, TONES } from '../palette';
import { FACES, project, projectionAt, type Sprite, spriteOf, type Vector } from './faces';
import { type Lighting, lightUp, openness } from './light';
import type { Painter } from './painter';

/** From this many pixels a cube, its edges are picked out. */
const BEVELLED_FROM = 7;

/** `byHeight` runs the ramp from top to bottom, which gives depth to cells of a single state. */
export function voxelPainter(shape: readonly number[], scale: number, byHeight: boolean): Painter {
  const [columns, rows, layers] = shape;
  const projection = projectionAt(scale);
  const [across] = project([columns, rows, 0], projection);
  const [, highest] = project([0, rows, layers], projection);
  const [, lowest] = project([columns, 0, 0], projection);
  const margin = Math.ceil(Math.max(across, lowest - highest) / 40);
  const [width, height] = [across + 2 * margin, lowest - highest + 2 * margin];
  const origin = (margin - highest) * width + margin;
  const [stepX, stepY, stepZ] = projection.map(([x, y]) => y * width + x);
  const bevel = scale >= BEVELLED_FROM ? 0.5 - Math.max(0.8 / scale, 0.035) : 1;

  const cubes: Sprite[][] = [];
  const cubeOf = (strength: number) =>
    (cubes[strength] ??= FACES.map((face) => {
      const size = strength === FULL ? 1 : 0.15 + (0.65 * strength) / FULL;
      return spriteOf(face, projection, size, width);
    }));

  function drawCubes(pixels: Uint8Array, inks: Uint8Array, { strides, solid, sun }: Lighting) {
    const ahead = FACES.map(({ normal: [x, y, z] }) => x + y * strides[1] + z * strides[2]);

    /** Shades the undrawn pixels of a face, which looks into the cell `air`. */
    function shade(side: number, sprite: Sprite, at: number, air: number, tone: number) {
      const { offsets, us, vs } = sprite;
      const face = FACES[side];
      const u = strides[face.u];
      const v = strides[face.v];
      const light = (face.ambient + (face.sunlit * sun[air]) / 255) * STRENGTHS;
      const c00 = openness(solid[air - u], solid[air - v], solid[air - u - v]);
      const c10 = openness(solid[air + u], solid[air - v], solid[air + u - v]);
      const c01 = openness(solid[air - u], solid[air + v], solid[air - u + v]);
      const c11 = openness(solid[air + u], solid[air + v], solid[air + u + v]);
      for (let i = 0; i < offsets.length; i++) {
        if (pixels[at + offsets[i]]) continue;
        const near = c00 + (c10 - c00) * us[i];
        const open = near + (c01 + (c11 - c01) * us[i] - near) * vs[i];
        const onEdge = Math.abs(us[i] - 0.5) > bevel || Math.abs(vs[i] - 0.5) > bevel;
        pixels[at + offsets[i]] = inkOf(tone, (light * open * (onEdge ? 0.9 : 1) - 0.5) | 0);
      }
    }

    for (let z = layers - 1; z >= 0; z--) {
      const layerTone = Math.round((1 - (z + 1) / layers) * (TONES - 1));
      for (let y = 0; y < rows; y++) {
        const first = (z * rows + y) * columns;
        const firstPadded = (z + 1) * strides[2] + (y + 1) * strides[1] + 1;
        for (let x = columns - 1; x >= 0; x--) {
          const ink = inks[first + x];
          if (!ink) continue;
          const cell = firstPadded + x;
          const at = origin + x * stepX + y * stepY + z * stepZ;
          const cube = cubeOf(strengthOf(ink));
          for (let side = 0; side < 3; side++) {
            const air = solid[cell] ? cell + ahead[side] : cell;
            if (solid[air] || isCovered(pixels, cube[side].offsets, at)) continue;
            shade(side, cube[side], at, air, byHeight ? layerTone : toneOf(ink));
          }
        }
      }
    }
  }

  /** The floor is the top of the layer under the box. */
  function drawFloor(pixels: Uint8Array, { strides: [, row, layer], sun }: Lighting) {
    const { offsets } = cubeOf(FULL)[0];
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        const at = origin + x * stepX + y * stepY - stepZ;
        const colour = floorIn(sun[layer + (y + 1) * row + x + 1] / 255);
        for (let i = 0; i < offsets.length; i++) pixels[at + offsets[i]] ||= colour;
      }
    }
  }

  /** Only the edges of the two far walls, which never cross in front of a cube. */
  function drawOutline(pixels: Uint8Array) {
    const onScreen = (corner: Vector): Point => project(corner, projection);
    const [left, back, right] = [
      [0, 0],
      [0, rows],
      [columns, rows],
    ].map(([x, y]) => ({ foot: onScreen([x, y, 0]), top: onScreen([x, y, layers]) }));
    const posts = [left, back, right].map(({ foot, top }) => [foot, top]);
    for (const [[x0, y0], [x1, y1]] of [...posts, [left.top, back.top], [back.top, right.top]]) {
      const length = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0));
      for (let i = 0; i <= length; i++) {
        const [x, y] = [x0 + ((x1 - x0) * i) / length, y0 + ((y1 - y0) * i) / length];
        pixels[origin + Math.round(y) * width + Math.round(x)] ||= OUTLINE;
      }
    }
  }

  function paint(inks: Uint8Array): Uint8Array {
    const pixels = new Uint8Array(width * height);
    const lighting = lightUp(inks, shape);
    drawCubes(pixels, inks, lighting);
    drawFloor(pixels, lighting);
    drawOutline(pixels);
    return pixels;
  }

  return { width, height, paint };
}

function isCovered(pixels: Uint8Array, offsets: Int32Array, at: number): boolean {
  for (let i = 0; i < offsets.length; i++) if (!pixels[at + offsets[i]]) return false;
  return true;
}
