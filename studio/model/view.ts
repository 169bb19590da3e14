import { HOME_ORBIT, homeCamera, type Orbit, type Size, type Viewpoint } from './camera';
import { middleOf, nearestIn, type Position, type Region } from './geometry';
import { SPEEDS } from './speed';

/** How the scene is looked at. It is kept across reloads and travels in links. */
export interface ViewSettings {
  readonly history: boolean;
  /** An index into `SPEEDS`. */
  readonly pace: number;
  /** From three dimensions up: voxels rather than slices. */
  readonly voxels: boolean;
  /** The axes that voxels show across, up and in depth. */
  readonly axes: readonly number[];
  /** Which of those three the drawing plane cuts. */
  readonly plane: number;
  /** Where the drawing plane and the sliders of the hidden axes stand. */
  readonly focus: Position;
  /** With none, flat views stay fitted to the window. */
  readonly camera?: Viewpoint;
  readonly orbit: Orbit;
  /** How many layers of voxels are cut away: from the right, the top or the front. */
  readonly cut: { readonly place: number; readonly layers: number };
  /** Whether the view goes with the cells; see `follows`. */
  readonly follow?: boolean;
}

export const DEFAULT_VIEW: ViewSettings = {
  history: true,
  pace: 6,
  voxels: false,
  axes: [0, 2, 1],
  plane: 1,
  focus: [],
  orbit: HOME_ORBIT,
  cut: { place: 1, layers: 0 },
};

/** Above 2D a pattern can leave by an axis that is not shown, so following is the default. */
export const follows = ({ follow }: ViewSettings, dimensions: number): boolean =>
  follow ?? dimensions > 2;

export const cameraIn = ({ camera }: ViewSettings, extent: Region, size: Size): Viewpoint =>
  camera ?? homeCamera(extent, size);

export const refitted = (view: ViewSettings): ViewSettings => ({
  ...view,
  camera: undefined,
  orbit: HOME_ORBIT,
});

/** How a world is first shown. */
export const freshFor = ({ history, pace }: ViewSettings, dimensions: number): ViewSettings => ({
  ...DEFAULT_VIEW,
  history,
  pace,
  voxels: dimensions === 3,
});

/** The view with every axis and slider brought within the box. */
export function clampedView(view: ViewSettings, box: Region): ViewSettings {
  const dimensions = box.shape.length;
  const axes = view.axes.every((axis) => axis < dimensions) ? view.axes : DEFAULT_VIEW.axes;
  const { place, layers } = view.cut;
  return {
    ...view,
    voxels: view.voxels && dimensions >= 3,
    axes,
    cut: { place, layers: Math.min(layers, (box.shape[axes[place]] ?? 1) - 1) },
    focus: view.focus.length === dimensions ? nearestIn(box, view.focus) : middleOf(box),
  };
}

/** Shows `axis` in one of the three places; if it is shown already, the two trade places. */
export const withAxis = (view: ViewSettings, place: number, axis: number): ViewSettings => ({
  ...view,
  axes: view.axes.map((old, at) => (at === place ? axis : old === axis ? view.axes[place] : old)),
});

/** The two axes that the drawing plane lies along, the one that runs across the screen first. */
export const planeAxes = ({ axes: [right, up, near], plane }: ViewSettings): number[] =>
  [right, near, up].filter((axis) => axis !== [right, up, near][plane]);

/** The part of the frame that the cut leaves. */
export function uncut(view: ViewSettings, { origin, shape }: Region): Region {
  const { place, layers } = view.cut;
  const axis = view.axes[place];
  return {
    origin: place === 2 && depthRecedes(view) ? origin.with(axis, origin[axis] + layers) : origin,
    shape: shape.with(axis, shape[axis] - layers),
  };
}

/**
 * Whether the depth axis runs away from the eye. It runs whichever way makes the three axes, in
 * their own order, right-handed: with x across and z up, y runs away.
 */
export const depthRecedes = ({ axes: [right, up, depth] }: ViewSettings): boolean =>
  (depth - right) * (up - depth) * (up - right) > 0;

/** Takes what is sound from a view that came from a link or from storage. */
export function viewFrom(stored: unknown): ViewSettings {
  const given = Object(stored) as ViewSettings & { speed: number };
  const { history, speed, voxels, axes, plane, focus, camera, orbit, cut, follow } = given;
  // Version 0.1 has `speed`, whose stops past 12 each skip one of today's.
  const { pace = speed > 12 ? 2 * speed - 12 : speed } = given;
  const finite = (...values: unknown[]) => values.every(Number.isFinite);
  const whole = (list: unknown): list is number[] =>
    Array.isArray(list) && list.every(Number.isSafeInteger);
  const threeAxes = whole(axes) && axes.length === 3 && new Set(axes).size === 3;
  const { yaw, pitch, zoom, slide } = Object(orbit) as Orbit;
  return {
    history: typeof history === 'boolean' ? history : DEFAULT_VIEW.history,
    pace: Number.isInteger(pace) && pace in SPEEDS ? pace : DEFAULT_VIEW.pace,
    voxels: voxels === true,
    axes: threeAxes && Math.min(...axes) >= 0 ? axes : DEFAULT_VIEW.axes,
    plane: [0, 1, 2].includes(plane) ? plane : DEFAULT_VIEW.plane,
    focus: whole(focus) ? focus : [],
    camera:
      camera && finite(camera.x, camera.y, camera.zoom) && camera.zoom > 0 ? camera : undefined,
    orbit: finite(yaw, pitch, zoom, slide?.[0], slide?.[1]) && zoom > 0 ? orbit : HOME_ORBIT,
    cut:
      [0, 1, 2].includes(cut?.place) && whole([cut.layers]) && cut.layers >= 0
        ? cut
        : DEFAULT_VIEW.cut,
    follow: typeof follow === 'boolean' ? follow : undefined,
  };
}
