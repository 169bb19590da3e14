// Loaded on first need, as it brings three.js with it.
import {
  BackSide,
  BoxGeometry,
  DataTexture,
  GLSL3,
  Mesh,
  PerspectiveCamera,
  Ray,
  RedFormat,
  ShaderMaterial,
  Vector3,
  WebGLRenderer,
  Scene,
} from 'three';
import { AXIS_NAMES, clamp, type Position, holds, minus, type Point } from '../model/geometry';
import { indexIn, stridesOf } from '../model/geometry';
import { ROW_BYTES } from '../model/scene';
import { depthRecedes, planeAxes } from '../model/view';
import { rgb } from './palette';
import { type Renderer, type Shot, resize, type Surface, withCells } from './surface';
import shader from './voxels.glsl?raw';

const BOX = `
  uniform ivec3 shape;
  out vec3 surface;
  void main() {
    surface = (position + 0.5) * vec3(shape);
    gl_Position = projectionMatrix * viewMatrix * vec4(position * vec3(shape), 1.0);
  }`;

const FIELD_OF_VIEW = 30;

/** Any three axes of a frame, as lit cubes. */
export function createPainter(canvas: HTMLCanvasElement): Renderer {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  const material = new ShaderMaterial({
    glslVersion: GLSL3,
    vertexShader: BOX,
    fragmentShader: withCells(shader),
    side: BackSide,
  });
  const box = Object.assign(new Mesh(new BoxGeometry(), material), { frustumCulled: false });
  const scene = new Scene().add(box);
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
    paint(picture) {
      const { frame, status, view, palette, showsPlane } = picture;
      const [focus, strides] = [minus(view.focus, frame.origin), stridesOf(frame)];
      // The shader counts depth towards the eye, and so reads a receding axis from its far end.
      const backwards = depthRecedes(view) ? view.axes[2] : undefined;
      const counted = (at: number, axis: number) =>
        axis === backwards ? frame.shape[axis] - 1 - at : at;
      const cells = textureOf('cells', frame.cells);
      const uniforms = {
        ...Object.fromEntries(Object.entries(palette).map(([name, hex]) => [name, rgb(hex)])),
        cells,
        trail: frame.trail ? textureOf('trail', frame.trail) : cells,
        hasTrail: frame.trail !== undefined,
        states: status.states,
        shape: view.axes.map((axis) => frame.shape[axis]),
        strides: view.axes.map((axis) => (axis === backwards ? -strides[axis] : strides[axis])),
        base: indexIn(
          focus.map((at, axis) => (view.axes.includes(axis) ? counted(0, axis) : at)),
          frame,
        ),
        planeAxis: showsPlane ? view.plane : -1,
        planeAt: counted(focus[view.axes[view.plane]], view.axes[view.plane]),
      };
      for (const [name, value] of Object.entries(uniforms)) material.uniforms[name] = { value };
      resize(canvas, picture.size);
      renderer.setViewport(0, 0, canvas.width, canvas.height);
      renderer.setClearColor(palette.outside);
      renderer.render(scene, cameraOf(picture));
    },
    surfaceOf,
    dispose() {
      renderer.dispose();
      renderer.forceContextLoss();
    },
  };
}

function cameraOf({
  frame,
  view: { axes, orbit },
  size: [width, height],
}: Shot): PerspectiveCamera {
  const radius = Math.hypot(...axes.map((axis) => frame.shape[axis])) / 2;
  const distance = radius / Math.sin((FIELD_OF_VIEW * Math.PI) / 360);
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, width / height, distance / 4, distance * 2);
  camera.position.setFromSphericalCoords(distance, Math.PI / 2 - orbit.pitch, orbit.yaw);
  camera.lookAt(0, 0, 0);
  camera.zoom = orbit.zoom * Math.min(1, width / height);
  camera.setViewOffset(
    width,
    height,
    -orbit.slide[0] * height,
    -orbit.slide[1] * height,
    width,
    height,
  );
  camera.updateMatrixWorld();
  return camera;
}

function surfaceOf(picture: Shot): Surface {
  const { frame, view, size, showsPlane } = picture;
  const { axes, focus } = view;
  const camera = cameraOf(picture);
  const [u, v] = planeAxes(view);
  // The middle of the box is three's origin, and its z runs towards the eye.
  const mirror = new Vector3(1, 1, depthRecedes(view) ? -1 : 1);
  const middle = new Vector3(...axes.map((axis) => frame.origin[axis] + frame.shape[axis] / 2));

  const project = (point: Position): Point => {
    const { x, y } = new Vector3(...axes.map((axis) => point[axis]))
      .sub(middle)
      .multiply(mirror)
      .project(camera);
    return [((1 + x) * size[0]) / 2, ((1 - y) * size[1]) / 2];
  };

  const rayThrough = ([x, y]: Point): Ray => {
    const far = new Vector3((2 * x) / size[0] - 1, 1 - (2 * y) / size[1], 1).unproject(camera);
    const heading = far.sub(camera.position).normalize();
    return new Ray(camera.position.clone().multiply(mirror).add(middle), heading.multiply(mirror));
  };

  const cellAlong = (ray: Ray, travel: number): Position => {
    const point = ray.at(travel, new Vector3());
    return focus.map((at, axis) =>
      axes.includes(axis) ? Math.floor(point.getComponent(axes.indexOf(axis))) : at,
    );
  };

  function squareAt(pixel: Point): Point | undefined {
    const ray = rayThrough(pixel);
    const gap = focus[axes[view.plane]] + 0.5 - ray.origin.getComponent(view.plane);
    const travel = gap / ray.direction.getComponent(view.plane);
    if (!(travel > 0 && travel < Infinity)) return undefined;
    const cell = cellAlong(ray, travel);
    // A ray that grazes the plane meets it very far away.
    const [x, y] = [u, v].map((axis) => clamp(cell[axis], focus[axis] - 4096, focus[axis] + 4096));
    return [x, y];
  }

  function cellOn([x, y]: Point): Position | undefined {
    const cell = focus.with(u, x).with(v, y);
    return holds(frame, cell) ? cell : undefined;
  }

  function firstFilled(ray: Ray): Position | undefined {
    const [distance, radius] = [
      camera.position.length(),
      Math.hypot(...axes.map((axis) => frame.shape[axis])) / 2,
    ];
    for (
      let travel = distance - radius;
      travel < distance + radius;
      travel += Math.max(0.1, radius / 1000)
    ) {
      const cell = cellAlong(ray, travel);
      if (holds(frame, cell) && frame.cells[indexIn(minus(cell, frame.origin), frame)]) return cell;
    }
    return undefined;
  }

  return {
    squareAt,
    cellOn,
    pointedAt(pixel) {
      if (!showsPlane) return firstFilled(rayThrough(pixel));
      const square = squareAt(pixel);
      return square && cellOn(square);
    },
    outline(cell) {
      if (cell.some((at, axis) => !axes.includes(axis) && at !== focus[axis])) return [];
      const centre = cell.map((at) => at + 0.5);
      return [0, 1, 3, 2].map((corner) =>
        project(centre.with(u, cell[u] + (corner & 1)).with(v, cell[v] + (corner >> 1))),
      );
    },
    /** Each axis is named just past the end of an edge that runs along it, clear of the box. */
    labels: () =>
      axes.map((axis) => {
        const corners = [0, 1, 2, 3].map((corner) => {
          const others = axes.filter((other) => other !== axis);
          const share = (other: number) =>
            other === axis ? 0.5 : (corner >> others.indexOf(other)) & 1 ? 1.05 : -0.05;
          return project(frame.origin.map((at, other) => at + frame.shape[other] * share(other)));
        });
        const rank = ([x, y]: Point) => (axis === axes[1] ? x : -y);
        return {
          text: AXIS_NAMES[axis],
          at: corners.sort((a, b) => rank(a) - rank(b))[0],
          align: 'center',
        };
      }),
  };
}
