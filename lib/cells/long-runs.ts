import { addRow } from './leaf';
import { Forest, type Tree } from './tree';

/** Cells of one state along the first axis, from `coord` on. */
export interface Run {
  readonly coord: readonly number[];
  readonly length: number;
  readonly state: number;
}

/**
 * A tree with runs drawn on its dead cells, at a cost that follows their number and not their length:
 * where every run in a cube crosses it from side to side, its two halves are drawn as one.
 */
export function withRuns(tree: Tree, runs: readonly Run[]): Tree {
  if (runs.length === 0) return tree;
  const { leaf } = tree;
  const forest = new Forest(leaf);
  const words = new Int32Array(leaf.words);

  const drawLeaf = (id: number, low: readonly number[], within: readonly Run[]): number => {
    words.set(forest.leaves.words.subarray(-id * leaf.words, (1 - id) * leaf.words));
    for (const { coord, length, state } of within) {
      const from = Math.max(coord[0] - low[0], 0);
      const to = Math.min(coord[0] + length - low[0], leaf.side);
      let row = 0;
      for (let axis = low.length - 1; axis > 0; axis--)
        row = row * leaf.side + (coord[axis] - low[axis]);
      for (let plane = 0; plane < leaf.planes; plane++) {
        if ((state >> plane) & 1)
          addRow(leaf, words, 0, plane * leaf.rows + row, (-1 >>> (32 - to + from)) << from);
      }
    }
    return forest.leafFrom(words);
  };

  const draw = (
    id: number,
    side: number,
    low: readonly number[],
    within: readonly Run[],
  ): number => {
    if (side === leaf.side) return drawLeaf(id, low, within);
    const middle = low.map((at) => at + side / 2);
    const parts: (Run[] | undefined)[] = [];
    let areAcross = true;
    for (const run of within) {
      const { coord, length } = run;
      let corner = 0;
      for (let axis = 1; axis < low.length; axis++)
        if (coord[axis] >= middle[axis]) corner |= 1 << axis;
      if (coord[0] < middle[0]) (parts[corner] ??= []).push(run);
      if (coord[0] + length > middle[0]) (parts[corner + 1] ??= []).push(run);
      areAcross &&= coord[0] <= low[0] && coord[0] + length >= low[0] + side;
    }
    let drawn = 0;
    return forest.node((corner) => {
      const [child, part] = [forest.child(id, corner), parts[corner]];
      if (!part) return child;
      if (areAcross && corner & 1 && child === forest.child(id, corner - 1)) return drawn;
      const first = low.map((at, axis) => ((corner >> axis) & 1 ? middle[axis] : at));
      return (drawn = draw(child, side / 2, first, part));
    });
  };

  const reach = runs.reduce(
    (most, { coord, length }) => Math.max(most, ...coord.map((at) => Math.abs(at) + length)),
    0,
  );
  const level = Math.max(tree.level, reach.toString(2).length + 1);
  const low = Array<number>(leaf.dimensions).fill(-(2 ** (level - 1)));
  return forest.tree(draw(forest.plant(tree, level), 2 ** level, low, runs), level);
}
