import { reachOf } from '../../circuit/channels';
import { type March, marchOf } from '../../circuit/march';
import type { Location } from '../../circuit/pass';
import { printWgsl } from '../../circuit/print-wgsl';
import type { Grid } from '../../edges';
import { dot, volume } from '../../grid';
import { type Law, planesOf } from '../../rule/law';
import { type Block, blockOf, layoutOf, roundUp } from '../layout';
import { marginShaders } from './margins';
import type { GpuPlan } from './plan';
import { addressOf, type Shader, shaderOf } from './shader';

/** Words that one load or store moves. */
const QUAD = 4;

/** By dimension: the largest tiles whose carried rows stay in registers. */
const TILES: Record<number, readonly number[]> = { 2: [12, 2], 3: [4, 2, 2], 4: [4, 2, 1, 2] };
/** In 2D, the generations of one dispatch, which would otherwise wait for memory. */
const DEPTH = 4;
/** The margins of a row are scattered in memory, and cost about as much as this many positions. */
const ROW_COST = 32;
/** A longer march wastes less on its run-up, but a shorter one gives the GPU more threads. */
const RUN_UPS_PER_MARCH = 16;
const WANTED_THREADS = 2 ** 17;

/**
 * The fast way, for a reach of 1 in two to four dimensions: nothing but cells goes to memory, and
 * in 2D they go only every few generations. Undefined where it does not apply.
 */
export function marchingPlan(grid: Grid, law: Law): GpuPlan | undefined {
  const [reach, last, planes] = [reachOf(law), law.dimensions - 1, planesOf(law)];
  const tile =
    planes === 1
      ? TILES[law.dimensions]
      : TILES[law.dimensions]?.map((_, axis): number => (axis === 0 ? QUAD : 1));
  if (!tile || reach.some((cells) => cells !== 1)) return undefined;
  const isLight = last === 1 && planes === 1 && law.transition.kind === 'count';
  const depth = isLight && marginsEvolve(grid, law) ? DEPTH : 1;
  const layout = layoutOf(grid.shape, 1, (axis, span) =>
    axis === 0 ? roundUp(span, tile[0]) + ROW_COST : roundUp(span, tile[axis]) + 2 * depth,
  );
  if (layout.spans.some((span, axis) => span < tile[axis])) return undefined;
  const margins = reach.map((_, axis) => (axis === 0 ? roundUp(depth, QUAD) : depth));
  const board = blockOf(layout.spans, margins, planes, tile[0]);
  const round = (generations: number) => [
    ...marginShaders(
      grid,
      layout,
      board,
      reach.map(() => generations),
      'cells',
    ),
    marchShader(marchOf(law, tile, generations), tile, board),
  ];
  return { layout, board, scratch: 0, depth, round };
}

/** Whether cells past the edges, stepped like any others, stay true copies of those they stand for. */
const marginsEvolve = ({ edges }: Grid, { neighbourhood }: Law): boolean =>
  edges.every((edge) => edge === 'wrap' || (edge !== 'dead' && neighbourhood.kind !== 'offsets'));

function marchShader(
  { circuit, carried, reads, writes, runUp }: March,
  tile: readonly number[],
  board: Block,
): Shader {
  const { spans, strides } = board;
  const last = spans.length - 1;
  const across = volume(spans.slice(0, last)) / volume(tile.slice(0, last));
  const wanted = Math.min(
    RUN_UPS_PER_MARCH * runUp,
    Math.max(4, (spans[last] * across) / WANTED_THREADS),
  );
  const length = Math.min(
    roundUp(spans[last] / Math.ceil(spans[last] / wanted), tile[last]),
    spans[last] - (spans[last] % tile[last]),
  );
  const sides = tile.with(last, length);

  const wordOf = ({ at, plane }: Location) => dot(at, strides) + plane;
  const quadOf = (place: Location) => Math.floor(wordOf(place) / QUAD);
  const quads = [...new Set(reads.map(quadOf))];
  const { statements, outputs } = printWgsl(circuit, (i) => {
    const read = reads[i - carried];
    return i < carried
      ? `carry${i}`
      : `quad${quads.indexOf(quadOf(read))}[${wordOf(read) - QUAD * quadOf(read)}]`;
  });
  const written = new Map(writes.map((place, i) => [wordOf(place), outputs[carried + i]]));
  const carries = outputs.slice(0, carried);

  return shaderOf(
    spans.map((span, axis) => Math.ceil(span / sides[axis])),
    [
      { name: 'cells', source: 'cells', element: 'vec4u' },
      { name: 'next', source: 'next', element: 'vec4u', writes: true },
    ],
    [
      // The last tile steps back to end with its axis, but along the first it must stay aligned.
      spans.map(
        (span, axis) =>
          `let at${axis} = min(i${axis} * ${sides[axis]}, ${axis === 0 ? span : span - sides[axis]});`,
      ),
      `var here = (${addressOf(board.origin - runUp * strides[last], 'at', strides)}) / ${QUAD};`,
      carries.map((_, i) => `var carry${i} = 0u;`),
      `for (var row = ${-runUp}; row < ${length}; row += ${tile[last]}) {`,
      quads.map((quad, i) => `let quad${i} = cells[here + ${quad}];`),
      statements,
      carries.map((value, i) => `carry${i} = ${value};`),
      'if (row >= 0) {',
      [...new Set(writes.map(quadOf))].map(
        (quad) =>
          `next[here + ${quad}] = vec4u(${[0, 1, 2, 3].map((i) => written.get(quad * QUAD + i)).join(', ')});`,
      ),
      '}',
      `here += ${(tile[last] * strides[last]) / QUAD};`,
      '}',
    ],
  );
}
