// Drawing, selecting and looking around by keyboard, with the stage in focus.
import { batch } from '@preact/signals';
import { between, cellRegion, clamp, encloses, mapPoint, minus, mixed } from '../model/geometry';
import { nearestIn, type Point, type Position, range } from '../model/geometry';
import { depthRecedes, planeAxes } from '../model/view';
import { chordOf } from './chords';
import { land, select } from './editing';
import { engine } from './engine';
import { dragBy, isCloseEnoughToDraw, isInView, middleOfView, panBy, pixelOf } from './navigation';
import { pointAt } from './navigation';
import { paint, refresh } from './session';
import { autosave } from './storage';
import * as state from './state';

/** Pairs of keys that move the cursor back and forth along each axis, those on screen first. */
const MOVES = 'ArrowLeft ArrowRight ArrowUp ArrowDown PageUp PageDown Home End { } ( )'.split(' ');

/** A cursor that is brought into view comes this many pixels clear of the stage's edge. */
const MARGIN = 48;

/** A move may have to wait for the world to make room, and later keys wait for it. */
let pending: Promise<unknown> = Promise.resolve();

export function onStageKey(event: KeyboardEvent): void {
  const job = state.surface.value && jobFor(chordOf(event), event.repeat);
  if (!job) return;
  event.preventDefault();
  pending = pending.then(job).catch(state.complain);
}

/** None for a key that is left to the actions. */
function jobFor(chord: string, repeats: boolean): (() => unknown) | undefined {
  const move = MOVES.indexOf(chord.replace('Shift+', ''));
  const [way, by] = [move >> 1, move % 2 ? 1 : -1];
  if (chord.startsWith('Shift+Arrow')) return () => dragBy(way ? [0, -40 * by] : [-40 * by, 0]);
  if (move >= 0) return () => moveCursor(way, by);
  // A key that repeats may have been pressed in a dialog, and closed it.
  if (chord === 'Enter') return () => repeats || enter();
  if (state.ghost.value) return undefined;
  if (chord === 'Escape' && state.anchor.value) return () => (state.anchor.value = undefined);
  if (state.selection.value) return undefined;
  if (chord === 'Escape') return () => pointAt(undefined);
  if (chord === 'Delete' || chord === 'Backspace') return () => repeats || paintAtCursor(0);
  return undefined;
}

function enter(): unknown {
  const [cell, anchor] = [state.pointed.value, state.anchor.value];
  if (state.ghost.value) return land();
  if (state.tool.value === 'ask') return undefined;
  if (state.tool.value !== 'select') return paintAtCursor(state.brush.value);
  return cell && anchor ? select(between(anchor, cell)) : (state.anchor.value = cell);
}

function paintAtCursor(fill: number): void {
  const cell = state.pointed.value;
  if (!cell) return;
  if (!isInView(cell)) {
    reveal(cell);
    state.tell('The cursor was out of view, so no cell was changed');
  } else if (isCloseEnoughToDraw()) {
    paint([cell], fill, false);
    void autosave();
  }
}

async function moveCursor(way: number, by: number): Promise<void> {
  const view = state.view.value;
  const onScreen = view.voxels ? planeAxes(view) : [];
  const axis = [...new Set([...onScreen, ...range(state.dimensions.value)])][way];
  if (axis === undefined) return;
  const from = state.ghost.value ? state.aim.value : state.pointed.value;
  const wanted = from?.with(axis, from[axis] + (runsAgainstKeys(axis, way) ? -by : by));
  const to = nearestIn(state.status.value.limits, wanted ?? middleOfView());
  if (state.dimensions.value <= 2) return reveal(to);
  const needed = state.ghostAround(to) ?? cellRegion(to);
  if (!encloses(state.status.value.extent, needed)) {
    await engine.call('makeRoom', needed);
    await refresh();
  }
  reveal(nearestIn(state.status.value.extent, to));
}

/** Among voxels, up leads up or away from the eye, and right leads right or away. */
function runsAgainstKeys(axis: number, way: number): boolean {
  const view = state.view.value;
  const { voxels, axes } = view;
  return voxels && (axis === axes[1] || (axis === axes[2] && depthRecedes(view) === way > 0));
}

const withinMargins = (pixel: Point): Point =>
  mapPoint(pixel, (at, way) => clamp(at, MARGIN, state.size.value[way] - MARGIN));

/** Puts the cursor on a cell, and the view on the cursor. */
function reveal(cell: Position): void {
  batch(() => {
    pointAt(cell);
    state.pointedByKeys.value = true;
    if (state.view.value.voxels) {
      state.changeView({ focus: cell });
      state.planeShown.value = true;
    }
    const pixel = pixelOf(cell);
    if (!pixel || isInView(cell)) return;
    panBy(minus(withinMargins(pixel), pixel));
  });
}

/** When the view moves off the keyboard's cursor, the cursor goes with the view. */
export function keepCursorInSight(): void {
  state.surface.subscribe((surface) => {
    const cell = state.pointed.value;
    if (!surface || !cell || !state.pointedByKeys.value || isInView(cell)) return;
    const { voxels, axes, focus } = state.view.value;
    const framed = state.dimensions.value > 2 ? nearestIn(state.status.value.extent, cell) : cell;
    const near = voxels ? mixed(focus, axes, framed) : framed;
    const pixel = pixelOf(near);
    const square = pixel && !isInView(near) && surface.squareAt(withinMargins(pixel));
    pointAt(square ? surface.cellNear(square) : near);
  });
}
