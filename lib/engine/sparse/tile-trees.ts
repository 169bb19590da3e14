import type { Box } from '../../cells/box';
import { treeOfLeaves } from '../../cells/canvas';
import { addRow, type Leaf, leafOf, readRow } from '../../cells/leaf';
import { listLeaves } from '../../cells/runs';
import { Forest, type Tree } from '../../cells/tree';
import { coordsIn, indexOf } from '../../grid';
import type { TileSpace } from './tile-space';

/** Trees to tiles and back. A tile is a whole number of leaves. */
export class TileTrees {
  private readonly leaf: Leaf;
  /** The leaves in a tile: the coordinate of each, and its first bit. */
  private readonly parts: { at: number[]; bit: number }[];
  /** How many bits into a tile each row of a leaf lies, from the leaf's first. */
  private readonly rowBits: Int32Array;

  constructor(private readonly space: TileSpace) {
    const { cube } = space;
    const leaf = (this.leaf = leafOf(cube.dimensions, cube.planes));
    const rowsOf = (side: number) => Array<number>(cube.dimensions - 1).fill(side);
    const bitOf = (coord: number[]) =>
      indexOf(coord, [cube.pitch, ...rowsOf(cube.side), cube.planes]);
    const across = cube.side / leaf.side;
    this.parts = coordsIn([across, ...rowsOf(across)]).map((at) => ({
      at,
      bit: bitOf(at.map((each) => each * leaf.side)),
    }));
    this.rowBits = Int32Array.from(coordsIn([1, ...rowsOf(leaf.side), cube.planes]), bitOf);
  }

  /** Draws a tree in a space that has just been cleared. */
  draw(tree: Tree): void {
    const { space, leaf, parts, rowBits } = this;
    const { dimensions } = leaf;
    const across = this.space.cube.side / leaf.side;
    const { ids, coords } = listLeaves(tree);
    for (let place = 0; place < ids.length; place++) {
      let part = 0;
      for (let axis = dimensions - 1; axis >= 0; axis--) {
        const at = coords[place * dimensions + axis];
        space.index.key[axis] = Math.floor(at / across);
        part = part * across + at - space.index.key[axis] * across;
      }
      const start = space.start(space.tile());
      const { words } = space.heap;
      for (let row = 0; row < rowBits.length; row++) {
        const to = parts[part].bit + rowBits[row];
        words[start + (to >> 5)] |= readRow(leaf, tree.leaves, -ids[place] * leaf.words, row) << to;
      }
    }
  }

  treeOf(tiles: readonly number[]): Tree {
    const { space, leaf, parts, rowBits } = this;
    const { dimensions } = leaf;
    const forest = new Forest(leaf);
    const ids = new Int32Array(tiles.length * parts.length);
    const coords = new Float64Array(ids.length * dimensions);
    const cells = new Int32Array(leaf.words);
    const { words } = space.heap;
    let count = 0;
    for (const tile of tiles) {
      const start = space.start(tile);
      for (const { at, bit } of parts) {
        for (let word = 0; word < cells.length; word++) cells[word] = 0;
        for (let row = 0; row < rowBits.length; row++) {
          const from = bit + rowBits[row];
          addRow(leaf, cells, 0, row, words[start + (from >> 5)] >>> from);
        }
        for (let axis = 0; axis < dimensions; axis++) {
          coords[count * dimensions + axis] = this.firstCell(tile, axis) / leaf.side + at[axis];
        }
        ids[count] = forest.leafFrom(cells);
        if (ids[count] !== 0) count++;
      }
    }
    return treeOfLeaves(forest, ids.subarray(0, count), coords);
  }

  /** Those of some tiles that are first or last along an axis. */
  outermost(tiles: readonly number[]): number[] {
    const found = Array.from({ length: this.leaf.dimensions }, (_, axis) =>
      [Math.min, Math.max].flatMap((pick) => {
        const place = (tile: number) => this.firstCell(tile, axis);
        const end = tiles.reduce((best, tile) => pick(best, place(tile)), place(tiles[0]));
        return tiles.filter((tile) => place(tile) === end);
      }),
    );
    return [...new Set(found.flat())];
  }

  meets(tile: number, { min, max }: Box): boolean {
    return min.every((low, axis) => {
      const first = this.firstCell(tile, axis);
      return first <= max[axis] && first + this.space.cube.side > low;
    });
  }

  private firstCell(tile: number, axis: number): number {
    return this.space.index.coords[tile * this.leaf.dimensions + axis] * this.space.cube.side;
  }
}
