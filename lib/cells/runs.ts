/** A tree's contents written out: leaf by leaf, row by row, or run by run. */
import { LifeError } from '../errors';
import { checkListable } from './canvas';
import type { RunVisitor } from './cells';
import { readRow } from './leaf';
import { RunJoiner } from './run-joiner';
import type { Tree } from './tree';
import { forEachPart, placesOf } from './tree-queries';

/** A tree of this level or less has coordinates that a double holds. */
export const MAX_LISTED_LEVEL = 54;

/** Places where leaves appear: their ids, and their interleaved coordinates counted in leaves. */
export interface Listing {
  readonly ids: Int32Array;
  readonly coords: Float64Array;
}

export function listLeaves(tree: Tree): Listing {
  const { leaf, level } = tree;
  const { dimensions, side } = leaf;
  if (level > MAX_LISTED_LEVEL) {
    throw new LifeError(
      'The pattern has cells past ±2^53, which a number would round; read exact.bounds, and translate it nearer the origin',
    );
  }
  const places = placesOf(tree);
  checkListable(leaf, places);
  const [ids, coords] = [new Int32Array(places), new Float64Array(places * dimensions)];
  let count = 0;
  forEachPart(tree, side, undefined, (id, corner) => {
    for (let axis = 0; axis < dimensions; axis++)
      coords[count * dimensions + axis] = corner[axis] / side;
    ids[count++] = id;
  });
  return { ids, coords };
}

export function forEachRun(tree: Tree, visit: RunVisitor): void {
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
  const joiner = new RunJoiner(dimensions, planes, visit);

  const visitRow = (from: number, to: number, row: number): void => {
    for (let place = from; place < to; place++) {
      const start = -ids[order[place]] * leaf.words;
      let any = 0;
      for (let plane = 0; plane < planes; plane++) {
        any |= joiner.words[plane] = readRow(leaf, leaves, start, plane * rows + row);
      }
      if (any !== 0) joiner.take(lowOf(place, 0));
    }
    joiner.flush();
  };

  /** The places from `from` to `to` agree on all axes above `axis`. */
  const visitSlab = (from: number, to: number, axis: number, row: number): void => {
    if (axis === 0) return visitRow(from, to, row);
    for (let next = from; from < to; from = next) {
      const low = lowOf(from, axis);
      while (next < to && lowOf(next, axis) === low) next++;
      for (let at = 0; at < side; at++) {
        joiner.coord[axis] = low + at;
        visitSlab(from, next, axis - 1, row * side + at);
      }
    }
  };
  visitSlab(0, order.length, dimensions - 1, 0);
}
