import { Board } from './board';
import { Canvas } from './cells/canvas';
import type { EngineOptions } from './engine/sparse/stepper';
import { forEachCell, forEachRun } from './cells/runs';
import { type Box, boundsOf, populationOf } from './cells/tree-queries';
import { sampleOf, stateAt, type View } from './cells/tree-queries';
import { mirrored, overlaid, permuted, translated, withPlanes } from './cells/tree-algebra';
import { hashTree, sameTree, type Tree } from './cells/tree';
import { checkInteger, LifeError, show } from './errors';
import type { Coord, Grid } from './grid';
import { checkCollection, checkLaw, checkOnGrid, checkView, listable } from './pattern/checks';
import { toCell, toNumber, toOrder, toVector, underRule, type Whole } from './pattern/checks';
import { partsFrom, partsOfBoard, type PatternOptions } from './pattern/create';
import { lifted, type LiftOptions } from './pattern/lift';
import type { Exact, Parts } from './pattern/parts';
import { placeOnBoard, type PlaceOptions } from './pattern/placing';
import { Run } from './pattern/run';
import { lawOf } from './rule/bind';
import { planesOf } from './rule/law';
import { readRule } from './rule/parse';
import type { Rule, RuleSpec } from './rule/rule';

export { gridOrigin } from './pattern/boards';
export type { Box, EngineOptions, Exact, LiftOptions, PatternOptions, PlaceOptions, View };

/*
 * The seam through which services make and read patterns. It is not public. In engine/sparse:
 *
 *   making a tree    `Canvas` (runs or bit rows, in any order), `treeOfGraph` (macrocell nodes)
 *   reading a tree   `forEachRun` and `forEachCell` (reading order), `writeGraph` (macrocell
 *                    nodes), `forEachBlock` (populations at a scale)
 *   moving a tree    `translated`, which takes BigInts; the readers take cells within ±2^53
 *   many small runs  `Tiles`, which is loaded, stepped and read without making trees
 */
let partsOf: (pattern: Pattern) => Parts;
/** Checks that the rule can run on the grid, and that the cells fit both. */
export let fromParts: (parts: Parts) => Pattern;
export const treeOf = (pattern: Pattern): Tree => partsOf(pattern).tree;
export const withParts = (pattern: Pattern, changes: Partial<Parts>): Pattern =>
  fromParts({ ...partsOf(pattern), ...changes });

/** Begins a step that is taken in slices. */
export function startRun(pattern: Pattern, generations: Whole, options: EngineOptions = {}): Run {
  const later = (tree: Tree, generation: bigint) => withParts(pattern, { tree, generation });
  return new Run(pattern, { tree: treeOf(pattern), later }, generations, options);
}

/** One generation of sparse, usually unbounded, space: an immutable value. */
export class Pattern {
  readonly dimensions: number;
  readonly rule: Rule;
  /** The grid that its file or rule named, centred on the origin; undefined in unbounded space. */
  readonly grid: Grid | undefined;
  readonly name: string | undefined;
  readonly author: string | undefined;
  readonly comments: readonly string[];
  readonly #parts: Parts;
  #bounds: Box<bigint> | undefined;
  #hash: number | undefined;

  static {
    partsOf = (pattern) => pattern.#parts;
    fromParts = (parts) => new Pattern(parts);
  }

  /** Jest's `toEqual` and Node's `deepEqual` see no private field, so this shows them the cells. */
  static readonly #contents: PropertyDescriptor = {
    enumerable: true,
    get(this: Pattern) {
      const { tree, generation = 0n } = this.#parts;
      return {
        generation: `${generation}`,
        nodes: tree.nodes.slice(),
        leaves: tree.leaves.slice(),
      };
    },
  };

  private constructor(parts: Parts) {
    const { tree, rule, grid } = parts;
    this.dimensions = tree.leaf.dimensions;
    checkLaw(lawOf(rule, this.dimensions), rule, grid);
    this.rule = rule;
    this.grid = grid?.shape.some(Number.isFinite)
      ? Object.freeze({
          shape: Object.freeze([...grid.shape]),
          edges: Object.freeze([...grid.edges]),
        })
      : undefined;
    this.name = parts.name;
    this.author = parts.author;
    this.comments = Object.freeze([...(parts.comments ?? [])]);
    this.#parts = { ...parts, grid: this.grid, tree: withPlanes(tree, planesOf(rule)) };
    if (this.grid && this.exact.bounds) checkOnGrid(this.exact.bounds, this.grid);
    Object.freeze(Object.defineProperty(this, 'contents', Pattern.#contents));
  }

  get exact(): Exact {
    const { tree, generation = 0n } = this.#parts;
    const bounds = () => (this.#bounds ??= boundsOf(tree));
    return {
      generation,
      get population() {
        return populationOf(tree);
      },
      get bounds() {
        return bounds();
      },
    };
  }

  get generation(): number {
    return toNumber('generation', this.exact.generation);
  }

  /** How many cells are in any state but 0. */
  get population(): number {
    return toNumber('population', this.exact.population);
  }

  /** The smallest box around those cells, both corners included; undefined if there are none. */
  get bounds(): Box | undefined {
    const { bounds } = this.exact;
    const plain = (corner: readonly bigint[]) => corner.map((at) => toNumber('bounds', at));
    return bounds && { min: plain(bounds.min), max: plain(bounds.max) };
  }

  /** The pattern `generations` later. */
  step(generations: Whole = 1, options: EngineOptions = {}): Pattern {
    const run = startRun(this, generations, options);
    run.advance();
    return run.finish();
  }

  /** The cells in any state but 0, last axis slowest, interleaved: x0, y0, x1, y1 and so on. */
  coords(): Float64Array {
    const count = listable(this.exact.population, this.dimensions);
    const coords = new Float64Array(count * this.dimensions);
    let end = 0;
    forEachCell(treeOf(this), (coord) => {
      for (let axis = 0; axis < coord.length; axis++) coords[end++] = coord[axis];
    });
    return coords;
  }

  /** The states of the cells in `coords()`, in the same order. */
  states(): Uint8Array {
    const states = new Uint8Array(listable(this.exact.population, this.dimensions));
    if (this.rule.states === 2) return states.fill(1);
    let end = 0;
    forEachRun(treeOf(this), (_, length, state) => states.fill(state, end, (end += length)));
    return states;
  }

  /** The state of one cell. */
  get(coord: Iterable<Whole>): number {
    return stateAt(treeOf(this), toVector('A coordinate', coord, this.dimensions));
  }

  /** A flat frame of part of the pattern, zoomed out if need be, at a cost that follows the frame. */
  sample(view: View): Uint8Array {
    return sampleOf(treeOf(this), checkView(view, this.dimensions));
  }

  /** This pattern with the given cells put in `state`. */
  with(cells: Iterable<Coord>, state = 1): Pattern {
    const { rule, dimensions } = this;
    checkInteger(`A state of ${rule.toString(dimensions)}`, state, 0, rule.states - 1);
    checkCollection('cells', cells);
    const canvas = new Canvas(dimensions, rule.states);
    for (const cell of cells) canvas.cell(toCell(cell, dimensions), state || 1);
    return withParts(this, { tree: overlaid(treeOf(this), canvas.toTree(), { erase: !state }) });
  }

  translate(offset: Iterable<Whole>): Pattern {
    const by = toVector('An offset', offset, this.dimensions);
    return withParts(this, { tree: translated(treeOf(this), by) });
  }

  /** Negates the coordinates on one axis. On a bounded axis, it swaps the grid's two ends. */
  reflect(axis: number): Pattern {
    checkInteger('axis', axis, 0, this.dimensions - 1);
    const isEven = (this.grid?.shape[axis] ?? 1) % 2 === 0;
    const back = Array<bigint>(this.dimensions)
      .fill(0n)
      .with(axis, isEven ? 0n : 1n);
    return withParts(this, { tree: translated(mirrored(treeOf(this), axis), back) });
  }

  /** Reorders the axes, and those of its grid: axis i becomes what axis `order[i]` was. */
  permute(order: Iterable<number>): Pattern {
    const axes = toOrder(order, this.dimensions);
    const reorder = <T>(list: readonly T[]) => axes.map((axis) => list[axis]);
    const grid = this.grid && { shape: reorder(this.grid.shape), edges: reorder(this.grid.edges) };
    return withParts(this, { tree: permuted(treeOf(this), axes), grid });
  }

  /** The cells of both, under this pattern's rule and on its grid. The other's are drawn on top. */
  union(other: Pattern): Pattern {
    if (!(other instanceof Pattern) || other.dimensions !== this.dimensions) {
      const got = other instanceof Pattern ? `a ${other.dimensions}D one` : show(other);
      throw new LifeError(`union takes another ${this.dimensions}D pattern, but got ${got}`);
    }
    return withParts(this, {
      tree: overlaid(treeOf(this), underRule(treeOf(other), other.rule, this.rule)),
    });
  }

  /** The same cells in unbounded space of more dimensions. */
  lift(dimensions: number, options: LiftOptions = {}): Pattern {
    return withParts(this, lifted(this.#parts, dimensions, options));
  }

  /** The same cells under another rule. The grid stays, unless the rule names one. */
  withRule(spec: RuleSpec): Pattern {
    const { rule, grid = this.grid } = readRule(spec, this.dimensions);
    return withParts(this, { tree: underRule(treeOf(this), this.rule, rule), rule, grid });
  }

  /** The cells on a board: the pattern's own grid, or else centred in a box with room around it. */
  toBoard(options: PlaceOptions = {}): Board {
    return placeOnBoard(this, treeOf(this), options);
  }

  /** Compares cells, grid and rule but not the generation, so that a repeat reveals a cycle. */
  equals(other: unknown): boolean {
    return (
      other instanceof Pattern &&
      JSON.stringify(this.grid) === JSON.stringify(other.grid) &&
      this.rule.equals(other.rule) &&
      sameTree(treeOf(this), treeOf(other))
    );
  }

  hashCode(): number {
    return (this.#hash ??= hashTree(treeOf(this)) ^ this.rule.hashCode());
  }
}

/** A pattern of the listed cells. */
export function createPattern(options?: PatternOptions): Pattern;
/** A pattern of a board's cells: on the same grid, or with `bounded: false` in unbounded space. */
export function createPattern(board: Board, options?: { readonly bounded?: boolean }): Pattern;
export function createPattern(source: PatternOptions | Board = {}, options = {}): Pattern {
  return fromParts(source instanceof Board ? partsOfBoard(source, options) : partsFrom(source));
}
