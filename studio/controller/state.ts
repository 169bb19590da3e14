// All that the page remembers. Controllers write these signals, and views only read them.
import { computed, signal } from '@preact/signals';
import type { Size } from '../model/camera';
import type { Position } from '../model/geometry';
import type { Identified } from '../model/identity';
import type { Choice } from '../model/saving';
import { type Explanation, homeCamera, type Scene } from '../model/scene';
import { DEFAULT_VIEW, type ViewSettings, within } from '../model/view';

export type Tool = 'draw' | 'erase' | 'move';
export type Dialog = 'catalogue' | 'scenes' | 'saveAs' | 'link' | 'text' | 'keys';

/** Cells drawn by hand that the latest frame does not show yet. */
export interface Dab {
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
/** How often cells have been painted since it was last kept. */
export const unkeptStrokes = signal(0);
export const jobs = signal<readonly PendingWork[]>([]);
export const chosenView = signal(DEFAULT_VIEW);
export const size = signal<Size>([800, 600]);
export const playing = signal(false);
export const previous = signal(false);
export const gpu = signal(false);
export const theme = signal<'light' | 'dark'>('dark');
export const tools = signal<Record<'flat' | 'voxels', Tool>>({ flat: 'draw', voxels: 'move' });
/** Whether voxels show the drawing plane under the Move tool too. */
export const planeShown = signal(false);
export const soup = signal({ seed: '1', density: 0.35 });
export const dabs = signal<readonly Dab[]>([]);
export const pointed = signal<Position>();
export const explanation = signal<Explanation>();
export const identity = signal<Identified | 'working'>();
export const dialog = signal<Dialog>();
export const notice = signal<{ text: string; isError: boolean }>();

/** The page is drawn only once there is a scene. */
export const status = computed(() => scene.value!.status);
export const view = computed(() => within(chosenView.value, status.value.extent));
export const dimensions = computed(() => status.value.extent.shape.length);
export const mode = computed(() => (view.value.voxels ? 'voxels' : 'flat'));
export const tool = computed(() => tools.value[mode.value]);

export const camera = computed(
  () => view.value.camera ?? homeCamera(status.value.extent, size.value),
);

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
  tools.value = { ...tools.value, [mode.value]: chosen };
  planeShown.value = false;
}

export function tell(text: string): void {
  notice.value = { text, isError: false };
}

export function complain(error: unknown): void {
  notice.value = { text: error instanceof Error ? error.message : String(error), isError: true };
}
