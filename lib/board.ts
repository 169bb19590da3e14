import type { Edge } from './edges';
import { advance, checkThreads, type StepOptions } from './engine/choose';
import {
  cellsFromPlanes,
  hashPlanes,
  occupied,
  type Planes,
  samePlanes,
  setState,
  stateAt,
} from './cells/planes';
import { Contents } from './engine/contents';
import { listCoords } from './cells/bit-routines';
import { checkInteger, checkKeys, LifeError, show } from './errors';
import {
  checkedIndex,
  type Coord,
  type Grid,
  isCollection,
  toCoord,
  toIndex,
  volume,
} from './grid';
import { lawOf } from './rule/bind';
import { planesOf } from './rule/law';
import type { Rule } from './rule/rule';

export type { StepOptions };

/** All that a board is, but for its cells. */
export interface Setting {
  readonly grid: Grid;
  readonly rule: Rule;
  readonly generation: number;
}

const MAX_BITS = 2 ** 32;

/** The seam through which services and engines make and read boards. It is not public. */
export let fromContents: (setting: Setting, contents: Contents) => Board;
export let contentsOf: (board: Board) => Contents;

/** One generation of a bounded grid: an immutable value, with a bit for each cell. */
export class Board implements Grid {
  readonly shape: readonly number[];
  readonly edges: readonly Edge[];
  readonly rule: Rule;
  readonly generation: number;
  readonly #contents: Contents;
  #hash: number | undefined;

  static {
    fromContents = (setting, contents) => new Board(setting, contents);
    contentsOf = (board) => board.#contents;
  }

  /** Jest's `toEqual` and Node's `deepEqual` see no private field, so this shows them the cells. */
  static readonly #bits: PropertyDescriptor = {
    enumerable: true,
    get(this: Board) {
      return this.#contents.planes.map((words) => words.slice());
    },
  };

  private constructor(setting: Setting, contents: Contents) {
    if (!(contents instanceof Contents)) throw new LifeError('Make a board with createBoard');
    const { grid, rule, generation } = setting;
    this.shape = Object.freeze(grid.shape);
    this.edges = Object.freeze(grid.edges);
    this.rule = rule;
    this.generation = generation;
    this.#contents = contents;
    Object.freeze(Object.defineProperty(this, 'bits', Board.#bits));
  }

  get dimensions(): number {
    return this.shape.length;
  }

  /** How many cells are in any state but 0. */
  get population(): number {
    return this.#contents.population;
  }

  /** `toCoord` bound to this grid, and safe to pass to `map`. */
  get toCoord(): (index: number) => number[] {
    return (index) => toCoord(index, this);
  }

  /** `toIndex` bound to this grid, and safe to pass to `map`. */
  get toIndex(): (coord: Coord) => number {
    return (coord) => toIndex(coord, this);
  }

  /** The board `generations` later. The generations between are never unpacked. */
  step(generations = 1, options: StepOptions = {}): Board {
    const later = settingAfter(this, generations);
    checkKeys('the options of step', options, ['threads']);
    checkThreads(options);
    if (generations === 0) return this;
    const law = lawOf(this.rule, this.dimensions);
    return new Board(later, advance(later.grid, law, this.#contents, generations, options));
  }

  /** Every cell's state, in a new array in which the first axis runs fastest. */
  cells(): Uint8Array {
    return cellsFromPlanes(this.#contents.planes, volume(this.shape));
  }

  /** The cells in any state but 0, in index order, interleaved: x0, y0, z0, x1, y1, z1 and so on. */
  coords(): Int32Array {
    const length = this.population * this.dimensions;
    if (length > 2 ** 32 || this.shape.some((size) => size > 2 ** 31)) {
      throw new LifeError(
        `An Int32Array cannot hold the coordinates of ${this.population} cells on a ${this.shape.join('×')} grid: the limits are 2^32 numbers, each below 2^31; use cells()`,
      );
    }
    const coords = new Int32Array(length);
    listCoords(occupied(this.#contents.planes), this.shape, coords);
    return coords;
  }

  /** The state of one cell, named by index or coordinate. */
  get(cell: number | Coord): number {
    return stateAt(this.#contents.planes, checkedIndex(cell, this.shape));
  }

  /** This board with the given cells, named by index or coordinate, put in `state`. */
  with(cells: Iterable<number | Coord>, state = 1): Board {
    checkInteger(`A state of ${this.rule}`, state, 0, this.rule.states - 1);
    if (!isCollection(cells)) {
      throw new LifeError(`Give the cells as a list of indices or coordinates, not ${show(cells)}`);
    }
    const planes = this.#contents.planes.map((words) => words.slice());
    for (const cell of cells) setState(planes, checkedIndex(cell, this.shape), state);
    return new Board(settingAfter(this, 0), new Contents(planes));
  }

  /** Compares cells, grid and rule but not the generation, so that a repeat reveals a cycle. */
  equals(other: unknown): boolean {
    return (
      other instanceof Board &&
      JSON.stringify([this.shape, this.edges]) === JSON.stringify([other.shape, other.edges]) &&
      this.rule.equals(other.rule) &&
      // This tells most boards apart without unpacking them.
      this.population === other.population &&
      samePlanes(this.#contents.planes, other.#contents.planes)
    );
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    const { shape, rule, generation, population } = this;
    return `Board ${shape.join('×')}, ${rule.toString(shape.length)}, generation ${generation}, population ${population}`;
  }

  hashCode(): number {
    return (this.#hash ??= hashPlanes(this.#contents.planes, this.rule.hashCode()));
  }
}

export function settingAfter(
  { shape, edges, rule, generation }: Board,
  generations: number,
): Setting {
  checkInteger('The number of generations', generations, 0);
  if (!Number.isSafeInteger(generation + generations)) {
    throw new LifeError(
      `A board counts up to 2^53 generations, and this one is at ${generation}; go on from its cells() to count afresh`,
    );
  }
  return { grid: { shape, edges }, rule, generation: generation + generations };
}

/** A board's own planes, which the caller must not change. */
export const toPlanes = (board: Board): Planes => contentsOf(board).planes;

/** A board that takes the planes as its own. Throws if the rule does not fit the grid. */
export function fromPlanes(setting: Setting, planes: Planes): Board {
  lawOf(setting.rule, setting.grid.shape.length);
  return fromContents(setting, new Contents(planes));
}

/** Refuses a board past the limit before anything is allocated for it. */
export function checkBoardSize(shape: readonly number[], rule: Rule): void {
  const limit = Math.floor(MAX_BITS / planesOf(rule));
  if (volume(shape) > limit) {
    throw new LifeError(
      `A ${shape.join('×')} board has ${volume(shape)} cells, past the limit of ${limit} for ${rule.states} states; use a smaller grid, or createPattern if most of it is empty`,
    );
  }
}
