/** A plan as a program: the loops that take a board through its stages, and fill its margins. */
import type { Access, BufferName, Location, Pass } from '../../circuit/pass';
import { type Address, isRagged, type LoopRange, nest, plus } from '../../circuit/program';
import { procedure, type Program, type Statement } from '../../circuit/program';
import { dot } from '../../grid';
import { haloOf, seamsOf } from '../halo';
import { type Block, spillOf, vectorBytesOf } from '../layout';
import type { Plan, Step } from './plan';

/** A program's routines, ready to call. Addresses are bytes, and rows lie along the last axis. */
export interface Kernel {
  /** Writes the next generation of some rows, and the margins beside them, given filled margins. */
  band(source: number, target: number, scratch: number, rows: number): void;
  /** Fills the margins beside some rows. */
  sides(board: number, rows: number): void;
  /** Fills the margins before the first row and after the last. */
  ends(board: number): void;
}

const BUFFERS: readonly BufferName[] = ['input', 'cells', 'next', 'output'];

export function programOf(plan: Plan): Program<keyof Kernel> {
  const { board } = plan;
  const last = board.spans.length - 1;
  const seams = seamsOf(plan.grid, plan.layout, board);
  const sides = (rows: Address) =>
    board.spans.slice(0, last).flatMap((_, axis) => fillMargins(plan, board, axis, rows, 'rows'));
  return {
    vectorBytes: vectorBytesOf(plan.layout),
    routines: {
      band: procedure(3, (cells, next, scratch) => [
        ...walk(plan, 0, [cells, cells, next], scratch),
        ...sides(next),
      ]),
      sides: procedure(1, sides),
      ends: procedure(1, (words) => [
        ...fillMargins(plan, board, last, words),
        ...(seams.length > 0 ? [{ kind: 'stitch', words, seams } as const] : []),
      ]),
    },
  };
}

/** Walks one slice along its highest axes, handing each slice of counts to the next step. */
function walk(
  plan: Plan,
  index: number,
  [input, cells, next]: readonly Address[],
  scratch: Address,
): Statement[] {
  const [step, bytes] = [plan.steps[index], vectorBytesOf(plan.layout)];
  const { axes, tile, output } = step;
  const blocks = { input: step.input, cells: plan.board, next: plan.board, output };
  const stridesAlong = (axis: number) =>
    BUFFERS.map((buffer) => blocks[buffer].strides[axis] * bytes);
  const tiles = axes.map((axis): LoopRange => ({
    count: axis === plan.reach.length - 1 ? 'rows' : plan.layout.spans[axis],
    // Every tile writes its counts to the same place.
    strides: stridesAlong(axis).with(-1, 0),
    tile: tile[axis],
  }));
  // Only the loop just inside the innermost tile loop can tell what that has repeated.
  const innermost = tiles.findIndex(({ count, tile }) => count !== tile);
  const slices = axes
    .map((axis, i) => ({
      count: tile[axis],
      strides: [...stridesAlong(axis).slice(1), 0],
      resumes: i === innermost && isRagged(tiles[i]),
    }))
    .sort((a, b) => Number(a.resumes) - Number(b.resumes));

  const count = (pointers: readonly Address[]): Statement[] => {
    const run = (passes: readonly Pass[]) =>
      passes.flatMap((pass) => sweep(step, blocks, bytes, pass, pointers));
    if (!step.onward || innermost < 0) return run(step.passes);
    return [{ kind: 'branch', first: run(step.passes), later: run(step.onward) }];
  };
  const descend = ([, cells, next, counts]: readonly Address[]): Statement[] =>
    nest(
      slices,
      [cells, next, counts, plus(counts, -step.outputAt * bytes)],
      ([cells, next, counts, scratch]) => walk(plan, index + 1, [counts, cells, next], scratch),
    );
  return [
    ...step.fills.flatMap((along) => fillMargins(plan, step.input, along, input)),
    ...nest(tiles, [input, cells, next, plus(scratch, step.outputAt * bytes)], (pointers) => [
      ...count(pointers),
      ...(index + 1 < plan.steps.length ? descend(pointers) : []),
    ]),
  ];
}

/** Runs a pass over the axes below the step's own. */
function sweep(
  step: Step,
  blocks: Record<BufferName, Block>,
  bytes: number,
  { circuit, reads, writes, rounds }: Pass,
  pointers: readonly Address[],
): Statement[] {
  const used = BUFFERS.filter((buffer) =>
    [...reads, ...writes].some((access) => access.buffer === buffer),
  );
  const spill = spillOf(step.input, step.output).slice(0, step.axes[0]);
  const ranges = spill.map((margin, axis) => ({
    count: step.input.spans[axis] + 2 * margin,
    strides: used.map((buffer) => blocks[buffer].strides[axis] * bytes),
    tile: step.tile[axis],
  }));
  const offsetOf = ({ buffer, at, plane }: Location) => {
    const { origin, strides } = blocks[buffer];
    return (origin - dot(spill, strides) + dot(at, strides) + plane) * bytes;
  };
  const table = rounds && {
    columns: rounds[0].length,
    offsets: Int32Array.from(rounds.flat(), offsetOf),
  };
  const starts = used.map((buffer) => pointers[BUFFERS.indexOf(buffer)]);
  return nest(ranges, starts, (pointers) => {
    const addressOf = (access: Access): Address => {
      const [pointer, { column, plane }] = [pointers[used.indexOf(access.buffer)], access];
      return column === undefined
        ? plus(pointer, offsetOf(access))
        : { ...plus(pointer, plane * bytes), column };
    };
    return [
      {
        kind: 'compute',
        circuit,
        reads: reads.map(addressOf),
        writes: writes.map(addressOf),
        rounds: table,
      },
    ];
  });
}

/**
 * Fills a block's margins along one axis, and so also the corners that it has with the axes before
 * it. With `rows`, `start` has been moved along the block's last axis, and only so many are filled.
 */
function fillMargins(
  plan: Plan,
  block: Block,
  axis: number,
  start: Address,
  rows?: 'rows',
): Statement[] {
  const { spans, margins, strides, planes } = block;
  const [halo, bytes] = [
    haloOf(plan.grid, plan.layout, axis, margins[axis]),
    vectorBytesOf(plan.layout),
  ];
  if (halo.length === 0) return [];
  const ranges: LoopRange[] = [{ count: planes, strides: [bytes] }];
  let skipped = 0;
  for (const [other, span] of spans.entries()) {
    const count =
      other < axis ? span + 2 * margins[other] : other === spans.length - 1 ? (rows ?? span) : span;
    if (other !== axis) ranges.push({ count, strides: [strides[other] * bytes] });
    if (other > axis) skipped += margins[other] * strides[other];
  }
  return nest(ranges, [start], ([{ pointer, offset }]) => {
    const offsetOf = (position: number) =>
      offset + (skipped + (margins[axis] + position) * strides[axis]) * bytes;
    return halo.map(({ to, sources }) => ({
      kind: 'gather',
      to: { pointer, offset: offsetOf(to) },
      sources: sources.map(
        (source) => source && { offset: offsetOf(source.position), lane: source.lane },
      ),
    }));
  });
}
