import type { Access, Buffer, Pass, Place } from '../../circuit/pass';
import { printWasm } from '../../circuit/print-wasm';
import {
  call,
  type Code,
  type Declare,
  i32,
  type Routine,
  routine,
  v128,
  when,
} from '../../circuit/wasm';
import { seamsOf, SEAM_WORDS } from '../halo';
import { type Block, dot, spillOf, VECTOR_BYTES } from '../layout';
import { nest, plus } from './loops';
import { fillMargins, joinSeams } from './margins';
import type { Plan, Step } from './plan';

/** What a kernel exports. Boards are byte addresses, and rows are positions along the last axis. */
export interface Kernel {
  /** Writes the next generation of some rows, given margins that are filled. */
  band(source: number, target: number, from: number, to: number, scratch: number): void;
  /** Fills the margins beside some rows. `band` does this for the rows that it writes. */
  sides(board: number, from: number, rows: number): void;
  /** Fills the margins before the first row and after the last. */
  ends(board: number): void;
  /** Sets the word at `flag` to whether two runs of vectors differ. */
  compare(a: number, b: number, vectors: number, flag: number): void;
}

export interface Program {
  readonly routines: readonly Routine[];
  /** Tables that the routines expect at address 0. */
  readonly tables: Int32Array;
}

const BUFFERS: readonly Buffer[] = ['input', 'cells', 'next', 'output'];

export function programOf(plan: Plan): Program {
  const { board, steps } = plan;
  const last = board.spans.length - 1;
  const seams = seamsOf(plan.grid, plan.layout, board);
  const tables = Array.from(seams);
  const rowAt = (pointer: Code, row: Code) =>
    i32.add(pointer, i32.mul(row, i32.const(board.strides[last] * VECTOR_BYTES)));

  const sides = steps.length;
  const routines = [
    ...steps.map((_, index) => stepRoutine(plan, index, tables)),
    routine('sides', 3, (declare, pointer, from, rows) =>
      last === 1 ? fillMargins(declare, plan, board, 0, rowAt(pointer.get, from.get), rows) : [],
    ),
    routine('ends', 1, (declare, pointer) => [
      fillMargins(declare, plan, board, last, pointer.get),
      joinSeams(declare, pointer.get, 0, seams.length / SEAM_WORDS),
    ]),
    routine('band', 5, (_, source, target, from, to, scratch) => {
      const [cells, rows] = [rowAt(source.get, from.get), i32.sub(to.get, from.get)];
      return [
        call(0, cells, cells, rowAt(target.get, from.get), scratch.get, rows),
        call(sides, target.get, from.get, rows),
      ];
    }),
    routine('compare', 4, (declare, a, b, count, flag) => {
      const differences = declare('v128');
      return [
        nest(
          declare,
          [{ count, strides: [VECTOR_BYTES, VECTOR_BYTES] }],
          [a.get, b.get],
          ([a, b]) =>
            differences.set(v128.or(differences.get, v128.xor(v128.load(a), v128.load(b)))),
        ),
        i32.store(flag.get, v128.anyTrue(differences.get)),
      ];
    }),
  ];
  return { routines, tables: Int32Array.from(tables) };
}

/** Walks one slice along its highest axis, handing each slice of counts to the next step. */
function stepRoutine(plan: Plan, index: number, tables: number[]): Routine {
  const step = plan.steps[index];
  const { axis, tile, output } = step;
  const blocks = { input: step.input, cells: plan.board, next: plan.board, output };
  const stridesAlong = (axis: number) =>
    BUFFERS.map((buffer) => blocks[buffer].strides[axis] * VECTOR_BYTES);

  return routine(`axis${axis}`, 5, (declare, input, cells, next, scratch, rows) => {
    const counts = plus(scratch.get, step.outputAt * VECTOR_BYTES);
    const descend = (pointers: Code[], repeated: Code) =>
      Array.from({ length: tile[axis] }, (_, slice) => {
        const [, cells, next, counts] = pointers.map((pointer, i) =>
          plus(pointer, slice * stridesAlong(axis)[i]),
        );
        return when(
          i32.ltU(repeated, i32.const(slice + 1)),
          call(index + 1, counts, cells, next, scratch.get, i32.const(0)),
        );
      });
    const count = (pointers: Code[]): Code => {
      const run = (passes: readonly Pass[]) =>
        passes.map((pass) => sweep(declare, step, blocks, pass, pointers, tables));
      if (!step.onward) return run(step.passes);
      const hasMoved = i32.ne(pointers[0], input.get);
      return [when(i32.eqz(hasMoved), run(step.passes)), when(hasMoved, run(step.onward))];
    };
    const walk = {
      count: index === 0 ? rows : plan.layout.spans[axis],
      strides: stridesAlong(axis).with(BUFFERS.indexOf('output'), 0),
      tile: tile[axis],
    };
    return [
      step.fills.map((along) => fillMargins(declare, plan, step.input, along, input.get)),
      nest(declare, [walk], [input.get, cells.get, next.get, counts], (pointers, repeated) => [
        count(pointers),
        index + 1 < plan.steps.length ? descend(pointers, repeated) : [],
      ]),
    ];
  });
}

/** Runs a pass over the axes below the step's own. */
function sweep(
  declare: Declare,
  step: Step,
  blocks: Record<Buffer, Block>,
  pass: Pass,
  pointers: Code[],
  tables: number[],
): Code {
  const { circuit, reads, writes, rounds } = pass;
  const used = BUFFERS.filter((buffer) =>
    [...reads, ...writes].some((access) => access.buffer === buffer),
  );
  const spill = spillOf(step.input, step.output).slice(0, step.axis);
  const loops = spill.map((margin, axis) => ({
    count: step.input.spans[axis] + 2 * margin,
    strides: used.map((buffer) => blocks[buffer].strides[axis] * VECTOR_BYTES),
    tile: step.tile[axis],
  }));
  const offsetOf = ({ buffer, at, plane }: Place) => {
    const { origin, strides } = blocks[buffer];
    return (origin - dot(spill, strides) + dot(at, strides) + plane) * VECTOR_BYTES;
  };

  const table = tables.length * 4;
  for (const round of rounds ?? []) tables.push(...round.map(offsetOf));
  const run = (pointers: Code[], round: Code): Code => {
    const addressOf = (access: Access): [Code, number] => {
      const pointer = pointers[used.indexOf(access.buffer)];
      if (access.column !== undefined) {
        return [i32.add(pointer, i32.load(round, access.column * 4)), access.plane * VECTOR_BYTES];
      }
      // An instruction's own offset cannot be negative.
      const offset = offsetOf(access);
      return [plus(pointer, Math.min(offset, 0)), Math.max(offset, 0)];
    };
    return printWasm(
      circuit,
      declare,
      (i) => v128.load(...addressOf(reads[i])),
      (i, value) => {
        const [address, offset] = addressOf(writes[i]);
        return v128.store(address, value, offset);
      },
    );
  };
  const eachRound = rounds ? [{ count: rounds.length, strides: [rounds[0].length * 4] }] : [];
  return nest(
    declare,
    loops,
    used.map((buffer) => pointers[BUFFERS.indexOf(buffer)]),
    (pointers) => nest(declare, eachRound, [i32.const(table)], ([round]) => run(pointers, round)),
  );
}
