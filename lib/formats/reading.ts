import type { Box } from '../cells/box';
import type { Tree } from '../cells/tree';
import { translated } from '../cells/tree-algebra';
import { TreeCells } from '../cells/tree-cells';
import { boundsOf } from '../cells/tree-queries';
import type { Grid } from '../edges';
import { LifeError, show } from '../errors';
import { type Pattern, patternOf } from '../pattern';
import { readRule } from '../rule/parse';
import type { Rule, RuleSpec } from '../rule/rule';
import type { Line, Source } from './source';

const MAX_COMMENTS = 2 ** 20;

/** LifeHistory's and LifeSuper's boundary cell, which kills its neighbours. */
const BOUNDARY = 6;

/** What a file has said so far about everything but its cells. */
export class Reading {
  name: string | undefined;
  author: string | undefined;
  generation = 0n;
  readonly comments: string[] = [];
  /** Known once `settle` has been called. */
  rule!: Rule;
  grid: Grid | undefined;
  private isColoured = false;
  private ruleAt = 0;

  constructor(
    readonly source: Source,
    private readonly override?: RuleSpec,
  ) {}

  comment(text: string): void {
    if (this.comments.push(text) > MAX_COMMENTS) {
      throw this.source.error(`The file has more than the limit of ${MAX_COMMENTS} comment lines`);
    }
  }

  /** Takes `#N name`, `#O author`, or any other line as a comment. */
  tagged({ text }: Line): void {
    const [tag, letter] = /^#(?:([NOCD]|c\b))?\s?/.exec(text) ?? [''];
    const rest = text.slice(tag.length);
    if (letter === 'N' && this.name === undefined) this.name = rest.trim() || undefined;
    else if (letter === 'O' && this.author === undefined) this.author = rest.trim() || undefined;
    else this.comment(rest);
  }

  /** A whole number of any size up to the widest pattern's. */
  whole({ text, at }: Line): bigint {
    if (/^[+-]?\d{1,400}$/.test(text)) return BigInt(text);
    throw this.source.error(`Expected a whole number, but found ${show(text)}`, at);
  }

  /** A generation, in which Golly may put commas. */
  count({ text, at }: Line): bigint {
    const value = this.whole({ text: text.replaceAll(',', ''), at });
    if (value >= 0n) return value;
    throw this.source.error(`A generation cannot be negative, but this is ${value}`, at);
  }

  /**
   * Fixes the rule and grid from the file's rule and the grid that it names apart from that. The
   * caller's rule, if there is one, replaces the file's, and so does a grid that it names.
   */
  settle(dimensions: number, stated: Line = { text: 'B3/S23', at: 0 }, grid?: Grid): void {
    const { source, override } = this;
    const [name] = stated.text.split(':', 1);
    this.isColoured = /(History|Super)\s*$/i.test(name);
    this.ruleAt = stated.at;
    if (override === undefined && dimensions === 2 && /^W\d+$/i.test(name)) {
      throw source.error(
        `Golly runs ${name} in 2D, piling its history up downwards; here Wolfram's rules are 1D`,
        stated.at,
      );
    }
    const text = override === undefined ? stated.text : `B3/S23${stated.text.slice(name.length)}`;
    const own = source.blame(stated.at, () => readRule(text, dimensions));
    if (grid && own.grid) throw source.error('The file names its grid twice', stated.at);
    const given = override === undefined ? own : readRule(override, dimensions);
    this.rule = given.rule;
    this.grid = given.grid ?? own.grid ?? grid;
  }

  /** The state that a number in the file stands for. History and Super colour odd states alive. */
  stateOf(written: number, at: number): number {
    const { rule, source } = this;
    if (this.isColoured && written === BOUNDARY) {
      throw source.error(
        'State 6 is a boundary that kills its neighbours, which no rule here has',
        at,
      );
    }
    if (this.isColoured && written < 26) return written % 2;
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
  placed(tree: Tree): Tree {
    return this.grid ? translated(tree, centringOf(boundsOf(tree))) : tree;
  }

  finish(draw: () => Tree): Pattern {
    const tree = this.source.blame(undefined, draw);
    const { source, rule, grid, generation, name, author, comments } = this;
    return source.blame(this.ruleAt, () =>
      patternOf({
        cells: new TreeCells(tree),
        rule,
        grid,
        generation,
        notes: { name, author, comments },
      }),
    );
  }
}

/** The offset that brings a box to the middle of a grid. */
export const centringOf = (box: Box<bigint> | undefined): bigint[] =>
  box?.min.map((at, axis) => -at - (box.max[axis] - at + 1n) / 2n) ?? [];
