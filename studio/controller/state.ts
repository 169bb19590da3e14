// All that the page remembers.
import { computed, signal } from '@preact/signals';
import type { Size } from '../model/camera';
import type { Source } from '../model/commands';
import { around, between, nudgedInto, type Position, type Region } from '../model/geometry';
import type { Identified } from '../model/identity';
import type { Choice } from '../model/saving';
import type { Explanation, Mode, Scene } from '../model/scene';
import { LONGEST_TRAILED, SPEEDS } from '../model/speed';
import { cameraIn, clampedView, DEFAULT_VIEW, type ViewSettings } from '../model/view';
import type { Surface } from '../view/surface';
import { computedByValue } from './by-value';

export type Tool = 'draw' | 'erase' | 'select' | 'move' | 'ask';
export type Dialog =
  'catalogue' | 'parts' | 'goTo' | 'scenes' | 'saveAs' | 'link' | 'text' | 'keys';

/** Cells drawn by hand that the latest frame does not show yet. */
export interface PendingStroke {
  readonly cells: readonly Position[];
  readonly state: number;
}

export interface SavedFile {
  /** The name that was last given in Save as, for a file of any kind. */
  readonly typed?: string;
  /** What Save writes. */
  readonly target?: { readonly name: string; readonly choice: Choice };
}

/** Work that goes on in the background. */
export interface PendingWork {
  readonly label: string;
  readonly began: number;
  readonly cancel: () => void;
}

export const scene = signal<Scene>();
/** Where the browser keeps the scene. */
export const sceneKey = signal<string>();
/** How often cells have been painted since the last autosave. */
export const unsavedStrokes = signal(0);
export const jobs = signal<readonly PendingWork[]>([]);
export const chosenView = signal(DEFAULT_VIEW);
export const size = signal<Size>([800, 600]);
export const playing = signal(false);
/** The generation that a run is on its way to. */
export const goal = signal<bigint>();
export const showsPrevious = signal(false);
export const gpu = signal(false);
export const theme = signal<'light' | 'dark'>('dark');
export const tools = signal<Record<'flat' | 'voxels', Tool>>({ flat: 'draw', voxels: 'move' });
/** Whether voxels show the drawing plane under the Move tool too. */
export const planeShown = signal(false);
export const seed = signal('1');
/** The densities that the user has chosen, by `densityKeys`. */
export const densities = signal<Record<string, number | undefined>>({});
export const chosenBrush = signal(1);
/** How many worlds have been opened. */
export const worldsOpened = signal(0);
export const pendingStrokes = signal<readonly PendingStroke[]>([]);
export const pointed = signal<Position>();
/** How many rows above the latest it is, in a space-time diagram. */
export const pointedAge = signal(0);
/** Whether the keyboard put it there. */
export const pointedByKeys = signal(false);
/** A selection that the engine has not been told of, or has not shown yet. */
export const marquee = signal<Region>();
/** The first corner of a box that the keyboard is selecting. */
export const anchor = signal<Position>();
/** Where the middle of a held part is wanted. */
export const aim = signal<Position>([]);
export const heldSource = signal<Source>();
export const landingMode = signal<Mode>('or');
export const chosenTurnPlane = signal<readonly [number, number]>([0, 1]);
/** Set by the stage, which alone knows where its cells lie on the screen. */
export const surfaceSource = signal<() => Surface | undefined>(() => undefined);
export const explanation = signal<Explanation>();
export const identity = signal<(Identified & { readonly ofSelection: boolean }) | 'working'>();
export const dialog = signal<Dialog>();
export const notice = signal<{ text: string; isError: boolean }>();

/** The page is drawn only once there is a scene. */
export const status = computed(() => scene.value!.status);
export const extent = computedByValue(() => status.value.extent);
export const setting = computedByValue(() => status.value.setting);
export const about = computedByValue(() => status.value.about);
export const can = computedByValue(() => status.value.can);
export const legend = computedByValue(() => {
  const { states, stateNames, colours } = status.value;
  return { states, stateNames, colours };
});
export const view = computed(() => clampedView(chosenView.value, extent.value));
export const dimensions = computed(() => extent.value.shape.length);
export const viewKind = computed(() => (view.value.voxels ? 'voxels' : 'flat'));
export const tool = computed(() => tools.value[viewKind.value]);

export const surface = computed(() => surfaceSource.value());
export const ghost = computed(() => scene.value!.ghost);
export const brush = computed(() =>
  chosenBrush.value < status.value.states ? chosenBrush.value : 1,
);
export const onGpu = computed(
  () => gpu.value && status.value.packed && !status.value.setting.noise,
);

export const selection = computedByValue(() =>
  anchor.value && pointed.value
    ? between(anchor.value, pointed.value)
    : (marquee.value ?? status.value.selection),
);

/** Where the held part would land, if it were aimed at this cell. */
export function ghostAround(middle: Position): Region | undefined {
  if (middle.length !== ghost.value?.shape.length) return undefined;
  return nudgedInto(status.value.limits, around(middle, ghost.value.shape));
}

export const turnPlane = computed(() =>
  chosenTurnPlane.value[1] < dimensions.value ? chosenTurnPlane.value : ([0, 1] as const),
);

export const looksOnly = computed(() => tool.value === 'move' || tool.value === 'ask');

/** Whether voxels show the drawing plane, in place of the cut. */
export const showsPlane = computed(
  () => !looksOnly.value || planeShown.value || ghost.value !== undefined,
);

/** Whether a run skips the generations between its frames, which history and explanations need. */
export const isLeaping = computed(() => {
  const isFast = SPEEDS[chosenView.value.pace].generations > LONGEST_TRAILED;
  return playing.value && (isFast || goal.value !== undefined);
});
export const showsHistory = computed(() => chosenView.value.history && !isLeaping.value);

const densityKeys = () => [`${dimensions.value}D ${setting.value.rule}`, `${dimensions.value}D`];

/** The one chosen for this rule, else its recipe's, else the last chosen in these dimensions. */
export const density = computed(() => {
  const { density, recipe } = status.value.advice;
  const [forRule, forDimensions] = densityKeys().map((key) => densities.value[key]);
  return forRule ?? (recipe ? density : (forDimensions ?? density));
});

export function chooseDensity(chosen: number): void {
  const entries = densityKeys().map((key) => [key, chosen]);
  densities.value = { ...densities.value, ...Object.fromEntries(entries) };
}

export const camera = computed(() => cameraIn(view.value, extent.value, size.value));

/** By the id of the scene. */
export const savedFiles = signal<Record<string, SavedFile | undefined>>({});
export const savedFile = computed(() => savedFiles.value[status.value.id]);

export function rememberFile(id: string, change: SavedFile): void {
  savedFiles.value = { ...savedFiles.value, [id]: { ...savedFiles.value[id], ...change } };
}

export function changeView(change: Partial<ViewSettings>): void {
  chosenView.value = { ...chosenView.value, ...change };
}

export function chooseTool(chosen: Tool): void {
  tools.value = { ...tools.value, [viewKind.value]: chosen };
  planeShown.value = false;
  anchor.value = undefined;
}

export function tell(text: string): void {
  notice.value = { text, isError: false };
}

export function complain(error: unknown): void {
  notice.value = { text: error instanceof Error ? error.message : String(error), isError: true };
}

/** Runs what the user asked for, and shows its error if it fails. */
export async function attempt(job: () => unknown): Promise<void> {
  try {
    await job();
  } catch (error) {
    complain(error);
  }
}
