// One list of what the user can do. The toolbar, the menus, the keys and their help all read it.
import * as icons from 'lucide-preact';
import { clamp } from '../model/geometry';
import { SPEEDS } from '../model/speed';
import { chooseFile } from './files';
import { identify } from './identify';
import { switchTheme } from './memory';
import { zoomBy } from './navigation';
import { copyRle, save } from './output';
import { fill, fit, pauseAnd, play, step, switchGpu } from './session';
import * as state from './state';

export interface Action {
  readonly label: string;
  readonly icon: icons.LucideIcon;
  readonly keys: readonly string[];
  readonly run: () => unknown;
  readonly enabled?: () => boolean;
  /** Only a switch has this. */
  readonly checked?: () => boolean;
}

const action = (
  label: string,
  icon: icons.LucideIcon,
  keys: string,
  run: Action['run'],
  more?: Pick<Action, 'enabled' | 'checked'>,
): Action => ({ label, icon, keys: keys.split(' ').filter(Boolean), run, ...more });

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
    enabled: () => state.status.value.can[kind],
  });

const speedUp = (by: number) => () =>
  state.changeView({ speed: clamp(state.view.value.speed + by, 0, SPEEDS.length - 1) });

export const ACTIONS = {
  catalogue: action('Catalogue…', icons.LayoutGrid, 'K', show('catalogue')),
  open: action('Open…', icons.FolderOpen, 'Ctrl+O', chooseFile),
  text: action('Open text or id…', icons.ClipboardPaste, 'O', show('text')),
  scenes: action('All scenes…', icons.FolderClock, 'S', show('scenes')),
  save: action('Save', icons.Save, 'Ctrl+S', save),
  saveAs: action('Save as…', icons.Download, 'Ctrl+Shift+S', show('saveAs')),
  link: action('Share a link…', icons.Link, 'L', show('link')),

  undo: travel('Undo', icons.Undo2, 'Ctrl+Z', 'undo'),
  redo: travel('Redo', icons.Redo2, 'Ctrl+Shift+Z Ctrl+Y', 'redo'),
  copy: action('Copy as RLE', icons.Copy, 'Ctrl+C', copyRle),
  clear: action('Clear', icons.Trash2, 'C', () => pauseAnd({ kind: 'clear' })),
  random: action('Random fill', icons.Dices, 'X', () =>
    fill(String(Math.floor(Math.random() * 1e6))),
  ),
  draw: tool('Draw', icons.Pencil, 'D', 'draw'),
  erase: tool('Erase', icons.Eraser, 'E', 'erase'),
  move: tool('Move', icons.Hand, 'M', 'move'),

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
  reset: action('Reset', icons.RotateCcw, 'R', () => pauseAnd({ kind: 'reset' })),
  faster: action('Faster', icons.Rabbit, ']', speedUp(1)),
  slower: action('Slower', icons.Turtle, '[', speedUp(-1)),
  identify: action('Identify', icons.ScanSearch, 'I', identify),
  gpu: action('Step on the GPU', icons.Cpu, 'G', () => switchGpu(!state.gpu.value), {
    checked: () => state.gpu.value,
  }),

  zoomIn: action('Zoom in', icons.Plus, '+ =', () => zoomBy(1.5)),
  zoomOut: action('Zoom out', icons.Minus, '-', () => zoomBy(1 / 1.5)),
  fit: action('Fit', icons.Maximize, 'F', fit),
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
    { checked: () => state.previous.value, enabled: () => state.status.value.can.back },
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
  Edit: ['undo', 'redo', 'copy', 'clear', 'random', 'draw', 'erase', 'move'],
  Run: ['play', 'step', 'back', 'reset', 'faster', 'slower', 'identify', 'gpu'],
  View: ['zoomIn', 'zoomOut', 'fit', 'history', 'previous', 'voxels', 'theme', 'keys'],
};

export function trigger({ run, enabled }: Pick<Action, 'run' | 'enabled'>): void {
  if (enabled?.() !== false) Promise.resolve(run()).catch(state.complain);
}
