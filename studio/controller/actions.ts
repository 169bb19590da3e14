// One list of what the user can do. The toolbar, the menus, the keys and their help all read it.
import * as icons from 'lucide-preact';
import { clamp } from '../model/geometry';
import { SPEEDS } from '../model/speed';
import { follows } from '../model/view';
import { type Action, action } from './action';
import { EDIT_ACTIONS } from './edit-actions';
import { chooseFile } from './files';
import { identify } from './identify';
import { switchTheme } from './memory';
import { zoomBy } from './navigation';
import { save } from './output';
import { play, step, switchGpu } from './running';
import { fill, fit, newSeed, pauseAnd, reset, switchFollowing } from './session';
import * as state from './state';

const show = (dialog: state.Dialog) => () => (state.dialog.value = dialog);

const tool = (label: string, icon: icons.LucideIcon, key: string, name: state.Tool) =>
  action(label, icon, key, () => state.chooseTool(name), {
    checked: () => state.tool.value === name,
  });

const travel = (
  label: string,
  icon: icons.LucideIcon,
  keys: string,
  kind: 'undo' | 'redo' | 'back',
) =>
  action(label, icon, keys, () => pauseAnd({ kind }), {
    enabled: () => state.can.value[kind],
  });

const speedUp = (by: number) => () =>
  state.changeView({ pace: clamp(state.view.value.pace + by, 0, SPEEDS.length - 1) });

const isFollowing = () => follows(state.view.value, state.dimensions.value);

export const ACTIONS = {
  ...EDIT_ACTIONS,
  parts: action('Add a part…', icons.Stamp, 'A', show('parts')),
  catalogue: action('Catalogue…', icons.LayoutGrid, 'K', show('catalogue')),
  open: action('Open…', icons.FolderOpen, 'Ctrl+O', chooseFile),
  text: action('Open text or id…', icons.TextCursorInput, 'O', show('text')),
  scenes: action('All scenes…', icons.FolderClock, 'S', show('scenes')),
  save: action('Save', icons.Save, 'Ctrl+S', save),
  saveAs: action('Save as…', icons.Download, 'Ctrl+Shift+S', show('saveAs')),
  link: action('Share a link…', icons.Link, 'L', show('link')),

  undo: travel('Undo', icons.Undo2, 'Ctrl+Z', 'undo'),
  redo: travel('Redo', icons.Redo2, 'Ctrl+Shift+Z Ctrl+Y', 'redo'),
  clear: action('Clear', icons.Trash2, 'C', () => pauseAnd({ kind: 'clear' })),
  random: action('Random fill', icons.Dices, 'X', () => fill(newSeed())),
  draw: tool('Draw', icons.Pencil, 'D', 'draw'),
  erase: tool('Erase', icons.Eraser, 'E', 'erase'),
  select: tool('Select', icons.SquareDashedMousePointer, 'Q', 'select'),
  move: tool('Move', icons.Hand, 'M', 'move'),
  ask: tool('Ask about a cell', icons.CircleHelp, '/', 'ask'),
  nextState: action(
    'Draw the next state',
    icons.Palette,
    ';',
    () => (state.chosenBrush.value = (state.brush.value % (state.legend.value.states - 1)) + 1),
    { enabled: () => state.legend.value.states > 2 },
  ),

  play: {
    get label() {
      return state.playing.value ? 'Pause' : 'Play';
    },
    get icon() {
      return state.playing.value ? icons.Pause : icons.Play;
    },
    keys: ['Space'],
    run: () => (state.playing.value ? (state.playing.value = false) : play()),
  } as Action,
  step: action('Step', icons.StepForward, 'N .', step),
  back: travel('Step back', icons.StepBack, 'B ,', 'back'),
  reset: action('Reset', icons.RotateCcw, 'R', reset),
  goTo: action('Go to generation…', icons.Milestone, 'J', show('goTo')),
  faster: action('Faster', icons.Rabbit, ']', speedUp(1)),
  slower: action('Slower', icons.Turtle, '[', speedUp(-1)),
  identify: action(
    () => (state.selection.value ? 'Identify the selection' : 'Identify'),
    icons.ScanSearch,
    'I',
    identify,
  ),
  gpu: action('Step on the GPU', icons.Cpu, 'G', () => switchGpu(!state.onGpu.value), {
    checked: () => state.onGpu.value,
  }),

  zoomIn: action('Zoom in', icons.Plus, '+ =', () => zoomBy(1.5)),
  zoomOut: action('Zoom out', icons.Minus, '-', () => zoomBy(1 / 1.5)),
  fit: action('Fit', icons.Maximize, 'F', fit),
  follow: action('Follow', icons.LocateFixed, 'Shift+F', () => switchFollowing(!isFollowing()), {
    checked: isFollowing,
  }),
  history: action(
    'History',
    icons.History,
    'H',
    () => state.changeView({ history: !state.view.value.history }),
    {
      checked: () => state.view.value.history,
    },
  ),
  previous: action(
    'Previous state',
    icons.Eye,
    'P',
    () => {
      state.playing.value = false;
      state.previous.value = !state.previous.value;
    },
    { checked: () => state.previous.value, enabled: () => state.can.value.back },
  ),
  voxels: action(
    '3D view',
    icons.Box,
    'V',
    () => state.changeView({ voxels: !state.view.value.voxels }),
    {
      checked: () => state.view.value.voxels,
      enabled: () => state.dimensions.value >= 3,
    },
  ),
  theme: action('Light or dark', icons.SunMoon, 'T', switchTheme),
  keys: action('Keys and mouse…', icons.Keyboard, '?', show('keys')),
} satisfies Record<string, Action>;

export const MENUS: Record<string, (keyof typeof ACTIONS)[]> = {
  File: ['catalogue', 'open', 'text', 'save', 'saveAs', 'link', 'scenes'],
  Edit: [
    'undo',
    'redo',
    'cut',
    'copy',
    'paste',
    'parts',
    'clear',
    'random',
    'draw',
    'erase',
    'nextState',
  ],
  Select: [
    'select',
    'selectAll',
    'shrink',
    'clearInside',
    'clearOutside',
    'fillInside',
    'lift',
    'turn',
    'turnBack',
    'flipAcross',
    'flipDown',
    'nextPlane',
    'advance',
    'nextMode',
    'land',
    'cancel',
  ],
  Run: ['play', 'step', 'back', 'reset', 'goTo', 'faster', 'slower', 'identify', 'gpu'],
  View: [
    'move',
    'ask',
    'zoomIn',
    'zoomOut',
    'fit',
    'follow',
    'history',
    'previous',
    'voxels',
    'theme',
    'keys',
  ],
};
