// The WebAssembly that moves rows from cubes to a window, and back.
import type { Cube } from '../../cells/leaf';
import { type Code, type Declare, i32, i64 } from '../../circuit/wasm';
import { coordsIn } from '../../grid';
import type { Scratch } from './scratch';
import { rowAddress, rowAt, type Window } from './window';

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
  ((plane * cube.rows + rowAt(at, cube.side)) * cube.pitch) / 8;

/**
 * Fills the window at `start`. `sources` points at the addresses of the cubes under it, first axis
 * fastest, to each of which `offset` is added.
 */
export function gather(
  window: Window,
  scratch: Scratch,
  declare: Declare,
  { sources, offset, start }: { sources: Code; offset: Code; start: Code },
): Code {
  const { cube, spans, side } = window;
  const origins = spans.flatMap(({ from, length }, source) =>
    Array.from({ length }, (_, i) => ({ source, at: from + i })),
  );
  const { rows, layers } = layersOf(cube, side);
  const table = layers.map(({ at, plane }) => [
    4 * rowAt([0, 0, ...at.map((each) => origins[each].source)], spans.length),
    cubeAddress(cube, plane, [0, ...at.map((each) => origins[each].at)]),
    plane * window.planeBytes + rowAddress(window, rowAt([0, ...at], side)),
  ]);
  const [layer, cubes] = [declare('i32'), spans.map(() => declare('i32'))];
  return scratch.forEach(declare, table, (firstSource, inCube, inWindow) => [
    layer.set(i32.add(start, inWindow)),
    rows.map((y) => {
      const { source, at } = cube.dimensions > 1 ? origins[y] : { source: 0, at: 0 };
      const fetchCubes = cubes.map((local, x) => {
        const address = i32.load(i32.add(sources, firstSource), 4 * (source * spans.length + x));
        return local.set(i32.add(address, i32.add(offset, inCube)));
      });
      // No piece needs a mask: a cube's padding is zero, and the store drops what overshoots.
      const pieces = spans.map(({ from }, x) => {
        const row = i64.load(cube.pitch)(cubes[x].get, cubeAddress(cube, 0, [at]));
        const place = origins.findIndex((origin) => origin.source === x);
        return shifted(i64.shl, shifted(i64.shrU, row, from), place);
      });
      const row = pieces.reduce((a, b) => i64.or(a, b));
      const isNewSource = y === 0 || origins[y - 1].source !== source;
      return [isNewSource ? fetchCubes : [], i64.store(side)(layer.get, row, inLayer(window, y))];
    }),
  ]);
}

/** Writes out the cube that is left of the window at `now`. */
export function scatter(
  window: Window,
  scratch: Scratch,
  declare: Declare,
  now: Code,
  target: Code,
) {
  const { cube, side, margin } = window;
  const { rows, layers } = layersOf(cube, cube.side);
  const table = layers.map(({ at, plane }) => [
    plane * window.planeBytes + rowAddress(window, rowAt([0, ...at.map((i) => i + margin)], side)),
    cubeAddress(cube, plane, [0, ...at]),
  ]);
  const [from, to] = [declare('i32'), declare('i32')];
  return scratch.forEach(declare, table, (inWindow, inCube) => [
    from.set(i32.add(now, inWindow)),
    to.set(i32.add(target, inCube)),
    rows.map((y) => {
      const row = i64.load(side)(from.get, inLayer(window, cube.dimensions > 1 ? y + margin : 0));
      const cut = cube.side < cube.pitch ? 64 - cube.side - margin : 0;
      const kept = shifted(i64.shrU, shifted(i64.shl, row, cut), cut + margin);
      return i64.store(cube.pitch)(to.get, kept, cubeAddress(cube, 0, [y]));
    }),
  ]);
}

const inLayer = (window: Window, y: number) => rowAddress(window, y) - rowAddress(window, 0);
