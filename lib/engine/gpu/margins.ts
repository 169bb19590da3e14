import { SEAM_WORDS } from '../../circuit/program';
import type { Grid } from '../../edges';
import { stridesOf, volume } from '../../grid';
import { haloOf, type Margin, seamsOf } from '../halo';
import type { Block, Layout } from '../layout';
import { addressOf, type Lines, type Shader, shaderOf, type Storage } from './shader';

/** Lanes that come from one position by one rotation. A mask of 0 ends a list of them. */
type Rotation = [position: number, turn: number, mask: number, unused: 0];

function rotationsOf({ sources }: Margin): Rotation[] {
  const moves = new Map<string, Rotation>();
  sources.forEach((source, lane) => {
    if (!source) return;
    const turn = (lane - source.lane) & 31;
    const key = `${source.position} ${turn}`;
    moves.set(key, [source.position, turn, (moves.get(key)?.[2] ?? 0) | (1 << lane), 0]);
  });
  return [...moves.values()];
}

/**
 * Fills a block's margins, `depths` deep, with a thread for each word. A corner takes one move
 * along each of its axes, in every combination, so one dispatch does for all the axes.
 */
export function marginShaders(
  grid: Grid,
  layout: Layout,
  block: Block,
  depths: readonly number[],
  storage: Storage,
): Shader[] {
  const { spans, planes } = block;
  const axes = [...spans.keys()].filter((axis) => depths[axis] > 0);
  if (axes.length === 0) return [];

  // The margins are slabs, one for each axis, each with the corners of the axes before it.
  let count = 0;
  const findPlace = axes.map((axis) => {
    const extents = spans
      .map((span, other) => (other < axis ? span + 2 * depths[other] : span))
      .with(axis, 2 * depths[axis]);
    const [first, strides] = [count, stridesOf(extents)];
    count += volume(extents);
    return [
      `if (i1 >= ${first} && i1 < ${count}) {`,
      extents.map(
        (extent, other) =>
          `at${other} = (i1 - ${first}) / ${strides[other]} % ${extent} - ${other <= axis ? depths[other] : 0};`,
      ),
      `if (at${axis} >= 0) { at${axis} += ${spans[axis]}; }`,
      '}',
    ];
  });

  const table: number[] = [];
  const turn = axes.map((axis) => `move${axis}.y`).join(' + ');
  const mask = axes.map((axis) => `move${axis}.z`).join(' & ');
  const gather = axes.reduce<Lines>(
    (inner, axis) => {
      const lists = haloOf(grid, layout, axis, depths[axis]).map(rotationsOf);
      const length = 1 + Math.max(...lists.map((moves) => moves.length));
      const first = table.length / 4;
      for (const moves of lists)
        for (let i = 0; i < length; i++) table.push(...(moves[i] ?? [0, 0, 0, 0]));
      const at = `at${axis}`;
      return [
        `for (var i = 0; ; i++) {`,
        `var move${axis} = vec4i(${at}, 0, select(0, -1, i == 0), 0);`,
        `if (${at} < 0 || ${at} >= ${spans[axis]}) {`,
        `move${axis} = moves[${first} + i + ${length} * (${at} + ${depths[axis]} - select(0, ${spans[axis]}, ${at} >= 0))];`,
        '}',
        `if (move${axis}.z == 0) { break; }`,
        `from${axis} = move${axis}.x;`,
        inner,
        '}',
      ];
    },
    `bits |= turned(block[i0 + ${addressOf(block.origin, 'from', block.strides)}], u32(${turn}) & 31u) & u32(${mask});`,
  );

  const fill = shaderOf(
    [planes, count],
    [
      { name: 'block', source: storage, element: 'u32', writes: true },
      { name: 'moves', source: Int32Array.from(table), element: 'vec4i' },
    ],
    [
      spans.map((_, axis) => `var at${axis} = 0;`),
      findPlace,
      spans.map((_, axis) => `var from${axis} = at${axis};`),
      'var bits = 0u;',
      gather,
      `block[i0 + ${addressOf(block.origin, 'at', block.strides)}] = bits;`,
    ],
  );
  const seams = seamsOf(grid, layout, block, depths);
  return seams.length > 0 ? [fill, seamShader(seams, storage)] : [fill];
}

const seamShader = (seams: Int32Array, storage: Storage): Shader =>
  shaderOf(
    [seams.length / SEAM_WORDS],
    [
      { name: 'block', source: storage, element: 'atomic<u32>', writes: true },
      { name: 'seams', source: seams, element: 'vec4u' },
    ],
    [
      'let seam = seams[i0];',
      'atomicOr(&block[seam.x], turned(atomicLoad(&block[seam.y]), seam.z) & seam.w);',
    ],
  );
