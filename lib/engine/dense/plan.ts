import { reachOf } from '../../circuit/channels';
import type { Pass } from '../../circuit/pass';
import { type Stage, stagesOf } from '../../circuit/stages';
import { isPlain } from '../../edges';
import type { Grid } from '../../grid';
import { type Law, planesOf } from '../../rule/law';
import {
  type Block,
  blockOf,
  boardBlock,
  marginsOn,
  type Layout,
  layoutOf,
  roundUp,
  VECTOR_BYTES,
} from '../layout';

/**
 * How one generation moves through memory. The stage for the last axis reads the board and writes
 * the partial counts of two slices of it; the next stage takes each of those slices apart in the
 * same way, and so on down to the rule. Counts are therefore used while they are still in cache.
 */
export interface Plan {
  readonly grid: Grid;
  readonly layout: Layout;
  readonly reach: readonly number[];
  /** A whole generation. */
  readonly board: Block;
  readonly steps: readonly Step[];
  /** Vectors of partial counts that each thread needs. */
  readonly scratch: number;
}

export interface Step {
  /** The highest axis that is left. The step walks along it, a tile at a time. */
  readonly axis: number;
  readonly tile: readonly number[];
  readonly passes: readonly Pass[];
  /** What to run instead, after the first position of a walk. */
  readonly onward?: readonly Pass[];
  readonly input: Block;
  /** The axes whose margins in `input` must be filled before the step can run. */
  readonly fills: readonly number[];
  /** One slice for each position of the tile along `axis`. */
  readonly output: Block;
  /** Where `output` starts in the scratch memory. */
  readonly outputAt: number;
}

const T = (name: string, value: number) => Number(globalThis.process?.env[name] ?? value);

export function planOf(grid: Grid, law: Law): Plan {
  const { dimensions } = law;
  const last = dimensions - 1;
  const reach = reachOf(law);
  // Margins cost more where they move bits between lanes. A long last axis makes the slices small
  // enough for the cache, and gives threads more to share out.
  const layout = layoutOf(grid.shape, VECTOR_BYTES / 4, (axis, span, parts) => {
    const margins = reach[axis] * (parts > 1 ? T('SPLIT', 1.5) : 0.5);
    return roundUp(span, Math.min(span, 2)) + margins + (axis === last ? T('LAST', 4) : 0);
  });
  const { spans } = layout;
  const board = boardBlock(layout, reach, planesOf(law));
  const stages = stagesOf(law);
  const steps: Step[] = [];
  let [input, scratch] = [board, 0];
  for (const [i, stage] of stages.entries()) {
    const axis = stage.axes[stage.axes.length - 1];
    const tile = tileOf(stage, spans);
    const margins = marginsOn(reach, stages[i + 1]?.axes).slice(0, axis + 1);
    const output = blockOf([...spans.slice(0, axis), tile[axis]], margins, stage.planes);
    const fills = i > 0 && dimensions > 2 ? stage.axes : [];
    steps.push({
      axis,
      tile,
      passes: stage.passes(tile),
      onward: stage.onward,
      input,
      fills,
      output,
      outputAt: scratch,
    });
    input = blockOf(spans.slice(0, axis), margins.slice(0, axis), stage.planes);
    scratch += roundUp(output.size, 4);
  }
  return { grid, layout, reach, board, steps, scratch };
}

/** Two cells along each counted axis share their sums; a run along the first axis shares more. */
function tileOf({ axes, takesTiles }: Stage, spans: readonly number[]): number[] {
  return spans.map((span, axis) => {
    if (!takesTiles || !axes.includes(axis)) return 1;
    if (axis > 0 || axes.length === 1) return Math.min(span, 2);
    const tiles = Math.ceil(span / T('WIDE', 16));
    return Math.min(span, roundUp(span / tiles, 2));
  });
}

export const isTwisted = ({ grid }: Plan): boolean => !grid.edges.every(isPlain);
