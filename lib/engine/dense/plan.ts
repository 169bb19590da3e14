import { reachOf } from '../../circuit/channels';
import type { Pass, Stage } from '../../circuit/pass';
import { stagesOf } from '../../circuit/stages';
import { VECTOR_BYTES } from '../../circuit/wasm';
import { type Grid, isPlain } from '../../edges';
import { volume } from '../../grid';
import { type Law, planesOf } from '../../rule/law';
import { type AxisCost, type Block, blockOf, boardBlock, type Layout, layoutOf } from '../layout';
import { marginsOn, roundUp } from '../layout';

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
  /** The highest axes that are left, in ascending order. The step walks along them by tiles. */
  readonly axes: readonly number[];
  readonly tile: readonly number[];
  readonly passes: readonly Pass[];
  /** What to run instead, after the first position of a walk. */
  readonly onward?: readonly Pass[];
  readonly input: Block;
  /** The axes whose margins in `input` must be filled before the step can run. */
  readonly fills: readonly number[];
  /** One slice for each position of the tile along `axes`. */
  readonly output: Block;
  /** Where `output` starts in the scratch memory. */
  readonly outputAt: number;
}

const FUSED_WIDTH = 16;
const [ROW_BYTES, SLICE_BYTES] = [1024, 8 * 1024];

export function planOf(grid: Grid, law: Law, vectorBytes: number, aim: 'speed' | 'memory'): Plan {
  const { dimensions } = law;
  const reach = reachOf(law);
  const cost = aim === 'speed' ? timeCost(grid, law, vectorBytes) : memoryCost;
  const layout = layoutOf(grid.shape, vectorBytes / 4, cost);
  const { spans } = layout;
  // Wide vectors wait on memory, and counting two axes at once spares a trip through it.
  const stages = stagesOf(law, { fusesFirst: vectorBytes > VECTOR_BYTES });
  const board = boardBlock(layout, reach, planesOf(law), stages[0].axes);
  const steps: Step[] = [];
  let [input, scratch] = [board, 0];
  for (const [i, stage] of stages.entries()) {
    // The rule hands nothing on, so it sweeps all of its axes but the last.
    const axes = i + 1 < stages.length ? stage.axes : stage.axes.slice(-1);
    const [axis] = axes;
    const tile = tileOf(stage, spans);
    const margins = marginsOn(reach, stages[i + 1]?.axes).slice(0, axis + axes.length);
    const output = blockOf(
      [...spans.slice(0, axis), ...axes.map((axis) => tile[axis])],
      margins,
      stage.planes,
    );
    const fills = i > 0 && dimensions > 2 ? stage.axes : [];
    steps.push({
      axes,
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

/** Cuts the first axes, which keeps the slices of partial counts smallest. */
const memoryCost: AxisCost = (axis, span) => span ** (1 - axis / 64);

/** The weights are fitted to timings of many cuts of many shapes, in units of one stage's work. */
function timeCost({ shape }: Grid, law: Law, vectorBytes: number): AxisCost {
  const [last, reach] = [shape.length - 1, reachOf(law)];
  return (axis, span) => {
    // Counts have one plane where the last axis reads them, and about three from two axes down.
    const planes = Math.min(3, last - axis + 1);
    const margins = reach[axis] * planes;
    const oddEnd = (span % 2) * 0.4 * planes;
    const rowStart = axis === 0 ? 2 : 0;
    // A long last axis makes slices that fit the cache, and gives threads more to share out.
    const sliceBytes = axis === last ? (volume(shape) * planesOf(law)) / 8 / span : 0;
    const crowding =
      1 +
      (vectorBytes > VECTOR_BYTES ? 0.05 : 0.025) *
        Math.log2(Math.max(1, sliceBytes / SLICE_BYTES));
    // Above 2D, the rows that the last stages share must fit the first cache.
    const rowBytes = axis === 0 && last > 1 ? span * vectorBytes : 0;
    const spilling = 1 + 0.1 * Math.log2(Math.max(1, rowBytes / ROW_BYTES));
    return (span + (margins + oddEnd + rowStart) / shape.length) * crowding * spilling;
  };
}

/** Two cells along each counted axis share their sums; a run along the first axis shares more. */
function tileOf({ axes, takesTiles }: Stage, spans: readonly number[]): number[] {
  return spans.map((span, axis) => {
    if (!takesTiles || !axes.includes(axis)) return 1;
    if (axis > 0 || axes.length === 1) return Math.min(span, 2);
    const tiles = Math.ceil(span / FUSED_WIDTH);
    return Math.min(span, roundUp(span / tiles, 2));
  });
}

export const isTwisted = ({ grid }: Plan): boolean => !grid.edges.every(isPlain);
