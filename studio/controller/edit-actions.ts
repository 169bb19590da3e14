// What can be done to a selection, and to a part on its way to the board.
import * as icons from 'lucide-preact';
import { AXIS_NAMES, range } from '../model/geometry';
import { MODES } from '../model/scene';
import { action } from './action';
import { copyRle, cut, pasteByMenu } from './clipboard';
import { cancel, change, fillSelection, land, lift, select, turnPlanes } from './editing';
import { perform } from './session';
import * as state from './state';

const holds = () => state.ghost.value !== undefined;
const selects = () => state.selection.value !== undefined && !holds();
const either = () => holds() || selects();
const eitherFrom2D = () => either() && state.dimensions.value > 1;

const axis = (place: number) => state.turnPlane.value[place];
const nameOf = (place: number) => AXIS_NAMES[axis(place)];
const allAxes = () => range(state.dimensions.value);

const turn = (icon: icons.LucideIcon, key: string, from: number, to: number) =>
  action(
    () => `Turn ${nameOf(from)} to ${nameOf(to)}`,
    icon,
    key,
    () => change({ kind: 'turn', from: axis(from), to: axis(to) }),
    { enabled: eitherFrom2D },
  );

const flip = (icon: icons.LucideIcon, key: string, place: number) =>
  action(
    () => `Flip ${nameOf(place)}`,
    icon,
    key,
    () => change({ kind: 'flip', axis: axis(place) }),
    { enabled: place ? eitherFrom2D : either },
  );

const onlyWhen =
  (enabled: () => boolean) =>
  (label: string, icon: icons.LucideIcon, keys: string, run: () => unknown) =>
    action(label, icon, keys, run, { enabled });
const [onSelection, onPart] = [selects, holds].map(onlyWhen);

const after = <Item>(items: readonly Item[], item: Item): Item =>
  items[(items.findIndex((each) => `${each}` === `${item}`) + 1) % items.length];

export const CLIPBOARD_ACTIONS = {
  cut: onSelection('Cut', icons.Scissors, 'Ctrl+X', cut),
  copy: action('Copy as RLE', icons.Copy, 'Ctrl+C', copyRle),
  paste: action('Paste', icons.ClipboardPaste, 'Ctrl+V', pasteByMenu),
};

export const SELECTION_ACTIONS = {
  selectAll: action('Select all', icons.SquareDashed, 'Ctrl+A', () =>
    select(state.status.value.limits, allAxes()),
  ),
  shrink: onSelection('Shrink to the cells', icons.Shrink, 'Shift+S', () =>
    select(state.selection.value, allAxes()),
  ),
  lift: onSelection('Pick up', icons.Move, 'W', lift),
  clearInside: onSelection('Clear inside', icons.SquareX, 'Delete Backspace', () =>
    perform({ kind: 'clearInside' }),
  ),
  clearOutside: onSelection('Clear outside', icons.Crop, 'Shift+Delete Shift+Backspace', () =>
    perform({ kind: 'clearOutside' }),
  ),
  fillInside: onSelection('Fill inside at random', icons.Dice5, 'Shift+R', fillSelection),
  turn: turn(icons.RotateCwSquare, '>', 0, 1),
  turnBack: turn(icons.RotateCcwSquare, '<', 1, 0),
  flipAcross: flip(icons.FlipVertical2, 'Shift+X', 0),
  flipDown: flip(icons.FlipHorizontal2, 'Shift+Y', 1),
  nextPlane: action(
    'Next pair of axes',
    icons.Axis3d,
    'Z',
    () => (state.chosenTurnPlane.value = after(turnPlanes(), state.turnPlane.value)),
    { enabled: () => either() && state.dimensions.value > 2 },
  ),
  advance: onPart('Advance the part', icons.SkipForward, 'Shift+N', () =>
    change({ kind: 'advance' }),
  ),
  nextMode: onPart('Next of or, xor, copy', icons.Combine, 'Y', () => {
    state.landingMode.value = after(MODES, state.landingMode.value);
  }),
  land: onPart('Place', icons.Check, 'Enter', land),
  cancel: action(() => (holds() ? 'Drop the part' : 'Deselect'), icons.X, 'Escape', cancel, {
    enabled: either,
  }),
};
