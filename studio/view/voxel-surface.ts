// Where voxels lie on the screen.
import { PerspectiveCamera, Ray, Vector3 } from 'three';
import { AXIS_NAMES, clamp, holds, indexIn, mapPoint, minus, mixed } from '../model/geometry';
import { nearestIn, overlap, type Point, type Position, same, SQUARE } from '../model/geometry';
import { depthRecedes, planeAxes, uncut } from '../model/view';
import type { Shot, Surface } from './surface';

const FIELD_OF_VIEW = 30;

const radiusOf = ({ frame, view }: Shot): number =>
  Math.hypot(...view.axes.map((axis) => frame.shape[axis])) / 2;

export function cameraOf(shot: Shot): PerspectiveCamera {
  const [{ orbit }, [width, height], radius] = [shot.view, shot.size, radiusOf(shot)];
  const distance = radius / Math.sin((FIELD_OF_VIEW * Math.PI) / 360);
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, width / height, distance / 4, distance * 2);
  camera.position.setFromSphericalCoords(distance, Math.PI / 2 - orbit.pitch, orbit.yaw);
  camera.lookAt(0, 0, 0);
  camera.zoom = orbit.zoom * Math.min(1, width / height);
  const [left, top] = orbit.slide.map((heights) => -heights * height);
  camera.setViewOffset(width, height, left, top, width, height);
  camera.updateMatrixWorld();
  return camera;
}

export function surfaceOf(shot: Shot): Surface {
  const { frame, view, size, showsPlane } = shot;
  const { axes, focus } = view;
  const camera = cameraOf(shot);
  const [u, v] = planeAxes(view);
  const kept = uncut(view, frame);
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
    return mapPoint([u, v], (axis) => clamp(cell[axis], focus[axis] - 4096, focus[axis] + 4096));
  }

  function cellOn([x, y]: Point): Position | undefined {
    const cell = focus.with(u, x).with(v, y);
    return holds(frame, cell) ? cell : undefined;
  }

  function firstFilled(ray: Ray): Position | undefined {
    const [distance, radius] = [camera.position.length(), radiusOf(shot)];
    const stride = Math.max(0.1, radius / 1000);
    for (let travel = distance - radius; travel < distance + radius; travel += stride) {
      const cell = cellAlong(ray, travel);
      if (holds(kept, cell) && frame.cells[indexIn(minus(cell, frame.origin), frame)]) return cell;
    }
    return undefined;
  }

  return {
    squareAt,
    cellOn,
    cellNear: ([x, y]) => nearestIn(frame, focus.with(u, x).with(v, y)),
    pointedAt(pixel) {
      if (!showsPlane) return firstFilled(rayThrough(pixel));
      const square = squareAt(pixel);
      return square && cellOn(square);
    },
    outline(cell) {
      if (!same(cell, mixed(focus, axes, cell))) return [];
      const centre = cell.map((at) => at + 0.5);
      return SQUARE.map(([x, y]) => project(centre.with(u, cell[u] + x).with(v, cell[v] + y)));
    },
    faces(region) {
      const shown = overlap(region, frame);
      if (!shown || !holds(shown, mixed(focus, axes, shown.origin))) return [];
      const far = (point: Position, axis: number, by: number) =>
        point.with(axis, point[axis] + by * shown.shape[axis]);
      return axes.flatMap((normal) => {
        const [a, b] = axes.filter((axis) => axis !== normal);
        return [0, 1].map((side) =>
          SQUARE.map(([x, y]) => project(far(far(far(shown.origin, normal, side), a, x), b, y))),
        );
      });
    },
    /** Each axis is named beside the lowest or leftmost edge that runs along it. */
    labels: () =>
      axes.map((axis) => {
        const corners = [0, 1, 2, 3].map((corner) => {
          const others = axes.filter((other) => other !== axis);
          const share = (other: number) =>
            other === axis ? 0.5 : (corner >> others.indexOf(other)) & 1 ? 1.05 : -0.05;
          return project(frame.origin.map((at, other) => at + frame.shape[other] * share(other)));
        });
        const rank = ([x, y]: Point) => (axis === axes[1] ? x : -y);
        const [at] = corners.sort((a, b) => rank(a) - rank(b));
        return { text: AXIS_NAMES[axis], at, align: 'center' };
      }),
  };
}
