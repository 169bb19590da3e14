import { type Box, centredBox } from '../cells/box';
import type { Tree } from '../cells/tree';
import { translated } from '../cells/tree-algebra';
import { TreeCells } from '../cells/tree-cells';
import { boundsOf } from '../cells/tree-queries';
import type { Grid } from '../edges';
import { LifeError, show } from '../errors';
import { type Pattern, patternOf } from '../pattern';
import { piledUp } from '../rule/arrangement';
import { hasMarks } from '../rule/live';
import { MARKED_STATES, WALL } from '../rule/marks';
import { parseRule, readRule } from '../rule/parse';
import type { Rule, RuleSpec } from '../rule/rule';
import type { Line, Source } from './source';
import type { Tables } from './tables';

const MAX_COMMENTS = 2 ** 20;

export interface ReadingOptions {
  /** Replaces the file's rule, which then need not be one that can be run. Its grid stays. */
  readonly rule?: RuleSpec;
  /** Told how many cells lay off the grid that the file names, if any did. Golly drops them too. */
  readonly onDropped?: (count: number) => void;
}

/** What a file has said so far about everything but its cells. */
export class Reading {
  name: string | undefined;
  author: string | undefined;
  generation = 0n;
  readonly comments: string[] = [];
  /** Known once `setRule` has been called. */
  rule!: Rule;
  grid: Grid | undefined;
  /** Whether cells off the grid are dropped, as in Golly's formats, or else are a fault. */
  dropsCells = false;
  /** Whether a History or Super file is read under a rule without its marks. */
  private losesMarks = false;
  private ruleAt = 0;

  constructor(
    readonly source: Source,
    readonly tables: Tables,
    private readonly options: ReadingOptions,
  ) {}

  comment(text: string): void {
    if (this.comments.push(text) > MAX_COMMENTS) {
      throw this.source.error(`The file has more than the limit of ${MAX_COMMENTS} comment lines`);
    }
  }

  /** Takes `#N name`, `#O author`, or any other line as a comment. */
  note({ text }: Line): void {
    const [tag, letter] = /^#(?:([NOCD]|c\b))?\s?/.exec(text) ?? [''];
    const rest = text.slice(tag.length);
    if (letter === 'N' && this.name === undefined) this.name = rest.trim() || undefined;
    else if (letter === 'O' && this.author === undefined) this.author = rest.trim() || undefined;
    else this.comment(rest);
  }

  /** A whole number of any size up to the widest pattern's. */
  integer({ text, at }: Line): bigint {
    if (/^[+-]?\d{1,400}$/.test(text)) return BigInt(text);
    throw this.source.error(`Expected a whole number, but found ${show(text)}`, at);
  }

  /** Whole numbers parted by commas, one for each axis. */
  vector({ text, at }: Line, dimensions: number): bigint[] {
    const parts = text.split(',', dimensions + 1);
    if (parts.length === dimensions)
      return parts.map((part) => this.integer({ text: part.trim(), at }));
    throw this.source.error(
      `Expected ${dimensions} whole numbers parted by commas, but found ${show(text)}`,
      at,
    );
  }

  /** Golly may put commas in a generation. */
  generationIn({ text, at }: Line): bigint {
    const value = this.integer({ text: text.replaceAll(',', ''), at });
    if (value >= 0n) return value;
    throw this.source.error(`A generation cannot be negative, but this is ${value}`, at);
  }

  /**
   * Fixes the rule and grid from the file's rule and the grid that it names apart from that. The
   * caller's rule, if there is one, replaces the file's, and so does a grid that it names.
   */
  setRule(dimensions: number, stated: Line = { text: 'B3/S23', at: 0 }, grid?: Grid): void {
    const { source, override } = this;
    const [name] = stated.text.split(':', 1);
    const read = (spec: RuleSpec) => readRule(this.tables.lookedUp(spec, dimensions), dimensions);
    this.ruleAt = stated.at;
    const own = source.locate(stated.at, () => {
      // Golly runs a Wolfram rule in 2D, where each generation is a new row.
      const isPiled = dimensions === 2 && /^W\d+$/i.test(name);
      const meant = override !== undefined ? 'B3/S23' : isPiled ? piledUp(name) : name;
      return read(meant + stated.text.slice(name.length));
    });
    if (grid && own.grid) throw source.error('The file names its grid twice', stated.at);
    const given = override === undefined ? own : read(override);
    this.rule = given.rule;
    this.grid = given.grid ?? own.grid ?? grid;
    this.dropsCells &&= !given.grid || given === own;
    this.losesMarks =
      /(History|Super)\s*$/i.test(name) && override !== undefined && !hasMarks(this.rule);
  }

  /** The rule that the caller gives in place of the file's. */
  get override(): RuleSpec | undefined {
    return this.options.rule;
  }

  /** The state that a number in the file stands for. Without their marks, odd states are alive. */
  stateOf(written: number, at: number): number {
    const { rule, source } = this;
    if (this.losesMarks && written === WALL) {
      throw source.error(
        `State 6 is a wall that kills its neighbours, which ${rule} does not have`,
        at,
      );
    }
    if (this.losesMarks && written < MARKED_STATES.Super) return written % 2;
    if (written < rule.states) return written;
    throw source.error(
      `This cell is in state ${written}, but the rule ${rule} has only states 0 to ${rule.states - 1}; give the rule that it was made under`,
      at,
    );
  }

  /** Holds a file to the number of states that it declares. */
  checkStates(declared: number): void {
    if (this.override !== undefined || declared === this.rule.states) return;
    throw new LifeError(`The rule ${this.rule} has ${this.rule.states} states, not ${declared}`);
  }

  /** Cells that come with no position go to the middle of a grid. */
  centred(tree: Tree): Tree {
    return this.grid ? translated(tree, centringOf(boundsOf(tree))) : tree;
  }

  /** The pattern whose cells `draw` reads, moved by `offset` and cut to its grid. */
  finish(draw: () => Tree, offset?: readonly bigint[]): Pattern {
    const unmoved = new TreeCells(this.source.locate(undefined, draw));
    const drawn = offset ? unmoved.translated(offset) : unmoved;
    const { source, rule, grid, generation, name, author, comments } = this;
    const cells = grid && this.dropsCells ? drawn.cropped(centredBox(grid.shape)) : drawn;
    if (cells !== drawn && cells.population < drawn.population)
      this.options.onDropped?.(Number(BigInt(drawn.population) - BigInt(cells.population)));
    const notes = { name, author, comments };
    return source.locate(this.ruleAt, () => patternOf({ cells, rule, grid, generation, notes }));
  }
}

/** The offset that brings a box to the middle of a grid. */
const centringOf = (box: Box<bigint> | undefined): bigint[] =>
  box?.min.map((at, axis) => -at - (box.max[axis] - at + 1n) / 2n) ?? [];

/** A pattern under another rule, if one is given, and in the middle of any grid that it names. */
export function patternUnder(pattern: Pattern, spec: RuleSpec | undefined): Pattern {
  if (spec === undefined) return pattern;
  const rule = parseRule(spec, pattern.dimensions);
  return (rule.grid ? pattern.translate(centringOf(pattern.exact.bounds)) : pattern).withRule(rule);
}
