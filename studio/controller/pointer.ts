import { line, minus, type Point, same } from '../model/geometry';
import type { Surface } from '../view/surface';
import { keep } from './memory';
import { dragBy, panBy, zoomBy } from './navigation';
import { paint } from './session';
import { camera, pointed, tell, tool, view } from './state';

/** Below this, one pixel of a stroke would cross too many cells to mean anything. */
const MIN_DRAWING_ZOOM = 1 / 16;

interface Stroke {
  readonly fill: number;
  last?: Point;
  /** A finger's first square waits, in case a second finger comes to pinch. */
  held: Point[];
  begun: boolean;
}

/** Mouse, pen and touch on the stage. */
export function pointerHandlers(surface: () => Surface | undefined) {
  const pointers = new Map<number, Point>();
  let stroke: Stroke | undefined;
  let move = dragBy;

  const pixelOf = (event: MouseEvent, stage: EventTarget | null): Point => {
    const { left, top } = (stage as Element).getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  function point(pixel: Point): void {
    const cell = surface()?.pointedAt(pixel);
    if (!cell || !pointed.value || !same(cell, pointed.value)) pointed.value = cell;
  }

  function draw(stroke: Stroke, squares: Point[]): void {
    const cells = [...stroke.held.splice(0), ...squares]
      .map((square) => surface()?.cellOn(square))
      .filter((cell) => cell !== undefined);
    if (cells.length === 0) return;
    paint(cells, stroke.fill, stroke.begun);
    stroke.begun = true;
  }

  function extend(stroke: Stroke, pixels: Point[]): void {
    const squares = pixels.flatMap((pixel) => {
      const [from, to] = [stroke.last, (stroke.last = surface()?.squareAt(pixel))];
      return !to ? [] : from ? line(from, to) : [to];
    });
    if (squares.length > 0) draw(stroke, squares);
  }

  function pinch(from: Point, to: Point, other: Point): void {
    const span = (finger: Point) => Math.max(1, Math.hypot(...minus(finger, other)));
    panBy([(to[0] - from[0]) / 2, (to[1] - from[1]) / 2]);
    zoomBy(span(to) / span(from), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
  }

  function finish(event: PointerEvent): void {
    pointers.delete(event.pointerId);
    if (stroke && event.type === 'pointerup') draw(stroke, []);
    if (stroke?.begun) void keep();
    stroke = undefined;
  }

  return {
    onPointerDown(event: PointerEvent): void {
      const pixel = pixelOf(event, event.currentTarget);
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, pixel);
      point(pixel);
      if (stroke?.begun) void keep();
      stroke = undefined;
      move = event.button === 2 || (event.shiftKey && tool.value === 'move') ? panBy : dragBy;
      if (pointers.size > 1 || tool.value === 'move' || event.button === 1 || event.shiftKey)
        return;
      // In 3D, a drag that misses the plane turns the camera.
      if (view.value.voxels && !pointed.value) return;
      if (!view.value.voxels && camera.value.zoom < MIN_DRAWING_ZOOM)
        return tell('Zoom in to draw');
      const last = surface()?.squareAt(pixel);
      const fill = event.button === 2 || tool.value === 'erase' ? 0 : 1;
      stroke = { fill, last, held: last ? [last] : [], begun: false };
      if (event.pointerType !== 'touch') draw(stroke, []);
    },
    onPointerMove(event: PointerEvent): void {
      const [from, to] = [pointers.get(event.pointerId), pixelOf(event, event.currentTarget)];
      if (!from || stroke) point(to);
      if (!from) return;
      pointers.set(event.pointerId, to);
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (other) pinch(from, to, other);
      else if (!stroke) move([to[0] - from[0], to[1] - from[1]]);
      else {
        const path = [...(event.getCoalescedEvents?.() ?? []), event];
        extend(
          stroke,
          path.map((each) => pixelOf(each, event.currentTarget)),
        );
      }
    },
    onPointerUp: finish,
    onPointerCancel: finish,
    onPointerLeave(event: PointerEvent): void {
      // A finger cannot hover, so the cell it last touched stays explained.
      if (event.pointerType !== 'touch') pointed.value = undefined;
    },
    onWheel(event: WheelEvent): void {
      event.preventDefault();
      // Wheels may count in lines, and a touchpad's pinch comes as small turns with Ctrl held.
      const turn = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
      zoomBy(2 ** (-turn / 400), pixelOf(event, event.currentTarget));
    },
    onContextMenu: (event: Event): void => event.preventDefault(),
  };
}
