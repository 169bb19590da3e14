/**
 * Steps a window under a table that is too large for gates. The window is unpacked to a byte a cell,
 * and a cell walks the diagram only if one that it reads has just changed, or at first is not dead.
 * Sets of cells are a bit each, in the order of the bytes, so a neighbour is a shifted word:
 *
 *     cubes ──▶ planes ──▶ cells ──▶ generations ──▶ the cube that is left
 *                  └─────▶ changed ──▶ awake ──▶ changed ──▶ …
 */
import { call, type Code, type Declare, doWhile, i32, i64, i64x2, i8x16 } from '../../circuit/wasm';
import { type Routine, routine, v128, walk, when } from '../../circuit/wasm';
import { coordOf, coordsIn, dot, stridesOf } from '../../grid';
import type { Diagram } from '../../rule/law';
import { offsetsOf, radiusOf } from '../../stencil';
import { walkOf } from './diagram-walk';
import type { Scratch } from './scratch';
import type { Window } from './window';
import { gather } from './window-rows';

/** Addresses, each with room on both sides for the reads that overshoot it. */
interface DiagramMemory {
  readonly window: Window;
  readonly scratch: Scratch;
  /** The bytes of a set of cells. */
  readonly setBytes: number;
  readonly planes: number;
  /** There are two copies of the cells, this far apart. */
  readonly copyBytes: number;
  readonly cells: number;
  readonly changed: number;
}

interface Walk {
  /** How far the copy to read lies from the first. */
  readonly from: Code;
  /** The address of a set. */
  readonly wanted: Code;
}

/** The same two routines as `windowRoutines` gives. */
export function diagramRoutines(
  window: Window,
  diagram: Diagram,
  scratch: Scratch,
  first: number,
): Routine[] {
  const { side, cube, law } = window;
  const size = side ** cube.dimensions;
  const room = 64 * Math.ceil((window.margin * (size - 1)) / (side - 1) / 64);
  const reserve = (bytes: number) => scratch.reserve(bytes + 2 * room) + room;
  const [setBytes, copyBytes] = [size / 8, size + room];
  const [planes, cells, changed] = [cube.planes * setBytes, 2 * copyBytes, setBytes].map(reserve);
  const memory = { window, scratch, setBytes, copyBytes, planes, cells, changed };
  // As one slab with no halo, a window has its rows in the order of a set.
  const inOrder = {
    ...window,
    height: size / side,
    halo: 0,
    vectorBytes: side / 8,
    planeBytes: setBytes,
  };
  const start = i32.const(planes);
  const wanted = wantedSets(memory, radiusOf(law.neighbourhood));
  const generation = routine('generation', 2, (declare, from, wanted) =>
    stepAwake(memory, diagram, declare, { from: from.get, wanted: wanted.get }),
  );
  return [
    { ...generation, returns: true },
    routine('stepWindow', 4, (declare, sources, offset, target, left) => {
      const now = declare('i32');
      const wantedNow = i32.add(i32.const(wanted), i32.mul(left.get, i32.const(setBytes)));
      const step = [
        left.set(i32.sub(left.get, i32.const(1))),
        left.set(i32.select(left.get, i32.const(0), call(first, now.get, wantedNow))),
        now.set(i32.xor(now.get, i32.const(copyBytes))),
        when(left.get, compare(memory, declare)),
      ];
      return [
        gather(inOrder, scratch, declare, { sources: sources.get, offset: offset.get, start }),
        unpack(memory, declare),
        when(left.get, doWhile(step, left.get)),
        scatter(memory, declare, now.get, target.get),
      ];
    }),
  ];
}

/** For each number of generations left, the set of cells that can still reach the cube. */
function wantedSets({ window, scratch, setBytes }: DiagramMemory, radius: number): number {
  const { side, margin, stride, cube } = window;
  const shape = Array<number>(cube.dimensions).fill(side);
  const words = new Int32Array((stride * setBytes) / 4);
  for (let cell = 0; cell < 8 * setBytes; cell++) {
    const depth = Math.min(...coordOf(cell, shape).map((at) => Math.min(at, side - 1 - at)));
    for (let left = stride - 1; left >= 0 && margin - left * radius <= depth; left--)
      words[(left * setBytes) / 4 + (cell >> 5)] |= 1 << cell;
  }
  return scratch.constants(words.length, () => words);
}

/** Runs `body` for each word of a set, given the word's byte. */
function eachWord({ setBytes }: DiagramMemory, declare: Declare, body: (at: Code) => Code): Code {
  const at = declare('i32');
  return walk(at, i32.const(0), i32.const(setBytes), 8, body(at.get));
}

const moved = (bits: Code, by: number): Code =>
  by === 0 ? bits : (by > 0 ? i64.shl : i64.shrU)(bits, i64.const(Math.abs(by)));

/** Spreads the planes over the bytes, sixteen cells at a time. */
function unpack(memory: DiagramMemory, declare: Declare): Code {
  const { planes, cells, changed, setBytes } = memory;
  const bytesOf = (byte: (i: number) => number) =>
    v128.const(Array.from({ length: 16 }, (_, i) => byte(i)));
  const addresses = Array.from(
    { length: memory.window.cube.planes },
    (_, i) => planes + i * setBytes,
  );
  const [ownBit, zero, any, to] = [
    declare('v128'),
    declare('v128'),
    declare('i64'),
    declare('i32'),
  ];
  const weights = addresses.map(() => declare('v128'));
  const quarters = [0, 1, 2, 3].map(() => declare('v128'));
  const states = declare('v128');
  const inBoth = (bytes: Code, quarter: number) =>
    [0, memory.copyBytes].map((copy) => v128.store(to.get, bytes, cells + copy + 16 * quarter));
  const statesOf = (at: Code, quarter: Code) =>
    addresses
      .map((address, plane) => {
        const bits = v128.and(i8x16.swizzle(v128.load(at, address), quarter), ownBit.get);
        return v128.and(i8x16.eq(bits, ownBit.get), weights[plane].get);
      })
      .reduce((a, b) => v128.or(a, b));
  return [
    ownBit.set(bytesOf((i) => 1 << (i % 8))),
    weights.map((weight, plane) => weight.set(bytesOf(() => 1 << plane))),
    quarters.map((quarter, k) => quarter.set(bytesOf((i) => 2 * k + (i >> 3)))),
    eachWord(memory, declare, (at) => [
      any.set(addresses.map((address) => i64.load(64)(at, address)).reduce((a, b) => i64.or(a, b))),
      i64.store(64)(at, any.get, changed),
      to.set(i32.shl(at, i32.const(3))),
      quarters.map((_, k) => inBoth(zero.get, k)),
      when(
        i32.eqz(i64.eqz(any.get)),
        quarters.map(({ get }, k) => [states.set(statesOf(at, get)), inBoth(states.get, k)]),
      ),
    ]),
  ];
}

/**
 * One generation of the `wanted` cells, from one copy of the cells to the other, which already has
 * those that are at rest. It gives 0 if all are.
 */
function stepAwake(memory: DiagramMemory, diagram: Diagram, declare: Declare, step: Walk): Code {
  const { window, scratch, cells, changed } = memory;
  const { law, side } = window;
  const strides = stridesOf(Array<number>(law.dimensions).fill(side));
  const stencil = [strides.map(() => 0), ...offsetsOf(law.neighbourhood, law.dimensions)];
  const [awake, any] = [declare('i64'), declare('i64')];
  const [first, cell, onward] = [declare('i32'), declare('i32'), declare('i32')];

  const near = (at: Code) =>
    stencil
      .map((by) => moved(i64.load(64)(at, changed + (dot(by, strides) - by[0]) / 8), -by[0]))
      .reduce((a, b) => i64.or(a, b));
  const stateAt = (place: number) =>
    i32.wrap(i64.load(8)(cell.get, cells + dot(stencil[place], strides)));
  const nextState = walkOf(diagram, law.states, scratch, stateAt);
  const stepLowest = [
    cell.set(i32.add(first.get, i32.wrap(i64.ctz(awake.get)))),
    i64.store(8)(i32.add(cell.get, onward.get), i64.extend(nextState), cells),
    awake.set(i64.and(awake.get, i64.sub(awake.get, i64.const(1)))),
  ];
  const hasMore = i32.eqz(i64.eqz(awake.get));
  return [
    onward.set(i32.sub(i32.const(memory.copyBytes), i32.add(step.from, step.from))),
    eachWord(memory, declare, (at) => [
      awake.set(i64.and(near(at), i64.load(64)(i32.add(step.wanted, at)))),
      any.set(i64.or(any.get, awake.get)),
      first.set(i32.add(step.from, i32.shl(at, i32.const(3)))),
      when(hasMore, doWhile(stepLowest, hasMore)),
    ]),
    i32.eqz(i64.eqz(any.get)),
  ];
}

/** Finds the cells in which the two copies differ. */
function compare(memory: DiagramMemory, declare: Declare): Code {
  const { cells, copyBytes, changed } = memory;
  const first = declare('i32');
  const sameIn = (quarter: number) => {
    const copies = [0, copyBytes].map((copy) => v128.load(first.get, cells + copy + 16 * quarter));
    return moved(i64.extend(i8x16.bitmask(i8x16.eq(...copies))), 16 * quarter);
  };
  return eachWord(memory, declare, (at) => [
    first.set(i32.shl(at, i32.const(3))),
    i64.store(64)(
      at,
      [0, 1, 2, 3].map(sameIn).reduce((all, same) => i64.xor(all, same), i64.const(-1)),
      changed,
    ),
  ]);
}

/** Packs the rows of the cube again: each plane in turn is shifted into the top bits of the bytes. */
function scatter(memory: DiagramMemory, declare: Declare, now: Code, target: Code): Code {
  const { window, scratch, cells } = memory;
  const { cube, side, margin } = window;
  const strides = stridesOf(Array<number>(cube.dimensions).fill(side));
  const table = coordsIn(Array<number>(cube.dimensions - 1).fill(cube.side)).map((row, index) => [
    cells +
      dot(
        [0, ...row].map((at) => at + margin),
        strides,
      ),
    (index * cube.pitch) / 8,
  ]);
  const pieces = Array.from({ length: Math.ceil(cube.side / 16) }, () => declare('v128'));
  const cut = cube.side % 16 ? 64 - cube.side : 0;
  return scratch.forEach(declare, table, (inWindow, inCube) => [
    pieces.map((piece, i) => piece.set(v128.load(i32.add(now, inWindow), 16 * i))),
    Array.from({ length: cube.planes }, (_, plane) => {
      const row = pieces
        .map(({ get }) => i64.extend(i8x16.bitmask(i64x2.shl(get, i32.const(7 - plane)))))
        .reduce((all, bits, i) => i64.or(all, moved(bits, 16 * i)));
      const address = (plane * cube.rows * cube.pitch) / 8;
      return i64.store(cube.pitch)(i32.add(target, inCube), moved(moved(row, cut), -cut), address);
    }),
  ]);
}
