// Whether live cells are in view, and how a view keeps them there.
import { fromScreen, keptInView, type Size } from './camera';
import { between, cellRegion, cellsIn, enclosing, indexIn, lastOf, middleOf } from './geometry';
import { minus, mixed, mixedRegion, nearestIn, overlap, plus, type Position } from './geometry';
import { range, type Region, same } from './geometry';
import type { Scene, SceneFrame, Status } from './scene';
import { flatSlices, squareOf } from './slices';
import { cameraIn, clampedView, follows, type ViewSettings } from './view';

export function showsLife({ status, frame }: Scene, view: ViewSettings, size: Size): boolean {
  if (view.voxels) return hasLife(frame, layerAt(frame, view.axes, view.focus));
  const camera = cameraIn(view, status.extent, size);
  const [first, last] = [[0, 0] as const, size].map((pixel) => fromScreen(camera, size, pixel));
  const seenFrom = (corner: Position): Region => {
    const [from, to] = [first, last].map((point) =>
      minus(point, corner).map((at) => Math.floor(at / frame.scale)),
    );
    return between(from, to);
  };
  if (frame.shape.length === 2) {
    const seen = seenFrom(frame.origin);
    // In a diagram only the latest row counts, wherever the camera is.
    const row = frame.now && mixedRegion(seen, [1], cellRegion([0, frame.now.row]));
    return hasLife(frame, row ?? seen);
  }
  const slices = flatSlices(frame.shape);
  const firstCells = cellsIn({ ...fromZero(frame), shape: mixed(frame.shape, [0, 1], [1, 1]) });
  for (const cell of firstCells) {
    const seen = mixedRegion(cellRegion(cell), [0, 1], seenFrom(squareOf(slices, cell)));
    if (hasLife(frame, seen)) return true;
  }
  return false;
}

const fromZero = ({ shape }: Region): Region => ({ origin: shape.map(() => 0), shape });

/** The region counts samples from the frame's first. */
function hasLife(frame: SceneFrame, region: Region): boolean {
  const { cells } = frame;
  const inside = overlap(region, fromZero(frame));
  if (!inside) return false;
  for (const first of cellsIn({ ...inside, shape: inside.shape.with(0, 1) })) {
    const start = indexIn(first, frame);
    for (let at = start; at < start + inside.shape[0]; at++) if (cells[at]) return true;
  }
  return false;
}

/** All of the frame along the shown axes, and the focus along the others. */
const layerAt = (frame: Region, axes: readonly number[], focus: Position): Region =>
  mixedRegion(cellRegion(minus(focus, frame.origin)), axes, fromZero(frame));

/** The nearest focus to the view's own at which voxels show a live cell. */
export function focusOnLife(frame: SceneFrame, { axes, focus }: ViewSettings): Position {
  const shows = (focus: Position) => hasLife(frame, layerAt(frame, axes, focus));
  if (shows(focus)) return focus;
  const others = cellsIn(mixedRegion(frame, axes, cellRegion(focus)));
  const distance = (other: Position) => Math.hypot(...minus(other, focus));
  return [...others].sort((a, b) => distance(a) - distance(b)).find(shows) ?? focus;
}

/** Whether the view would move with the cells. One that shows a whole box has no need to. */
export function needsFollowing(view: ViewSettings, { extent, packed }: Status): boolean {
  const dimensions = extent.shape.length;
  if (!follows(view, dimensions)) return false;
  if (view.voxels && dimensions >= 3) return dimensions > 3;
  return view.camera !== undefined || (dimensions <= 2 && !packed);
}

/** What has to change in a view, for it to go with the cells from `before` to this scene. */
export function changeToFollow(
  chosen: ViewSettings,
  before: Status,
  { status, frame }: Scene,
  size: Size,
): Partial<ViewSettings> | undefined {
  const { bounds, extent } = status;
  const view = clampedView(chosen, before.extent);
  if (!bounds || !needsFollowing(view, status)) return undefined;
  if (view.voxels) {
    const moved = minus(middleOf(bounds), middleOf(before.bounds ?? bounds));
    const carried = nearestIn(extent, plus(view.focus, moved));
    // On a board the drawing plane stays where the user put it.
    const wanted = status.packed ? mixed(carried, view.axes, view.focus) : carried;
    const focus = focusOnLife(frame, { ...view, focus: wanted });
    return same(focus, chosen.focus) ? undefined : { focus };
  }
  const from = cameraIn(view, extent, size);
  const dimensions = extent.shape.length;
  const squares =
    dimensions > 2
      ? squaresOf(bounds, frame)
      : dimensions === 2
        ? bounds
        : { origin: [bounds.origin[0], from.y - 0.5], shape: [bounds.shape[0], 1] };
  const camera = keptInView(from, size, squares);
  // A user who has zoomed in on one slice is not zoomed out again.
  return camera === from || (dimensions > 2 && camera.zoom < from.zoom) ? undefined : { camera };
}

/** A box among the slices around all the squares of a region. */
function squaresOf(region: Region, frame: Region): Region {
  const slices = flatSlices(frame.shape);
  const [first, last] = [region.origin, lastOf(region)].map((corner) =>
    minus(nearestIn(frame, corner), frame.origin),
  );
  // The last axis may wrap into rows, so each of its layers is asked.
  const axis = first.length - 1;
  return range(last[axis] - first[axis] + 1)
    .flatMap((layer) => [first, last].map((corner) => corner.with(axis, first[axis] + layer)))
    .map((cell) => cellRegion(squareOf(slices, cell)))
    .reduce(enclosing);
}
