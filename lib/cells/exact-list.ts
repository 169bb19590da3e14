import type { Whole } from '../whole';
import type { Cells } from './cells';

/** Numbers can count across 2 to this power of cells, with room to spare. */
export const PART_LEVEL = 50n;

export interface ListedCell {
  readonly coord: readonly Whole[];
  readonly state: number;
}

/** The live cells, however far out. Each part is moved home to be read. */
export function exactList(cells: Cells): ListedCell[] {
  const { bounds } = cells;
  if (!bounds) return [];
  const { min, max } = bounds;
  const wide = min.findLastIndex((at, axis) => (max[axis] - at) >> PART_LEVEL > 0n);
  if (wide >= 0) {
    const middle = (min[wide] + max[wide]) >> 1n;
    return [
      { min, max: max.with(wide, middle) },
      { min: min.with(wide, middle + 1n), max },
    ].flatMap((half) => exactList(cells.cropped(half)));
  }
  const list: ListedCell[] = [];
  cells.translated(min.map((at) => -at)).forEachRun((first, length, state) => {
    for (let x = 0; x < length; x++) {
      const coord = min.map((at, axis) => at + BigInt(first[axis] + (axis === 0 ? x : 0)));
      list.push({ coord, state });
    }
  });
  return list;
}
