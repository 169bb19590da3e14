/**
 * The WebAssembly that keeps track of which tiles to step and to count. Chaos defeats a processor's
 * guesses at branches, so a tile is marked without one: there is always a byte to write, but where
 * no mark is due, it is that of the empty tile. The marks are then listed 64 at a time.
 */
import { call, type Code, type Declare, doWhile, i32, i32x4, i64, i8x16 } from '../../circuit/wasm';
import { type Local, moveOn, type Routine, routine, v128, VECTOR_BYTES } from '../../circuit/wasm';
import { when } from '../../circuit/wasm';
import { range } from '../../range';
import { LINKS, MISSING, POPULATION, SOUP, type SoupTileLayout } from './tile-map';
import { CHUNK, MARGIN, SIDE, type WindowLayout } from './window-program';
import { linkTo, OWN_BITS, QUAD, windowAt, windowRoutines } from './window-routines';

/** The bits of a word that are seen from the tile before it along y, from its own, and from the next. */
const IN_SIGHT = [(2 ** MARGIN - 1) << MARGIN, OWN_BITS, (2 ** MARGIN - 1) << SIDE];

/** `back` is how many words before a tile's links the cells in question lie. */
export interface TileRoutines {
  /** Lists the tiles that have a mark, of so many, and clears the marks. Gives how many. */
  list(marks: number, tiles: number): number;
  /** Makes the windows of some tiles of the list. */
  gatherAll(first: number, count: number, back: number): void;
  /** Puts their results back, and marks the tiles that can see a change. Gives how many are `wanting`. */
  scatterAll(first: number, count: number, back: number): number;
  /** Brings the soups' populations up to date with so many listed tiles. */
  recount(count: number, back: number): void;
}

const [GATHER, SCATTER, COUNT] = [0, 1, 2];
const int = i32.const;
const bytes = (words: Code) => i32.shl(words, int(2));
const locals = (declare: Declare, count: number) => range(0, count).map(() => declare('i32'));

export function tileRoutines(windows: WindowLayout, layout: SoupTileLayout): Routine[] {
  const gatherAll = routine('gatherAll', 3, (_, ...chunk) =>
    eachQuad(GATHER, windows, layout, chunk),
  );
  return [
    ...windowRoutines(windows),
    { ...list(layout), returns: true },
    gatherAll,
    { ...scatterAll(windows, layout), returns: true },
    recount(layout),
  ];
}

const list = ({ list, recordShift, nowhere }: SoupTileLayout): Routine =>
  routine('list', 2, (declare, marks, tiles) => {
    const [mark, end] = locals(declare, 2);
    const bits = declare('i64');
    const offsets = range(0, 4).map((i) => i * VECTOR_BYTES);
    const here = i32.add(marks.get, mark.get);
    const sixteen = (offset: number) =>
      i64.shl(i64.extend(i8x16.bitmask(v128.load(here, offset))), i64.const(offset));
    const lowest = i32.add(mark.get, i32.wrap(i64.ctz(bits.get)));
    const listLowest = [
      i32.store(end.get, i32.add(i32.shl(lowest, int(recordShift)), int(nowhere)), list),
      moveOn(end, 4),
      bits.set(i64.and(bits.get, i64.sub(bits.get, i64.const(1)))),
    ];
    const hasBits = i32.eqz(i64.eqz(bits.get));
    const zero = v128.const(Array<number>(VECTOR_BYTES).fill(0));
    return [
      mark.set(int(0)),
      doWhile(
        [
          bits.set(offsets.map(sixteen).reduce((a, b) => i64.or(a, b))),
          when(
            hasBits,
            offsets.map((offset) => v128.store(here, zero, offset)),
            doWhile(listLowest, hasBits),
          ),
          moveOn(mark, 64),
        ],
        i32.eqz(i32.ltU(tiles.get, mark.get)),
      ),
      i32.shrU(end.get, int(2)),
    ];
  });

const eachQuad = (
  move: number,
  windows: WindowLayout,
  { list }: SoupTileLayout,
  [first, count, back]: Local[],
): Code =>
  range(0, CHUNK / QUAD).map((quad) => {
    const places = range(QUAD * quad, QUAD * (quad + 1));
    const tiles = places.map((place) => i32.load(bytes(first.get), list + 4 * place));
    return when(
      i32.gtS(count.get, int(places[0])),
      call(move, int(windowAt(windows, places[0])), back.get, tiles),
    );
  });

const scatterAll = (windows: WindowLayout, layout: SoupTileLayout): Routine =>
  routine('scatterAll', 3, (declare, first, count, back) => {
    const [place, window, tile, wanted, seers, own] = locals(declare, 6);
    const [unseen, numbers] = [declare('v128'), declare('v128')];
    const { vectorBytes, groupBytes } = windows;
    const group = i32.shrU(place.get, int(Math.log2(vectorBytes)));
    const field = (index: number) => i32.load(bytes(tile.get), 4 * index);
    const changesAt = (column: number) => windows.changes + column * vectorBytes;
    const mark = (marks: number, number: Code) => i64.store(8)(number, i64.const(-1), marks);
    const splat = (word: number) => i32x4.const(() => word);

    /** Marks the tiles at four links in a row. */
    const wakeFour = (link: number) => {
      const columnOf = (lane: number) => Math.floor((link + lane) / 3);
      const [early, late] = [columnOf(0), columnOf(3)].map((column) =>
        v128.and(
          v128.loadSplat(window.get, changesAt(column)),
          i32x4.const((lane) => (columnOf(lane) === column ? IN_SIGHT[(link + lane) % 3] : 0)),
        ),
      );
      const others = i32x4.add(v128.load(bytes(tile.get), 4 * link), splat(-layout.nowhere));
      return [
        unseen.set(i32x4.eq(v128.or(early, late), splat(0))),
        numbers.set(v128.andNot(i32x4.shrU(others, int(layout.recordShift)), unseen.get)),
        range(0, QUAD).map((lane) => mark(layout.woken, i32x4.lane(numbers.get, lane))),
        seers.set(i32.xor(seers.get, i32.shl(i32x4.bitmask(unseen.get), int(link)))),
      ];
    };
    const number = i32.shrU(i32.sub(tile.get, int(layout.nowhere)), int(layout.recordShift));
    const wakeAround = [
      own.set(
        i32.select(number, int(0), i32.and(i32.load(window.get, changesAt(1)), int(OWN_BITS))),
      ),
      [layout.woken, layout.stale].map((marks) => mark(marks, own.get)),
      seers.set(int(2 ** LINKS - 1)),
      [0, linkTo(0, 0) + 1].map(wakeFour),
      seers.set(i32.and(seers.get, field(MISSING))),
      when(
        seers.get,
        [tile, seers].map(({ get }, i) => i32.store(wanted.get, get, layout.wanting + 4 * i)),
        moveOn(wanted, 8),
      ),
    ];
    const eachTile = [
      window.set(
        i32.add(i32.mul(group, int(groupBytes)), i32.and(place.get, int(vectorBytes - 1))),
      ),
      tile.set(i32.load(i32.add(bytes(first.get), place.get), layout.list)),
      when(i32.load(bytes(field(SOUP)), layout.running), wakeAround),
      moveOn(place, 4),
    ];
    return [
      eachQuad(SCATTER, windows, layout, [first, count, back]),
      doWhile(eachTile, i32.ltU(place.get, bytes(count.get))),
      i32.shrU(wanted.get, int(3)),
    ];
  });

const recount = ({ list, populations }: SoupTileLayout): Routine =>
  routine('recount', 2, (declare, count, back) => {
    const [links, population, soup] = locals(declare, 3);
    const change = i32.sub(population.get, i32.load(links.get, 4 * POPULATION));
    const countLast = [
      moveOn(count, -1),
      links.set(bytes(i32.load(bytes(count.get), list))),
      population.set(call(COUNT, i32.sub(links.get, bytes(back.get)))),
      soup.set(bytes(i32.load(links.get, 4 * SOUP))),
      i32.store(soup.get, i32.add(i32.load(soup.get, populations), change), populations),
      i32.store(links.get, population.get, 4 * POPULATION),
    ];
    return when(count.get, doWhile(countLast, count.get));
  });
