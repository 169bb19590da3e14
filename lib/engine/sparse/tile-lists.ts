// Lists of cells to tiles and back, which for a few cells is far quicker than a tree.
import { forEachCellIn } from '../../cells/leaf';
import type { TileSpace } from './tile-space';

/** Draws in a space that has just been cleared. */
export function drawCells(
  space: TileSpace,
  coords: ArrayLike<number>,
  states?: ArrayLike<number>,
): void {
  const { dimensions, side, pitch, rows } = space.cube;
  const { key } = space.index;
  for (let cell = 0, start = 0; cell * dimensions < coords.length; cell++) {
    let bit = 0;
    for (let axis = dimensions - 1; axis >= 0; axis--) {
      const at = coords[cell * dimensions + axis];
      const tile = Math.floor(at / side) + 0;
      if (tile !== key[axis]) start = 0;
      key[axis] = tile;
      bit = bit * (axis === 0 ? pitch : side) + at - tile * side;
    }
    start ||= space.start(space.tile());
    for (let state = states?.[cell] ?? 1; state !== 0; state >>= 1, bit += rows * pitch) {
      space.heap.words[start + (bit >> 5)] |= (state & 1) << bit;
    }
  }
}

export function listCells(
  space: TileSpace,
  population: number,
): { coords: Int32Array; states: Uint8Array } {
  const { dimensions, side } = space.cube;
  const states = new Uint8Array(population);
  const coords = new Int32Array(states.length * dimensions);
  const tileCoords = space.index.coords;
  let [tile, cell] = [1, 0];
  const list = (x: number, row: number, state: number) => {
    for (let axis = 0, rest = row * side + x; axis < dimensions; axis++) {
      coords[cell * dimensions + axis] =
        tileCoords[tile * dimensions + axis] * side + (rest % side);
      rest = (rest / side) | 0;
    }
    states[cell++] = state;
  };
  for (; tile <= space.index.count; tile++) {
    if (space.populationOf(tile) === 0) continue;
    forEachCellIn(space.cube, space.heap.words, space.start(tile), list);
  }
  return { coords, states };
}
