import { stridesOf } from '../grid';
import type { Block, Layout } from './layout';

/** Walks the rows of a block, knowing each one's first word, and its first cell in lane 0. */
export class Rows {
  readonly at: number[];
  address: number;
  cell = 0;
  private readonly cellStrides: number[];

  constructor(
    private readonly layout: Layout,
    private readonly block: Block,
  ) {
    this.at = layout.shape.map(() => 0);
    this.address = block.origin * layout.words;
    this.cellStrides = stridesOf(layout.shape);
  }

  /** A row takes in every axis up to `along`. */
  next(along = 0): boolean {
    const { spans, strides } = this.block;
    for (let axis = along + 1; axis < spans.length; axis++) {
      const by = this.at[axis] + 1 < spans[axis] ? 1 : 1 - spans[axis];
      this.at[axis] += by;
      this.address += by * strides[axis] * this.layout.words;
      this.cell += by * this.cellStrides[axis];
      if (by > 0) return true;
    }
    return false;
  }
}
