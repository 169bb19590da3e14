/** A tree's contents written out: leaf by leaf, row by row, or run by run. */
import { LifeError } from '../errors';
import { checkListable } from './canvas';
import { lowestBit, readRow } from './leaf';
import { placesOf } from './tree-queries';
import type { Tree } from './tree';

/** A tree of this level or less has coordinates that a double holds. */
export const MAX_LISTED_LEVEL = 54;

/** Places where leaves appear: their ids, and their interleaved coordinates counted in leaves. */
export interface Listing {
  readonly ids: Int32Array;
  readonly coords: Float64Array;
}

export function listLeaves(tree: Tree): Listing {
  const { leaf, level, nodes } = tree;
  const { dimensions, corners } = leaf;
  if (level > MAX_LISTED_LEVEL) {
    throw new LifeError(
      'The pattern has cells past ±2^53, which a number would round; read exact.bounds, and translate it nearer the origin',
    );
  }
  const places = placesOf(tree);
  checkListable(leaf, places);
  const [ids, coords] = [new Int32Array(places), new Float64Array(places * dimensions)];
  const span = 2 ** (level - leaf.level);
  const low = new Float64Array(dimensions).fill(-span / 2);
  let count = 0;
  const visit = (id: number, half: number): void => {
    for (let corner = 0; corner < corners; corner++) {
      const child = nodes[id * corners + corner];
      if (child === 0) continue;
      for (let axis = 0; axis < dimensions; axis++) low[axis] += ((corner >> axis) & 1) * half;
      if (child > 0) visit(child, half / 2);
      else {
        for (let axis = 0; axis < dimensions; axis++) coords[count * dimensions + axis] = low[axis];
        ids[count++] = child;
      }
      for (let axis = 0; axis < dimensions; axis++) low[axis] -= ((corner >> axis) & 1) * half;
    }
  };
  visit(tree.root, span / 2);
  return { ids, coords };
}

/**
 * Calls `visit` for each longest run of cells in one non-zero state along the first axis, in
 * reading order: last axis slowest. `coord` is the run's first cell, and the array is reused.
 */
export function forEachRun(
  tree: Tree,
  visit: (coord: Float64Array, length: number, state: number) => void,
): void {
  const { leaf, leaves } = tree;
  const { dimensions, side, planes, rows } = leaf;
  const { ids, coords } = listLeaves(tree);
  const order = Array.from(ids.keys()).sort((a, b) => {
    let difference = 0;
    for (let axis = dimensions - 1; axis >= 0 && difference === 0; axis--) {
      difference = coords[a * dimensions + axis] - coords[b * dimensions + axis];
    }
    return difference;
  });
  const lowOf = (place: number, axis: number) => coords[order[place] * dimensions + axis] * side;
  const coord = new Float64Array(dimensions);
  const planeBits = new Int32Array(planes);

  const visitRow = (from: number, to: number, row: number): void => {
    let [end, length, state] = [0, 0, 0];
    for (let place = from; place < to; place++) {
      const start = -ids[order[place]] * leaf.words;
      let left = 0;
      for (let p = 0; p < planes; p++) {
        left |= planeBits[p] = readRow(leaf, leaves, start, p * rows + row);
      }
      const low = lowOf(place, 0);
      while (left !== 0) {
        const x = lowestBit(left);
        let alike = left;
        let found = 0;
        for (let p = 0; p < planes; p++) {
          const bit = (planeBits[p] >>> x) & 1;
          found |= bit << p;
          alike &= planeBits[p] ^ (bit - 1);
        }
        // Adding its lowest bit carries through the first run of ones and clears it.
        const run = alike & ~(alike + (1 << x));
        left ^= run;
        if (found !== state || low + x !== end) {
          if (length > 0) visit(coord, length, state);
          coord[0] = low + x;
          length = 0;
          state = found;
        }
        length += 32 - Math.clz32(run) - x;
        end = coord[0] + length;
      }
    }
    if (length > 0) visit(coord, length, state);
  };

  /** The places from `from` to `to` agree on all axes above `axis`. */
  const visitSlab = (from: number, to: number, axis: number, row: number): void => {
    if (axis === 0) return visitRow(from, to, row);
    for (let next = from; from < to; from = next) {
      const low = lowOf(from, axis);
      while (next < to && lowOf(next, axis) === low) next++;
      for (let at = 0; at < side; at++) {
        coord[axis] = low + at;
        visitSlab(from, next, axis - 1, row * side + at);
      }
    }
  };
  visitSlab(0, order.length, dimensions - 1, 0);
}

/** Calls `visit` for each live cell in reading order. The array is reused. */
export function forEachCell(tree: Tree, visit: (coord: Float64Array, state: number) => void): void {
  const cell = new Float64Array(tree.leaf.dimensions);
  forEachRun(tree, (coord, length, state) => {
    for (let axis = 0; axis < cell.length; axis++) cell[axis] = coord[axis];
    for (let i = 0; i < length; i++, cell[0]++) visit(cell, state);
  });
}
