import { reachOf } from '../../circuit/channels';
import type { Access, BufferName, Location, Pass, Stage } from '../../circuit/pass';
import { printWgsl } from '../../circuit/print-wgsl';
import { stagesOf } from '../../circuit/stages';
import type { Grid } from '../../edges';
import { dot } from '../../grid';
import { type Law, planesOf } from '../../rule/law';
import { type Block, blockOf, boardBlock, layoutOf, marginsOn, spillOf } from '../layout';
import { marginShaders } from './margins';
import type { GpuPlan } from './plan';
import { addressOf, type Binding, type Lines, type Shader, shaderOf, type Storage } from './shader';

type Buffers = Record<BufferName, { readonly block: Block; readonly storage: Storage }>;

/** Works for every law: a dispatch for each stage, with the whole board's partial counts between. */
export function stagedPlan(grid: Grid, law: Law): GpuPlan {
  const reach = reachOf(law);
  const layout = layoutOf(grid.shape, 1, (axis, span) => span + reach[axis]);
  const stages = stagesOf(law);
  const board = boardBlock(layout, reach, planesOf(law), stages[0].axes);
  const outputs = stages.map(({ planes }, i) => ({
    block: blockOf(layout.spans, marginsOn(reach, stages[i + 1]?.axes), planes),
    storage: i % 2 ? ('odd' as const) : ('even' as const),
  }));
  const cells = { block: board, storage: 'cells' as const };

  const round = () =>
    stages.flatMap((stage, i) => {
      const input = outputs[i - 1] ?? cells;
      const fills = i === 0 || law.dimensions > 2;
      return [
        ...(fills
          ? marginShaders(grid, layout, input.block, input.block.margins, input.storage)
          : []),
        stageShader(stage, {
          input,
          output: outputs[i],
          cells,
          next: { block: board, storage: 'next' },
        }),
      ];
    });
  return {
    layout,
    board,
    scratch: Math.max(...outputs.map(({ block }) => block.size)),
    depth: 1,
    round,
  };
}

function stageShader(stage: Stage, buffers: Buffers): Shader {
  const { spans } = buffers.cells.block;
  const tile = spans.map((span, axis) =>
    stage.takesTiles && axis > 0 && stage.axes.includes(axis) ? Math.min(span, 2) : 1,
  );
  const spill = spillOf(buffers.input.block, buffers.output.block);
  const offsetOf = ({ buffer, at, plane }: Location) =>
    dot(at, buffers[buffer].block.strides) + plane;
  const table: number[] = [];

  const print = ({ circuit, reads, writes, rounds }: Pass): Lines => {
    const wordOf = (access: Access) => {
      const moved = access.column === undefined ? '' : ` + rounds[round + ${access.column}]`;
      return `${access.buffer}[${access.buffer}At + ${offsetOf(access)}${moved}]`;
    };
    const { statements, outputs } = printWgsl(circuit, (i) => wordOf(reads[i]));
    const first = table.length;
    for (const round of rounds ?? []) table.push(...round.map(offsetOf));
    return [
      rounds
        ? `for (var round = ${first}; round < ${table.length}; round += ${rounds[0].length}) {`
        : '{',
      statements,
      outputs.map((value, i) => `${wordOf(writes[i])} = ${value};`),
      '}',
    ];
  };

  const passes = stage.passes(tile).map(print);
  const names = Object.keys(buffers) as BufferName[];
  const bindings: Binding[] = names.map((name) => ({
    name,
    source: buffers[name].storage,
    element: 'u32',
    writes: name === 'output' || name === 'next',
  }));
  if (table.length > 0)
    bindings.push({ name: 'rounds', source: Int32Array.from(table), element: 'i32' });
  return shaderOf(
    spans.map((span, axis) => Math.ceil(span / tile[axis]) + 2 * spill[axis]),
    bindings,
    [
      spans.map(
        (span, axis) =>
          `let at${axis} = min(i${axis} * ${tile[axis]} - ${spill[axis]}, ${span + spill[axis] - tile[axis]});`,
      ),
      names.map(
        (name) =>
          `let ${name}At = ${addressOf(buffers[name].block.origin, 'at', buffers[name].block.strides)};`,
      ),
      passes,
    ],
  );
}
