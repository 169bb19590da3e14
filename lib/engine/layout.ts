import { perObject } from '../cache';
import { coordOf, dot, stridesOf, volume } from '../grid';

/**
 * The board is cut into as many equal boxes as a vector has bits, and each box gets one bit, its
 * lane, of every vector. Here ten cells are cut into three parts of span four:
 *
 *     position   -1 | 0  1  2  3 | 4
 *     lane 0      9 | 0  1  2  3 | 4
 *     lane 1      2 | 3  4  5  6 | 7
 *     lane 2      5 | 6  7  8  9 | 0
 *
 * So a cell's neighbour along any axis is the same bit of another vector, whatever the shape: a
 * kernel never shifts or masks. Only the margins (positions -1 and 4) move bits between lanes.
 * Where the parts do not divide a side, the first few overlap the next by a cell (3 and 6), which
 * is then computed twice, alike.
 */
export interface Layout {
  readonly shape: readonly number[];
  /** 32-bit words in a vector: 4 in WebAssembly, 8 or 16 in machine code, and 1 on the GPU. */
  readonly words: number;
  /** How many pieces each axis is cut into. Lanes count through them, first axis fastest. */
  readonly parts: readonly number[];
  /** The shape of one box. */
  readonly spans: readonly number[];
}

export const roundUp = (value: number, unit: number): number => Math.ceil(value / unit) * unit;

/** What a position's worth of work along one axis would come to, were the axis cut so. */
export type AxisCost = (axis: number, span: number) => number;

/** The cut for which the product of the axes' costs is least. */
export function layoutOf(shape: readonly number[], words: number, cost: AxisCost): Layout {
  const known = new Map<number, { cost: number; parts: number[] }>();
  const cheapest = (axis: number, lanes: number): { cost: number; parts: number[] } => {
    if (axis === shape.length) return { cost: 1, parts: [] };
    let best = known.get(lanes * shape.length + axis);
    if (best) return best;
    for (let parts = 1; parts <= Math.min(lanes, shape[axis]); parts++) {
      const rest = cheapest(axis + 1, Math.floor(lanes / parts));
      const total = rest.cost * cost(axis, Math.ceil(shape[axis] / parts));
      if (!best || total < best.cost) best = { cost: total, parts: [parts, ...rest.parts] };
    }
    known.set(lanes * shape.length + axis, best!);
    return best!;
  };
  const { parts } = cheapest(0, 32 * words);
  return { shape, words, parts, spans: shape.map((size, axis) => Math.ceil(size / parts[axis])) };
}

/** How many of the parts along an axis end in a copy of the next part's first cell. */
export const overlaps = ({ shape, parts, spans }: Layout, axis: number): number =>
  parts[axis] * spans[axis] - shape[axis];

export const startOf = (layout: Layout, axis: number, part: number): number =>
  part * layout.spans[axis] - Math.min(part, overlaps(layout, axis));

/** The part that owns a coordinate, and its position there. */
export function locate(layout: Layout, axis: number, at: number): [part: number, position: number] {
  const [span, short] = [layout.spans[axis], overlaps(layout, axis)];
  const part = Math.floor(at < short * (span - 1) ? at / (span - 1) : (at + short) / span);
  return [part, at - startOf(layout, axis, part)];
}

export const vectorBytesOf = ({ words }: Layout): number => 4 * words;

export const laneCount = ({ parts }: Layout): number => volume(parts);

/** Each lane's first cell. Indices wrap to 32 bits, which is all that they need. */
export const laneStartsOf = perObject((layout: Layout): Int32Array => {
  const strides = stridesOf(layout.shape);
  const cornerOf = (lane: number) =>
    coordOf(lane, layout.parts).map((part, axis) => startOf(layout, axis, part));
  return new Int32Array(laneCount(layout)).map((_, lane) => dot(cornerOf(lane), strides));
});

/** The lanes whose part along an axis is `least` or later. */
export function laneMask(layout: Layout, axis = 0, least = 0): Int32Array {
  const mask = new Int32Array(layout.words);
  const [lanes, stride] = [laneCount(layout), stridesOf(layout.parts)[axis]];
  for (let lane = 0; lane < lanes; lane++) {
    if (Math.floor(lane / stride) % layout.parts[axis] >= least) mask[lane >> 5] |= 1 << lane;
  }
  return mask;
}

/** A box of positions in memory, with margins around it. All measures are in vectors. */
export interface Block {
  readonly spans: readonly number[];
  readonly margins: readonly number[];
  /** A position's planes lie side by side. */
  readonly planes: number;
  readonly strides: readonly number[];
  /** Where position 0 is. */
  readonly origin: number;
  readonly size: number;
}

/** Rows are padded until they hold a multiple of `unit` positions between their margins. */
export function blockOf(
  spans: readonly number[],
  margins: readonly number[],
  planes: number,
  unit = 1,
): Block {
  const extents = spans.map(
    (span, axis) => roundUp(span, axis === 0 ? unit : 1) + 2 * margins[axis],
  );
  const strides = stridesOf(extents).map((stride) => stride * planes);
  return {
    spans,
    margins,
    planes,
    strides,
    origin: dot(margins, strides),
    size: volume(extents) * planes,
  };
}

/** Margins as deep as the reach along some axes, and none along the rest. */
export const marginsOn = (reach: readonly number[], axes: readonly number[] = []): number[] =>
  reach.map((margin, axis) => (axes.includes(axis) ? margin : 0));

/**
 * A whole generation. Its margins are those that the first stage reads, along the last axes; but
 * in 2D it has both, because a twisted edge joins cells and not partial counts.
 */
export const boardBlock = (
  { spans }: Layout,
  reach: readonly number[],
  planes: number,
  axes: readonly number[] = [spans.length - 1],
): Block => blockOf(spans, spans.length === 2 ? reach : marginsOn(reach, axes), planes);

/** Margins that a stage's input has already are counted across, and need no filling in its output. */
export const spillOf = (input: Block, output: Block): number[] =>
  input.margins.map((margin, axis) => Math.min(margin, output.margins[axis]));
