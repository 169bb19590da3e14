// Which part of space a picture covers.
import type { Space } from '../space';

/** The aligned cubes of side `scale` that cover a box. */
export function viewOf({ min, max }: Box, scale: number): Required<View> {
  const origin = min.map((at) => Math.floor(at / scale) * scale);
  return { origin, shape: max.map((at, i) => Math.floor((at - origin[i]) / scale) + 1), scale };
}

/** On a grid any wider, a small pattern would be lost to sight. */
const WIDEST_SHOWN_WHOLE = 2048;

/** One box that holds every generation of a run, which is only read if the box depends on it. */
export function framing(start: Space, run: Iterable<Space>, crop = isLost(start)): Box {
  return crop ? reachOf(start, run) : finiteBox(start.extent, () => reachOf(start, run));
}

const isLost = (space: Space): boolean =>
  shapeOf(space.extent).some(
    (side, axis) =>
      side > WIDEST_SHOWN_WHOLE &&
      side < Infinity &&
      (space.bounds ? shapeOf(space.bounds)[axis] : 0) < side / 2,
  );

function reachOf({ extent }: Space, run: Iterable<Space>): Box {
  let reach: Box | undefined;
  for (const { bounds } of run) if (bounds) reach = enclosing(reach ?? bounds, bounds);
  reach ??= mapBox(extent, () => 0);
  // Empty slices and layers would only waste room, so only x and y get a margin.
  const margin = 1 + Math.floor(Math.max(...shapeOf(reach)) / 50);
  return padded(reach, reach.min.map((_, axis) => (axis < 2 ? margin : 0)));
}
