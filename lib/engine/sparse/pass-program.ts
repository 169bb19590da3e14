// The generations of a window, as a program.
import { stepCells } from '../../circuit/cells';
import { Gates } from '../../circuit/gates';
import { type Address, nest, plus, procedure, type Program } from '../../circuit/program';
import { type Statement } from '../../circuit/program';
import { VECTOR_BYTES } from '../../circuit/wasm';
import { coordsIn, stridesOf, volume } from '../../grid';
import { ignoresOrder, type Law, type Offset } from '../../rule/law';
import { offsetsOf } from '../../stencil';
import { mod } from '../../whole';
import { rowAt, type Window } from './window';

/** Gates worth unrolling to share sums between rows, and the most rows that it pays to unroll. */
const UNROLLED_GATES = 6000;
const UNROLLED_ROWS = 32;

/** `generations(window, count)` makes each copy of the window from the one before. */
export function passProgram(window: Window): Program<'generations'> {
  const { vectorBytes, copyBytes } = window;
  const generations = procedure(1, (start) =>
    nest([{ count: 'rows', strides: [copyBytes] }], [start], ([copy]) => [
      ...fillHalos(window, copy),
      ...stepRows(window, copy),
    ]),
  );
  return { vectorBytes, routines: { generations } };
}

/** The vector some slabs away holds the same rows, as many lanes along. */
function fillHalos({ cube, side, height, halo, vectorBytes, planeBytes }: Window, copy: Address) {
  const bits = 8 * VECTOR_BYTES;
  const fill = (first: number, count: number, slabs: number): Statement[] => {
    const ranges = [
      { count, strides: [vectorBytes] },
      { count: cube.planes, strides: [planeBytes] },
    ];
    return nest(ranges, [plus(copy, first * vectorBytes)], ([to]) => {
      const sources = Array.from({ length: 8 * vectorBytes }, (_, lane) => ({
        offset: to.offset - slabs * height * vectorBytes,
        lane: lane - (lane % bits) + mod(lane + slabs * side, bits),
      }));
      return [{ kind: 'gather', to, sources }];
    });
  };
  return Array.from({ length: Math.ceil(halo / height) }).flatMap((_, passed) => {
    const [depth, count] = [passed * height, Math.min(height, halo - passed * height)];
    return [
      ...fill(halo - depth - count, count, -1 - passed),
      ...fill(halo + height + depth, count, 1 + passed),
    ];
  });
}

function stepRows(window: Window, copy: Address): Statement[] {
  const { cube, side, height, halo, vectorBytes, planeBytes, copyBytes } = window;
  const slab = Array.from({ length: cube.dimensions - 1 }, (_, axis) =>
    Math.max(1, Math.min(side, height / side ** axis)),
  );
  const block = blockOf(window, slab);
  const { circuit, inputs, cells } = circuitOf(window, block);
  const ranges = stridesOf(slab).map((rows, axis) => ({
    count: slab[axis] / block[axis],
    strides: Array<number>(2).fill(rows * block[axis] * vectorBytes),
  }));
  const placeOf = (start: Address, [, ...row]: Offset, plane: number) =>
    plus(start, plane * planeBytes + (halo + rowAt(row, side)) * vectorBytes);
  return nest(ranges, [copy, plus(copy, copyBytes)], ([from, to]) => {
    const reads = inputs.map(({ coord, plane }) => ({
      ...placeOf(from, coord, plane),
      shift: -coord[0],
    }));
    const writes = cells.flatMap((cell) =>
      Array.from({ length: cube.planes }, (_, plane) => placeOf(to, cell, plane)),
    );
    return [{ kind: 'compute', circuit, reads, writes }];
  });
}

/** The circuit for a block of rows, and the cell and plane that each of its inputs reads. */
function circuitOf({ law, cube }: Window, block: readonly number[]) {
  const gates = new Gates();
  const inputs: { coord: Offset; plane: number }[] = [];
  const read = (coord: Offset) =>
    Array.from({ length: cube.planes }, (_, plane) => {
      inputs.push({ coord: coord.toReversed(), plane });
      return gates.input();
    });
  const cells = coordsIn([1, ...block]);
  const next = stepCells(
    gates,
    reversed(law),
    read,
    cells.map((cell) => cell.toReversed()),
  );
  return { circuit: gates.circuit(next.flat()), inputs, cells };
}

/** Circuits count along the last axis first. Here the first must lead, so only cells are shifted. */
function reversed(law: Law): Law {
  const { neighbourhood, transition, dimensions } = law;
  // A ball's count is the same either way round, but the order of its cells is not.
  if (neighbourhood.kind !== 'offsets' && ignoresOrder(transition)) return law;
  const offsets = offsetsOf(neighbourhood, dimensions).map((offset) => offset.toReversed());
  return { ...law, neighbourhood: { kind: 'offsets', offsets } };
}

/** A box of rows as near a cube as the slab allows, and as large as is worth unrolling. */
function blockOf(window: Window, slab: readonly number[]): number[] {
  const block = slab.map(() => 1);
  // Cells that share sums need other gates than a lone one, and finding those takes time.
  const pair = slab.map((size, axis) => (axis === slab.length - 1 ? Math.min(2, size) : 1));
  const gates = circuitOf(window, pair).circuit.nodes.length / volume(pair);
  while (2 * volume(block) <= Math.min(UNROLLED_ROWS, UNROLLED_GATES / gates, window.height)) {
    const open = block.map((size, axis) => (size < slab[axis] ? size : Infinity));
    block[open.lastIndexOf(Math.min(...open))] *= 2;
  }
  return block;
}
