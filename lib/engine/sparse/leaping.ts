// Steppers that go from one whole state to the next, and so can see when one recurs.
import { sameTree, type Tree } from '../../cells/tree';
import { translated } from '../../cells/tree-algebra';
import { boundsOf, populationOfTree } from '../../cells/tree-queries';
import { CycleDetector } from '../../cycle';
import type { Grid } from '../../edges';
import { LifeError } from '../../errors';
import type { Stepper } from './stepper';

/** Up to this level, a tree and all that one leap adds to it have coordinates that are safe. */
const NEAR_LEVEL = 53;

export type Leap<State> = (from: State, limit: bigint, deadline: number) => [State, bigint];

interface Leaper<State> {
  readonly leap: Leap<State>;
  same(a: State, b: State): boolean;
  /** The state some laps on, given the one a lap before it. By default laps change nothing. */
  lapped?(state: State, before: State, laps: bigint): State;
  tree(state: State): Tree;
  population(state: State): bigint;
}

/** Skips whole laps once a state recurs. */
export function leaping<State>(state: State, leaper: Leaper<State>): Stepper {
  const cycles = new CycleDetector(leaper.same);
  return {
    advance(limit, deadline) {
      const [next, generations] = leaper.leap(state, limit, deadline);
      const [before, period] = [cycles.kept, cycles.sinceKept + generations];
      const skipped = cycles.skippable(next, generations, limit - generations);
      state = skipped && leaper.lapped ? leaper.lapped(next, before!, skipped / period) : next;
      if (state !== next) cycles.kept = state;
      return generations + skipped;
    },
    tree: () => leaper.tree(state),
    population: () => leaper.population(state),
    bytes: 0,
    release() {},
  };
}

/** A tree whose cells start at 0 on each axis that has no end, and how far they are from there. */
interface Homed {
  readonly tree: Tree;
  readonly away: readonly bigint[];
}

/** Leaps from home, where a spaceship recurs, and coordinates are small enough for boards. */
export function leapingTree(start: Tree, grid: Grid | undefined, leap: Leap<Tree>): Stepper {
  const homed = (tree: Tree, away: readonly bigint[]): Homed => {
    const first = boundsOf(tree)?.min ?? away.map(() => 0n);
    const back = first.map((at, axis) => ((grid?.shape[axis] ?? Infinity) < Infinity ? 0n : -at));
    return { tree: translated(tree, back), away: away.map((at, axis) => at - back[axis]) };
  };
  return leaping(homed(start, Array<bigint>(start.leaf.dimensions).fill(0n)), {
    leap({ tree, away }, limit, deadline) {
      if (tree.level > NEAR_LEVEL) {
        throw new LifeError(
          `On a grid or under a wide rule, a pattern's cells must lie within 2^${NEAR_LEVEL - 1} of one another`,
        );
      }
      const [after, generations] = leap(tree, limit, deadline);
      return [homed(after, away), generations];
    },
    same: (a, b) => sameTree(a.tree, b.tree),
    lapped: ({ tree, away }, before, laps) => ({
      tree,
      away: away.map((at, axis) => at + laps * (at - before.away[axis])),
    }),
    tree: ({ tree, away }) => translated(tree, away),
    population: ({ tree }) => populationOfTree(tree),
  });
}
