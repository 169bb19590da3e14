import type { Box } from '../cells/box';
import type { Cells } from '../cells/cells';
import type { PlaneCells } from '../cells/plane-cells';
import type { Grid } from '../edges';
import type { Noise } from '../noise';
import type { Rule } from '../rule/rule';

/** What a pattern's file says about it. */
export interface Notes {
  readonly name?: string;
  readonly author?: string;
  readonly comments?: readonly string[];
}

/** All that a space is. */
export interface Parts {
  readonly cells: Cells;
  readonly rule: Rule;
  /** None in unbounded space. */
  readonly grid: Grid | undefined;
  readonly generation: bigint;
  /** Only a board has any. */
  readonly noise?: Noise;
  readonly notes?: Notes;
}

/** A space's numbers as BigInts, which never round. */
export interface Exact {
  readonly generation: bigint;
  readonly population: bigint;
  readonly bounds: Box<bigint> | undefined;
}

/** `shape` entries from `origin` on, each of which covers a cube of side `scale`. */
export interface View {
  readonly origin: readonly number[];
  readonly shape: readonly number[];
  /** A power of two that divides the origin. @default 1 */
  readonly scale?: number;
}

export interface BoardParts extends Parts {
  readonly cells: PlaneCells;
  readonly grid: Grid;
}

/** The key under which a space shows its parts to the rest of the package. It is not public. */
export const PARTS = Symbol('parts');

export interface HasParts {
  readonly extent: Box;
  /** @internal */
  readonly [PARTS]: Parts;
}

export const partsOf = (space: HasParts): Parts => space[PARTS];

export const hasParts = (value: unknown): value is HasParts => PARTS in Object(value);
