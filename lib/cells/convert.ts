/** Trees to planes and back, a row of a leaf at a time. */
import { coordsIn, dot, isBelow, stridesOf, volume } from '../grid';
import { type Box, shapeOf } from './box';
import { Canvas } from './canvas';
import { readRow } from './leaf';
import { forEachRow } from './plane-queries';
import { addBits, emptyPlanes, type Planes, readBits } from './planes';
import type { Tree } from './tree';
import { forEachPart } from './tree-queries';

/** The part of a tree that lies in a box. */
export function planesOfTree(tree: Tree, box: Box): Planes {
  const { leaf, leaves } = tree;
  const { side, rows } = leaf;
  const shape = shapeOf(box);
  const [planes, strides] = [emptyPlanes(volume(shape), leaf.planes), stridesOf(shape)];
  const cube = shape.map(() => side);
  const rowCoords = coordsIn(cube.with(0, 1));
  const rowStarts = rowCoords.map((coord) => dot(coord, strides));
  const from = [...box.min];
  forEachPart(tree, side, box, (id, corner) => {
    let [start, isWhole] = [0, true];
    for (let axis = 0; axis < from.length; axis++) {
      from[axis] = corner[axis] - box.min[axis];
      start += from[axis] * strides[axis];
      isWhole &&= axis === 0 || (from[axis] >= 0 && from[axis] + side <= shape[axis]);
    }
    const skipped = Math.max(0, -from[0]);
    const mask = -1 >>> (32 - Math.min(side, shape[0] - from[0]));
    const isInside = (at: number, axis: number) => !axis || isBelow(from[axis] + at, shape[axis]);
    for (let row = 0; row < rows; row++) {
      if (!isWhole && !rowCoords[row].every(isInside)) continue;
      for (let plane = 0; plane < planes.length; plane++) {
        const bits =
          (readRow(leaf, leaves, -id * leaf.words, plane * rows + row) & mask) >>> skipped;
        if (bits !== 0) addBits(planes[plane], start + rowStarts[row] + skipped, bits);
      }
    }
  });
  return planes;
}

export function drawPlanes(canvas: Canvas, planes: Planes, box: Box, part = box): void {
  const [width] = shapeOf(part);
  forEachRow(box, part, (start, coord) => {
    canvas.moveTo(coord);
    for (let x = 0; x < width; x += 32) {
      for (let plane = 0; plane < planes.length; plane++) {
        canvas.bits(
          coord[0] + x,
          readBits(planes[plane], start + x, Math.min(32, width - x)),
          plane,
        );
      }
    }
  });
}

export function treeOfPlanes(planes: Planes, box: Box): Tree {
  const canvas = new Canvas(box.min.length, 2 ** planes.length);
  drawPlanes(canvas, planes, box);
  return canvas.toTree();
}
