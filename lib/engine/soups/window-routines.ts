/** The WebAssembly that turns tiles into windows side by side, and back. */
import { type Code, type Declare, i32, i32x4, i64, type Local } from '../../circuit/wasm';
import { type Routine, routine, v128, VECTOR_BYTES } from '../../circuit/wasm';
import { range } from '../../range';
import { MARGIN, SIDE, WINDOW, type WindowLayout } from './window-program';

/** The bits of a word that are a tile's own. */
export const OWN_BITS = (2 ** SIDE - 1) << MARGIN;
/** The words in a register, and so the tiles that are moved at once. */
export const QUAD = 4;

/** Which of a tile's 3×3 links is to the tile so far along x and y. */
export const linkTo = (x: number, y: number): number => 3 * x + y + 4;

/**
 * `gather(window, back, a, b, c, d)` and `scatter`, its reverse, move four tiles, whose cells lie
 * `back` words before their links. `count(cells)` gives the population of the cells at an address.
 */
export function windowRoutines(layout: WindowLayout): Routine[] {
  const { planes, vectorBytes } = layout;
  const quads = (count: number) => range(0, count / QUAD).map((quad) => quad * QUAD);
  const inWindow = (plane: number, x: number) => (plane * WINDOW + x) * vectorBytes;
  const inTile = (plane: number, x: number) => 4 * (plane * SIDE + x);
  const ownBits = v128.const([...new Uint8Array(new Int32Array(QUAD).fill(OWN_BITS).buffer)]);
  const bytes = (word: Code) => i32.shl(word, i32.const(2));

  const gather = routine('gather', 2 + QUAD, (declare, window, back, ...tiles) => {
    const columns = tiles.map(() => [-1, 0, 1].map(() => declare('i32')));
    const words = tiles.map(() => declare('v128'));
    const transposed = transposer(declare, words);
    const fetchColumn = (x: number) =>
      tiles.map((tile, i) =>
        columns[i].map((local, y) => {
          const link = i32.load(bytes(tile.get), 4 * linkTo(x, y - 1));
          return local.set(bytes(i32.sub(link, back.get)));
        }),
      );
    const joined = ([low, own, high]: Local[], offset: number) =>
      v128.or(
        v128.load(own.get, offset),
        v128.or(
          i32x4.shrU(v128.load(low.get, offset), i32.const(SIDE)),
          i32x4.shl(v128.load(high.get, offset), i32.const(SIDE)),
        ),
      );
    return quads(WINDOW).map((x) => {
      const column = Math.floor((x - MARGIN) / SIDE);
      const from = x - MARGIN - column * SIDE;
      return [
        x === 0 || from === 0 ? fetchColumn(column) : [],
        range(0, planes).map((plane) => [
          words.map((word, i) => word.set(joined(columns[i], inTile(plane, from)))),
          transposed((value, i) => v128.store(window.get, value, inWindow(plane, x + i))),
        ]),
      ];
    });
  });

  const scatter = routine('scatter', 2 + QUAD, (declare, window, back, ...tiles) => {
    const words = tiles.map(() => declare('v128'));
    const transposed = transposer(declare, words);
    return [
      tiles.map((tile) => tile.set(bytes(i32.sub(tile.get, back.get)))),
      range(0, planes).map((plane) =>
        quads(SIDE).map((x) => [
          words.map((word, i) => {
            const result = v128.load(window.get, layout.results + inWindow(plane, MARGIN + x + i));
            return word.set(v128.and(result, ownBits));
          }),
          transposed((value, i) => v128.store(tiles[i].get, value, inTile(plane, x))),
        ]),
      ),
    ];
  });

  const count = routine('count', 1, (_, cells) =>
    range(0, SIDE / 2)
      .map((pair) =>
        range(0, planes)
          .map((plane) => i64.load(64)(cells.get, inTile(plane, 2 * pair)))
          .reduce((a, b) => i64.or(a, b)),
      )
      .map((live) => i32.wrap(i64.popcnt(live)))
      .reduce((a, b) => i32.add(a, b)),
  );
  return [gather, scatter, { ...count, returns: true }];
}

/** Code that hands over the first words of four registers as one value, then the second, and so on. */
function transposer(declare: Declare, [a, b, c, d]: readonly Local[]) {
  const pick = (first: Local, second: Local, words: number[]) =>
    v128.shuffle(
      first.get,
      second.get,
      words.flatMap((word) => range(4 * word, 4 * word + 4)),
    );
  const [ab, cd] = [declare('v128'), declare('v128')];
  return (use: (value: Code, index: number) => Code): Code =>
    [0, 2].map((word) => [
      ab.set(pick(a, b, [word, word + 4, word + 1, word + 5])),
      cd.set(pick(c, d, [word, word + 4, word + 1, word + 5])),
      use(pick(ab, cd, [0, 1, 4, 5]), word),
      use(pick(ab, cd, [2, 3, 6, 7]), word + 1),
    ]);
}

/** The address of the window of the tile at some place in a chunk. */
export function windowAt({ vectorBytes, groupBytes }: WindowLayout, place: number): number {
  const [quad, quads] = [Math.floor(place / QUAD), vectorBytes / VECTOR_BYTES];
  return Math.floor(quad / quads) * groupBytes + (quad % quads) * VECTOR_BYTES + 4 * (place % QUAD);
}
