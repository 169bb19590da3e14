import { type Box, boxAt, mapBox, padded, shapeOf } from '../../cells/box';
import type { Cells } from '../../cells/cells';
import { planesOfTree, treeOfPlanes } from '../../cells/convert';
import { PlaneCells } from '../../cells/plane-cells';
import type { Tree } from '../../cells/tree';
import { boundsOf, populationOfTree } from '../../cells/tree-queries';
import { volume } from '../../grid';
import { planesOf } from '../../rule/law';
import { radiusOf } from '../../stencil';
import { advanceBoard } from '../advance';
import { boardEngine } from '../choose';
import { usualSide } from './clusters';
import { hasGates } from './kernel';
import { DEFAULT_MEMORY, type Stepper, type Terms } from './stepper';
import { Tiles } from './tiles';

/** A board beats tiles where it has this many live cells, and this share of it is alive. */
const [MIN_POPULATION, MIN_DENSITY] = [2 ** 16, 1 / 200];
/** Past this many cells, a board must be so much denser to be worth its memory too. */
const [LARGE_BOARD, LARGE_DENSITY] = [2 ** 26, 1 / 32];
/** A board has room on each side for so many generations, or this share of its side if that is more. */
const [MIN_ROOM, ROOM_SHARE] = [32, 1 / 16];
/** Chaos spreads far slower than light, so a board lasts about this many times its room. */
const LIFETIME = 2;
/** To leave a board costs about so many of its generations, so one that has thinned stays that long. */
const LINGERING = 128;
/** A board is held this many times over: in its engine, and on the way in and out. */
const COPIES = 6;
/** Coordinates up to this level are 32-bit integers. */
const NEAR_LEVEL = 31;

/**
 * The engine whose cost follows the cells. Chaos that fills its bounds runs on a board with room
 * around it, which is made anew when the cells come near its edge. All else runs on tiles.
 */
export class TilesOrBoard implements Stepper {
  private tiles: Tiles | undefined;
  /** Tiles are looked at again when there are this many. */
  private lookAt = 0;
  private board: PlaneCells | undefined;
  /** The generations for which the board's edge is known to be out of reach. */
  private room = 0;
  /** How many more generations it may stay on a board that has thinned. */
  private grace = LINGERING;

  constructor(
    tree: Tree,
    private readonly terms: Terms,
  ) {
    this.restart(tree);
  }

  get bytes(): number {
    const { board, tiles, terms } = this;
    return board ? this.bytesOf(board.box, planesOf(terms.law)) : tiles!.bytes;
  }

  restart(tree: Tree): void {
    const population = tree.level <= NEAR_LEVEL ? populationOfTree(tree) : 0n;
    const box = this.boxFor(population, () => boundsOf(tree)!);
    [this.board, this.room] = [box && new PlaneCells(box, planesOfTree(tree, box)), 0];
    if (box) return;
    if (this.tiles) this.tiles.restart(tree);
    else this.tiles = Tiles.of(tree, this.terms.law, this.terms);
    this.lookAt = 2 * this.tiles.size + 128;
  }

  advance(limit: bigint, deadline: number): bigint {
    if (!this.board && this.tiles!.size > this.lookAt) this.lookAgain(this.tiles!);
    if (this.board && this.room === 0) this.findRoom(this.board);
    const { board, terms } = this;
    if (!board) return this.tiles!.advance(limit, deadline);
    const shape = shapeOf(board.box);
    const engine = boardEngine({ shape, edges: shape.map(() => 'dead') }, terms.law);
    const generations = Math.min(this.room, Number(limit));
    const outlook = Math.min(LIFETIME * this.room, Number(limit));
    const reached = advanceBoard(engine, board, {
      generations,
      outlook,
      deadline,
      threads: terms.threads,
    });
    this.board = reached.cells;
    this.room -= reached.generations;
    return BigInt(reached.generations);
  }

  tree(): Tree {
    return this.treeLater()?.() ?? this.tiles!.tree();
  }

  treeLater(): (() => Tree) | undefined {
    const { board } = this;
    return board && (() => treeOfPlanes(board.planes, board.box));
  }

  population(): bigint {
    return this.board?.population ?? this.tiles!.population();
  }

  bounds(): Box<bigint> | undefined {
    return this.board ? this.board.bounds : this.tiles!.bounds();
  }

  cellsIn(box: Box): Cells {
    return this.board ?? this.tiles!.cellsIn(box);
  }

  release(): void {
    this.tiles?.release();
  }

  private lookAgain(tiles: Tiles): void {
    this.lookAt = 2 * tiles.size;
    if (tiles.population() >= MIN_POPULATION) this.restart(tiles.tree());
  }

  private findRoom(board: PlaneCells): void {
    const box = this.boxFor(board.population, () => board.bounds!);
    const roomIn = ({ min, max }: Box) => {
      const cells = mapBox(board.bounds!, Number);
      const gaps = min.flatMap((at, axis) => [cells.min[axis] - at, max[axis] - cells.max[axis]]);
      return Math.floor(Math.min(...gaps) / radiusOf(this.terms.law.neighbourhood));
    };
    if (box) {
      // A new shape needs a new kernel, so the old one serves while it has half the room.
      this.board = 2 * roomIn(board.box) >= roomIn(box) ? board : board.fitted(box);
      [this.room, this.grace] = [roomIn(this.board.box), LINGERING];
      return;
    }
    this.room = board.bounds ? Math.min(this.grace, roomIn(board.box)) : 0;
    this.grace -= this.room;
    if (this.room < MIN_ROOM / 4) this.restart(this.tree());
  }

  /** A box with room around some cells, if they are worth a board. */
  private boxFor(population: bigint, bounds: () => Box<bigint>): Box | undefined {
    const { law, memory = DEFAULT_MEMORY } = this.terms;
    if (population < MIN_POPULATION || !hasGates(law)) return undefined;
    const cells = mapBox(bounds(), Number);
    const shortest = Math.min(...shapeOf(cells));
    const room = Math.max(MIN_ROOM * radiusOf(law.neighbourhood), Math.ceil(ROOM_SHARE * shortest));
    const roomy = padded(
      cells,
      cells.min.map(() => room),
    );
    const box = boxAt(roomy.min, shapeOf(roomy).map(usualSide));
    const fits = this.bytesOf(box, planesOf(law)) <= Math.min(memory, DEFAULT_MEMORY);
    const live = Number(population);
    const most = Math.min(live / MIN_DENSITY, LARGE_BOARD + live / LARGE_DENSITY);
    return fits && volume(shapeOf(box)) <= most ? box : undefined;
  }

  private bytesOf(box: Box, planes: number): number {
    return (COPIES * planes * volume(shapeOf(box))) / 8;
  }
}
