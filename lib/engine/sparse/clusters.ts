/** Steps a tree on boards, one for each crowded part of it. It serves rules too wide for windows. */
import { type Box, boxAt, enclosing, overlap, padded, shapeOf } from '../../cells/box';
import { Canvas } from '../../cells/canvas';
import { drawPlanes, planesOfTree } from '../../cells/convert';
import { PlaneCells } from '../../cells/plane-cells';
import { checkBoardSize, type Planes } from '../../cells/planes';
import { listLeaves } from '../../cells/runs';
import type { Tree } from '../../cells/tree';
import type { Edge } from '../../edges';
import { volume } from '../../grid';
import type { Law } from '../../rule/law';
import { radiusOf } from '../../stencil';
import { advanceBoard } from '../advance';
import type { Job } from '../board-engine';
import { boardEngine } from '../choose';

/** How far a leap reaches past the pattern, by the number of axes that it can spread along. */
export const LEAP_REACH = [256, 64, 8, 4, 2, 1];

/** A board's kernel is compiled for its shape, so a pattern that drifts should keep to few. */
export function usualSide(size: number): number {
  const unit = 2 ** Math.max(0, Math.floor(Math.log2(size)) - 3);
  return Math.ceil(size / unit) * unit;
}

/** The part of a tree that lies in a box, stepped as a board with those edges. */
export function stepBox(
  tree: Tree,
  box: Box,
  edges: readonly Edge[],
  law: Law,
  job: Omit<Job, 'deadline'>,
): Planes {
  const shape = shapeOf(box);
  checkBoardSize(shape, law);
  const start = new PlaneCells(box, planesOfTree(tree, box));
  return advanceBoard(boardEngine({ shape, edges }, law), start, { ...job, deadline: Infinity })
    .cells.planes;
}

export function stepInClusters(tree: Tree, law: Law, job: Omit<Job, 'deadline'>): Tree {
  const { dimensions, side } = tree.leaf;
  const reach = Array<number>(dimensions).fill(job.generations * radiusOf(law.neighbourhood));
  const canvas = new Canvas(dimensions, law.states);

  /** `zones` are the boxes that leaves can spread over. Only the cells of `region` are wanted. */
  const stepRegion = (region: Box, zones: Box[]): void => {
    const reached = zones.reduce(enclosing);
    const wanted = overlap(reached, region)!;
    const needed = overlap(reached, padded(wanted, reach))!;
    const parts = apart(wanted, zones) ?? (isMostlyEmpty(needed, zones) && halves(wanted, zones));
    if (parts) return parts.forEach(([part, near]) => stepRegion(part, near));
    const box = boxAt(needed.min, shapeOf(needed).map(usualSide));
    const edges = reach.map((): Edge => 'dead');
    drawPlanes(canvas, stepBox(tree, box, edges, law, job), box, wanted);
  };

  const { ids, coords } = listLeaves(tree);
  const zones = Array.from(ids, (_, place) => {
    const corner = reach.map((_, axis) => coords[place * dimensions + axis] * side);
    return padded(
      boxAt(
        corner,
        reach.map(() => side),
      ),
      reach,
    );
  });
  if (zones.length > 0) stepRegion(zones.reduce(enclosing), zones);
  return canvas.toTree();
}

type Cluster = [region: Box, zones: Box[]];

/** The groups that empty layers part along the first axis that has any. */
function apart(region: Box, zones: Box[]): Cluster[] | undefined {
  for (const axis of region.min.keys()) {
    zones.sort((a, b) => a.min[axis] - b.min[axis]);
    const starts = [...zones.keys()].filter(
      (i) => i === 0 || zones[i].min[axis] > zones[i - 1].max[axis],
    );
    if (starts.length > 1)
      return starts.map((start, i) => [region, zones.slice(start, starts[i + 1])]);
  }
  return undefined;
}

/** Zones that start in one cube of their own size lie within a cube of twice that. */
function isMostlyEmpty(box: Box, zones: readonly Box[]): boolean {
  const [size] = shapeOf(zones[0]);
  const cubes = new Set(zones.map(({ min }) => `${min.map((at) => Math.floor(at / size))}`));
  return volume(shapeOf(box)) > cubes.size * (2 * size) ** box.min.length;
}

function halves({ min, max }: Box, zones: readonly Box[]): Cluster[] {
  const shape = shapeOf({ min, max });
  const axis = shape.indexOf(Math.max(...shape));
  const middle = min[axis] + Math.floor(shape[axis] / 2);
  return [
    { min, max: max.with(axis, middle - 1) },
    { min: min.with(axis, middle), max },
  ].map((half) => [half, zones.filter((zone) => overlap(zone, half))]);
}
