// All that the page remembers. Controllers write these signals, and views only read them.
import { computed, signal } from '@preact/signals';
import type { Size } from '../model/camera';
import type { Coord } from '../model/geometry';
import type { Identified } from '../model/identity';
import { type Explanation, homeCamera, type Scene } from '../model/scene';
import { DEFAULT_VIEW, type View, within } from '../model/view';

export type Tool = 'draw' | 'erase' | 'move';
export type Dialog = 'catalogue' | 'saveAs' | 'link' | 'text' | 'keys';

/** Cells drawn by hand that the latest frame does not show yet. */
export interface Dab {
  readonly cells: readonly Coord[];
  readonly state: number;
}

export const scene = signal<Scene>();
export const chosenView = signal(DEFAULT_VIEW);
export const size = signal<Size>([800, 600]);
export const playing = signal(false);
export const previous = signal(false);
export const gpu = signal(false);
export const theme = signal<'light' | 'dark'>('dark');
export const tools = signal<Record<'flat' | 'voxels', Tool>>({ flat: 'draw', voxels: 'move' });
export const soup = signal({ seed: '1', density: 0.35 });
export const dabs = signal<readonly Dab[]>([]);
export const pointed = signal<Coord>();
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

export function changeView(change: Partial<View>): void {
  chosenView.value = { ...chosenView.value, ...change };
}

export function chooseTool(chosen: Tool): void {
  tools.value = { ...tools.value, [mode.value]: chosen };
}

export function tell(text: string): void {
  notice.value = { text, isError: false };
}

export function complain(error: unknown): void {
  notice.value = { text: error instanceof Error ? error.message : String(error), isError: true };
}
