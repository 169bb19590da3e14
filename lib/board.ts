import { type BoardOptions, startFrom } from './board/options';
import { landings } from './cells/across-edges';
import { type Box, boxOfShape, frozenBox, shapeOf } from './cells/box';
import type { Cells } from './cells/cells';
import { listCoords, PlaneCells } from './cells/plane-cells';
import { cellsFromPlanes, checkBoardSize, setState } from './cells/planes';
import { UNION } from './cells/set-operations';
import { asInterleaved, cellsIn, type Coord } from './coords';
import { type Edge, type Grid, isPlain } from './edges';
import { advanceBoard } from './engine/advance';
import { checkStepOptions, type StepOptions } from './engine/board-engine';
import { type BestEngine, boardEngine } from './engine/choose';
import { countInKernel, stepWithNoise } from './engine/experiments';
import { LifeError } from './errors';
import { checkedIndex, coordOf, frozenGrid, toCoord, toIndex, volume } from './grid';
import { checkNoiseFits, type Noise, noiseFrom, type NoiseOptions } from './noise';
import { rememberShape } from './only-shape';
import { lawOf } from './rule/bind';
import { planesOf } from './rule/law';
import { parseRule, withTableRead } from './rule/parse';
import type { Rule, RuleSpec } from './rule/rule';
import { Space, withParts } from './space';
import { checkState, toVector } from './space/checks';
import { type BoardParts, type Parts, partsOf } from './space/parts';
import { greatest, isSafe, least, type Whole } from './whole';

/** What `toJSON` gives, and `createBoard` takes back. */
export interface BoardJson extends Grid {
  /** A cell function has no string, and stays a `Rule`. */
  readonly rule: string | Rule;
  readonly noise?: Noise;
  readonly generation: number;
  readonly alive: number[][];
  readonly states?: number[];
}

/** Checks that the rule and the generation suit a board. The cells lie on the grid. */
export let boardOf: (parts: BoardParts) => Board;

/** What all the generations of a board share. */
interface Ground {
  readonly grid: Grid;
  readonly extent: Box;
  /** Chosen at the first step. */
  engine?: BestEngine;
}

/** One generation of a bounded grid, with a bit for each cell. A cell is an index or a coordinate. */
export class Board extends Space<number | Coord> implements Grid {
  readonly shape: readonly number[];
  readonly edges: readonly Edge[];
  readonly generation: number;
  readonly #cells: PlaneCells;
  readonly #ground: Ground;

  static {
    boardOf = (parts) => {
      lawOf(parts.rule, parts.grid.shape.length);
      checkBoardSize(parts.grid.shape, parts.rule);
      const grid = frozenGrid(parts.grid);
      return new Board({ ...parts, grid }, { grid, extent: frozenBox(boxOfShape(grid.shape)) });
    };
  }

  private constructor(parts: Parts, ground: Ground) {
    super(parts);
    checkNoiseFits(parts.noise, parts.rule);
    this.shape = ground.grid.shape;
    this.edges = ground.grid.edges;
    this.generation = checkGeneration(parts.generation);
    this.#cells = parts.cells as PlaneCells;
    this.#ground = ground;
    Object.freeze(this);
  }

  get [Symbol.toStringTag](): string {
    return 'Board';
  }

  get grid(): Grid {
    return this.#ground.grid;
  }

  get extent(): Box {
    return this.#ground.extent;
  }

  get isPacked(): boolean {
    return true;
  }

  get byteLength(): number {
    return Math.ceil(volume(shapeOf(this.#cells.box)) / 8) * planesOf(this.rule);
  }

  /** `toCoord` bound to this grid, and safe to pass to `map`. */
  get toCoord(): (index: number) => number[] {
    return (index) => toCoord(index, this);
  }

  /** `toIndex` bound to this grid, and safe to pass to `map`. */
  get toIndex(): (coord: Coord) => number {
    return (coord) => toIndex(coord, this);
  }

  /** Every cell's state, in a new array in which the first axis runs fastest. */
  cells(): Uint8Array {
    return cellsFromPlanes(this.#cells.planesIn(this.extent), volume(this.shape));
  }

  coords(): Int32Array {
    const length = this.population * this.dimensions;
    if (length > 2 ** 32 || this.shape.some((size) => size > 2 ** 31)) {
      throw new LifeError(
        `An Int32Array cannot hold the coordinates of ${this.population} cells on a ${this.shape.join('×')} grid: the limits are 2^32 numbers, each below 2^31; use cells()`,
      );
    }
    const coords = new Int32Array(length);
    listCoords(this.#cells, coords);
    return asInterleaved(coords, this.dimensions);
  }

  get(cell: number | Coord): number {
    return this.#cells.stateAt(coordOf(checkedIndex(cell, this.shape), this.shape));
  }

  with(cells: Iterable<number | Coord>, state = 1): this {
    checkState(state, this.rule, this.dimensions);
    const planes = this.#cells.planesIn(this.extent).map((words) => words.slice());
    for (const cell of cellsIn('The cells', cells)) {
      setState(planes, checkedIndex(cell, this.shape), state);
    }
    return withParts(this, { cells: new PlaneCells(this.extent, planes) });
  }

  /** Cells follow the edges: they wrap, turn back at a mirror, and are lost past a dead edge. */
  translate(offset: Coord<Whole>): this {
    const { grid, extent } = this;
    // Every gluing repeats within twice the number of cells, and a dead edge keeps nothing that far.
    const round = 2n * BigInt(volume(grid.shape));
    const by = toVector('An offset', offset, this.dimensions).map((by, axis) =>
      grid.edges[axis] === 'dead' ? greatest(-round, least(by, round)) : by % round,
    );
    // Plain edges take one axis at a time, which cuts the cells in two and not in 2^n.
    const moves = grid.edges.every(isPlain)
      ? by.flatMap((step, axis) => (step ? [by.map(() => 0n).with(axis, step)] : []))
      : [by];
    const moved = (cells: Cells, move: bigint[]) =>
      landings(cells.translated(move), grid).reduce(
        (all, part) => all.combined(UNION, part),
        PlaneCells.empty(extent, planesOf(this.rule)),
      );
    return withParts(this, { cells: moves.reduce(moved, this.#cells) });
  }

  /** A suffix on the rule may change the edges, but not the shape. */
  override withRule(spec: RuleSpec): this {
    const rule = parseRule(spec, this.dimensions);
    const { grid = this.grid } = rule;
    checkBoardSize(this.shape, rule);
    if (`${grid.shape}` === `${this.shape}`) return super.withRule(rule);
    throw new LifeError(
      `The rule names a ${grid.shape.join('×')} grid, but the board is ${this.shape.join('×')}; drop its suffix, or use createBoard({ pattern: board, rule })`,
    );
  }

  /** The same cells with other noise, or with none. */
  withNoise(noise: NoiseOptions | undefined): this {
    return withParts(this, { noise: noiseFrom(noise) });
  }

  toJSON(): BoardJson {
    const { rule, noise, generation } = this;
    return {
      ...this.grid,
      rule: rule.isCompiled ? (rule.table ?? rule.toString(this.dimensions)) : rule,
      ...(noise && { noise }),
      generation,
      alive: this.alive(),
      ...(rule.states > 2 && { states: [...this.states()] }),
    };
  }

  /** @internal */
  protected remade(parts: Parts): this {
    const { grid = this.grid, rule } = parts;
    if (grid === this.grid && rule === this.rule) return new Board(parts, this.#ground) as this;
    return rememberShape(boardOf({ ...parts, cells: parts.cells as PlaneCells, grid })) as this;
  }

  /** @internal */
  protected advanced(limit: bigint, deadline: number, options: StepOptions = {}): this {
    const { rule, noise, notes, generation } = partsOf(this);
    checkGeneration(generation + limit);
    checkStepOptions(options);
    if (limit === 0n) return this;
    const [{ grid, extent }, engine] = [this, this.#engine];
    const job = { generations: Number(limit), deadline, threads: options.threads };
    const start = this.#cells.fitted(extent);
    const { cells, generations } = noise
      ? stepWithNoise(engine, start, { ...job, noise, from: this.generation })
      : advanceBoard(engine, start, job);
    return new Board(
      { cells, rule, grid, noise, notes, generation: generation + BigInt(generations) },
      this.#ground,
    ) as this;
  }

  /** @internal */
  protected override countInto(list: Float64Array, every: bigint, options: StepOptions = {}): this {
    const { noise, generation: from } = this;
    const generation = BigInt(from) + BigInt(list.length - 1) * every;
    checkGeneration(generation);
    const start = this.#cells.fitted(this.extent);
    const series = { ...options, list, every: Number(every), noisy: noise && { noise, from } };
    const cells = countInKernel(this.#engine, start, series);
    return cells ? withParts(this, { cells, generation }) : super.countInto(list, every, options);
  }

  get #engine(): BestEngine {
    return (this.#ground.engine ??= boardEngine(this.grid, lawOf(this.rule, this.dimensions)));
  }
}

function checkGeneration(generation: bigint): number {
  if (isSafe(generation)) return Number(generation);
  throw new LifeError(
    `A board counts up to 2^53 generations, short of ${generation}; go on from its cells() to count afresh`,
  );
}

export const boardFrom = (options: BoardOptions = {}): Board =>
  boardOf(startFrom(withTableRead(options)));
