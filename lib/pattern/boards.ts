/** Cells from trees to boards and back. `origin` is the coordinate of a board's first cell. */
import { type Board, checkBoardSize, fromPlanes, type Setting, toPlanes } from '../board';
import { emptyPlanes } from '../cells/planes';
import { Canvas } from '../cells/canvas';
import { readRow } from '../cells/leaf';
import type { Listing } from '../cells/runs';
import type { Tree } from '../cells/tree';
import { coordOf, type Grid, indexOf, stridesOf, volume } from '../grid';

/** As in Golly, a grid is centred on the origin: an axis of size 4 or 5 starts at -2. */
export const gridOrigin = ({ shape }: Pick<Grid, 'shape'>): number[] =>
  shape.map((size) => 0 - Math.floor(size / 2));

/** The listed leaves on a board, which must hold all their live cells. */
export function boardOfLeaves(
  { leaf, leaves }: Tree,
  { ids, coords }: Listing,
  origin: readonly number[],
  setting: Setting,
): Board {
  const { shape } = setting.grid;
  checkBoardSize(shape, setting.rule);
  const { dimensions, side, rows } = leaf;
  const planes = emptyPlanes(volume(shape), leaf.planes);
  const strides = stridesOf(shape);
  const cube = shape.map(() => side);
  const rowStarts = Array.from({ length: rows }, (_, row) =>
    indexOf(coordOf(row * side, cube), shape),
  );
  ids.forEach((id, place) => {
    const first = strides.reduce(
      (sum, stride, axis) =>
        sum + (coords[place * dimensions + axis] * side - origin[axis]) * stride,
      0,
    );
    planes.forEach((words, plane) => {
      for (let row = 0; row < rows; row++) {
        const bits = readRow(leaf, leaves, -id * leaf.words, plane * rows + row);
        if (bits === 0) continue;
        const index = first + rowStarts[row];
        const [word, shift] = [Math.floor(index / 32), index & 31];
        if (word >= 0) words[word] |= bits << shift;
        if (shift > 0 && word + 1 < words.length) words[word + 1] |= bits >>> (32 - shift);
      }
    });
  });
  return fromPlanes(setting, planes);
}

export function drawBoard(canvas: Canvas, board: Board, origin: readonly number[]): void {
  const { shape } = board;
  const [planes, width, cells] = [toPlanes(board), shape[0], volume(shape)];
  const coord = [...origin];
  for (let first = 0; first < cells; first += width) {
    canvas.moveTo(coord);
    for (let x = 0; x < width; x += 32) {
      const [word, shift] = [(first + x) >>> 5, (first + x) & 31];
      const mask = -1 >>> Math.max(0, x + 32 - width);
      for (let plane = 0; plane < planes.length; plane++) {
        const words = planes[plane];
        const above = shift > 0 && word + 1 < words.length ? words[word + 1] << (32 - shift) : 0;
        canvas.bits(origin[0] + x, ((words[word] >>> shift) | above) & mask, plane);
      }
    }
    for (let axis = 1; axis < shape.length; axis++) {
      if (++coord[axis] < origin[axis] + shape[axis]) break;
      coord[axis] = origin[axis];
    }
  }
}

export function treeOfBoard(board: Board, origin = gridOrigin(board)): Tree {
  const canvas = new Canvas(board.dimensions, board.rule.states);
  drawBoard(canvas, board, origin);
  return canvas.toTree();
}
