// Between a tree's leaves and a store whose leaves are half as wide, where each is a node of its own.
import { placesWithin } from '../../cells/graph';
import { addRow, type Leaf, readRow } from '../../cells/leaf';
import type { HashStore } from './hash-store';

export function splitLeaves(leaf: Leaf, store: HashStore) {
  const half = store.leaf;
  const { cornerCells, blockRows } = placesWithin(leaf, half.level);
  const draft = new Int32Array(leaf.words);

  /** Visits the rows of one corner: each with its number there and in the leaf, and its first cell. */
  function forEachRow(corner: number, visit: (own: number, row: number, x: number) => void): void {
    const first = cornerCells[corner] << half.level;
    for (let plane = 0, own = 0; plane < leaf.planes; plane++) {
      for (const row of blockRows)
        visit(own++, plane * leaf.rows + (first >> leaf.level) + row, first % leaf.side);
    }
  }

  return {
    split: (words: Int32Array, start: number): number =>
      store.node((corner) => {
        draft.fill(0);
        forEachRow(corner, (own, row, x) =>
          addRow(half, draft, 0, own, readRow(leaf, words, start, row) >>> x),
        );
        return store.leafFrom(draft, 0);
      }),
    /** The array is reused. */
    join(node: number): Int32Array {
      draft.fill(0);
      for (let corner = 0; corner < leaf.corners; corner++) {
        const start = store.child(node, corner) >>> 2;
        if (start === 0) continue;
        forEachRow(corner, (own, row, x) =>
          addRow(leaf, draft, 0, row, readRow(half, store.words, start, own) << x),
        );
      }
      return draft;
    },
  };
}
