import { type Box, mapBox, shapeOf } from './cells/box';
import type { Blocks, Cells } from './cells/cells';
import { componentsOf } from './cells/components';
import { cellsFromPlanes } from './cells/planes';
import { DIFFERENCE, INTERSECTION, type SetOperation, UNION, XOR } from './cells/set-operations';
import { type Coord, type Interleaved, separated } from './coords';
import type { Grid } from './edges';
import { deadlineAfter, type StepOptions } from './engine/board-engine';
import { checkInteger, LifeError, show } from './errors';
import { gridOfLayer, reordered, volume } from './grid';
import { hashWords } from './hash';
import { describeNoise, type Noise } from './noise';
import { ruleOfLayer } from './rule/layer';
import { readRule } from './rule/parse';
import type { Rule, RuleSpec } from './rule/rule';
import { adjacencyOf } from './space/adjacency';
import { checkOnGrid, listable, MAX_PLAIN_NUMBERS, repacked, toBox } from './space/checks';
import { toInterval, toNumber, toOrder, toVector, toViewBox, underRule } from './space/checks';
import { descriptionOf, type Displayed, headingOf, linesOf, pictureOf } from './space/display';
import { type Exact, type Parts, PARTS, type View } from './space/parts';
import { checkWhole, type Whole } from './whole';

export interface SeriesOptions {
  /** How many generations lie between one entry and the next. @default 1 */
  readonly every?: Whole;
}

/** The seam through which services make spaces like others. It is not public. */
export let withParts: <Kind extends Space>(space: Kind, changes: Partial<Parts>) => Kind;
/** `populations`, for a run that goes on from its last space. It is not public either. */
export let countInto: (
  space: Space,
  list: Float64Array,
  every: bigint,
  options: StepOptions,
) => Space;

/**
 * One generation of cells under a rule: an immutable value. A `Board` packs a bounded grid, and a
 * `Pattern` keeps only what is alive. Whatever gives a space gives one of the same kind.
 */
export abstract class Space<Cell = Coord, Options extends StepOptions = StepOptions> {
  readonly dimensions: number;
  readonly rule: Rule;
  readonly #parts: Parts;
  #hash: number | undefined;

  static {
    withParts = (space, changes) => space.#changed(changes);
    countInto = (space, ...rest) => space.countInto(...rest);
  }

  /** Jest's `toEqual` and Node's `deepEqual` see no private field, so this shows them the cells. */
  static readonly #contents: PropertyDescriptor = {
    enumerable: true,
    get(this: Space) {
      const words = () => this.#whole.words.map((some) => some.slice());
      return [headingOf(this.#displayed), ...(linesOf(this.#displayed) ?? words())];
    },
  };

  /** @internal */
  protected constructor(parts: Parts) {
    if (!parts?.cells) throw new LifeError('Make a space with createBoard or createPattern');
    this.dimensions = parts.cells.dimensions;
    this.rule = parts.rule;
    this.#parts = parts;
    Object.defineProperty(this, 'contents', Space.#contents);
  }

  abstract readonly generation: number;
  /** Undefined in unbounded space. */
  abstract readonly grid: Grid | undefined;
  /** Every coordinate that a cell may have. It is infinite along an unbounded axis. */
  abstract readonly extent: Box;
  /** Whether every cell of the grid takes memory, as on a board, and not just the live ones. */
  abstract readonly isPacked: boolean;
  /** About how much memory the cells take. */
  abstract readonly byteLength: number;
  abstract readonly [Symbol.toStringTag]: string;

  /** The state of one cell. */
  abstract get(cell: Cell): number;
  /** This space with the given cells put in `state`. */
  abstract with(cells: Iterable<Cell>, state?: number): this;
  abstract translate(offset: Coord<Whole>): this;
  /** The live cells, last axis slowest, interleaved: x0, y0, x1, y1 and so on. */
  abstract coords(): Interleaved;
  /** Plain options from which `createBoard` or `createPattern` makes this space again. */
  abstract toJSON(): object;
  /** @internal Checks that the parts suit this kind of space. */
  protected abstract remade(parts: Parts): this;
  /** @internal Stops short soon after `performance.now()` passes the deadline. */
  protected abstract advanced(generations: bigint, deadline: number, options?: Options): this;

  /** @internal */
  get [PARTS](): Parts {
    return this.#parts;
  }

  /** Only a board can have any. */
  get noise(): Noise | undefined {
    return this.#parts.noise;
  }

  get exact(): Exact {
    const { cells, generation } = this.#parts;
    return {
      generation,
      get population() {
        return cells.population;
      },
      get bounds() {
        return cells.bounds;
      },
    };
  }

  /** How many cells are alive, that is, in any state but 0. */
  get population(): number {
    return toNumber('population', this.#parts.cells.population);
  }

  /** The smallest box around the live cells; undefined if there are none. */
  get bounds(): Box | undefined {
    const { bounds } = this.#parts.cells;
    return bounds && mapBox(bounds, (at) => toNumber('bounds', at));
  }

  /** The live cells as plain coordinates, in the order of `coords()`. */
  alive(): number[][] {
    listable(this.#parts.cells, MAX_PLAIN_NUMBERS);
    return separated(this.coords(), this.dimensions);
  }

  /** The states of the live cells, in the order of `coords()`. */
  states(): Uint8Array {
    const { cells } = this.#parts;
    const states = new Uint8Array(listable(cells));
    if (this.rule.states === 2) return states.fill(1);
    let end = 0;
    cells.forEachRun((_, length, state) => states.fill(state, end, (end += length)));
    return states;
  }

  /** A flat frame of a view: for each entry, 0 if it is empty, or else one of its states. */
  sample(view: View): Uint8Array {
    const { box, scale } = toViewBox(view, this.dimensions);
    if (scale > 1) return this.blocks(view).states;
    return cellsFromPlanes(this.#parts.cells.planesIn(box), volume(shapeOf(box)));
  }

  /** `sample`, and beside it how many live cells each entry covers. */
  blocks(view: View): Blocks {
    const { box, scale } = toViewBox(view, this.dimensions);
    return this.#parts.cells.blocksIn(box, scale);
  }

  /** The cell that each offset of the rule reads, less those past a dead edge. */
  neighboursOf(cell: Coord): number[][] {
    const centre = toVector('A coordinate', cell, this.dimensions).map(Number);
    return adjacencyOf(this.rule, this.grid, this.extent).neighboursOf(centre);
  }

  /** The space `generations` later. */
  step(generations: Whole = 1, options?: Options): this {
    return this.advanced(
      checkWhole('The number of generations', generations, 0),
      Infinity,
      options,
    );
  }

  /** As much of `step(generations)` as fits in about that time, which may be none of it. */
  stepFor(milliseconds: number, generations: Whole, options?: Options): this {
    const limit = checkWhole('The number of generations', generations, 0);
    return this.advanced(limit, deadlineAfter(milliseconds), options);
  }

  /** This space, then every `every`-th generation up to `generations`, or without end. */
  trajectory(generations: Whole = Infinity, options: SeriesOptions = {}): Generator<this, void> {
    const last =
      generations === Infinity ? Infinity : checkWhole('The number of generations', generations, 0);
    return series(this, toInterval(options), last);
  }

  /** The population of each space of `trajectory`. */
  populations(generations: Whole, options: SeriesOptions = {}): Float64Array {
    const steps = checkWhole('The number of generations', generations, 0) / toInterval(options);
    const list = new Float64Array(
      checkInteger('The number of populations', Number(steps) + 1, 1, 2 ** 28),
    );
    this.countInto(list, toInterval(options));
    return list;
  }

  /** @internal Fills a list with the population of every `every`-th generation, and gives the last. */
  protected countInto(list: Float64Array, every: bigint, options?: Options): this {
    return list.reduce((before, _, i) => {
      const space = i === 0 ? before : before.step(every, options);
      list[i] = space.population;
      return space;
    }, this);
  }

  /** This space with one cell put in `state`. */
  set(cell: Cell, state = 1): this {
    return this.with([cell], state);
  }

  /** The same cells under another rule. The grid stays, unless the rule names one. */
  withRule(spec: RuleSpec): this {
    const { rule, grid = this.grid } = readRule(spec, this.dimensions);
    return this.#changed({ cells: underRule(this.#parts.cells, this.rule, rule), rule, grid });
  }

  /** The cells of both. Where both have one, the other's state wins. */
  union(other: Space): this {
    return this.#combined('union', UNION, other);
  }

  /** The cells of this space that are alive in the other too. */
  intersect(other: Space): this {
    return this.#combined('intersect', INTERSECTION, other);
  }

  /** The cells of this space that are dead in the other. */
  subtract(other: Space): this {
    return this.#combined('subtract', DIFFERENCE, other);
  }

  /** The cells that are alive in just one of the two. */
  xor(other: Space): this {
    return this.#combined('xor', XOR, other);
  }

  /** Swaps the two ends of a bounded axis, and negates the coordinates on any other. */
  reflect(axis: number): this {
    const { min, max } = this.extent;
    const ends = min[this.#checkAxis(axis)] + max[axis];
    const back = min.map(() => 0n).with(axis, BigInt(Number.isNaN(ends) ? 0 : ends) + 1n);
    return this.#changed({ cells: this.#parts.cells.mirrored(axis).translated(back) });
  }

  /** Reorders the axes, and those of the grid: axis i becomes what axis `order[i]` was. */
  permute(order: Iterable<number>): this {
    const [axes, { cells, grid }] = [toOrder(order, this.dimensions), this.#parts];
    return this.#changed({
      cells: cells.permuted(axes),
      grid: grid && { shape: reordered(grid.shape, axes), edges: reordered(grid.edges, axes) },
    });
  }

  /** A quarter turn that takes axis `from` to axis `to`. */
  rotate(from = 0, to = 1): this {
    if (this.#checkAxis(from) === this.#checkAxis(to)) {
      throw new LifeError(`A turn takes one axis to another, but got axis ${from} twice`);
    }
    const swap = [...this.extent.min.keys()].with(from, to).with(to, from);
    return this.permute(swap).reflect(from);
  }

  /** The cells within a box, where they are. */
  crop(box: Box<Whole>): this {
    return this.#changed({ cells: this.#parts.cells.cropped(toBox(box, this.dimensions)) });
  }

  /** The layer at one coordinate of an axis, as a space without that axis. */
  slice(axis: number, at: Whole): this {
    if (this.dimensions === 1) throw new LifeError('A 1D space has no slices; get gives one cell');
    const [{ cells, grid }, { min, max }] = [this.#parts, this.extent];
    const layer = checkWhole('The coordinate of a slice', at);
    if (layer < min[this.#checkAxis(axis)] || layer > max[axis]) {
      throw new LifeError(
        `Axis ${axis} runs from ${min[axis]} to ${max[axis]}, so it has no slice at ${at}`,
      );
    }
    return this.#changed({
      cells: cells.sliced(axis, layer),
      rule: ruleOfLayer(this.rule, this.dimensions, axis),
      grid: grid && gridOfLayer(grid, axis),
    });
  }

  /** The groups of live cells that the rule's neighbourhood joins, across the edges too. */
  components(): this[] {
    listable(this.#parts.cells, MAX_PLAIN_NUMBERS);
    const groups = componentsOf(this.#parts.cells, adjacencyOf(this.rule, this.grid, this.extent));
    return groups.map((cells) => this.#changed({ cells, notes: undefined }));
  }

  /**
   * Compares kind, cells, grid, rule and noise. The generation counts only with noise, whose draws
   * follow from it, so a repeat always reveals a cycle.
   */
  equals(other: unknown): boolean {
    if (!(other instanceof Space) || other.constructor !== this.constructor) return false;
    return (
      this.dimensions === other.dimensions &&
      (this.grid === other.grid || JSON.stringify(this.grid) === JSON.stringify(other.grid)) &&
      this.rule.equals(other.rule) &&
      this.#draws === other.#draws &&
      this.#whole.equals(other.#whole)
    );
  }

  hashCode(): number {
    return (this.#hash ??= this.#whole.words.reduce(hashWords, this.rule.hashCode()));
  }

  /** A picture of a small space, in slices above 2D, and a summary of a large one. */
  toString(): string {
    return pictureOf(this.#displayed)?.join('\n') ?? descriptionOf(this.#displayed);
  }

  /** @internal */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return descriptionOf(this.#displayed);
  }

  /** @internal */
  [Symbol.for('fast-check/toStringMethod')](): string {
    return descriptionOf(this.#displayed);
  }

  get #draws(): string | undefined {
    const { noise, generation } = this.#parts;
    return noise && `${generation} ${describeNoise(noise)}`;
  }

  get #whole(): Cells {
    return this.#parts.cells.fitted(this.extent);
  }

  get #displayed(): Displayed {
    return { ...this.#parts, kind: this[Symbol.toStringTag], extent: this.extent };
  }

  #changed(changes: Partial<Parts>): this {
    return this.remade({ ...this.#parts, ...changes });
  }

  #checkAxis(axis: number): number {
    return checkInteger('An axis', axis, 0, this.dimensions - 1);
  }

  #combined(name: string, operation: SetOperation, other: Space): this {
    if (!(other instanceof Space) || other.dimensions !== this.dimensions) {
      const got = other instanceof Space ? `a ${other.dimensions}D one` : show(other);
      throw new LifeError(
        `${name} takes another ${this.dimensions}D pattern or board, but got ${got}`,
      );
    }
    const adds = operation.theirsAlone !== 0;
    if (adds) checkOnGrid(other.#parts.cells, this.extent);
    const theirs = (adds ? underRule : repacked)(other.#parts.cells, other.rule, this.rule);
    const { notes } = this.#parts;
    return this.#changed({
      cells: this.#whole.combined(operation, theirs),
      // What two parts make is neither of them, and what is said of one is not true of it.
      notes: adds ? undefined : notes,
    });
  }
}

export function checkSpace(value: unknown): asserts value is Space {
  if (value instanceof Space) return;
  throw new LifeError(`Expected a Board or a Pattern, but got ${show(value)}`);
}

function* series<Kind extends Space<unknown>>(
  space: Kind,
  every: bigint,
  last: Whole,
): Generator<Kind, void> {
  yield space;
  for (let at = every; at <= last; at += every) yield (space = space.step(every));
}
