import type { Tier } from '../../lib';
import { fromScreen } from '../model/camera';
import { minus, range, stridesOf, volume } from '../model/geometry';
import { type SceneFrame, ROW_BYTES } from '../model/scene';
import { flatSlices } from '../model/slices';
import { surfaceOf } from './flat-surface';
import shader from './flat.glsl?raw';
import { rgb } from './palette';
import { inksOf, MAX_STATES, type Renderer, resize, type Shot, withCells } from './surface';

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
  ['cells', 'trail', 'inks'].forEach((name, unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.uniform1i(at(name), unit);
  });
  let uploaded: SceneFrame | undefined;
  let coloured: readonly string[] | undefined;

  const colour = (picture: Shot) => {
    const inks = inksOf(picture);
    gl.activeTexture(gl.TEXTURE2);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, MAX_STATES, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, inks);
    for (const [name, hex] of Object.entries(picture.palette)) gl.uniform3fv(at(name), rgb(hex));
    coloured = picture.colours;
  };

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
    paint(picture) {
      const { frame, camera, size } = picture;
      resize(canvas, picture);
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
      if (picture.colours !== coloured) colour(picture);
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    },
    surfaceOf,
    dispose: () => gl.getExtension('WEBGL_lose_context')?.loseContext(),
  };
}
