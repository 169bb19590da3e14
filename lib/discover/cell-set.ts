import type { CellAndState, CellList } from './cell-list';

/** Cells that can be looked up and taken away. Those left keep their order. */
export class CellSet {
  private readonly left: Map<string, CellAndState>;

  constructor(cells: CellList) {
    this.left = new Map(cells.map((cell) => [cell.join(), cell]));
  }

  has(cells: CellList): boolean {
    return cells.every((cell) => this.left.has(cell.join()));
  }

  /** Takes all of these cells, or none. */
  take(cells: CellList): boolean {
    return this.has(cells) && cells.every((cell) => this.left.delete(cell.join()));
  }

  cells(): CellList {
    return [...this.left.values()];
  }
}
