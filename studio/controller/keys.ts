import { middleOf, nearestIn, type Point, range } from '../model/geometry';
import { planeAxes } from '../model/view';
import { ACTIONS, trigger } from './actions';
import { isTyping } from './files';
import { keep } from './memory';
import { dragBy } from './navigation';
import { paint } from './session';
import { changeView, chooseTool, dialog, dimensions, pointed, status, view } from './state';

/** Pairs of keys that move the cursor back and forth along each axis, those on screen first. */
const MOVES = [
  'ArrowLeft',
  'ArrowRight',
  'ArrowUp',
  'ArrowDown',
  'PageUp',
  'PageDown',
  'Home',
  'End',
  '{',
  '}',
  '(',
  ')',
];

export function listenForKeys(): void {
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.altKey || dialog.value) return;
    const held = event.ctrlKey || event.metaKey;
    const key = event.key === ' ' ? 'Space' : event.key.toUpperCase();
    const chord = held ? `Ctrl+${event.shiftKey ? 'Shift+' : ''}${key}` : key;
    const action = Object.values(ACTIONS).find(({ keys }) => keys.includes(chord));
    if (!action || belongsToFocus(event, chord)) return;
    event.preventDefault();
    trigger(action);
  });
}

function belongsToFocus(event: KeyboardEvent, chord: string): boolean {
  if (isTyping(event)) return !/^Ctrl.*[OS]$/.test(chord);
  if (chord === 'Ctrl+C') return getSelection()?.isCollapsed === false;
  return chord === 'Space' && (event.target as Element).matches('button, summary, [type=checkbox]');
}

/** Drawing and looking around with the stage in focus. */
export function onStageKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const move = MOVES.indexOf(event.key);
  const [way, by] = [move >> 1, move % 2 ? 1 : -1];
  if (event.shiftKey && event.key.startsWith('Arrow'))
    dragBy(([0, 0] as Point).with(way, -40 * by) as [number, number]);
  else if (move >= 0) moveCursor(way, by);
  else if (event.key === 'Escape') pointed.value = undefined;
  else if (['Enter', 'Backspace', 'Delete'].includes(event.key) && pointed.value) {
    paint([pointed.value], event.key === 'Enter' ? 1 : 0, false);
    void keep();
  } else return;
  event.preventDefault();
}

function moveCursor(way: number, by: number): void {
  const { extent, limits } = status.value;
  const { voxels, focus } = view.value;
  const onScreen = voxels ? planeAxes(view.value) : [];
  const axis = [...new Set([...onScreen, ...range(dimensions.value)])][way];
  if (axis === undefined) return;
  const [from, rises] = [pointed.value, voxels && axis === view.value.axes[1]];
  const to = from
    ? from.with(axis, from[axis] + (rises ? -by : by))
    : voxels
      ? focus
      : middleOf(extent);
  pointed.value = nearestIn(dimensions.value > 2 ? extent : limits, to);
  if (!voxels) return;
  changeView({ focus: pointed.value });
  chooseTool('draw');
}
