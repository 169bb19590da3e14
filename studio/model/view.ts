import { type Viewpoint, HOME_ORBIT, type Orbit } from './camera';
import { type Region, type Position, middleOf, nearestIn } from './geometry';
import { SPEEDS } from './speed';

/** How the scene is looked at. It is kept across reloads and travels in links. */
export interface ViewSettings {
  readonly history: boolean;
  /** An index into `SPEEDS`. */
  readonly speed: number;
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
}

export const DEFAULT_VIEW: ViewSettings = {
  history: true,
  speed: 6,
  voxels: false,
  axes: [0, 2, 1],
  plane: 1,
  focus: [],
  orbit: HOME_ORBIT,
};

export const refitted = (view: ViewSettings): ViewSettings => ({
  ...view,
  camera: undefined,
  orbit: HOME_ORBIT,
});

/** How a world is first shown. */
export const freshFor = ({ history, speed }: ViewSettings, dimensions: number): ViewSettings => ({
  ...DEFAULT_VIEW,
  history,
  speed,
  voxels: dimensions === 3,
});

/** The view with every axis and slider brought within the box. */
export function within(view: ViewSettings, box: Region): ViewSettings {
  const dimensions = box.shape.length;
  return {
    ...view,
    voxels: view.voxels && dimensions >= 3,
    axes: view.axes.every((axis) => axis < dimensions) ? view.axes : DEFAULT_VIEW.axes,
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

/**
 * Whether the depth axis runs away from the eye. It runs whichever way makes the three axes, in
 * their own order, right-handed: with x across and z up, y runs away.
 */
export const depthRecedes = ({ axes: [right, up, depth] }: ViewSettings): boolean =>
  (depth - right) * (up - depth) * (up - right) > 0;

/** Takes what is sound from a view that came from a link or from storage. */
export function viewFrom(stored: unknown): ViewSettings {
  const { history, speed, voxels, axes, plane, focus, camera, orbit } = Object(
    stored,
  ) as ViewSettings;
  const finite = (...values: unknown[]) => values.every(Number.isFinite);
  const whole = (list: unknown): list is number[] =>
    Array.isArray(list) && list.every(Number.isSafeInteger);
  const threeAxes = whole(axes) && axes.length === 3 && new Set(axes).size === 3;
  const orbits = finite(
    orbit?.yaw,
    orbit?.pitch,
    orbit?.zoom,
    orbit?.slide?.[0],
    orbit?.slide?.[1],
  );
  return {
    history: typeof history === 'boolean' ? history : DEFAULT_VIEW.history,
    speed: Number.isInteger(speed) && speed in SPEEDS ? speed : DEFAULT_VIEW.speed,
    voxels: voxels === true,
    axes: threeAxes && Math.min(...axes) >= 0 ? axes : DEFAULT_VIEW.axes,
    plane: [0, 1, 2].includes(plane) ? plane : DEFAULT_VIEW.plane,
    focus: whole(focus) ? focus : [],
    camera:
      camera && finite(camera.x, camera.y, camera.zoom) && camera.zoom > 0 ? camera : undefined,
    orbit: orbits && orbit.zoom > 0 ? orbit : HOME_ORBIT,
  };
}
