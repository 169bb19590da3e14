import { type Position, line, minus, type Point, same } from '../model/geometry';
import type { Surface } from '../view/surface';
import { keep } from './memory';
import { dragBy, isCloseEnoughToDraw, panBy, zoomBy } from './navigation';
import { paint } from './session';
import { pointed, size, tool, view } from './state';

/** How far a finger strays, in pixels, when it means to stay put. */
const SLIP = 16;
/** The second finger of a pinch lands this soon after the first. */
const PINCH_MS = 200;
const DOUBLE_CLICK_MS = 500;

/** The state that each button draws: the left, the right, and a pen's eraser. */
const FILLS: Record<number, number | undefined> = { 0: 1, 2: 0, 5: 0 };

interface Stroke {
  readonly fill: number;
  readonly down: PointerEvent;
  last?: Point;
  /** Squares not drawn yet. A finger's wait until it is clear that no pinch is coming. */
  readonly held: Point[];
  begun: boolean;
}

const distance = (a: MouseEvent, b: MouseEvent): number =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

const mayBecomePinch = ({ down, begun }: Stroke, now: PointerEvent): boolean =>
  down.pointerType === 'touch' &&
  !begun &&
  (distance(down, now) < SLIP || now.timeStamp - down.timeStamp < PINCH_MS);

/** The latest click that the stage did not take. */
let clickElsewhere: PointerEvent | undefined;

/** A click may close a dialog, a menu or a notice, and let its double fall on the stage below. */
const doublesClickElsewhere = (press: PointerEvent): boolean =>
  clickElsewhere !== undefined &&
  press.timeStamp - clickElsewhere.timeStamp < DOUBLE_CLICK_MS &&
  distance(press, clickElsewhere) < SLIP;

export function listenForClicks(): void {
  addEventListener('pointerup', (event) => {
    // The stage captures each pointer that it takes.
    const taken = (event.target as Element).matches('.stage');
    clickElsewhere = taken ? undefined : event;
  });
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

  /** A drag goes on past the edge of the stage, where its cells could not be seen. */
  function isOnStage(cell: Position): boolean {
    const corners = surface()?.outline(cell) ?? [];
    return size.value.every(
      (side, way) => corners.some((at) => at[way] >= 0) && corners.some((at) => at[way] <= side),
    );
  }

  function draw(stroke: Stroke): void {
    const cells = stroke.held
      .splice(0)
      .map((square) => surface()?.cellOn(square))
      .filter((cell) => cell !== undefined)
      .filter(isOnStage);
    if (cells.length === 0) return;
    paint(cells, stroke.fill, stroke.begun);
    stroke.begun = true;
  }

  function extend(stroke: Stroke, pixel: Point): void {
    const [from, to] = [stroke.last, (stroke.last = surface()?.squareAt(pixel))];
    if (to) stroke.held.push(...(from ? line(from, to) : [to]));
  }

  function pinch(from: Point, to: Point, other: Point): void {
    const span = (finger: Point) => Math.max(1, Math.hypot(...minus(finger, other)));
    panBy([(to[0] - from[0]) / 2, (to[1] - from[1]) / 2]);
    zoomBy(span(to) / span(from), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
  }

  function finish(event: PointerEvent): void {
    pointers.delete(event.pointerId);
    if (stroke && event.type === 'pointerup') draw(stroke);
    if (stroke?.begun) void keep();
    stroke = undefined;
  }

  return {
    onPointerDown(event: PointerEvent): void {
      if (doublesClickElsewhere(event)) return;
      const pixel = pixelOf(event, event.currentTarget);
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, pixel);
      point(pixel);
      if (stroke?.begun) void keep();
      stroke = undefined;
      move = event.button === 2 || (event.shiftKey && tool.value === 'move') ? panBy : dragBy;
      const fill = FILLS[event.button];
      if (pointers.size > 1 || tool.value === 'move' || fill === undefined || event.shiftKey)
        return;
      // In 3D, a drag that misses the plane turns the camera.
      if ((view.value.voxels && !pointed.value) || !isCloseEnoughToDraw()) return;
      stroke = { fill: tool.value === 'erase' ? 0 : fill, down: event, held: [], begun: false };
      extend(stroke, pixel);
      if (!mayBecomePinch(stroke, event)) draw(stroke);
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
        for (const each of [...(event.getCoalescedEvents?.() ?? []), event])
          extend(stroke, pixelOf(each, event.currentTarget));
        if (!mayBecomePinch(stroke, event)) draw(stroke);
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
