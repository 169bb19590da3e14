import { cellAt, type Grid, isPlain } from '../edges';
import { dot, indexOf, volume } from '../grid';
import { type Block, laneCount, type Layout, locate, startOf } from './layout';

/** A margin position along one axis, and where each of its lanes comes from: nowhere if dead. */
export interface Margin {
  readonly to: number;
  readonly sources: readonly ({ readonly position: number; readonly lane: number } | undefined)[];
}

/** How to fill the margins of one axis. A twisted edge is left dead, for `seamsOf` to join. */
export function haloOf({ edges }: Grid, layout: Layout, axis: number, margin: number): Margin[] {
  const { shape, parts, spans } = layout;
  const line: Grid = { shape: [shape[axis]], edges: [isPlain(edges[axis]) ? edges[axis] : 'dead'] };
  const laneStride = volume(parts.slice(0, axis));
  return Array.from({ length: 2 * margin }, (_, i) => {
    const to = i < margin ? i - margin : spans[axis] + i - margin;
    const byPart = Array.from({ length: parts[axis] }, (_, part) => {
      const cell = cellAt([startOf(layout, axis, part) + to], line);
      return cell && locate(layout, axis, cell[0]);
    });
    const sources = Array.from({ length: laneCount(layout) }, (_, lane) => {
      const part = Math.floor(lane / laneStride) % parts[axis];
      const source = byPart[part];
      return source && { position: source[1], lane: lane + (source[0] - part) * laneStride };
    });
    return { to, sources };
  });
}

/** The bits to copy, one by one, into the margins that lie past a twisted edge of a 2D grid. */
export function seamsOf(
  grid: Grid,
  layout: Layout,
  block: Block,
  depths = block.margins,
): Int32Array {
  const seams: number[] = [];
  if (grid.edges.every(isPlain)) return new Int32Array(0);
  const [columns, rows] = [0, 1].map((axis) => {
    const extent = layout.spans[axis] + 2 * depths[axis];
    return Array.from({ length: layout.parts[axis] * extent }, (_, i) => {
      const [part, position] = [Math.floor(i / extent), (i % extent) - depths[axis]];
      const at = startOf(layout, axis, part) + position;
      const crosses = !isPlain(grid.edges[axis]) && (at < 0 || at >= grid.shape[axis]);
      return { part, position, at, crosses };
    });
  });
  const wordOf = (position: number[], lane: number) =>
    (block.origin + dot(position, block.strides)) * layout.words + (lane >> 5);
  const crossingColumns = columns.filter(({ crosses }) => crosses);
  for (const y of rows) {
    for (const x of y.crosses ? columns : crossingColumns) {
      const source = cellAt([x.at, y.at], grid)?.map((at, axis) => locate(layout, axis, at));
      if (!source) continue;
      const toLane = indexOf([x.part, y.part], layout.parts);
      const fromLane = indexOf(
        source.map(([part]) => part),
        layout.parts,
      );
      const to = wordOf([x.position, y.position], toLane);
      const from = wordOf(
        source.map(([, position]) => position),
        fromLane,
      );
      for (let plane = 0; plane < block.planes * layout.words; plane += layout.words) {
        seams.push(to + plane, from + plane, (toLane - fromLane) & 31, 1 << toLane);
      }
    }
  }
  return Int32Array.from(seams);
}

/** Each margin position is code or a table row of its own, as is each cell past a twisted edge. */
const MAX_REACH = 2048;
const MAX_SEAMS = 2 ** 23;

/** Margins wider than the board cost far more than it does, so past this they are refused. */
const MAX_REACH_PAST_BOARD = [MAX_REACH, 512, 128];

/** Why no kernel can reach so far, if none can. This is known before any work is done. */
export function reachObstacle({ shape }: Grid, reach: readonly number[]): string | undefined {
  const radius = Math.max(...reach);
  const beyond = MAX_REACH_PAST_BOARD[shape.length - 1] ?? 32;
  const limit = Math.min(MAX_REACH, Math.max(beyond, ...shape));
  if (radius <= limit) return undefined;
  const where = limit < MAX_REACH ? ' on a board this small' : '';
  return `a radius of ${radius} is past the limit of ${limit}${where}; use a smaller one`;
}

/** Why a board's twisted edges are too long to list, if they are. */
export function seamObstacle(
  { shape, edges }: Grid,
  layout: Layout,
  planes: number,
  reach: readonly number[],
): string | undefined {
  const radius = Math.max(...reach);
  const seams = 2 * radius * (shape[0] + shape[1] + 2 * radius * laneCount(layout)) * planes;
  if (edges.every(isPlain) || seams <= MAX_SEAMS) return undefined;
  return `its twisted edges join up to ${seams} bits, past the limit of ${MAX_SEAMS}; use shorter sides, a smaller radius or plain edges`;
}
