import type { Tier } from '../../lib';
import { fromScreen } from '../model/camera';
import { minus, range, stridesOf, volume } from '../model/geometry';
import { ROW_BYTES, type SceneFrame } from '../model/scene';
import { flatSlices } from '../model/slices';
import { surfaceOf } from './flat-surface';
import { rgb } from './palette';
import { inksOf, MAX_STATES, type Renderer, resize, type Shot, withCells } from './surface';
import shader from './flat.glsl?raw';

/** One triangle that covers the canvas. */
const COVER =
  'void main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }';

/** Space-time diagrams, grids and slices. */
export function createRenderer(canvas: HTMLCanvasElement): Renderer {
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

  const colour = (shot: Shot) => {
    const inks = inksOf(shot);
    gl.activeTexture(gl.TEXTURE2);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, MAX_STATES, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, inks);
    for (const [name, hex] of Object.entries(shot.palette)) gl.uniform3fv(at(name), rgb(hex));
    coloured = shot.colours;
  };

  const upload = (frame: SceneFrame) => {
    [frame.cells, frame.trail].forEach((bytes, unit) => {
      if (!bytes) return;
      gl.activeTexture(gl.TEXTURE0 + unit);
      const rows = bytes.length / ROW_BYTES;
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, ROW_BYTES, rows, 0, gl.RED, gl.UNSIGNED_BYTE, bytes);
    });
    const [{ tiers }, strides] = [flatSlices(frame.shape), stridesOf(frame)];
    const setTiers = (name: string, read: (tier: Tier) => number) => {
      const levels = (way: readonly Tier[]) => range(3).map((i) => (way[i] ? read(way[i]) : 0));
      gl.uniform3iv(at(name), tiers.flatMap(levels));
    };
    setTiers('counts', ({ count }) => count);
    setTiers('pitches', ({ pitch }) => pitch);
    setTiers('strides', ({ axis, step }) => strides[axis] * step);
    gl.uniform1i(at('volume'), volume(frame.shape));
    gl.uniform1i(at('hasTrail'), frame.trail ? 1 : 0);
    uploaded = frame;
  };

  return {
    paint(shot) {
      const { frame, camera, size } = shot;
      resize(canvas, shot);
      if (frame !== uploaded) upload(frame);
      const [across, down] = [frame.scale, frame.now ? 1 : frame.scale];
      const origin = frame.shape.length > 2 ? [0, 0] : frame.origin;
      const [left, top] = minus(fromScreen(camera, size, [0, 0]), origin);
      const zoom = (camera.zoom * canvas.width) / size[0];
      gl.uniform2f(at('corner'), left / across, top / down);
      gl.uniform2f(at('zoom'), across * zoom, down * zoom);
      gl.uniform2f(at('canvas'), canvas.width, canvas.height);
      if (shot.colours !== coloured) colour(shot);
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    },
    surfaceOf,
    dispose: () => gl.getExtension('WEBGL_lose_context')?.loseContext(),
  };
}
