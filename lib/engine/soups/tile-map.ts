import { newMemory, PAGE_BYTES } from '../../circuit/wasm';
import { range } from '../../range';
import { bitLength } from '../../whole';
import { CHUNK, SIDE, type WindowLayout } from './window-program';
import { linkTo } from './window-routines';

/** So many soups keep the vectors full, and the tiles that they stir within the cache. */
export const SOUPS = 64;
/** A soup with more tiles has no more room. */
export const MAX_TILES = 2048;
/** In as many generations as it has cells a side, a tile gives rise to at most the two rings around it. */
const MOST_TILES = 25 * MAX_TILES * SOUPS + 64;

/**
 * A tile is known by the word at which its links to the 3×3 tiles start. Its cells in odd passes and in
 * even ones lie before that, and these fields after. `MISSING` has a bit for each link that leads
 * nowhere, and `NEXT` chains the tiles of a slot.
 */
export const LINKS = 9;
export const [SOUP, MISSING, POPULATION, X, Y, NEXT, FIELDS] = range(LINKS, LINKS + 7);

/** A soup finds its tiles in a square of slots with this side, which repeats across space. */
const SLOTS = 16;

/** What follows the windows in memory. All but the tiles are byte addresses. */
export interface SoupTileLayout {
  /** Tiles lie 2 to this power words apart, from `nowhere`: one that stays empty, for missing links. */
  readonly recordShift: number;
  readonly nowhere: number;
  /** For each soup: all bits while it runs and none once it is dropped; and its population. */
  readonly running: number;
  readonly populations: number;
  /** Pairs of a tile of a chunk, and the bits of its missing links that could see a change. */
  readonly wanting: number;
  /** A byte for each tile, which marks it for the next pass; and for counting. */
  readonly woken: number;
  readonly stale: number;
  readonly list: number;
}

export function tileLayoutOf({ bytes, planes }: WindowLayout): SoupTileLayout {
  const sizes = [4 * SOUPS, 4 * SOUPS, 8 * CHUNK, MOST_TILES, MOST_TILES, 4 * MOST_TILES];
  const [running, populations, wanting, woken, stale, list, end] = sizes.reduce<number[]>(
    (starts, size, i) => [...starts, starts[i] + size],
    [bytes],
  );
  const recordShift = bitLength(2 * SIDE * planes + FIELDS - 1);
  const nowhere = end / 4 + 2 * SIDE * planes;
  return { recordShift, nowhere, running, populations, wanting, woken, stale, list };
}

/** The tiles of many soups, by their coordinates. */
export class TileMap {
  readonly memory: WebAssembly.Memory;
  words: Int32Array;
  /** The tiles of each soup. */
  tilesOf: number[][] = [];
  /** How many there are in all. */
  count = 0;
  private readonly slots = new Int32Array(SOUPS * SLOTS * SLOTS);

  constructor(private readonly layout: SoupTileLayout) {
    const { nowhere } = layout;
    this.memory = newMemory({ initial: Math.ceil((4 * nowhere) / PAGE_BYTES) + 1 });
    this.words = new Int32Array(this.memory.buffer);
    this.words.fill(nowhere, nowhere, nowhere + LINKS);
  }

  clear(soups: number): void {
    const { nowhere, recordShift, woken, stale } = this.layout;
    this.words.fill(0, nowhere + FIELDS, nowhere + (this.count << recordShift) + FIELDS);
    for (const marks of [woken, stale]) this.words.fill(0, marks / 4, (marks + this.count) / 4 + 1);
    this.count = 0;
    this.slots.fill(0);
    this.tilesOf = Array.from({ length: soups }, () => []);
  }

  /** Made and linked if it is new, after which `words` may be another array. */
  tileAt(soup: number, x: number, y: number): number {
    return this.find(soup, x, y) || this.add(soup, x, y);
  }

  mark(marks: number, tile: number): void {
    const byte = marks + ((tile - this.layout.nowhere) >> this.layout.recordShift);
    this.words[byte >> 2] |= 255 << (8 * byte);
  }

  /** 0 if there is none. */
  private find(soup: number, x: number, y: number): number {
    const { words } = this;
    let tile = this.slots[slotOf(soup, x, y)];
    while (tile !== 0 && (words[tile + X] !== x || words[tile + Y] !== y))
      tile = words[tile + NEXT];
    return tile;
  }

  private add(soup: number, x: number, y: number): number {
    const { nowhere, recordShift } = this.layout;
    const tile = nowhere + (++this.count << recordShift);
    if (tile + FIELDS > this.words.length) {
      this.memory.grow(Math.ceil((4 * (tile - nowhere)) / PAGE_BYTES));
      this.words = new Int32Array(this.memory.buffer);
    }
    const { words, slots } = this;
    words[tile + SOUP] = soup;
    words[tile + X] = x;
    words[tile + Y] = y;
    words[tile + NEXT] = slots[slotOf(soup, x, y)];
    slots[slotOf(soup, x, y)] = tile;
    this.tilesOf[soup].push(tile);
    for (let byX = -1; byX <= 1; byX++) {
      for (let byY = -1; byY <= 1; byY++) {
        const other = this.find(soup, x + byX, y + byY);
        words[tile + linkTo(byX, byY)] = other || nowhere;
        if (other === 0) {
          words[tile + MISSING] |= 1 << linkTo(byX, byY);
        } else {
          words[other + linkTo(-byX, -byY)] = tile;
          words[other + MISSING] &= ~(1 << linkTo(-byX, -byY));
        }
      }
    }
    return tile;
  }
}

const slotOf = (soup: number, x: number, y: number): number =>
  (soup * SLOTS + (x & (SLOTS - 1))) * SLOTS + (y & (SLOTS - 1));
