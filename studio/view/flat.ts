import type { Tier } from '../../lib';
import { fromScreen, toScreen } from '../model/camera';
import { type Position, holds, minus, plus, type Point, range } from '../model/geometry';
import { stridesOf, volume } from '../model/geometry';
import { type SceneFrame, ROW_BYTES } from '../model/scene';
import { captionsOf, cellOn, flatSlices, squareOf } from '../model/slices';
import shader from './flat.glsl?raw';
import { rgb } from './palette';
import {
  type Inscription,
  type Renderer,
  type Shot,
  resize,
  type Surface,
  withCells,
} from './surface';

/** One triangle that covers the canvas. */
const COVER =
  'void main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }';

/** Space-time diagrams, grids and sheets of slices. */
export function createPainter(canvas: HTMLCanvasElement): Renderer {
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false, alpha: false });
  if (!gl) throw new Error('The studio draws with WebGL 2, which this browser has switched off');
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, COVER],
    [gl.FRAGMENT_SHADER, withCells(shader)],
  ] as const) {
    const stage = gl.createShader(type)!;
    gl.shaderSource(stage, `#version 300 es\n${source}`);
    gl.compileShader(stage);
    gl.attachShader(program, stage);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const locations: Record<string, WebGLUniformLocation | null> = {};
  const at = (name: string) => (locations[name] ??= gl.getUniformLocation(program, name));
  ['cells', 'trail'].forEach((name, unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.uniform1i(at(name), unit);
  });
  let uploaded: SceneFrame | undefined;

  const upload = (frame: SceneFrame) => {
    [frame.cells, frame.trail].forEach((bytes, unit) => {
      if (!bytes) return;
      gl.activeTexture(gl.TEXTURE0 + unit);
      const rows = bytes.length / ROW_BYTES;
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, ROW_BYTES, rows, 0, gl.RED, gl.UNSIGNED_BYTE, bytes);
    });
    const [{ tiers }, strides] = [flatSlices(frame.shape), stridesOf(frame)];
    const ofTiers = (read: (tier: Tier) => number) =>
      tiers.flatMap((way) => range(3).map((level) => (way[level] ? read(way[level]) : 0)));
    gl.uniform3iv(
      at('counts'),
      ofTiers(({ count }) => count),
    );
    gl.uniform3iv(
      at('pitches'),
      ofTiers(({ pitch }) => pitch),
    );
    gl.uniform3iv(
      at('strides'),
      ofTiers(({ axis, step }) => strides[axis] * step),
    );
    gl.uniform1i(at('volume'), volume(frame.shape));
    gl.uniform1i(at('hasTrail'), frame.trail ? 1 : 0);
    uploaded = frame;
  };

  return {
    paint({ frame, status, camera, size, palette }) {
      resize(canvas, size);
      if (frame !== uploaded) upload(frame);
      const scale = [frame.scale, frame.now === undefined ? frame.scale : 1];
      const corner = minus(
        fromScreen(camera, size, [0, 0]),
        frame.shape.length > 2 ? [0, 0] : frame.origin,
      );
      const zoom = (camera.zoom * canvas.width) / size[0];
      gl.uniform2fv(
        at('corner'),
        corner.map((cells, way) => cells / scale[way]),
      );
      gl.uniform2fv(
        at('zoom'),
        scale.map((cells) => cells * zoom),
      );
      gl.uniform2f(at('canvas'), canvas.width, canvas.height);
      gl.uniform1f(at('states'), status.states);
      for (const [name, hex] of Object.entries(palette)) gl.uniform3fv(at(name), rgb(hex));
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    },
    surfaceOf,
    dispose: () => gl.getExtension('WEBGL_lose_context')?.loseContext(),
  };
}

function surfaceOf(picture: Shot): Surface {
  const { camera, size } = picture;
  const dimensions = picture.status.extent.shape.length;
  const layout = (dimensions === 1 ? diagram : dimensions === 2 ? plane : slices)(picture);
  const squareAt = (pixel: Point): Point => {
    const [x, y] = fromScreen(camera, size, pixel);
    return [Math.floor(x), Math.floor(y)];
  };
  return {
    squareAt,
    cellOn: layout.cellOn,
    pointedAt: (pixel) => layout.cellOn(squareAt(pixel)),
    labels: layout.labels,
    outline(cell) {
      const square = layout.squareOf(cell);
      if (!square) return [];
      return [0, 1, 3, 2].map((corner) =>
        toScreen(camera, size, [square[0] + (corner & 1), square[1] + (corner >> 1)]),
      );
    },
  };
}

interface Mapping extends Pick<Surface, 'cellOn' | 'labels'> {
  squareOf(cell: Position): Point | undefined;
}

const plane = ({ status }: Shot): Mapping => ({
  cellOn: (square) => (holds(status.limits, square) ? square : undefined),
  squareOf: ([x, y]) => [x, y],
  labels: () => [],
});

/** Only the present can be drawn on, so every row leads to the latest. */
const diagram = ({ status, frame, camera, size }: Shot): Mapping => ({
  cellOn: ([x]) => (holds(status.limits, [x]) ? [x] : undefined),
  squareOf: ([x]) => [x, frame.now!.row],
  labels() {
    const { row: now, generation: latest } = frame.now!;
    const every = [1, 2, 5, 10, 20, 50, 100].find((rows) => rows * camera.zoom > 28) ?? 1000;
    return range(now + 1).flatMap((row): Inscription[] => {
      const generation = latest - BigInt(now - row);
      if (row < now && (generation % BigInt(every) || (now - row) * camera.zoom < 14)) return [];
      const [x, y] = toScreen(camera, size, [status.limits.origin[0], row + 0.5]);
      const text = String(generation);
      return [{ text, at: [Math.max(x - 6, 4 + 7 * text.length), y], align: 'right' }];
    });
  },
});

function slices({ frame, camera, size }: Shot): Mapping {
  const slices = flatSlices(frame.shape);
  return {
    cellOn(square) {
      const cell = cellOn(slices, square);
      return cell && plus(cell, frame.origin);
    },
    squareOf: (cell) =>
      holds(frame, cell) ? squareOf(slices, minus(cell, frame.origin)) : undefined,
    labels: () =>
      captionsOf(slices, frame.origin, 34 / camera.zoom).map(({ text, at, side, tier }) => {
        const [x, y] = toScreen(camera, size, at);
        return side === 'top'
          ? { text, at: [x, y - 8 - 14 * tier], align: 'center' }
          : { text, at: [x - 5 - 30 * tier, y], align: 'right' };
      }),
  };
}
