/** Which stepper serves a pattern, given its grid and how far its rule reaches. */
import type { Board } from '../../board';
import { isPlain } from '../../edges';
import { HashLife } from './hashlife';
import { Race } from './race';
import { listLeaves } from '../../cells/runs';
import { DEFAULT_MEMORY, type EngineOptions, least, type Stepper } from './stepper';
import { type Box, boundsOf, placesOf } from '../../cells/tree-queries';
import { Tiles } from './tiles';
import { translated } from '../../cells/tree-algebra';
import { sameTree, type Tree } from '../../cells/tree';
import { windowsFit } from './window';
import { LifeError } from '../../errors';
import { type Grid, volume } from '../../grid';
import { lawOf } from '../../rule/bind';
import type { Law } from '../../rule/law';
import type { Rule } from '../../rule/rule';
import { radiusOf } from '../../stencil';
import { boardOfLeaves, gridOrigin, treeOfBoard } from '../../pattern/boards';
import { fillsEmptySpace } from '../../pattern/checks';
import { clipped, roundedUp, stepInClusters, withImages } from './clusters';

/** How far a leap reaches past the pattern, by the number of axes that it can spread along. */
const LEAP_REACH = [256, 64, 8, 4, 2, 1];
/** A board is worth its empty space up to this many cells, or this many for each leaf in use. */
const SMALL_BOARD = 2 ** 22;
const CELLS_PER_LEAF = 2 ** 14;
/** Up to this level, a tree and all that one leap adds to it have coordinates that are safe. */
const NEAR_LEVEL = 53;
/** Cell updates, times axes and radius, in one slice of a board's run. */
const SLICE = 2 ** 33;

export function stepperFor(
  tree: Tree,
  rule: Rule,
  grid: Grid | undefined,
  options: EngineOptions,
): Stepper {
  const law = lawOf(rule, tree.leaf.dimensions);
  const { threads } = options;
  if (grid === undefined) return unbounded(tree, rule, law, options);
  if (!fillsEmptySpace(law.transition) && !isWorthABoard(grid.shape, tree)) {
    return nearEdges(tree, rule, grid, options);
  }
  const board = boardOfLeaves(tree, listLeaves(tree), gridOrigin(grid), {
    grid,
    rule,
    generation: 0,
  });
  const stride = Math.ceil(
    Math.min(4096, SLICE / volume(grid.shape) / law.dimensions / radiusOf(law.neighbourhood)),
  );
  return leaping<Board>(board, {
    leap: (from, limit) => {
      const generations = least(limit, BigInt(stride));
      return [from.step(Number(generations), { threads }), generations];
    },
    same: (a, b) => a.equals(b),
    tree: (last) => treeOfBoard(last),
  });
}

const isWorthABoard = (shape: readonly number[], tree: Tree): boolean =>
  volume(shape) <=
  Math.min(2 ** 32 / tree.leaf.planes, SMALL_BOARD + CELLS_PER_LEAF * placesOf(tree));

function unbounded(tree: Tree, rule: Rule, law: Law, options: EngineOptions): Stepper {
  const { engine, memory = DEFAULT_MEMORY, threads } = options;
  const clusters = (from: Tree) => inClusters(from, rule, law, threads);
  const tiles = (from: Tree) => Tiles.of(from, law, memory);
  const hashLife = (from: Tree) => new HashLife(from, law, memory);
  if (!windowsFit(law)) return clusters(tree);
  if (engine !== undefined) return (engine === 'tiles' ? tiles : hashLife)(tree);
  // Past four dimensions a window is nearly all margin.
  return new Race(tree, law.dimensions > 4 ? clusters : tiles, hashLife);
}

function inClusters(tree: Tree, rule: Rule, law: Law, threads?: number): Stepper {
  const radius = radiusOf(law.neighbourhood);
  const stride = BigInt(Math.ceil(LEAP_REACH[law.dimensions - 1] / radius));
  return leapingTree(tree, undefined, (from, limit) => {
    const generations = least(limit, stride);
    return [stepInClusters(from, rule, Number(generations), radius, threads), generations];
  });
}

interface Leaper<State> {
  leap(from: State, limit: bigint, deadline: number): [State, bigint];
  same(a: State, b: State): boolean;
  tree(state: State): Tree;
}

/** Leaps from state to state, and skips whole laps once a state recurs (Brent's method). */
function leaping<State>(state: State, { leap, same, tree }: Leaper<State>): Stepper {
  let [saved, sinceSaved, leaps] = [state, 0n, 0];
  return {
    advance(limit, deadline) {
      const [next, generations] = leap(state, limit, deadline);
      state = next;
      sinceSaved += generations;
      const recurs = sinceSaved > 0n && same(state, saved);
      const skipped = recurs ? ((limit - generations) / sinceSaved) * sinceSaved : 0n;
      if (recurs || Number.isInteger(Math.log2(++leaps))) [saved, sinceSaved] = [state, 0n];
      return generations + skipped;
    },
    tree: () => tree(state),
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
function nearEdges(start: Tree, rule: Rule, grid: Grid, options: EngineOptions): Stepper {
  const law = lawOf(rule, grid.shape.length);
  const radius = radiusOf(law.neighbourhood);
  const first = gridOrigin(grid);
  const stride = Math.ceil(LEAP_REACH[Math.max(0, grid.shape.length - 2)] / radius);

  const freely = (tree: Tree, limit: bigint, deadline = Infinity): [Tree, bigint] => {
    const stepper = unbounded(tree, rule, law, options);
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
      const setting = { grid: { shape, edges: grid.edges }, rule, generation: 0 };
      const board = boardOfLeaves(tree, listLeaves(tree), origin, setting);
      return [
        treeOfBoard(board.step(generations, { threads: options.threads }), origin),
        BigInt(generations),
      ];
    }

    // Images of a torus evolve as their originals do; other edges need new ones each generation.
    const steps = grid.edges.every((edge) => edge === 'wrap') ? Math.min(generations, 32) : 1;
    const [after] = freely(withImages(tree, grid, rule.states, steps * radius), BigInt(steps));
    return [clipped(after, grid, rule.states), BigInt(steps)];
  });
}

/** Empty cells between a box and the nearer edge of an axis. */
const roomOn = ({ min, max }: Box<bigint>, axis: number, first: number, size: number): number =>
  size === Infinity
    ? Infinity
    : Math.min(Number(min[axis]) - first, first + size - 1 - Number(max[axis]));
