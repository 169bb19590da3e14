// Whether live cells are in view, and how a view keeps them there.
import { fromScreen, keptInView, type Size } from './camera';
import { around, between, cellsIn, enclosing, indexIn, lastOf, middleOf, minus } from './geometry';
import { nearestIn, overlap, plus, type Position, range, type Region, same } from './geometry';
import { homeCamera, type Scene, type SceneFrame, type Status } from './scene';
import { flatSlices, squareOf } from './slices';
import { follows, type ViewSettings, within } from './view';

export function showsLife({ status, frame }: Scene, view: ViewSettings, size: Size): boolean {
  if (view.voxels) return hasLife(frame, layerAt(frame, view.axes, view.focus));
  const camera = view.camera ?? homeCamera(status.extent, size);
  const [first, last] = [[0, 0] as const, size].map((pixel) => fromScreen(camera, size, pixel));
  const seenFrom = (corner: Position): Region => {
    const [from, to] = [first, last].map((point) =>
      minus(point, corner).map((at) => Math.floor(at / frame.scale)),
    );
    return between(from, to);
  };
  if (frame.shape.length === 2) {
    const { origin, shape } = seenFrom(frame.origin);
    const row = frame.now && { origin: [origin[0], frame.now.row], shape: [shape[0], 1] };
    return hasLife(frame, row ?? { origin, shape });
  }
  const slices = flatSlices(frame.shape);
  const corners = { origin: frame.shape.map(() => 0), shape: frame.shape.with(0, 1).with(1, 1) };
  for (const corner of cellsIn(corners)) {
    const { origin, shape } = seenFrom(squareOf(slices, corner));
    const seen = {
      origin: [...origin, ...corner.slice(2)],
      shape: corner.map((_, axis) => shape[axis] ?? 1),
    };
    if (hasLife(frame, seen)) return true;
  }
  return false;
}

/** The region counts samples from the frame's first. */
function hasLife({ cells, shape }: SceneFrame, region: Region): boolean {
  const whole = { origin: shape.map(() => 0), shape };
  const inside = overlap(region, whole);
  if (!inside) return false;
  for (const first of cellsIn({ ...inside, shape: inside.shape.with(0, 1) })) {
    const start = indexIn(first, whole);
    for (let at = start; at < start + inside.shape[0]; at++) if (cells[at]) return true;
  }
  return false;
}

/** All of the frame along the shown axes, and the focus along the others. */
const layerAt = (frame: Region, axes: readonly number[], focus: Position): Region => ({
  origin: minus(focus, frame.origin).map((at, axis) => (axes.includes(axis) ? 0 : at)),
  shape: frame.shape.map((side, axis) => (axes.includes(axis) ? side : 1)),
});

/** The nearest focus to the view's own at which voxels show a live cell. */
export function focusOnLife(frame: SceneFrame, { axes, focus }: ViewSettings): Position {
  const shows = (focus: Position) => hasLife(frame, layerAt(frame, axes, focus));
  if (shows(focus)) return focus;
  const others = cellsIn({
    origin: focus.map((at, axis) => (axes.includes(axis) ? at : frame.origin[axis])),
    shape: frame.shape.map((side, axis) => (axes.includes(axis) ? 1 : side)),
  });
  const distance = (other: Position) => Math.hypot(...minus(other, focus));
  return [...others].sort((a, b) => distance(a) - distance(b)).find(shows) ?? focus;
}

/** Whether the view would move with the cells. One that shows a whole box has no need to. */
export function tracks(view: ViewSettings, { extent, packed }: Status): boolean {
  const dimensions = extent.shape.length;
  if (!follows(view, dimensions)) return false;
  if (view.voxels && dimensions >= 3) return dimensions > 3;
  return view.camera !== undefined || (dimensions <= 2 && !packed);
}

/** What has to change in a view, for it to go with the cells from `before` to this scene. */
export function following(
  chosen: ViewSettings,
  before: Status,
  { status, frame }: Scene,
  size: Size,
): Partial<ViewSettings> | undefined {
  const { bounds, extent } = status;
  const view = within(chosen, before.extent);
  if (!bounds || !tracks(view, status)) return undefined;
  if (view.voxels) {
    const moved = minus(middleOf(bounds), middleOf(before.bounds ?? bounds));
    const carried = nearestIn(extent, plus(view.focus, moved)).map((at, axis) =>
      status.packed && view.axes.includes(axis) ? view.focus[axis] : at,
    );
    const focus = focusOnLife(frame, { ...view, focus: carried });
    return same(focus, chosen.focus) ? undefined : { focus };
  }
  const from = view.camera ?? homeCamera(extent, size);
  const dimensions = extent.shape.length;
  const squares =
    dimensions > 2
      ? squaresOf(bounds, frame)
      : dimensions === 2
        ? bounds
        : { origin: [bounds.origin[0], from.y - 0.5], shape: [bounds.shape[0], 1] };
  const camera = keptInView(from, size, squares);
  // Slices show everything until the user zooms in, and that is not undone for them.
  return camera === from || (dimensions > 2 && camera.zoom < from.zoom) ? undefined : { camera };
}

/** A box on the sheet of slices around all the squares of a region. */
function squaresOf(region: Region, frame: Region): Region {
  const slices = flatSlices(frame.shape);
  const [first, last] = [region.origin, lastOf(region)].map((corner) =>
    minus(nearestIn(frame, corner), frame.origin),
  );
  // The last axis may wrap into rows, so each of its layers is asked.
  const axis = first.length - 1;
  return range(last[axis] - first[axis] + 1)
    .flatMap((layer) => [first, last].map((corner) => corner.with(axis, first[axis] + layer)))
    .map((cell) => around(squareOf(slices, cell), [1, 1]))
    .reduce(enclosing);
}
