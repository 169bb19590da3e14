import { remapped } from '../cells/tree-algebra';
import { TreeCells } from '../cells/tree-cells';
import { advanceTree } from '../engine/sparse/resident-run';

/** Steps cells under a `strobing` law, which has them in one plane or the other by their generation. */
export const strobe =
  (generation: bigint): typeof advanceTree =>
  (start, terms, limit, deadline) => {
    const phased = remapped(start.tree, generation % 2n ? [[], [0]] : [[0], []]);
    const [after, generations] = advanceTree(new TreeCells(phased), terms, limit, deadline);
    return [after.withPlanes(1), generations];
  };
