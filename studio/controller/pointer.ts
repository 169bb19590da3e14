import { halfway, minus, type Point } from '../model/geometry';
import { type Gesture, gestureFor } from './gestures';
import { dragBy, panBy, pointAt, zoomBy } from './navigation';
import { complain, ghost, pointedByKeys, surface, tool } from './state';

/** How far a finger strays, in pixels, when it means to stay put. */
const SLIP = 16;
/** The second finger of a pinch lands this soon after the first. */
const PINCH_MS = 200;
const DOUBLE_CLICK_MS = 500;

interface Press {
  readonly gesture: Gesture;
  readonly down: PointerEvent;
  /** Pixels not yet passed on: a finger's are held back until it is clear that no pinch is coming. */
  readonly held: Point[];
  begun: boolean;
}

const distance = (a: MouseEvent, b: MouseEvent): number =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

const mayBecomePinch = ({ down, begun }: Press, now: PointerEvent): boolean =>
  down.pointerType === 'touch' &&
  !begun &&
  (distance(down, now) < SLIP || now.timeStamp - down.timeStamp < PINCH_MS);

/** The latest click that the stage did not take, or that put a part down. */
let clickElsewhere: PointerEvent | undefined;

/** A click may close a dialog, a menu or a notice, and a double-click then hits the stage below. */
const doublesClickElsewhere = (press: PointerEvent): boolean =>
  clickElsewhere !== undefined &&
  press.timeStamp - clickElsewhere.timeStamp < DOUBLE_CLICK_MS &&
  distance(press, clickElsewhere) < SLIP;

export function listenForClicks(): void {
  addEventListener('pointerup', (event) => {
    // The stage captures each pointer that it takes.
    const taken = (event.target as Element).matches('.stage') && !ghost.value;
    clickElsewhere = taken ? undefined : event;
  });
}

/** Mouse, pen and touch on the stage. */
export function pointerHandlers() {
  const pointers = new Map<number, Point>();
  let press: Press | undefined;
  let move = dragBy;

  const pixelOf = (event: MouseEvent, stage: EventTarget | null): Point => {
    const { left, top } = (stage as Element).getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  function point(pixel: Point): void {
    pointedByKeys.value = false;
    pointAt(surface.value?.pointedAt(pixel), surface.value?.ageAt?.(pixel));
  }

  function pass(press: Press): void {
    press.begun = true;
    if (press.held.length > 0) press.gesture.move(press.held.splice(0));
  }

  function end(finished: boolean): void {
    if (press && finished) pass(press);
    press?.gesture.end(finished)?.catch(complain);
    press = undefined;
  }

  function pinch(from: Point, to: Point, other: Point): void {
    const span = (finger: Point) => Math.max(1, Math.hypot(...minus(finger, other)));
    panBy(minus(halfway(to, other), halfway(from, other)));
    zoomBy(span(to) / span(from), halfway(to, other));
  }

  function finish(event: PointerEvent): void {
    pointers.delete(event.pointerId);
    end(event.type === 'pointerup');
  }

  return {
    onPointerDown(event: PointerEvent): void {
      if (doublesClickElsewhere(event)) return;
      const pixel = pixelOf(event, event.currentTarget);
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, pixel);
      end(false);
      move = event.button === 2 || (event.shiftKey && tool.value === 'move') ? panBy : dragBy;
      if (pointers.size > 1) return;
      point(pixel);
      const gesture = gestureFor(event);
      press = gesture && { gesture, down: event, held: [pixel], begun: false };
      if (press && !mayBecomePinch(press, event)) pass(press);
    },
    onPointerMove(event: PointerEvent): void {
      const [from, to] = [pointers.get(event.pointerId), pixelOf(event, event.currentTarget)];
      if (!from || press) point(to);
      if (!from) return;
      pointers.set(event.pointerId, to);
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (other) pinch(from, to, other);
      else if (!press) move(minus(to, from));
      else {
        for (const each of [...(event.getCoalescedEvents?.() ?? []), event])
          press.held.push(pixelOf(each, event.currentTarget));
        if (!mayBecomePinch(press, event)) pass(press);
      }
    },
    onPointerUp: finish,
    onPointerCancel: finish,
    onPointerLeave(event: PointerEvent): void {
      // A finger cannot hover, so the cell it last touched stays explained.
      if (event.pointerType !== 'touch' && !pointedByKeys.value) pointAt(undefined);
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
