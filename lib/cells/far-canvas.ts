import { isSafe } from '../whole';
import { Canvas } from './canvas';
import { PART_LEVEL } from './exact-list';
import { UNION } from './set-operations';
import type { Tree } from './tree';
import { combined, translated } from './tree-algebra';

/** A canvas that also takes cells past 2^53. They are drawn near the origin and then moved out. */
export class FarCanvas extends Canvas {
  private readonly parts = new Map<string, { canvas: Canvas; corner: bigint[] }>();

  farCell(coord: readonly bigint[], state: number): void {
    if (coord.every(isSafe)) return this.cell(coord.map(Number), state);
    const corner = coord.map((at) => (at >> PART_LEVEL) << PART_LEVEL);
    const { dimensions, planes } = this.leaf;
    const part = this.parts.get(`${corner}`) ?? {
      canvas: new Canvas(dimensions, 2 ** planes),
      corner,
    };
    this.parts.set(`${corner}`, part);
    part.canvas.cell(
      coord.map((at, axis) => Number(at - corner[axis])),
      state,
    );
  }

  override toTree(): Tree {
    return [...this.parts.values()].reduce(
      (tree, { canvas, corner }) => combined(UNION, tree, translated(canvas.toTree(), corner)),
      super.toTree(),
    );
  }
}
