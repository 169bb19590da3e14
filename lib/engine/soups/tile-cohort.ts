import { lowestBit } from '../../cells/planes';
import { assemble, instantiate } from '../../circuit/wasm';
import type { Law } from '../../rule/law';
import type { Cohort, Orbits } from './cohort';
import { runnable, widestVector } from './runnable';
import { LINKS, MAX_TILES, POPULATION, SOUP, SOUPS, type SoupTileLayout } from './tile-map';
import { tileLayoutOf, TileMap, X, Y } from './tile-map';
import { type TileRoutines, tileRoutines } from './tile-routines';
import { CHUNK, MARGIN, SIDE, type WindowLayout, windowLayoutOf } from './window-program';
import { windowProgram } from './window-program';
import { QUAD } from './window-routines';

/** Where the soups' box starts in the first tile, so that the usual soup lies in its middle. */
const INSET = 4;
/** The longest side of a soup whose tiles are well within the limit. */
export const MAX_FLAT_SOUP = 512;

/**
 * Flat soups as small linked tiles, all in one list, so that even a quiet soup's few tiles share full
 * vectors. A tile whose window is as it was four generations ago sleeps. A step is at most 24.
 */
export class TileCohort implements Cohort {
  readonly capacity = SOUPS;
  readonly pace = MARGIN;
  private readonly windows: WindowLayout;
  private readonly layout: SoupTileLayout;
  private readonly map: TileMap;
  private readonly stepWindows: (windows: number, spare: number, groups: number) => void;
  private readonly routines: TileRoutines;
  /** How many words before a tile's links its cells are now, and will be after the next pass. */
  private now: number;
  private next: number;

  constructor(
    law: Law,
    private readonly orbits: Orbits,
  ) {
    const windows = (this.windows = windowLayoutOf(law, widestVector()));
    this.layout = tileLayoutOf(windows);
    [this.now, this.next] = [SIDE * windows.planes, 2 * SIDE * windows.planes];
    const { memory } = (this.map = new TileMap(this.layout));
    this.stepWindows = runnable(windowProgram(law, windows), memory, windows.bytes, ({ step }) =>
      step(0, windows.spare, 2),
    ).step;
    const module = assemble(tileRoutines(windows, this.layout));
    this.routines = instantiate(module, memory) as unknown as TileRoutines;
  }

  load(soups: readonly Uint32Array[]): void {
    const { running, populations } = this.layout;
    this.map.clear(soups.length);
    this.map.words.fill(-1, running / 4, running / 4 + SOUPS);
    this.map.words.fill(0, populations / 4, populations / 4 + SOUPS);
    soups.forEach((bits, soup) => this.draw(bits, soup));
  }

  step(generations: number): void {
    const { routines, layout, map } = this;
    for (let done = 0; done < generations; done += MARGIN) this.pass();
    routines.recount(routines.list(layout.stale, map.count), this.now);
  }

  roomOf(soup: number): 'enough' | 'none' {
    return this.map.tilesOf[soup].length > MAX_TILES ? 'none' : 'enough';
  }

  population(soup: number): number {
    return this.map.words[(this.layout.populations >> 2) + soup];
  }

  cells(soup: number): number[][] {
    const { words, tilesOf } = this.map;
    const tiles = tilesOf[soup].filter((tile) => words[tile + POPULATION] > 0);
    tiles.sort((a, b) => words[a + X] - words[b + X] || words[a + Y] - words[b + Y]);
    const cells: number[][] = [];
    for (let first = 0, end = 0; first < tiles.length; first = end) {
      while (end < tiles.length && words[tiles[end] + X] === words[tiles[first] + X]) end++;
      for (let x = 0; x < SIDE; x++) {
        for (let i = first; i < end; i++) this.listWord(tiles[i], x, cells);
      }
    }
    return cells;
  }

  drop(soup: number): void {
    this.map.words[(this.layout.running >> 2) + soup] = 0;
  }

  paysFor(): boolean {
    return true;
  }

  private draw(bits: Uint32Array, soup: number): void {
    const { map, orbits } = this;
    for (let word = 0; word < bits.length; word++) {
      for (let left = bits[word] | 0; left !== 0; left &= left - 1) {
        for (const cell of orbits[32 * word + lowestBit(left)]) {
          const x = cell[0] + INSET;
          const y = cell[1] + INSET;
          const tile = map.tileAt(soup, (x / SIDE) | 0, (y / SIDE) | 0);
          map.words[tile - this.now + (x % SIDE)] |= 1 << (MARGIN + (y % SIDE));
        }
      }
    }
    for (const tile of [...map.tilesOf[soup]]) {
      map.mark(this.layout.stale, tile);
      this.wake(tile, 2 ** LINKS - 1);
    }
  }

  private listWord(tile: number, x: number, cells: number[][]): void {
    const { words } = this.map;
    const { planes } = this.windows;
    const first = tile - this.now + x;
    let live = words[first];
    for (let plane = 1; plane < planes; plane++) live |= words[first + plane * SIDE];
    for (; live !== 0; live &= live - 1) {
      const bit = lowestBit(live);
      let state = 0;
      for (let plane = 0; plane < planes; plane++) {
        state |= ((words[first + plane * SIDE] >> bit) & 1) << plane;
      }
      const y = bit - MARGIN;
      cells.push([words[tile + X] * SIDE + x - INSET, words[tile + Y] * SIDE + y - INSET, state]);
    }
  }

  private pass(): void {
    const { windows, layout, routines, map, now, next } = this;
    const length = routines.list(layout.woken, map.count);
    for (let i = 0; i < QUAD; i++) map.words[(layout.list >> 2) + length + i] = layout.nowhere;
    for (let first = 0; first < length; first += CHUNK) {
      const count = Math.min(CHUNK, length - first);
      routines.gatherAll(first, count, now);
      this.stepWindows(0, windows.spare, Math.ceil((4 * count) / windows.vectorBytes));
      const wanting = routines.scatterAll(first, count, next);
      for (let i = 0, at = layout.wanting >> 2; i < wanting; i++, at += 2) {
        this.wake(map.words[at], map.words[at + 1]);
      }
    }
    this.now = next;
    this.next = now;
  }

  /** Marks the tiles at some of a tile's links for the next pass, and makes those that are missing. */
  private wake(tile: number, links: number): void {
    const { map } = this;
    const { words } = map;
    const soup = words[tile + SOUP];
    const x = words[tile + X] - 1;
    const y = words[tile + Y] - 1;
    for (let left = links; left !== 0; left &= left - 1) {
      const link = lowestBit(left);
      map.mark(this.layout.woken, map.tileAt(soup, x + ((link / 3) | 0), y + (link % 3)));
    }
  }
}
