// Loaded on first need, as it brings three.js with it.
import { BackSide, BoxGeometry, DataTexture, GLSL3, Mesh, RedFormat, Scene } from 'three';
import { ShaderMaterial, WebGLRenderer } from 'three';
import { indexIn, minus, stridesOf } from '../model/geometry';
import { ROW_BYTES } from '../model/scene';
import { depthRecedes, uncut } from '../model/view';
import { rgb } from './palette';
import { inksOf, MAX_STATES, type Renderer, resize, withCells } from './surface';
import { cameraOf, surfaceOf } from './voxel-surface';
import shader from './voxels.glsl?raw';

const BOX = `
  uniform ivec3 shape;
  out vec3 surface;
  void main() {
    surface = (position + 0.5) * vec3(shape);
    gl_Position = projectionMatrix * viewMatrix * vec4(position * vec3(shape), 1.0);
  }`;

/** Any three axes of a frame, as lit cubes. */
export function createRenderer(canvas: HTMLCanvasElement): Renderer {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  const material = new ShaderMaterial({
    glslVersion: GLSL3,
    vertexShader: BOX,
    fragmentShader: withCells(shader),
    side: BackSide,
  });
  const box = Object.assign(new Mesh(new BoxGeometry(), material), { frustumCulled: false });
  const scene = new Scene().add(box);
  const inks = new DataTexture(null, MAX_STATES, 1);
  let coloured: readonly string[] | undefined;
  const textures = new Map<string, DataTexture>();

  function textureOf(name: string, bytes: Uint8Array): DataTexture {
    let texture = textures.get(name);
    if (texture?.image.data === bytes) return texture;
    if (texture?.image.data?.length !== bytes.length) {
      texture?.dispose();
      texture = new DataTexture(bytes, ROW_BYTES, bytes.length / ROW_BYTES, RedFormat);
      textures.set(name, texture);
    }
    texture.image.data = bytes;
    texture.needsUpdate = true;
    return texture;
  }

  return {
    paint(shot) {
      const { frame, view, palette, showsPlane } = shot;
      const [focus, strides] = [minus(view.focus, frame.origin), stridesOf(frame)];
      // The shader counts depth towards the eye, and so reads a receding axis from its far end.
      const backwards = depthRecedes(view) ? view.axes[2] : undefined;
      const counted = (at: number, axis: number) =>
        axis === backwards ? frame.shape[axis] - 1 - at : at;
      const cells = textureOf('cells', frame.cells);
      if (shot.colours !== coloured) {
        [inks.image.data, inks.needsUpdate] = [inksOf(shot), true];
        coloured = shot.colours;
      }
      const first = focus.map((at, axis) => (view.axes.includes(axis) ? counted(0, axis) : at));
      const uniforms = {
        ...Object.fromEntries(Object.entries(palette).map(([name, hex]) => [name, rgb(hex)])),
        cells,
        trail: frame.trail ? textureOf('trail', frame.trail) : cells,
        hasTrail: frame.trail !== undefined,
        inks,
        kept: view.axes.map((axis) => (showsPlane ? frame : uncut(view, frame)).shape[axis]),
        shape: view.axes.map((axis) => frame.shape[axis]),
        strides: view.axes.map((axis) => (axis === backwards ? -strides[axis] : strides[axis])),
        base: indexIn(first, frame),
        planeAxis: showsPlane ? view.plane : -1,
        planeAt: counted(focus[view.axes[view.plane]], view.axes[view.plane]),
      };
      for (const [name, value] of Object.entries(uniforms)) material.uniforms[name] = { value };
      resize(canvas, shot);
      renderer.setViewport(0, 0, canvas.width, canvas.height);
      renderer.setClearColor(palette.outside);
      renderer.render(scene, cameraOf(shot));
    },
    surfaceOf,
    dispose() {
      renderer.dispose();
      renderer.forceContextLoss();
    },
  };
}
