/** Which stepper serves a pattern, given its grid and how far its rule reaches. */
import { images } from '../../cells/across-edges';
import { type Box, boxAt, centredBox } from '../../cells/box';
import { planesOfTree, treeOfPlanes } from '../../cells/convert';
import { PlaneCells } from '../../cells/plane-cells';
import { checkBoardSize } from '../../cells/planes';
import { UNION } from '../../cells/set-operations';
import { sameTree, type Tree } from '../../cells/tree';
import { cropped, translated } from '../../cells/tree-algebra';
import { TreeCells } from '../../cells/tree-cells';
import { boundsOf, placesOf } from '../../cells/tree-queries';
import { CycleDetector } from '../../cycle';
import { type Grid, isPlain } from '../../edges';
import { LifeError } from '../../errors';
import { volume } from '../../grid';
import { fillsEmptySpace, type Law } from '../../rule/law';
import { radiusOf } from '../../stencil';
import { least } from '../../whole';
import { boardEngine } from '../choose';
import { roundedUp, stepBox, stepInClusters } from './clusters';
import { HashLife } from './hashlife';
import { Race } from './race';
import { DEFAULT_MEMORY, type Stepper, type Terms } from './stepper';
import { Tiles } from './tiles';
import { windowsFit } from './window';

/** How far a leap reaches past the pattern, by the number of axes that it can spread along. */
const LEAP_REACH = [256, 64, 8, 4, 2, 1];
/** A board is worth its empty space up to this many cells, or this many for each leaf in use. */
const SMALL_BOARD = 2 ** 22;
const CELLS_PER_LEAF = 2 ** 14;
/** Up to this level, a tree and all that one leap adds to it have coordinates that are safe. */
const NEAR_LEVEL = 53;
/** The most generations between two looks at whether a board has recurred. */
const LONGEST_STRIDE = 4096n;

export function stepperFor(tree: Tree, terms: Terms): Stepper {
  const { grid, law, threads } = terms;
  if (grid === undefined) return unbounded(tree, terms);
  if (!fillsEmptySpace(law) && !isWorthABoard(grid.shape, tree))
    return nearEdges(tree, grid, terms);
  checkBoardSize(grid.shape, law);
  const [box, engine] = [centredBox(grid.shape), boardEngine(grid, law)];
  return leaping(new PlaneCells(box, planesOfTree(tree, box)), {
    leap: (from, limit, deadline) => {
      const job = { generations: Number(least(limit, LONGEST_STRIDE)), deadline, threads };
      const { cells, generations } = engine.advance(from, job);
      return [cells, BigInt(generations)];
    },
    same: (a, b) => a.equals(b),
    tree: ({ planes }) => treeOfPlanes(planes, box),
    population: ({ population }) => population,
  });
}

const isWorthABoard = (shape: readonly number[], tree: Tree): boolean =>
  volume(shape) <=
  Math.min(2 ** 32 / tree.leaf.planes, SMALL_BOARD + CELLS_PER_LEAF * placesOf(tree));

function unbounded(tree: Tree, { law, engine, memory = DEFAULT_MEMORY, threads }: Terms): Stepper {
  const clusters = (from: Tree) => inClusters(from, law, threads);
  const tiles = (from: Tree) => Tiles.of(from, law, memory);
  const hashLife = (from: Tree) => new HashLife(from, law, memory);
  if (!windowsFit(law)) return clusters(tree);
  if (engine !== undefined) return (engine === 'tiles' ? tiles : hashLife)(tree);
  // Past four dimensions a window is nearly all margin.
  return new Race(tree, law.dimensions > 4 ? clusters : tiles, hashLife);
}

function inClusters(tree: Tree, law: Law, threads?: number): Stepper {
  const radius = radiusOf(law.neighbourhood);
  const stride = BigInt(Math.ceil(LEAP_REACH[law.dimensions - 1] / radius));
  return leapingTree(tree, undefined, (from, limit) => {
    const generations = least(limit, stride);
    return [stepInClusters(from, law, { generations: Number(generations), threads }), generations];
  });
}

interface Leaper<State> {
  leap(from: State, limit: bigint, deadline: number): [State, bigint];
  same(a: State, b: State): boolean;
  tree(state: State): Tree;
  population?(state: State): bigint;
}

/** Leaps from state to state, and skips whole cycles once a state recurs. */
function leaping<State>(state: State, { leap, same, tree, population }: Leaper<State>): Stepper {
  const cycles = new CycleDetector(same);
  return {
    advance(limit, deadline) {
      const [next, generations] = leap(state, limit, deadline);
      state = next;
      return generations + cycles.skippable(state, generations, limit - generations);
    },
    tree: () => tree(state),
    population: () => population?.(state),
    bytes: 0,
    release() {},
  };
}

/** Boards are placed by plain numbers, so a far tree comes home along its free axes for each leap. */
function leapingTree(start: Tree, grid: Grid | undefined, leap: Leaper<Tree>['leap']): Stepper {
  const leapFromHome: typeof leap = (tree, limit, deadline) => {
    if (tree.level <= NEAR_LEVEL) return leap(tree, limit, deadline);
    const isFree = (axis: number) => (grid?.shape[axis] ?? Infinity) === Infinity;
    const away = boundsOf(tree)!.min.map((at, axis) => (isFree(axis) ? at : 0n));
    const home = translated(
      tree,
      away.map((at) => -at),
    );
    if (home.level > NEAR_LEVEL) {
      throw new LifeError(
        `On a grid or under a wide rule, a pattern's cells must lie within 2^${NEAR_LEVEL - 1} of one another`,
      );
    }
    const [after, generations] = leap(home, limit, deadline);
    return [translated(after, away), generations];
  };
  return leaping(start, { leap: leapFromHome, same: sameTree, tree: (last) => last });
}

/** A tube, or a grid far larger than its contents. */
function nearEdges(start: Tree, grid: Grid, terms: Terms): Stepper {
  const { law, threads } = terms;
  const radius = radiusOf(law.neighbourhood);
  const extent = centredBox(grid.shape);
  const first = extent.min;
  const stride = Math.ceil(LEAP_REACH[Math.max(0, grid.shape.length - 2)] / radius);

  const freely = (tree: Tree, limit: bigint, deadline = Infinity): [Tree, bigint] => {
    const stepper = unbounded(tree, terms);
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

    // A board with the whole of each axis whose edges are in reach, and part of each other axis.
    const generations = Number(least(limit, BigInt(stride)));
    const reach = generations * radius;
    const isWhole = rooms.map((each) => each < generations || !grid.edges.every(isPlain));
    const origin = first.map((at, axis) => (isWhole[axis] ? at : Number(bounds.min[axis]) - reach));
    const shape = grid.shape.map((size, axis) =>
      isWhole[axis] ? size : roundedUp(Number(bounds.max[axis]) + reach + 1 - origin[axis]),
    );
    if (isWorthABoard(shape, tree)) {
      const box = boxAt(origin, shape);
      const planes = stepBox(tree, box, grid.edges, law, { generations, threads });
      return [treeOfPlanes(planes, box), BigInt(generations)];
    }

    // Images of a torus evolve as their originals do; other edges need new ones each generation.
    const steps = grid.edges.every((edge) => edge === 'wrap') ? Math.min(generations, 32) : 1;
    const [after] = freely(withImages(new TreeCells(tree), grid, steps * radius), BigInt(steps));
    return [cropped(after, boundsOf(after), extent), BigInt(steps)];
  });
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
