import { boundedCache } from '../../cache';
import { atomic, call, type Code, doWhile, i32, i64, routine } from '../../circuit/wasm';
import { type Routine, VECTOR_BYTES, walk, when } from '../../circuit/wasm';
import { coordsIn } from '../../grid';
import type { Law } from '../../rule/law';
import { Seating } from './crew';
import { cubeAddress, layersOf, shifted, windowRoutines } from './kernel';
import type { Statics } from './statics';
import { rowAddress, tileWindow, type Window } from './window';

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

const [CHECKPOINT, GENERATION, STEP_WINDOW, COMPARE, STEP_LISTED] = [0, 1, 2, 3, 4];
const cached = boundedCache<Seating<TileLayout>>(16);

/** Exports `compare(a, b)`, which gives flags, `stepListed()`, and for helpers `serve()`. */
export const tileKernel = (law: Law): Seating<TileLayout> =>
  cached(law.key, () => {
    const window = tileWindow(law);
    const cubeBytes = 4 * window.cube.words;
    const counts = 2 * cubeBytes + 4 * 3 ** law.dimensions;
    const recordBytes = 8 * Math.ceil((counts + 4 * window.stride) / 8);
    return new Seating((statics) => {
      statics.reserve(recordBytes);
      const job = statics.reserve(4 * (LIST + MAX_LISTED)) - statics.origin;
      const layout = { window, cubeBytes, counts, recordBytes, job };
      // Holds the address at which the tile in hand keeps its populations, or 0.
      const tally = i32.const(statics.reserve(4));
      const count = (now: Code, left: Code) => {
        const target = i32.add(i32.load(tally), i32.shl(left, i32.const(2)));
        return when(i32.load(tally), i32.store(target, population(window, statics, now)));
      };
      const again = doWhile([call(STEP_LISTED), call(CHECKPOINT, i32.const(0))], i32.const(1));
      const routines = [
        ...windowRoutines(window, statics, GENERATION, count),
        { ...compare(window, statics), returns: true },
        stepListed(layout, tally),
        routine('serve', 0, () => again),
      ];
      return { layout, routines };
    });
  });

function stepListed({ job, cubeBytes, counts }: TileLayout, tally: Code): Routine {
  return routine('stepListed', 0, (declare) => {
    const [last, taken, at, tile] = [...Array(4)].map(() => declare('i32'));
    const address = (index: number) => i32.const(job + 4 * index);
    const [offset, generations, isCounting] = [OFFSET, GENERATIONS, IS_COUNTING].map((index) =>
      i32.load(address(index)),
    );
    const inTile = (bytes: number) => i32.add(tile.get, i32.const(bytes));
    const entry = (index: Code) => i32.add(address(LIST), i32.shl(index, i32.const(2)));
    const next = i32.sub(inTile(cubeBytes), offset);
    const step = [
      tile.set(i32.load(at.get)),
      i32.store(tally, i32.select(inTile(counts), i32.const(0), isCounting)),
      call(STEP_WINDOW, inTile(2 * cubeBytes), offset, next, generations),
      i32.store(at.get, call(COMPARE, i32.add(tile.get, offset), next)),
    ];
    const isAnyLeft = i32.gtS(atomic.load(address(UNTAKEN)), i32.const(0));
    const takeShare = [
      last.set(atomic.add(address(UNTAKEN), i32.const(-SHARE))),
      when(
        i32.gtS(last.get, i32.const(0)),
        taken.set(i32.select(last.get, i32.const(SHARE), i32.ltU(last.get, i32.const(SHARE)))),
        walk(at, entry(i32.sub(last.get, taken.get)), entry(last.get), 4, step),
        taken.set(atomic.add(address(DONE), taken.get)),
      ),
    ];
    return when(isAnyLeft, doWhile(takeShare, isAnyLeft));
  });
}

/** The live cells of a window's cube. They are counted by words, which leaves the vector units free. */
function population(window: Window, statics: Statics, now: Code): Code {
  const { cube, side, margin, height, planeBytes } = window;
  const masks = new Int32Array((height * VECTOR_BYTES) / 4);
  for (const coord of coordsIn(Array<number>(cube.dimensions - 1).fill(cube.side))) {
    const row = coord.reduceRight((rows, at) => rows * side + at + margin, 0);
    const first = 8 * rowAddress(window, row) + margin;
    for (let bit = first; bit < first + cube.side; bit++) masks[bit >> 5] |= 1 << bit;
  }
  const [load, inMasks] = [i64.load(64), i32.const(statics.constants(masks.length, () => masks))];
  const countAt = (at: number) => {
    const planes = Array.from({ length: cube.planes }, (_, i) => load(now, at + i * planeBytes));
    return i64.popcnt(
      i64.and(
        planes.reduce((a, b) => i64.or(a, b)),
        load(inMasks, at),
      ),
    );
  };
  const counts = [...new BigInt64Array(masks.buffer)].flatMap((mask, word) =>
    mask ? [countAt(8 * word)] : [],
  );
  return i32.wrap(counts.reduce((a, b) => i64.add(a, b)));
}

function compare({ cube, margin }: Window, statics: Statics): Routine {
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
      statics.forEach(declare, table, (layer, layerFlags) => [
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
