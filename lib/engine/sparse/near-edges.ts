// Steps a pattern in a tube, or on a grid that is far larger than its contents.
import { images } from '../../cells/across-edges';
import { type Box, boxAt, centredBox } from '../../cells/box';
import { treeOfPlanes } from '../../cells/convert';
import { UNION } from '../../cells/set-operations';
import type { Tree } from '../../cells/tree';
import { cropped } from '../../cells/tree-algebra';
import { TreeCells } from '../../cells/tree-cells';
import { boundsOf, placesOf } from '../../cells/tree-queries';
import { type Edge, type Grid, isPlain } from '../../edges';
import { volume } from '../../grid';
import type { Law } from '../../rule/law';
import { radiusOf } from '../../stencil';
import { least } from '../../whole';
import { LEAP_REACH, stepBox, usualSide } from './clusters';
import { leapingTree } from './leaping';
import type { Stepper, Terms } from './stepper';

/** A board is worth its empty space up to this many cells, or this many for each leaf in use. */
const [SMALL_BOARD, CELLS_PER_LEAF] = [2 ** 22, 2 ** 14];
/** About how many cells a board steps in the time that it takes to make images once. */
const CELLS_PER_IMAGE = 2 ** 27;
/** Images reach this far past an edge, or an eighth of the grid if that is more. */
const IMAGE_REACH = 32;

export const isWorthABoard = (shape: readonly number[], tree: Tree, spare = SMALL_BOARD): boolean =>
  volume(shape) <= Math.min(2 ** 32 / tree.leaf.planes, spare + CELLS_PER_LEAF * placesOf(tree));

/** `unbounded` gives a stepper that knows no edges. */
export function nearEdges(
  start: Tree,
  grid: Grid,
  { law, threads }: Terms,
  unbounded: (tree: Tree) => Stepper,
): Stepper {
  const radius = radiusOf(law.neighbourhood);
  const extent = centredBox(grid.shape);
  const first = extent.min;
  const stride = Math.ceil(LEAP_REACH[Math.max(0, grid.shape.length - 2)] / radius);
  const imageSteps = imagesLast(grid, law)
    ? Math.max(IMAGE_REACH, Math.min(...grid.shape) >> 3)
    : 1;

  const freely = (tree: Tree, limit: bigint, deadline = Infinity): [Tree, bigint] => {
    const stepper = unbounded(tree);
    let done = 0n;
    // Past the deadline it goes on until it has something to show.
    while (done < limit && (done === 0n || performance.now() < deadline)) {
      done += stepper.advance(limit - done, Math.max(deadline, performance.now() + 10));
    }
    const after = stepper.tree();
    stepper.release();
    return [after, done];
  };

  return leapingTree(start, grid, (tree, limit, deadline) => {
    const bounds = boundsOf(tree);
    if (bounds === undefined) return [tree, limit];
    const rooms = grid.shape.map((size, axis) => roomOn(bounds, axis, first[axis], size) / radius);
    const room = Math.floor(Math.min(...rooms));
    if (room >= 8) return freely(tree, least(limit, BigInt(room)), deadline);

    // A board of all that is in reach. An edge that leads elsewhere needs the whole of its axis.
    const generations = Number(least(limit, BigInt(stride)));
    const reach = generations * radius;
    const spans = grid.shape.map((size, axis) => {
      const edge = grid.edges[axis];
      if (!grid.edges.every(isPlain) || (edge === 'wrap' && rooms[axis] < generations))
        return [first[axis], size];
      const from = Math.max(first[axis], Number(bounds.min[axis]) - reach);
      const length = usualSide(Number(bounds.max[axis]) + reach + 1 - from);
      if (edge === 'wrap' || size === Infinity) return [from, length];
      return length < size
        ? [Math.min(from, first[axis] + size - length), length]
        : [first[axis], size];
    });
    const [origin, shape] = [0, 1].map((i) => spans.map((span) => span[i]));
    const steps = Math.min(generations, imageSteps);
    if (
      isWorthABoard(shape, tree, generations > steps && steps === 1 ? CELLS_PER_IMAGE : undefined)
    ) {
      const box = boxAt(origin, shape);
      const planes = stepBox(tree, box, grid.edges, law, { generations, threads });
      return [treeOfPlanes(planes, box), BigInt(generations)];
    }
    const [after] = freely(withImages(new TreeCells(tree), grid, steps * radius), BigInt(steps));
    return [cropped(after, boundsOf(after), extent), BigInt(steps)];
  });
}

/** Whether the images past a grid's edges evolve as their originals do, and so need no renewing. */
function imagesLast({ edges }: Grid, { transition, neighbourhood }: Law): boolean {
  const isSymmetric = transition.kind === 'count' && neighbourhood.kind !== 'offsets';
  const flips = (edge: Edge) => edge === 'mirror' || (typeof edge === 'object' && edge.flip);
  const joins = (edge: Edge) => edge === 'wrap' || edge === 'mirror' || typeof edge === 'object';
  // Two flips meet in a corner that is its own neighbour.
  const twists = edges.filter((edge) => typeof edge === 'object').length;
  return edges.every(joins) && twists <= 1 && (isSymmetric || !edges.some(flips));
}

/** Adds, off the grid and up to `reach` from it, the cells that its edges show there. */
function withImages(cells: TreeCells, grid: Grid, reach: number): Tree {
  const first = centredBox(grid.shape).min.map((at) => (Number.isFinite(at) ? BigInt(at) : 0n));
  const onGrid = cells.translated(first.map((at) => -at));
  const { min, max } = onGrid.bounds!;
  const around = {
    min: grid.shape.map((side, axis) => (side === Infinity ? min[axis] : BigInt(-reach))),
    max: grid.shape.map((side, axis) =>
      side === Infinity ? max[axis] : BigInt(side - 1) + BigInt(reach),
    ),
  };
  const all = images(onGrid, grid, around).reduce((a, b) => a.combined(UNION, b));
  return TreeCells.of(all.translated(first)).tree;
}

/** Empty cells between a box and the nearer edge of an axis. */
const roomOn = ({ min, max }: Box<bigint>, axis: number, first: number, size: number): number =>
  size === Infinity
    ? Infinity
    : Math.min(Number(min[axis]) - first, first + size - 1 - Number(max[axis]));
