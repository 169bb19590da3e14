/** The WebAssembly that gathers a window, steps it, and writes out the cube that is left. */
import type { Cube } from '../../cells/leaf';
import { stepCells } from '../../circuit/cells';
import { Gates } from '../../circuit/gates';
import { printWasm } from '../../circuit/print-wasm';
import { largeDiagram } from '../../circuit/table';
import { call, type Code, type Declare, doWhile, i32, i64, i64x2 } from '../../circuit/wasm';
import { type Local, type Routine, routine, v128, VECTOR_BYTES, when } from '../../circuit/wasm';
import { coordsIn, indexOf, volume } from '../../grid';
import { ignoresOrder, type Law, type Offset } from '../../rule/law';
import { offsetsOf } from '../../stencil';
import { diagramRoutines } from './diagram-kernel';
import type { Statics } from './statics';
import { rowAddress, type Window } from './window';

/** Gates worth unrolling to share sums between rows, and the most rows that it pays to unroll. */
const UNROLLED_GATES = 6000;
const UNROLLED_ROWS = 32;

export const shifted = (shift: typeof i64.shl, value: Code, by: number): Code =>
  by === 0 ? value : shift(value, i64.const(by));

/** The rows along the second axis make a layer. Code unrolls one layer, and loops over the rest. */
export function layersOf({ dimensions, planes }: Cube, side: number) {
  const outer = Array<number>(Math.max(0, dimensions - 2)).fill(side);
  return {
    rows: [...Array(dimensions > 1 ? side : 1).keys()],
    layers: coordsIn([...outer, planes]).map((at) => ({ at: at.slice(0, -1), plane: at.at(-1)! })),
  };
}

/** The byte at which a row of a cube starts, given its coordinates from the second axis on. */
export const cubeAddress = (cube: Cube, plane: number, at: readonly number[]): number =>
  ((plane * cube.rows + flat(at, cube.side)) * cube.pitch) / 8;

const flat = (at: readonly number[], side: number): number =>
  at.reduceRight((row, each) => row * side + each, 0);

export const hasGates = (law: Law): boolean => !largeDiagram(law, 'window');

/**
 * Two routines, to be placed from position `first` of a module. The second is
 * `stepWindow(sources, offset, target, generations)`: `sources` points at the addresses of the
 * cubes under the window, first axis fastest, to each of which `offset` is added. If `hasGates`,
 * it runs `watch` after each generation, given the window's address and the generations left.
 */
export function windowRoutines(
  window: Window,
  statics: Statics,
  first: number,
  watch: (now: Code, left: Code) => Code = () => [],
): Routine[] {
  const diagram = largeDiagram(window.law, 'window');
  if (diagram) return diagramRoutines(window, diagram, statics, first);
  const [front, back] = [0, 1].map(
    () => statics.reserve(window.cube.planes * window.planeBytes) + window.halo * VECTOR_BYTES,
  );
  return [
    routine('generation', 2, (declare, from, to) => [
      fillHalos(window, statics, declare, from.get),
      stepRows(window, statics, declare, from.get, to.get),
    ]),
    routine('stepWindow', 4, (declare, sources, offset, target, generations) => {
      const now = declare('i32');
      const other = i32.xor(now.get, i32.const(front ^ back));
      const countDown = generations.set(i32.sub(generations.get, i32.const(1)));
      const step = [call(first, now.get, other), now.set(other), countDown];
      const watched = watch(now.get, generations.get);
      return [
        gather(window, statics, declare, { sources: sources.get, offset: offset.get, front }),
        now.set(i32.const(front)),
        when(generations.get, doWhile([step, watched], generations.get)),
        scatter(window, statics, declare, now.get, target.get),
      ];
    }),
  ];
}

function gather(
  window: Window,
  statics: Statics,
  declare: Declare,
  { sources, offset, front }: { sources: Code; offset: Code; front: number },
): Code {
  const { cube, spans, side } = window;
  const origins = spans.flatMap(({ from, length }, source) =>
    Array.from({ length }, (_, i) => ({ source, at: from + i })),
  );
  const { rows, layers } = layersOf(cube, side);
  const table = layers.map(({ at, plane }) => [
    4 * flat([0, 0, ...at.map((each) => origins[each].source)], spans.length),
    cubeAddress(cube, plane, [0, ...at.map((each) => origins[each].at)]),
    front + plane * window.planeBytes + rowAddress(window, flat([0, ...at], side)),
  ]);
  const cubes = spans.map(() => declare('i32'));
  return statics.forEach(declare, table, (firstSource, inCube, inWindow) =>
    rows.map((y) => {
      const { source, at } = cube.dimensions > 1 ? origins[y] : { source: 0, at: 0 };
      const fetchCubes = cubes.map((local, x) => {
        const address = i32.load(i32.add(sources, firstSource), 4 * (source * spans.length + x));
        return local.set(i32.add(address, i32.add(offset, inCube)));
      });
      // No piece needs a mask: a cube's padding is zero, and the store drops what overshoots.
      const pieces = spans.map(({ from }, x) => {
        const row = i64.load(cube.pitch)(cubes[x].get, cubeAddress(cube, 0, [at]));
        const start = origins.findIndex((origin) => origin.source === x);
        return shifted(i64.shl, shifted(i64.shrU, row, from), start);
      });
      const row = pieces.reduce((a, b) => i64.or(a, b));
      const isNewSource = y === 0 || origins[y - 1].source !== source;
      return [isNewSource ? fetchCubes : [], i64.store(side)(inWindow, row, rowAddress(window, y))];
    }),
  );
}

function scatter(window: Window, statics: Statics, declare: Declare, now: Code, target: Code) {
  const { cube, side, margin } = window;
  const { rows, layers } = layersOf(cube, cube.side);
  const table = layers.map(({ at, plane }) => [
    plane * window.planeBytes + rowAddress(window, flat([0, ...at.map((i) => i + margin)], side)),
    cubeAddress(cube, plane, [0, ...at]),
  ]);
  const [from, to] = [declare('i32'), declare('i32')];
  return statics.forEach(declare, table, (inWindow, inCube) => [
    from.set(i32.add(now, inWindow)),
    to.set(i32.add(target, inCube)),
    rows.map((y) => {
      const row = i64.load(side)(
        from.get,
        rowAddress(window, cube.dimensions > 1 ? y + margin : 0),
      );
      const cut = cube.side < cube.pitch ? 64 - cube.side - margin : 0;
      const kept = shifted(i64.shrU, shifted(i64.shl, row, cut), cut + margin);
      return i64.store(cube.pitch)(to.get, kept, cubeAddress(cube, 0, [y]));
    }),
  ]);
}

/** The vector one slab away holds the same rows, one lane along. */
function fillHalos(window: Window, statics: Statics, declare: Declare, from: Code): Code {
  const { cube, side, height, halo, planeBytes } = window;
  if (halo === 0) return [];
  const [vector, below, above] = [declare('v128'), declare('i32'), declare('i32')];
  const slab = height * VECTOR_BYTES;
  const turned = (address: Code, lanes: number): Code => {
    const picks = Array.from({ length: VECTOR_BYTES }, (_, i) => (i + (lanes * side) / 8) & 15);
    return [vector.set(v128.load(address)), v128.shuffle(vector.get, vector.get, picks)];
  };
  const table = coordsIn([halo, cube.planes]).map(([depth, plane]) => [
    plane * planeBytes - (depth + 1) * VECTOR_BYTES,
    plane * planeBytes + depth * VECTOR_BYTES,
  ]);
  return statics.forEach(declare, table, (before, first) => [
    below.set(i32.add(from, before)),
    above.set(i32.add(from, first)),
    v128.store(below.get, turned(i32.add(below.get, i32.const(slab)), -1)),
    v128.store(above.get, turned(above.get, 1), slab),
  ]);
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

function stepRows(window: Window, statics: Statics, declare: Declare, from: Code, to: Code): Code {
  const { cube, side, height, halo, planeBytes } = window;
  const slab = Array.from({ length: cube.dimensions - 1 }, (_, axis) =>
    Math.max(1, Math.min(side, height / side ** axis)),
  );
  const block = blockOf(window, slab);
  const { circuit, inputs, cells } = circuitOf(window, block);
  const table = coordsIn(slab.map((size, axis) => size / block[axis])).map((at) => [
    VECTOR_BYTES *
      indexOf(
        at.map((each, axis) => each * block[axis]),
        slab,
      ),
  ]);
  const [source, target] = [declare('i32'), declare('i32')];
  const place = (coord: Offset, plane: number) =>
    plane * planeBytes + flat(coord.slice(1), side) * VECTOR_BYTES;
  // An instruction's offset cannot be negative, so reads count from the start of the halo.
  const lead = halo * VECTOR_BYTES;
  const rows = new Map<number, Local>();

  const input = (index: number): Code => {
    const { coord, plane } = inputs[index];
    const address = lead + place(coord, plane);
    const isNew = !rows.has(address);
    const row = rows.get(address) ?? declare('v128');
    rows.set(address, row);
    const shift = coord[0] < 0 ? i64x2.shl : i64x2.shrU;
    return [
      isNew ? row.set(v128.load(source.get, address)) : [],
      coord[0] === 0 ? row.get : shift(row.get, i32.const(Math.abs(coord[0]))),
    ];
  };
  const output = (index: number, value: Code): Code =>
    v128.store(
      target.get,
      value,
      place(cells[Math.floor(index / cube.planes)], index % cube.planes),
    );
  return statics.forEach(declare, table, (start) => [
    source.set(i32.add(i32.sub(from, i32.const(lead)), start)),
    target.set(i32.add(to, start)),
    printWasm(circuit, declare, input, output),
  ]);
}
