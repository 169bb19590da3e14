/** Trees to planes and back, a row of a leaf at a time. */
import { coordsIn, dot, isBelow, stridesOf, volume } from '../grid';
import { type Box, mapBox, shapeOf } from './box';
import { type Canvas, checkDimensions, checkListable, treeOfLeaves } from './canvas';
import { addRow, leafOf, readRow } from './leaf';
import { forEachRow } from './plane-queries';
import { addBits, emptyPlanes, type Planes, readBits } from './planes';
import { Forest, type Tree } from './tree';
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

export function drawPlanes(canvas: Canvas, planes: Planes, box: Box, part: Box): void {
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

/** Takes a strip at a time, which is 32 cells long and one leaf thick. */
export function treeOfPlanes(planes: Planes, box: Box): Tree {
  checkDimensions(box.min.length);
  const leaf = leafOf(box.min.length, planes.length);
  const [{ side, rows }, forest, strides] = [leaf, new Forest(leaf), stridesOf(shapeOf(box))];
  const rowCoords = coordsIn(strides.map((_, axis) => (axis ? side : 1)));
  const [strip, cells] = [new Int32Array(planes.length * rows), new Int32Array(leaf.words)];
  const [ids, coords]: number[][] = [[], []];
  const inLeaves = mapBox(box, (at) => Math.floor(at / side));

  const addLeaves = (x: number, place: readonly number[]) => {
    for (let from = 0; from < 32; from += side) {
      cells.fill(0);
      for (let row = 0; row < strip.length; row++) addRow(leaf, cells, 0, row, strip[row] >>> from);
      const id = forest.leafFrom(cells);
      if (id === 0) continue;
      checkListable(leaf, ids.push(id));
      coords.push((x + from) / side, ...place.slice(1));
    }
  };
  // Where each row starts in the planes, or -1 outside the box.
  const starts = new Float64Array(rows);
  forEachRow(inLeaves, inLeaves, (_, place) => {
    for (let row = 0; row < rows; row++) {
      starts[row] = 0;
      for (let axis = 1; axis < place.length && starts[row] >= 0; axis++) {
        const at = place[axis] * side + rowCoords[row][axis];
        const isInside = at >= box.min[axis] && at <= box.max[axis];
        starts[row] = isInside ? starts[row] + (at - box.min[axis]) * strides[axis] : -1;
      }
    }
    for (let x = place[0] * side; x <= box.max[0]; x += 32) {
      const skipped = Math.max(0, box.min[0] - x);
      const [first, count] = [x + skipped - box.min[0], Math.min(32, box.max[0] + 1 - x) - skipped];
      let any = 0;
      for (let plane = 0; plane < planes.length; plane++) {
        for (let row = 0; row < rows; row++) {
          const bits = starts[row] < 0 ? 0 : readBits(planes[plane], starts[row] + first, count);
          any |= strip[plane * rows + row] = bits << skipped;
        }
      }
      if (any !== 0) addLeaves(x, place);
    }
  });
  return treeOfLeaves(forest, Int32Array.from(ids), Float64Array.from(coords));
}
