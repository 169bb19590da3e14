import { nest, plus } from '../../circuit/loops';
import type { Access, BufferName, Location, Pass } from '../../circuit/pass';
import { printWasm } from '../../circuit/print-wasm';
import { call, type Code, type Declare, i32, type Local, type Routine } from '../../circuit/wasm';
import { routine, v128, VECTOR_BYTES, when } from '../../circuit/wasm';
import { dot } from '../../grid';
import { SEAM_WORDS, seamsOf } from '../halo';
import { type Block, spillOf } from '../layout';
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

const BUFFERS: readonly BufferName[] = ['input', 'cells', 'next', 'output'];
const SIDES = 0;

interface Context {
  readonly declare: Declare;
  readonly plan: Plan;
  readonly tables: number[];
  readonly scratch: Code;
}

export function programOf(plan: Plan): Program {
  const { board } = plan;
  const last = board.spans.length - 1;
  const seams = seamsOf(plan.grid, plan.layout, board);
  const tables = Array.from(seams);
  const rowAt = (pointer: Code, row: Code) =>
    i32.add(pointer, i32.mul(row, i32.const(board.strides[last] * VECTOR_BYTES)));

  const routines = [
    routine('sides', 3, (declare, pointer, from, rows) =>
      last === 1 ? fillMargins(declare, plan, board, 0, rowAt(pointer.get, from.get), rows) : [],
    ),
    routine('ends', 1, (declare, pointer) => [
      fillMargins(declare, plan, board, last, pointer.get),
      joinSeams(declare, pointer.get, 0, seams.length / SEAM_WORDS),
    ]),
    routine('band', 5, (declare, source, target, from, to, scratch) => {
      const [cells, next, rows] = [declare('i32'), declare('i32'), declare('i32')];
      const context = { declare, plan, tables, scratch: scratch.get };
      return [
        cells.set(rowAt(source.get, from.get)),
        next.set(rowAt(target.get, from.get)),
        rows.set(i32.sub(to.get, from.get)),
        walk(context, 0, [cells.get, cells.get, next.get], rows),
        call(SIDES, target.get, from.get, rows.get),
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
function walk(context: Context, index: number, [input, cells, next]: Code[], rows?: Local): Code {
  const { declare, plan, scratch } = context;
  const step = plan.steps[index];
  const { axis, tile, output } = step;
  const blocks = { input: step.input, cells: plan.board, next: plan.board, output };
  const strides = BUFFERS.map((buffer) => blocks[buffer].strides[axis] * VECTOR_BYTES);

  const count = (pointers: Code[]): Code => {
    const run = (passes: readonly Pass[]) =>
      passes.map((pass) => sweep(context, step, blocks, pass, pointers));
    if (!step.onward) return run(step.passes);
    const hasMoved = i32.ne(pointers[0], input);
    return [when(i32.eqz(hasMoved), run(step.passes)), when(hasMoved, run(step.onward))];
  };
  const descend = (pointers: Code[], repeated: Code): Code => {
    const slices = declare('i32');
    const firsts = pointers.map((pointer, i) =>
      i32.add(pointer, i32.mul(repeated, i32.const(strides[i]))),
    );
    return [
      slices.set(i32.sub(i32.const(tile[axis]), repeated)),
      nest(declare, [{ count: slices, strides }], firsts, ([, cells, next, counts]) =>
        walk(context, index + 1, [counts, cells, next]),
      ),
    ];
  };
  // Every tile writes its counts to the same place.
  const loop = {
    count: rows ?? plan.layout.spans[axis],
    strides: strides.with(-1, 0),
    tile: tile[axis],
  };
  return [
    step.fills.map((along) => fillMargins(declare, plan, step.input, along, input)),
    nest(
      declare,
      [loop],
      [input, cells, next, plus(scratch, step.outputAt * VECTOR_BYTES)],
      (pointers, repeated) => [
        count(pointers),
        index + 1 < plan.steps.length ? descend(pointers, repeated) : [],
      ],
    ),
  ];
}

/** Runs a pass over the axes below the step's own. */
function sweep(
  { declare, tables }: Context,
  step: Step,
  blocks: Record<BufferName, Block>,
  pass: Pass,
  pointers: Code[],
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
  const offsetOf = ({ buffer, at, plane }: Location) => {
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
