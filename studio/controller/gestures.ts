// What a press on the stage does, by tool.
import { between, holds, line, middleOf, minus, mixed, mixedRegion, plus } from '../model/geometry';
import { type Point, type Position, range, type Region, same } from '../model/geometry';
import { planeAxes } from '../model/view';
import { land, lift, release, select } from './editing';
import { isCloseEnoughToDraw } from './navigation';
import { paint } from './session';
import { autosave } from './storage';
import * as state from './state';

/** Nothing happens before the first `move`, which starts with the pixel that was pressed. */
export interface Gesture {
  move(pixels: readonly Point[]): void;
  /** It is not `finished` if a pinch or the browser took it over. */
  end(finished: boolean): Promise<unknown> | void;
}

/** The right button and a pen's eraser. */
const ERASING = [2, 5];

/** None if the press moves the view. */
export function gestureFor({ button, shiftKey, pointerType }: PointerEvent): Gesture | undefined {
  const [tool, cell] = [state.tool.value, state.pointed.value];
  // In 3D, a drag that misses the plane turns the camera.
  if (shiftKey || (state.view.value.voxels && !cell)) return undefined;
  if (state.ghost.value) return button === 0 ? placing(pointerType === 'touch') : undefined;
  if (tool === 'draw' || tool === 'erase') {
    const erases = tool === 'erase' || ERASING.includes(button);
    if ((button !== 0 && !ERASING.includes(button)) || !isCloseEnoughToDraw()) return undefined;
    return stroke(erases ? 0 : state.brush.value);
  }
  if (button !== 0 || tool === 'move') return undefined;
  if (tool === 'ask') return { move() {}, end() {} };
  const selection = state.selection.value;
  return cell && selection && covers(selection, cell) ? carrying(selection, cell) : selecting();
}

const cellsAt = (pixels: readonly Point[]): Position[] =>
  pixels.map((pixel) => state.surface.value?.pointedAt(pixel)).filter((cell) => cell !== undefined);

/** The axes along which a pointer cannot move: among voxels, all but those of the plane. */
const axesOffPlane = (): number[] =>
  range(state.dimensions.value).filter(
    (axis) => state.view.value.voxels && !planeAxes(state.view.value).includes(axis),
  );

const covers = (region: Region, cell: Position): boolean =>
  holds(region, mixed(cell, axesOffPlane(), region.origin));

/** A drag goes on past the edge of the stage, where its cells could not be seen. */
function isOnStage(cell: Position): boolean {
  const corners = state.surface.value?.outline(cell) ?? [];
  return state.size.value.every(
    (side, way) => corners.some((at) => at[way] >= 0) && corners.some((at) => at[way] <= side),
  );
}

function stroke(fill: number): Gesture {
  let last: Point | undefined;
  let begun = false;
  return {
    move(pixels) {
      const surface = state.surface.value;
      const cells = pixels
        .flatMap((pixel) => {
          const [from, to] = [last, (last = surface?.squareAt(pixel))];
          return !to ? [] : from ? line(from, to) : [to];
        })
        .map((square) => surface?.cellOn(square))
        .filter((cell) => cell !== undefined)
        .filter(isOnStage);
      if (cells.length === 0) return;
      paint(cells, fill, begun);
      begun = true;
    },
    end: () => (begun ? autosave() : undefined),
  };
}

/** A box from corner to corner, which among voxels goes right through. A click deselects. */
function selecting(): Gesture {
  let [pressed, first, box, hasMoved]: [Point?, Position?, Region?, boolean?] = [];
  return {
    move(pixels) {
      const { extent } = state.status.value;
      pressed ??= pixels[0];
      hasMoved ||= Math.hypot(...minus(pixels[pixels.length - 1], pressed)) > 5;
      const cells = pixels.flatMap((pixel) => {
        const square = state.surface.value?.squareAt(pixel);
        return square ? [state.surface.value!.cellNear(square)] : [];
      });
      const last = cells.at(-1);
      if (!last) return;
      box = mixedRegion(between((first ??= cells[0]), last), axesOffPlane(), extent);
      if (hasMoved) state.marquee.value = box;
    },
    end(finished) {
      if (finished) return select(hasMoved ? box : undefined, axesOffPlane());
      state.marquee.value = undefined;
    },
  };
}

function carrying(selection: Region, grip: Position): Gesture {
  let middle: Position | undefined;
  return {
    move(pixels) {
      const cell = cellsAt(pixels).at(-1);
      if (!cell || (!middle && same(cell, grip))) return;
      if (!middle) lift().catch(state.complain);
      state.aim.value = middle = plus(middleOf(selection), minus(cell, grip));
    },
    end: (finished) => middle && (finished ? land(middle) : release()),
  };
}

/** A finger cannot hover, so it only moves the part, and Place puts it down. */
const placing = (isFinger: boolean): Gesture => ({
  move(pixels) {
    state.aim.value = cellsAt(pixels).at(-1) ?? state.aim.value;
  },
  end: (finished) => (finished && !isFinger && state.pointed.value ? land() : undefined),
});
