import { type Board, boardOf } from './board';
import { placeOnBoard, type PlaceOptions } from './board/placing';
import { type Box, centredBox } from './cells/box';
import type { Cells } from './cells/cells';
import { exactList } from './cells/exact-list';
import { listRuns } from './cells/run-joiner';
import { DIFFERENCE, UNION } from './cells/set-operations';
import { TreeCells } from './cells/tree-cells';
import { asInterleaved, cellsIn, type Coord, type Interleaved } from './coords';
import type { Grid } from './edges';
import { advanceTree } from './engine/sparse/resident-run';
import { checkEngineOptions, type EngineOptions, type Terms } from './engine/sparse/stepper';
import { checkKeys, LifeError, show } from './errors';
import { frozenGrid } from './grid';
import { rememberShape } from './only-shape';
import { lifted, type LiftOptions } from './pattern/lift';
import { cellsOfList, checkNotes, NOTES, openGridFrom } from './pattern/options';
import { type OpenGridOptions, partsFrom, type PatternOptions, toDigits } from './pattern/options';
import { strobe } from './pattern/strobe';
import { againstBackground } from './rule/background';
import { lawOf } from './rule/bind';
import type { Law } from './rule/law';
import { withTableRead } from './rule/parse';
import type { Rule } from './rule/rule';
import { Space, withParts } from './space';
import { checkOnGrid, checkState, listable, MAX_PLAIN_NUMBERS, toNumber } from './space/checks';
import { toVector } from './space/checks';
import { type Notes, type Parts, partsOf } from './space/parts';
import { isSafe, type Whole } from './whole';

const MAX_GENERATIONS = 2n ** 1000n;

/** Checks that the rule can run on the grid, and that the cells lie on it. */
export let patternOf: (parts: Parts) => Pattern;

/** One generation of sparse, usually unbounded, space. Its memory follows its content. */
export class Pattern extends Space<Coord<Whole>, EngineOptions> {
  /** The grid that its file or rule named, centred on the origin; undefined in unbounded space. */
  readonly grid: Grid | undefined;
  readonly name: string | undefined;
  readonly author: string | undefined;
  readonly comments: readonly string[];

  static {
    patternOf = (parts) => {
      const { cells, rule, notes } = parts;
      if (parts.noise) {
        throw new LifeError(
          'A pattern cannot have noise, which is drawn for every cell of a bounded board; keep the board, or drop its noise with withNoise(undefined)',
        );
      }
      const grid = parts.grid?.shape.some(Number.isFinite) ? frozenGrid(parts.grid) : undefined;
      sparseLaw(rule, cells.dimensions, grid);
      if (grid) checkOnGrid(cells, centredBox(grid.shape));
      const comments = Object.freeze([...(notes?.comments ?? [])]);
      return new Pattern({
        ...parts,
        cells: TreeCells.of(cells),
        grid,
        notes: { ...notes, comments },
      });
    };
  }

  private constructor(parts: Parts) {
    super(parts);
    this.grid = parts.grid;
    this.name = parts.notes?.name;
    this.author = parts.notes?.author;
    this.comments = parts.notes?.comments ?? [];
    Object.freeze(this);
  }

  get [Symbol.toStringTag](): string {
    return 'Pattern';
  }

  get generation(): number {
    return toNumber('generation', partsOf(this).generation);
  }

  get extent(): Box {
    return centredBox(this.grid?.shape ?? Array<number>(this.dimensions).fill(Infinity));
  }

  get isPacked(): boolean {
    return false;
  }

  get byteLength(): number {
    return partsOf(this).cells.words.reduce((bytes, words) => bytes + words.byteLength, 0);
  }

  coords(): Float64Array {
    const { cells } = partsOf(this);
    const coords = new Float64Array(listable(cells) * this.dimensions);
    listRuns(cells, coords);
    return asInterleaved(coords, this.dimensions);
  }

  get(cell: Coord<Whole>): number {
    return partsOf(this).cells.stateAt(toVector('A coordinate', cell, this.dimensions));
  }

  with(cells: Iterable<Coord<Whole>> | Interleaved, state = 1): this {
    const { rule, dimensions } = this;
    checkState(state, rule, dimensions);
    const drawn = cellsOfList(
      cellsIn<unknown>('The cells', cells),
      () => state || 1,
      dimensions,
      rule,
    );
    return withParts(this, {
      cells: partsOf(this).cells.combined(state ? UNION : DIFFERENCE, drawn),
    });
  }

  translate(offset: Coord<Whole>): this {
    const by = toVector('An offset', offset, this.dimensions);
    return withParts(this, { cells: partsOf(this).cells.translated(by) });
  }

  /** The same cells in unbounded space of more dimensions. */
  lift(dimensions: number, options: LiftOptions = {}): Pattern {
    return patternOf(lifted(partsOf(this), dimensions, options));
  }

  /** The same cells on another grid, or with none in unbounded space. */
  withGrid(grid: OpenGridOptions | undefined): Pattern {
    return withParts(this, { grid: grid && openGridFrom(grid, this.dimensions) });
  }

  /** The same pattern with this name, author and comments in place of its own. */
  withNotes(notes: Notes): Pattern {
    checkKeys('the notes', notes, NOTES);
    return withParts(this, { notes: checkNotes(notes) });
  }

  /** The cells on a board: the pattern's own grid, or else centred in a box with room around it. */
  toBoard(options: PlaceOptions = {}): Board {
    return rememberShape(boardOf(placeOnBoard(partsOf(this), this.extent, withTableRead(options))));
  }

  toJSON(): PatternOptions {
    const { cells, grid, generation, notes = {} } = partsOf(this);
    listable(cells, MAX_PLAIN_NUMBERS);
    const { min = [], max = [] } = cells.bounds ?? {};
    const far = [...min, ...max].every(isSafe) ? undefined : exactList(cells);
    const shape = grid?.shape.map((side) => (side === Infinity ? 0 : side));
    return {
      ...Object.fromEntries(Object.entries(notes).filter(([, text]) => text?.length)),
      dimensions: this.dimensions,
      ...(grid && shape && { grid: { shape, edges: grid.edges } }),
      rule: this.rule.table ?? this.rule.toString(this.dimensions),
      generation: toDigits(generation),
      alive: far?.map(({ coord }) => coord.map(toDigits)) ?? this.alive(),
      ...(this.rule.states > 2 && { states: far?.map(({ state }) => state) ?? [...this.states()] }),
    };
  }

  /** @internal */
  protected remade(parts: Parts): this {
    return patternOf(parts) as this;
  }

  /** @internal */
  protected advanced(limit: bigint, deadline: number, options: EngineOptions = {}): this {
    if (limit > MAX_GENERATIONS) throw new LifeError('One step is limited to 2^1000 generations');
    checkEngineOptions(options);
    if (limit === 0n) return this;
    const [parts, terms] = [partsOf(this), this.#termsOf(options)];
    const advance =
      terms.law.transition.kind === 'strobing' ? strobe(parts.generation) : advanceTree;
    return this.#after(...advance(TreeCells.of(parts.cells), terms, limit, deadline));
  }

  /** @internal */
  protected override countInto(
    list: Float64Array,
    every: bigint,
    options: EngineOptions = {},
  ): this {
    const [terms, limit] = [this.#termsOf(options), BigInt(list.length - 1) * every];
    if (limit === 0n || limit > MAX_GENERATIONS || terms.law.transition.kind === 'strobing')
      return super.countInto(list, every, options);
    let end = 0;
    const see = (population: bigint) => (list[end++] = toNumber('population', population));
    const cells = TreeCells.of(partsOf(this).cells);
    see(cells.population);
    return this.#after(...advanceTree(cells, terms, limit, Infinity, { every, see }));
  }

  #termsOf(options: EngineOptions): Terms {
    return { law: sparseLaw(this.rule, this.dimensions, this.grid), grid: this.grid, ...options };
  }

  #after(cells: Cells, generations: bigint): this {
    const parts = partsOf(this);
    return new Pattern({ ...parts, cells, generation: parts.generation + generations }) as this;
  }
}

/** A pattern of the listed cells. */
export function createPattern(options?: PatternOptions): Pattern;
/** A board's cells about the origin: on its grid, or with `bounded: false` in unbounded space. */
export function createPattern(space: Space, options?: { readonly bounded?: boolean }): Pattern;
export function createPattern(
  source: PatternOptions | Space = {},
  options: { readonly bounded?: boolean } = {},
): Pattern {
  if (!(source instanceof Space)) return patternOf(partsFrom(source));
  checkKeys('the options for a board', options, ['bounded']);
  const { bounded = true } = options;
  if (typeof bounded !== 'boolean') {
    throw new LifeError(`bounded must be true or false, but got ${show(bounded)}`);
  }
  if (source instanceof Pattern && bounded) return source;
  const parts = partsOf(source);
  return patternOf({
    ...parts,
    cells: centredCells(source),
    grid: bounded ? parts.grid : undefined,
  });
}

/** The cells of a space where a pattern has them, and so where files do: its grid centred. */
export function centredCells(space: Space): Cells {
  const { cells } = partsOf(space);
  return space instanceof Pattern
    ? cells
    : cells.translated(centredBox(space.grid!.shape).min.map(BigInt));
}

/** Sparse space needs a rule that is a circuit, and a law that leaves empty space empty. */
function sparseLaw(rule: Rule, dimensions: number, grid: Grid | undefined): Law {
  const law = lawOf(rule, dimensions);
  if (!rule.isCompiled) {
    throw new LifeError(
      'A pattern cannot run a cell function; use createBoard, or make it a table with tabulateRule',
    );
  }
  const sparse = grid?.shape.every(Number.isFinite) ? law : againstBackground(law);
  if (sparse) return sparse;
  throw new LifeError(
    `The rule ${rule.toString(dimensions)} gives birth with no live neighbours, which would fill unbounded space; name a bounded grid, as in ':T64,64', or use createBoard`,
  );
}
