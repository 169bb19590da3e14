import { boundedCache } from '../../cache';
import { atomic, call, type Code, type Declare, doWhile, i32, i64 } from '../../circuit/wasm';
import { lesser, offsetBy, routine, type Routine, VECTOR_BYTES, walk } from '../../circuit/wasm';
import { when } from '../../circuit/wasm';
import { coordsIn } from '../../grid';
import { times } from '../../range';
import type { Law } from '../../rule/law';
import type { NativeProgram } from '../native/bind';
import { trustedNative } from '../native/trusted';
import { copyAfter, generationsRoutine, hasGates, passBytes, windowRoutines } from './kernel';
import { passProgram } from './pass-program';
import type { Scratch } from './scratch';
import { KernelCopies } from './threaded-kernel';
import { rowAddress, rowAt, tileWindow, type Window } from './window';
import { cubeAddress, gather, layersOf, scatter, shifted } from './window-rows';
import { word } from './words';

/**
 * A tile's record is its cells in even passes, its cells in odd passes, the addresses of the 3^n
 * tiles around it and at it, and its population after each generation of a pass, last first.
 * Address 0 is a tile that stays empty.
 */
export interface TileLayout {
  readonly window: Window;
  readonly cubeBytes: number;
  /** Where the populations start in a record. */
  readonly counts: number;
  readonly recordBytes: number;
  /** The address of the words of a job. */
  readonly job: number;
}

/**
 * The words of a job: how to step, and a list of tiles, each of which is replaced by its flags.
 * Threads take tiles by lowering `UNTAKEN`, and count them in `DONE`.
 */
export const [OFFSET, GENERATIONS, IS_COUNTING, UNTAKEN, DONE, LIST] = [0, 1, 2, 16, 32, 48];
export const MAX_LISTED = 4096;
/** The tiles that a thread takes at once: a line of the cache. */
const SHARE = 16;

/** Flags for where two cubes differ: at all, and within a margin of each end of each axis. */
export const DIFFERS = 1;
export const nearEnd = (axis: number, upper: boolean): number => (upper ? 4 : 2) << (2 * axis);

const CHECKPOINT = 0;
const cached = boundedCache<KernelCopies<TileLayout> | undefined>(16);

/**
 * Exports `compare(a, b)`, which gives flags, `stepListed()`, and for helpers `serve()`. Vectors
 * wider than WebAssembly's need machine code, without which there is no kernel.
 */
export const tileKernel = (law: Law, vectorBytes: number): KernelCopies<TileLayout> | undefined =>
  cached(`${vectorBytes} ${law.key}`, () => {
    const window = tileWindow(law, vectorBytes);
    if (vectorBytes === VECTOR_BYTES) return copiesOf(window);
    const program = trustedNative(passProgram(window), passBytes(window), ({ generations }) =>
      generations(0, window.stride),
    );
    return program && copiesOf(window, program);
  });

function copiesOf(window: Window, program?: NativeProgram): KernelCopies<TileLayout> {
  const cubeBytes = 4 * window.cube.words;
  const counts = 2 * cubeBytes + 4 * 3 ** window.law.dimensions;
  const recordBytes = 8 * Math.ceil((counts + 4 * window.stride) / 8);
  return new KernelCopies((scratch) => {
    scratch.reserve(recordBytes);
    const job = scratch.reserve(4 * (LIST + MAX_LISTED)) - scratch.origin;
    const layout = { window, cubeBytes, counts, recordBytes, job };
    const start = scratch.reserve(passBytes(window));
    const native = program && { program, start, end: start + passBytes(window) };
    // Position 1 steps windows: it is the call back to machine code, or else the first routine.
    const stepping = program
      ? []
      : hasGates(window.law)
        ? [generationsRoutine(window)]
        : windowRoutines(window, scratch, 1);
    const comparing = 1 + Math.max(1, stepping.length);
    const again = doWhile([call(comparing + 1), call(CHECKPOINT, i32.const(0))], i32.const(1));
    const routines = [
      ...stepping,
      { ...compare(window, scratch), returns: true },
      stepListed(layout, scratch, { start, comparing, isNative: !!program }),
      routine('serve', 0, () => again),
    ];
    return { layout, routines, native };
  });
}

interface Places {
  /** The address of the windows, and the position of `compare`. */
  readonly start: number;
  readonly comparing: number;
  readonly isNative: boolean;
}

function stepListed(layout: TileLayout, scratch: Scratch, places: Places): Routine {
  return routine('stepListed', 0, (declare) => {
    const [last, taken, group] = times(3, () => declare('i32'));
    const address = (index: number) => i32.const(layout.job + 4 * index);
    const entry = (index: Code) => i32.add(address(LIST), i32.shl(index, i32.const(2)));
    const groupBytes = (4 * layout.window.vectorBytes) / VECTOR_BYTES;
    const groupEnd = lesser(offsetBy(group.get, groupBytes), entry(last.get));
    const step = stepTogether(layout, scratch, places, declare, [group.get, groupEnd]);
    const isAnyLeft = i32.gtS(atomic.load(address(UNTAKEN)), i32.const(0));
    const takeShare = [
      last.set(atomic.add(address(UNTAKEN), i32.const(-SHARE))),
      when(
        i32.gtS(last.get, i32.const(0)),
        taken.set(lesser(last.get, i32.const(SHARE))),
        walk(group, entry(i32.sub(last.get, taken.get)), entry(last.get), groupBytes, step),
        taken.set(atomic.add(address(DONE), taken.get)),
      ),
    ];
    return when(isAnyLeft, doWhile(takeShare, isAnyLeft));
  });
}

/** Steps the tiles that are listed between two addresses, whose windows share a vector. */
function stepTogether(
  { window, job, cubeBytes, counts }: TileLayout,
  scratch: Scratch,
  { start, comparing, isNative }: Places,
  declare: Declare,
  [first, end]: Code[],
): Code {
  const [at, tile, own, age, copy] = times(5, () => declare('i32'));
  const [offset, generations, isCounting] = [OFFSET, GENERATIONS, IS_COUNTING].map((index) =>
    word(i32.const(job), index),
  );
  const eachTile = (...body: Code[]) =>
    walk(at, first, end, 4, [
      tile.set(i32.load(at.get)),
      own.set(offsetBy(i32.mul(i32.sub(at.get, first), i32.const(VECTOR_BYTES / 4)), start)),
      body,
    ]);
  const sources = offsetBy(tile.get, 2 * cubeBytes);
  const next = i32.sub(offsetBy(tile.get, cubeBytes), offset);
  const flag = i32.store(at.get, call(comparing, i32.add(tile.get, offset), next));
  if (!hasGates(window.law)) return eachTile(call(2, sources, offset, next, generations), flag);

  const count = walk(age, i32.const(0), generations, 1, [
    copy.set(copyAfter(window, own.get, i32.sub(generations, age.get))),
    i32.store(
      i32.add(tile.get, i32.shl(age.get, i32.const(2))),
      population(window, scratch, copy.get),
      counts,
    ),
  ]);
  return [
    eachTile(gather(window, scratch, declare, { sources, offset, start: own.get })),
    call(1, isNative ? [] : i32.const(start), generations),
    eachTile(
      scatter(window, scratch, declare, copyAfter(window, own.get, generations), next),
      when(isCounting, count),
      flag,
    ),
  ];
}

/** The live cells of a window's cube. They are counted by words, which leaves the vector units free. */
function population(window: Window, scratch: Scratch, now: Code): Code {
  const { cube, side, margin, planeBytes } = window;
  const masks = new Int32Array(planeBytes / 4);
  for (const coord of coordsIn(Array<number>(cube.dimensions - 1).fill(cube.side))) {
    const row = rowAt(
      coord.map((at) => at + margin),
      side,
    );
    const first = 8 * rowAddress(window, row) + margin;
    for (let bit = first; bit < first + cube.side; bit++) masks[bit >> 5] |= 1 << bit;
  }
  const longs = [...new BigInt64Array(masks.buffer)];
  const kinds = [...new Set(longs)];
  const inKinds = scratch.constants(
    2 * kinds.length,
    () => new Int32Array(BigInt64Array.from(kinds).buffer),
  );
  const load = i64.load(64);
  const counts = longs.flatMap((mask, at) => {
    const planes = Array.from({ length: cube.planes }, (_, i) =>
      load(now, 8 * at + i * planeBytes),
    );
    const lanes = load(i32.const(inKinds + 8 * kinds.indexOf(mask)));
    return mask
      ? [
          i64.popcnt(
            i64.and(
              planes.reduce((a, b) => i64.or(a, b)),
              lanes,
            ),
          ),
        ]
      : [];
  });
  return i32.wrap(counts.reduce((a, b) => i64.add(a, b)));
}

function compare({ cube, margin }: Window, scratch: Scratch): Routine {
  const endsAt = (at: number, axis: number) =>
    (at < margin ? nearEnd(axis, false) : 0) | (at >= cube.side - margin ? nearEnd(axis, true) : 0);
  const { rows, layers } = layersOf(cube, cube.side);
  const table = layers.map(({ at, plane }) => [
    cubeAddress(cube, plane, [0, ...at]),
    at.reduce((flags, each, axis) => flags | endsAt(each, axis + 2), DIFFERS),
  ]);
  const rowFlags = rows.map((y) => (cube.dimensions > 1 ? endsAt(y, 1) : 0));

  return routine('compare', 2, (declare, a, b) => {
    const [flags, rowsA, rowsB] = [declare('i32'), declare('i32'), declare('i32')];
    const [band, all] = [declare('i64'), declare('i64')];
    const flagIf = (bits: Code, flag: Code) =>
      flags.set(i32.or(flags.get, i32.select(i32.const(0), flag, i64.eqz(bits))));
    const difference = (y: number) =>
      i64.xor(
        ...[rowsA, rowsB].map(({ get }) => i64.load(cube.pitch)(get, cubeAddress(cube, 0, [y]))),
      );
    return [
      scratch.forEach(declare, table, (layer, layerFlags) => [
        rowsA.set(i32.add(a.get, layer)),
        rowsB.set(i32.add(b.get, layer)),
        [...new Set(rowFlags)].map((bandFlags) => {
          const differences = rows.filter((y) => rowFlags[y] === bandFlags).map(difference);
          return [
            band.set(differences.reduce((sum, each) => i64.or(sum, each))),
            flagIf(band.get, i32.or(layerFlags, i32.const(bandFlags))),
            all.set(i64.or(all.get, band.get)),
          ];
        }),
      ]),
      flagIf(shifted(i64.shl, all.get, 64 - margin), i32.const(nearEnd(0, false))),
      flagIf(shifted(i64.shrU, all.get, cube.side - margin), i32.const(nearEnd(0, true))),
      flags.get,
    ];
  });
}
