/** Which stepper serves a pattern, given its grid and how far its rule reaches. */
import { centredBox } from '../../cells/box';
import { planesOfTree, treeOfPlanes } from '../../cells/convert';
import { PlaneCells } from '../../cells/plane-cells';
import { checkBoardSize } from '../../cells/planes';
import type { Tree } from '../../cells/tree';
import { fillsEmptySpace } from '../../rule/law';
import { radiusOf } from '../../stencil';
import { least } from '../../whole';
import { advanceBoard } from '../advance';
import { boardEngine } from '../choose';
import { LEAP_REACH, stepInClusters } from './clusters';
import { HashLife } from './hashlife';
import { hasGates } from './kernel';
import { leaping, leapingTree } from './leaping';
import { isWorthABoard, nearEdges } from './near-edges';
import { Race } from './race';
import type { Stepper, Terms } from './stepper';
import { Tiles } from './tiles';
import { TilesOrBoard } from './tiles-or-board';
import { windowsFit } from './window';

/** The most generations between two looks at whether a board has recurred. */
const LONGEST_STRIDE = 4096n;

export function stepperFor(tree: Tree, terms: Terms): Stepper {
  const { grid, law, threads } = terms;
  if (grid === undefined) return unbounded(tree, terms);
  if (!fillsEmptySpace(law) && !isWorthABoard(grid.shape, tree))
    return nearEdges(tree, grid, terms, (from) => unbounded(from, terms));
  checkBoardSize(grid.shape, law);
  const [box, engine] = [centredBox(grid.shape), boardEngine(grid, law)];
  return leaping(new PlaneCells(box, planesOfTree(tree, box)), {
    leap: (from, limit, deadline) => {
      const job = { generations: Number(least(limit, LONGEST_STRIDE)), deadline, threads };
      const { cells, generations } = advanceBoard(engine, from, job);
      return [cells, BigInt(generations)];
    },
    same: (a, b) => a.equals(b),
    tree: ({ planes }) => treeOfPlanes(planes, box),
    population: ({ population }) => population,
  });
}

function unbounded(tree: Tree, terms: Terms): Stepper {
  const { law, engine } = terms;
  if (!windowsFit(law)) return inClusters(tree, terms);
  const hashLife = (from: Tree) => new HashLife(from, law, terms);
  if (engine !== undefined) return engine === 'tiles' ? Tiles.of(tree, law, terms) : hashLife(tree);
  // Past four dimensions a window is nearly all margin.
  const steady = (from: Tree) =>
    law.dimensions > 4 ? inClusters(from, terms) : new TilesOrBoard(from, terms);
  return new Race(tree, steady, hashLife, !hasGates(law));
}

function inClusters(tree: Tree, { law, threads }: Terms): Stepper {
  const radius = radiusOf(law.neighbourhood);
  const stride = BigInt(Math.ceil(LEAP_REACH[law.dimensions - 1] / radius));
  return leapingTree(tree, undefined, (from, limit) => {
    const generations = least(limit, stride);
    return [stepInClusters(from, law, { generations: Number(generations), threads }), generations];
  });
}
