// Takes cells off a grid, into unbounded space.
import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import type { Grid } from '../edges';
import { createPattern, type Pattern } from '../pattern';
import { lawOf } from '../rule/bind';
import { fillsEmptySpace } from '../rule/law';
import type { Space } from '../space';
import { isSafe } from '../whole';

/** More cells than this are too many to list, and stay as they lie. */
const MAX_MOVED = 2 ** 20;

export const canLeaveGrid = ({ rule, dimensions }: Space): boolean =>
  rule.isCompiled &&
  dimensions <= MAX_PATTERN_DIMENSIONS &&
  !fillsEmptySpace(lawOf(rule, dimensions));

export const offGrid = (space: Space): Pattern => createPattern(space, { bounded: false });

/**
 * Rejoins cells that were taken off a grid while they straddled its edge. Each wrapped axis is cut
 * open at the widest gap that all the phases leave, so the result does not depend on where they lay.
 */
export function unroller(phases: Iterable<Pattern>, grid: Grid): (phase: Pattern) => Pattern {
  const { shape, edges } = grid;
  const axes = [...shape.keys()].filter((axis) => edges[axis] === 'wrap' && shape[axis] < Infinity);
  const taken = axes.map(() => new Set<number>());
  for (const phase of axes.length > 0 ? phases : []) {
    if (!isListable(phase)) return (asItLies) => asItLies;
    for (const cell of phase.alive()) axes.forEach((axis, i) => taken[i].add(cell[axis]));
  }
  const cuts = new Map(axes.map((axis, i) => [axis, afterWidestGap(taken[i], shape[axis])]));
  const unroll = (at: number, axis: number) => {
    const cut = cuts.get(axis);
    return cut === undefined ? at : at - cut + (at < cut ? shape[axis] : 0);
  };
  return (phase) => {
    if ([...cuts.values()].every((cut) => cut === undefined)) return phase;
    const { rule, dimensions } = phase;
    const alive = phase.alive().map((cell) => cell.map(unroll));
    return createPattern({ alive, states: phase.states(), rule, dimensions });
  };
}

/** The first taken place after the widest gap on a ring, unless that gap holds the grid's own edge. */
function afterWidestGap(taken: Set<number>, size: number): number | undefined {
  const places = Float64Array.from(taken).sort();
  let widest = size - (places.at(-1)! - places[0]);
  let cut: number | undefined;
  for (let i = 1; i < places.length; i++) {
    const gap = places[i] - places[i - 1];
    if (gap > widest) [widest, cut] = [gap, places[i]];
  }
  return cut;
}

const isListable = ({ exact: { population, bounds } }: Pattern): boolean =>
  population <= MAX_MOVED && (!bounds || [...bounds.min, ...bounds.max].every(isSafe));
