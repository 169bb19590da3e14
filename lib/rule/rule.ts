import { LifeError } from '../errors';
import type { Grid } from '../grid';
import type { StencilOptions } from '../stencil';
import { byCountsAlone } from './arrangement';
import type { Definition } from './definition';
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

/** A string in any known notation, a name, or a rule as code. */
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
    this.#text = spell(rule);
    Object.freeze(this);
  }

  /** False for a cell function, which runs cell by cell and cannot be saved. */
  get isCompiled(): boolean {
    return this.#definition.transition.kind !== 'cell';
  }

  /**
   * The canonical string, which means the same in every dimension that the rule fits:
   * `B3,6/S2,3`. Given 2 dimensions, the spelling that 2D programs read: `B36/S23`.
   */
  toString(dimensions?: number): string {
    return dimensions === 2 ? spell(this.#definition, true) : this.#text;
  }

  toJSON(): string {
    return this.#text;
  }

  equals(other: unknown): boolean {
    return other instanceof Rule && other.key === this.key;
  }

  hashCode(): number {
    let hash = 0;
    for (let i = 0; i < this.key.length; i++) hash = (31 * hash + this.key.charCodeAt(i)) | 0;
    return hash;
  }
}

function normalise(rule: Definition): Definition {
  const { neighbourhood, transition } = rule;
  const dimensions =
    neighbourhood.kind === 'offsets' ? neighbourhood.offsets[0].length : rule.dimensions;
  // A cell function sees the order of its neighbours, and a Wolfram number is its own best name.
  if (transition.kind === 'cell') return { ...rule, dimensions };
  return {
    states: rule.states,
    neighbourhood: simplest(neighbourhood),
    transition: (dimensions === 2 && byCountsAlone(rule)) || transition,
    dimensions,
  };
}

const functionIds = new WeakMap<CellFunction, number>();
let functionsSeen = 0;

function keyOf(rule: Definition): string {
  const { states, neighbourhood, transition } = rule;
  if (transition.kind === 'cell') {
    if (!functionIds.has(transition.next)) functionIds.set(transition.next, ++functionsSeen);
    return `function ${functionIds.get(transition.next)},C${states},${JSON.stringify(neighbourhood)}`;
  }
  const simplified = byCountsAlone(rule) ?? transition;
  if (simplified.kind === 'arrangement') return spell(rule);
  return spell({ states, neighbourhood, transition: simplified });
}
