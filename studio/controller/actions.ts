// One list of what the user can do. The toolbar, the menus, the keys and their help all read it.
import * as icons from 'lucide-preact';
import { clamp } from '../model/geometry';
import { SPEEDS } from '../model/speed';
import { follows } from '../model/view';
import { action, type Action } from './action';
import { CLIPBOARD_ACTIONS, SELECTION_ACTIONS } from './edit-actions';
import { chooseFile } from './files';
import { identify } from './identify';
import { zoomBy } from './navigation';
import { save } from './output';
import { play, step, switchGpu } from './running';
import { fill, fit, newSeed, pauseAnd, reset, switchFollowing } from './session';
import { switchTheme } from './storage';
import * as state from './state';

type Icon = icons.LucideIcon;

const show = (dialog: state.Dialog) => () => (state.dialog.value = dialog);

const tool = (label: string, icon: Icon, key: string, name: state.Tool) =>
  action(label, icon, key, () => state.chooseTool(name), {
    checked: () => state.tool.value === name,
  });

const travel = (label: string, icon: Icon, keys: string, kind: 'undo' | 'redo' | 'back') =>
  action(label, icon, keys, () => pauseAnd({ kind }), { enabled: () => state.can.value[kind] });

const speedUp = (by: number) => () =>
  state.changeView({ pace: clamp(state.view.value.pace + by, 0, SPEEDS.length - 1) });

const isOn = (setting: 'history' | 'voxels') => () => state.view.value[setting];
const flip = (setting: 'history' | 'voxels') => () =>
  state.changeView({ [setting]: !state.view.value[setting] });

const isFollowing = () => follows(state.view.value, state.dimensions.value);

const FILE = {
  catalogue: action('Catalogue…', icons.LayoutGrid, 'K', show('catalogue')),
  open: action('Open…', icons.FolderOpen, 'Ctrl+O', chooseFile),
  text: action('Open text or id…', icons.TextCursorInput, 'O', show('text')),
  save: action('Save', icons.Save, 'Ctrl+S', save),
  saveAs: action('Save as…', icons.Download, 'Ctrl+Shift+S', show('saveAs')),
  link: action('Share a link…', icons.Link, 'L', show('link')),
  scenes: action('All scenes…', icons.FolderClock, 'S', show('scenes')),
};

const EDIT = {
  undo: travel('Undo', icons.Undo2, 'Ctrl+Z', 'undo'),
  redo: travel('Redo', icons.Redo2, 'Ctrl+Shift+Z Ctrl+Y', 'redo'),
  ...CLIPBOARD_ACTIONS,
  parts: action('Add a part…', icons.Stamp, 'A', show('parts')),
  clear: action('Clear', icons.Trash2, 'C', () => pauseAnd({ kind: 'clear' })),
  random: action('Random fill', icons.Dices, 'X', () => fill(newSeed())),
  draw: tool('Draw', icons.Pencil, 'D', 'draw'),
  erase: tool('Erase', icons.Eraser, 'E', 'erase'),
  nextState: action(
    'Draw the next state',
    icons.Palette,
    ';',
    () => (state.chosenBrush.value = (state.brush.value % (state.legend.value.states - 1)) + 1),
    { enabled: () => state.legend.value.states > 2 },
  ),
};

const SELECT = {
  select: tool('Select', icons.SquareDashedMousePointer, 'Q', 'select'),
  ...SELECTION_ACTIONS,
};

const RUN = {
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
};

const VIEW = {
  move: tool('Move', icons.Hand, 'M', 'move'),
  ask: tool('Ask about a cell', icons.CircleHelp, '/', 'ask'),
  zoomIn: action('Zoom in', icons.Plus, '+ =', () => zoomBy(1.5)),
  zoomOut: action('Zoom out', icons.Minus, '-', () => zoomBy(1 / 1.5)),
  fit: action('Fit', icons.Maximize, 'F', fit),
  follow: action('Follow', icons.LocateFixed, 'Shift+F', () => switchFollowing(!isFollowing()), {
    checked: isFollowing,
  }),
  history: action('History', icons.History, 'H', flip('history'), { checked: isOn('history') }),
  previous: action(
    'Previous state',
    icons.Eye,
    'P',
    () => {
      state.playing.value = false;
      state.showsPrevious.value = !state.showsPrevious.value;
    },
    { checked: () => state.showsPrevious.value, enabled: () => state.can.value.back },
  ),
  voxels: action('3D view', icons.Box, 'V', flip('voxels'), {
    checked: isOn('voxels'),
    enabled: () => state.dimensions.value >= 3,
  }),
  theme: action('Light or dark', icons.SunMoon, 'T', switchTheme),
  keys: action('Keys and mouse…', icons.Keyboard, '?', show('keys')),
};

export const ACTIONS = { ...FILE, ...EDIT, ...SELECT, ...RUN, ...VIEW };

export const MENUS: Record<string, Action[]> = {
  File: Object.values(FILE),
  Edit: Object.values(EDIT),
  Select: Object.values(SELECT),
  Run: Object.values(RUN),
  View: Object.values(VIEW),
};
