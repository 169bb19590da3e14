import { FULL } from '../palette';
import type { Space } from '../space';
import type { View } from '../space/parts';

/** A block with a single live cell must still show. */
const FAINTEST = 5;

/** An ink for each entry of a view. If `shaded`, a sparse block is fainter than a crowded one. */
export function inksOf(
  space: Space,
  view: Required<View>,
  inkOfState: Uint8Array,
  shaded: boolean,
): Uint8Array {
  const blocks = shaded && view.scale > 1 ? space.blocks(view) : undefined;
  const inks = blocks?.states ?? space.sample(view);
  for (let i = 0; i < inks.length; i++) inks[i] = inkOfState[inks[i]];
  if (!blocks) return inks;
  const [{ populations }, crowded] = [blocks, view.scale ** space.dimensions * 0.6];
  for (let i = 0; i < inks.length; i++) {
    if (!inks[i] || populations[i] >= crowded) continue;
    inks[i] -= Math.round((FULL - FAINTEST) * (1 - Math.sqrt(populations[i] / crowded)));
  }
  return inks;
}
