import { boundedCache } from '../../cache';
import { assemble, call, type Code, i32, i64, routine, type Routine } from '../../circuit/wasm';
import type { Law } from '../../rule/law';
import { cubeAddress, layersOf, shifted, windowRoutines } from './kernel';
import { Statics } from './statics';
import { tileWindow, type Window } from './window';

/**
 * A tile's record is its cells in even passes, its cells in odd passes, and the addresses of the
 * 3^n tiles around it and at it. Address 0 is a tile that stays empty.
 */
export interface TileKernel {
  readonly window: Window;
  readonly cubeBytes: number;
  readonly recordBytes: number;
  readonly statics: Statics;
  /** Exports `stepTile(tile, offset, generations)` and `compare(a, b)`, which both give flags. */
  readonly module: WebAssembly.Module;
}

/** Flags for where two cubes differ: at all, and within a margin of each end of each axis. */
export const DIFFERS = 1;
export const nearEnd = (axis: number, upper: boolean): number => (upper ? 4 : 2) << (2 * axis);

const [GENERATION, STEP_WINDOW, COMPARE] = [0, 1, 2];
const cached = boundedCache<TileKernel>(16);

export const tileKernel = (law: Law): TileKernel =>
  cached(law.key, () => {
    const window = tileWindow(law);
    const cubeBytes = 4 * window.cube.words;
    const recordBytes = 8 * Math.ceil((2 * cubeBytes + 4 * 3 ** law.dimensions) / 8);
    const statics = new Statics();
    statics.reserve(recordBytes);
    const stepTile = routine('stepTile', 3, (_, tile, offset, generations) => {
      const next = i32.sub(i32.add(tile.get, i32.const(cubeBytes)), offset.get);
      const around = i32.add(tile.get, i32.const(2 * cubeBytes));
      return [
        call(STEP_WINDOW, around, offset.get, next, generations.get),
        call(COMPARE, i32.add(tile.get, offset.get), next),
      ];
    });
    const module = assemble([
      ...windowRoutines(window, statics, GENERATION),
      { ...compare(window, statics), returns: true },
      { ...stepTile, returns: true },
    ]);
    return { window, cubeBytes, recordBytes, statics, module };
  });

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
