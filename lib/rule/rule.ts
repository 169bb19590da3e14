import { perObject } from '../cache';
import type { Colour } from '../colour';
import type { Grid } from '../edges';
import { checkInteger, LifeError } from '../errors';
import { MAX_DIMENSIONS } from '../grid';
import { mix } from '../hash';
import { sizeOf, type StencilOptions } from '../stencil';
import { byCountsAlone } from './arrangement';
import { listCounts } from './counts';
import { bandsOf, type Definition, dimensionsOf, type Totalistic } from './definition';
import { type CountTable, nextInBands } from './law';
import { unmarked, withBase } from './marks';
import { simplest } from './shapes';
import { spell } from './spelling';

/** A cell's next state from its own and its neighbours', in stencil order and 0 past a dead edge. */
export type CellFunction = (state: number, neighbours: number[]) => number;

/** A cell's next state from its own and the number of its neighbours in state 1. */
export type CountFunction = (state: number, liveNeighbours: number) => number;

export type RuleCode = StencilOptions & {
  /** How many states a cell has, dead included, from 2 to 256. Default 2. */
  readonly states?: number;
} & (
    | { readonly birth?: Iterable<number>; readonly survival?: Iterable<number> }
    | { readonly byCount: CountFunction }
    | { readonly byCell: CellFunction }
  );

/** A string in any known notation, a name, the text of a .rule file, or a rule as code. */
export type RuleSpec = string | Rule | RuleCode | CellFunction;

/** A Rule's meaning, for this folder alone; users and engines see strings and laws. */
export let definitionOf: (rule: Rule) => Definition;

/** An immutable rule, from `parseRule`. Rules are equal when they act alike, however spelt. */
export class Rule {
  /** How many states a cell has, dead included. */
  readonly states: number;
  /** The one number of dimensions that the rule is made for, if there is one. */
  readonly dimensions: number | undefined;
  /** The grid named by a suffix such as `:T30,20`. It is no part of the string or of equality. */
  readonly grid: Grid | undefined;
  /** The same for equal rules, and different for all others. */
  readonly key: string;
  /** The text of its .rule file, if it is a table that is not built in. */
  readonly table: string | undefined;
  /** For each state, the colour and the name that the rule gives it, if any. */
  readonly colours: readonly (Colour | undefined)[];
  readonly stateNames: readonly (string | undefined)[];
  readonly #definition: Definition;
  readonly #text: string;

  static {
    definitionOf = (rule) => rule.#definition;
  }

  constructor(definition: Definition, grid?: Grid) {
    if (!definition?.transition) throw new LifeError('Make a Rule with parseRule, not with new');
    const rule = normalise(definition);
    this.states = rule.states;
    this.dimensions = rule.dimensions;
    this.grid = grid;
    this.key = keyOf(rule);
    this.#definition = rule;
    this.#text = rule.name ?? spell(rule);
    this.table = rule.table;
    this.colours = Object.freeze(rule.colours?.map((each) => each && Object.freeze(each)) ?? []);
    this.stateNames = Object.freeze(rule.stateNames ?? []);
    Object.freeze(this);
  }

  /** False for a cell function, which runs cell by cell and cannot be saved. */
  get isCompiled(): boolean {
    return this.#definition.transition.kind !== 'cell';
  }

  /** The counts of live neighbours that give birth, if the rule is one of birth and survival. */
  get birth(): number[] | undefined {
    return this.#counts('birth');
  }

  /** The counts with which a live cell survives, if the rule is one of birth and survival. */
  get survival(): number[] | undefined {
    return this.#counts('survival');
  }

  /** How many neighbours a cell has in so many dimensions. */
  neighbourCount(dimensions: number): number {
    checkInteger('dimensions', dimensions, 1, MAX_DIMENSIONS);
    return sizeOf(this.#definition.neighbourhood, dimensions);
  }

  /** The next state of a cell with so many neighbours in state 1. Throws if a count does not tell. */
  next(state: number, count: number): number {
    checkInteger(`A state of ${this.#text}`, state, 0, this.states - 1);
    checkInteger('A count of live neighbours', count, 0);
    const transition = this.#counting;
    if (transition?.kind === 'count') return nextInBands(transition.bands[state], count);
    if (transition) return nextInBands(bandsOf(transition, this.states)[state], count);
    throw new LifeError(
      this.key === 'proportional'
        ? 'The counts of proportional depend on the dimensions; give parseRule those too'
        : `Under ${this.#text}, the next state depends on more than the count of live neighbours`,
    );
  }

  /**
   * The canonical string, which means the same in every dimension that the rule fits:
   * `B3,6/S2,3`. Given 2 dimensions, the spelling that 2D programs read: `B36/S23`. A table
   * gives its name.
   */
  toString(dimensions?: number): string {
    return dimensions === 2 && !this.#definition.name ? spell(this.#definition, true) : this.#text;
  }

  /** A string that `parseRule` takes back with no file at hand. */
  toJSON(): string {
    return this.table ?? this.#text;
  }

  equals(other: unknown): boolean {
    return other instanceof Rule && other.key === this.key;
  }

  hashCode(): number {
    let hash = 0;
    for (let i = 0; i < this.key.length; i++) hash = mix(hash, this.key.charCodeAt(i));
    return hash;
  }

  #counts(side: 'birth' | 'survival'): number[] | undefined {
    const transition = this.#counting;
    return transition?.kind === 'totalistic' ? listCounts(transition[side]) : undefined;
  }

  /** The transition, if it depends on the number of live neighbours alone. */
  get #counting(): Totalistic | CountTable | undefined {
    const { transition } = this.#definition;
    switch (transition.kind) {
      case 'totalistic':
      case 'count':
        return transition;
      case 'arrangement':
        return byCountsAlone(this.#definition);
      case 'cell':
      case 'table':
      case 'weighted':
      case 'marked':
      case 'proportional':
        return undefined;
    }
  }
}

function normalise(rule: Definition): Definition {
  const { neighbourhood, transition } = rule;
  const dimensions = dimensionsOf(rule);
  if (transition.kind === 'marked') return withBase(rule, normalise(unmarked(rule)));
  // These two see the order of their neighbours, and a Wolfram number is its own best name.
  if (transition.kind === 'cell' || transition.kind === 'weighted') return { ...rule, dimensions };
  return {
    ...rule,
    neighbourhood: simplest(neighbourhood),
    transition: (dimensions === 2 && byCountsAlone(rule)) || transition,
    dimensions,
  };
}

let functionsSeen = 0;
const numberOfFunction = perObject<CellFunction, number>(() => ++functionsSeen);

function keyOf(rule: Definition): string {
  const { states, neighbourhood, transition } = rule;
  if (transition.kind === 'cell') {
    return `function ${numberOfFunction(transition.next)},C${states},${JSON.stringify(neighbourhood)}`;
  }
  const simplified = byCountsAlone(rule) ?? transition;
  if (simplified.kind === 'arrangement' || simplified.kind === 'marked') return spell(rule);
  return spell({ states, neighbourhood, transition: simplified });
}
