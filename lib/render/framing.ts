// Which part of space a picture covers.
import { type Box, enclosing, finiteBox, mapBox, padded, shapeOf } from '../cells/box';
import type { Space } from '../space';
import type { View } from '../space/parts';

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

const isLost = ({ isPacked, extent }: Space): boolean =>
  !isPacked && shapeOf(extent).some((side) => side > WIDEST_SHOWN_WHOLE && side < Infinity);

function reachOf({ extent }: Space, run: Iterable<Space>): Box {
  let reach: Box | undefined;
  for (const { bounds } of run) if (bounds) reach = enclosing(reach ?? bounds, bounds);
  reach ??= mapBox(extent, () => 0);
  // Empty slices and layers would only waste room, so only x and y get a margin.
  const margin = 1 + Math.floor(Math.max(...shapeOf(reach)) / 50);
  const margins = reach.min.map((_, axis) => (axis < 2 ? margin : 0));
  return padded(reach, margins);
}
