import type { Box } from '../cells/tree-queries';
import type { Tree } from '../cells/tree';
import type { Grid } from '../grid';
import type { Rule } from '../rule/rule';

/** All that a pattern is. */
export interface Parts {
  readonly tree: Tree;
  readonly rule: Rule;
  /** Its first cell is at `gridOrigin(grid)`. An unbounded axis has size Infinity. */
  readonly grid?: Grid;
  readonly generation?: bigint;
  readonly name?: string;
  readonly author?: string;
  readonly comments?: readonly string[];
}

/** A pattern's numbers as BigInts, which never round. */
export interface Exact {
  readonly generation: bigint;
  readonly population: bigint;
  readonly bounds: Box<bigint> | undefined;
}
