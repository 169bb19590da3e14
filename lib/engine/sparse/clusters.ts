/** Steps that tiles and HashLife cannot take: next to a grid's edges, or under a very wide rule. */
import { cellAt, isPlain, mod } from '../../edges';
import { Canvas } from '../../cells/canvas';
import { forEachCell, listLeaves } from '../../cells/runs';
import type { Tree } from '../../cells/tree';
import type { Grid } from '../../grid';
import type { Rule } from '../../rule/rule';
import { boardOfLeaves, drawBoard, gridOrigin } from '../../pattern/boards';

/** A board's kernel is compiled for its shape, so a pattern that drifts should keep to few. */
export function roundedUp(size: number): number {
  const unit = 2 ** Math.max(0, Math.floor(Math.log2(size)) - 3);
  return Math.ceil(size / unit) * unit;
}

/** Steps each group of leaves that no other can reach in that time on a board of its own. */
export function stepInClusters(
  tree: Tree,
  rule: Rule,
  generations: number,
  radius: number,
  threads?: number,
): Tree {
  const { dimensions, side } = tree.leaf;
  const { ids, coords } = listLeaves(tree);
  const reach = generations * radius;
  const canvas = new Canvas(dimensions, rule.states);
  const low = (place: number, axis: number) => coords[place * dimensions + axis] * side;

  const stepCluster = (places: number[]): void => {
    const [origin, shape]: number[][] = [[], []];
    for (let axis = 0; axis < dimensions; axis++) {
      places.sort((a, b) => low(a, axis) - low(b, axis));
      const starts = [...places.keys()].filter(
        (i) => i === 0 || low(places[i], axis) - low(places[i - 1], axis) >= side + 2 * reach,
      );
      if (starts.length > 1) {
        return starts.forEach((start, i) => stepCluster(places.slice(start, starts[i + 1])));
      }
      origin.push(low(places[0], axis) - reach);
      shape.push(roundedUp(low(places[places.length - 1], axis) + side + reach - origin[axis]));
    }
    const listing = {
      ids: Int32Array.from(places, (place) => ids[place]),
      coords: Float64Array.from(
        places.flatMap((place) => origin.map((_, axis) => low(place, axis) / side)),
      ),
    };
    const grid: Grid = { shape, edges: shape.map(() => 'dead') };
    const board = boardOfLeaves(tree, listing, origin, { grid, rule, generation: 0 });
    drawBoard(canvas, board.step(generations, { threads }), origin);
  };
  if (ids.length > 0) stepCluster([...ids.keys()]);
  return canvas.toTree();
}

/** Adds, off the grid and up to `reach` from it, the cells that its edges show there. */
export function withImages(tree: Tree, grid: Grid, states: number, reach: number): Tree {
  const { shape, edges } = grid;
  // An unbounded axis takes no part: it is given one cell, which all its coordinates stand for.
  const closed = { shape: shape.map((size) => (size === Infinity ? 1 : size)), edges };
  const origin = gridOrigin(closed);
  const canvas = new Canvas(shape.length, states);
  forEachCell(tree, (coord, state) => {
    canvas.cell(coord, state);
    const cell = origin.map((first, axis) => (shape[axis] === Infinity ? 0 : coord[axis] - first));
    const isNearEdge = (size: number, axis: number) =>
      size !== Infinity && (cell[axis] < reach || cell[axis] >= size - reach);
    if (!shape.some(isNearEdge)) return;
    for (const image of candidates(cell, grid, reach)) {
      if (!cellAt(image, closed)?.every((at, axis) => at === cell[axis])) continue;
      const place = (at: number, axis: number) => at - cell[axis] + coord[axis];
      canvas.cell(image.map(place), state);
    }
  });
  return canvas.toTree();
}

/** Every place near the grid that some gluing could send to a cell. `cellAt` says which do. */
function candidates(cell: number[], { shape, edges }: Grid, reach: number): number[][] {
  return shape.reduce<number[][]>(
    (heads, size, axis) => {
      if (size === Infinity) return heads.map((head) => [...head, 0]);
      const own = [cell[axis], -1 - cell[axis]];
      const other = edges[1 - axis];
      if (other !== undefined && !isPlain(other)) {
        const laps = Math.ceil(reach / shape[1 - axis]);
        if (typeof other === 'string') own.push(cell[1 - axis], -1 - cell[1 - axis]);
        else
          for (let lap = -laps; lap <= laps; lap++) own.push(own[+other.flip] + lap * other.shift);
      }
      const places = new Set<number>();
      for (const at of own) {
        for (let to = mod(at + reach, size) - reach; to < size + reach; to += size) places.add(to);
      }
      return heads.flatMap((head) => [...places].map((to) => [...head, to]));
    },
    [[]],
  );
}

/** Drops the cells that are off the grid. */
export function clipped(tree: Tree, { shape }: Grid, states: number): Tree {
  const origin = gridOrigin({ shape });
  const canvas = new Canvas(shape.length, states);
  forEachCell(tree, (coord, state) => {
    const isOn = (size: number, axis: number) =>
      size === Infinity || (coord[axis] >= origin[axis] && coord[axis] < origin[axis] + size);
    if (shape.every(isOn)) canvas.cell(coord, state);
  });
  return canvas.toTree();
}
