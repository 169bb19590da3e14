import { type Box, contains, padded, shapeOf, shownBox } from '../cells/box';
import type { Point } from '../cells/slices';
import type { Space } from '../space';
import { type Camera, cameraFor } from './camera';
import type { PictureOptions } from './options';
import type { Picture } from './picture';

/**
 * Makes a function that draws each generation of a run whose future is unknown. The view holds
 * still until the pattern leaves it or the size changes, and a 1D diagram scrolls.
 */
export function viewer(options: PictureOptions): (now: Space, size: Point) => Picture {
  let view: { box: Box; size: Point; camera: Camera; diagram: Uint8Array } | undefined;
  return (now, size) => {
    const needed = shownBox(now);
    const left = view && now.exact.population > 0 && !contains(view.box, needed);
    if (!view || left || String(size) !== String(view.size)) {
      const box = withRoom(now, needed, size);
      const subject = { box, rule: now.rule, rows: size[1] };
      const camera = cameraFor(subject, { ...options, size });
      const diagram = new Uint8Array(now.dimensions === 1 ? camera.view.shape[0] * size[1] : 0);
      view = { box, size, camera, diagram };
    }
    const { camera, diagram } = view;
    const inks = camera.inksOf(now);
    if (now.dimensions > 1) return camera.pictureOf(inks);
    diagram.copyWithin(0, inks.length).set(inks, diagram.length - inks.length);
    return camera.pictureOf(diagram);
  };
}

/** PixelLimits to move along each unbounded axis: in 1D and 2D, at least all that the screen shows. */
function withRoom({ extent }: Space, box: Box, size: Point): Box {
  const shape = shapeOf(box);
  const spare = shape.map((cells, axis) => {
    if (Number.isFinite(extent.min[axis])) return 0;
    const toFill = shape.length <= 2 ? Math.floor((size[axis] - cells) / 2) : 0;
    return toFill > 1 ? toFill : Math.ceil(cells / 4) + (shape.length > 3 ? 0 : 2);
  });
  return padded(box, spare);
}
