import type { Words } from '../hash';
import { isSafe, type Whole } from '../whole';
import { type Box, frozenBox, mapBox } from './box';
import { Canvas } from './canvas';
import type { Blocks, Cells, Drawing, RunVisitor } from './cells';
import { planesOfTree, treeOfPlanes } from './convert';
import { sliced } from './graph';
import type { Planes } from './planes';
import { forEachRun } from './runs';
import type { SetOperation } from './set-operations';
import { sameTree, type Tree } from './tree';
import { combined, cropped, mirrored, permuted, translated, withPlanes } from './tree-algebra';
import { blocksOfTree, boundsOf, highestState, populationOfTree } from './tree-queries';
import { stateInTree } from './tree-queries';

/** A tree that has yet to be built, from what an engine holds or from another tree. */
export interface Resident {
  readonly dimensions: number;
  tree(): Tree;
  population(): bigint;
  bounds(): Box<bigint> | undefined;
  /** At least the cells in a box, if those are sooner had than the tree. Only sample them. */
  cellsIn(box: Box): Cells | undefined;
}

/** Cells that have been moved. To rebuild their tree is dear, and to step or count them needs none. */
export class Moved implements Resident {
  readonly dimensions: number;
  #tree: Tree | undefined;

  constructor(
    readonly cells: TreeCells,
    readonly offset: readonly bigint[],
  ) {
    this.dimensions = cells.dimensions;
  }

  tree(): Tree {
    return (this.#tree ??= translated(this.cells.tree, this.offset));
  }

  population(): bigint {
    return this.cells.population;
  }

  bounds(): Box<bigint> | undefined {
    const { bounds } = this.cells;
    return bounds && frozenBox(mapBox(bounds, (at, axis) => at + this.offset[axis]));
  }

  cellsIn(box: Box): Cells | undefined {
    const before = mapBox(box, (at, axis) => at - Number(this.offset[axis]));
    const isExact = [...before.min, ...before.max, ...this.offset].every(isSafe);
    if (this.#tree || !isExact) return undefined;
    return this.cells.resident?.cellsIn(before)?.translated(this.offset);
  }
}

/** Cells anywhere in unbounded space. They stay in their engine until a tree is needed. */
export class TreeCells implements Cells {
  readonly dimensions: number;
  #form: Tree | Resident;
  #population: bigint | undefined;
  #bounds: Box<bigint> | undefined;

  constructor(form: Tree | Resident) {
    this.dimensions = 'leaf' in form ? form.leaf.dimensions : form.dimensions;
    this.#form = form;
  }

  static of(cells: Cells): TreeCells {
    if (cells instanceof TreeCells) return cells;
    const box = mapBox(cells.envelope!, Number);
    return new TreeCells(treeOfPlanes(cells.planesIn(box), box));
  }

  get resident(): Resident | undefined {
    return 'leaf' in this.#form ? undefined : this.#form;
  }

  get tree(): Tree {
    return 'leaf' in this.#form ? this.#form : this.#form.tree();
  }

  get population(): bigint {
    return (this.#population ??= this.resident?.population() ?? populationOfTree(this.tree));
  }

  get bounds(): Box<bigint> | undefined {
    return (this.#bounds ??= this.resident ? this.resident.bounds() : boundsOf(this.tree));
  }

  get envelope(): Box<bigint> | undefined {
    return this.bounds;
  }

  get words(): Words[] {
    return [this.tree.nodes, this.tree.leaves];
  }

  get highestState(): number {
    return highestState(this.tree);
  }

  equals(other: Cells): boolean {
    return sameTree(this.tree, TreeCells.of(other).tree);
  }

  stateAt(cell: readonly Whole[]): number {
    return stateInTree(this.tree, cell.map(BigInt));
  }

  forEachRun(visit: RunVisitor): void {
    forEachRun(this.tree, visit);
  }

  planesIn(box: Box): Planes {
    return this.resident?.cellsIn(box)?.planesIn(box) ?? planesOfTree(this.tree, box);
  }

  blocksIn(box: Box, scale: number): Blocks {
    // Planes would show another of a block's states than a tree does.
    const part = this.resident?.cellsIn(box) ?? this;
    const { tree } = part instanceof TreeCells ? part : TreeCells.of(part.cropped(box));
    return blocksOfTree(tree, box, scale);
  }

  fitted(): TreeCells {
    return this;
  }

  withPlanes(count: number): TreeCells {
    return count === this.tree.leaf.planes ? this : new TreeCells(withPlanes(this.tree, count));
  }

  combined(operation: SetOperation, other: Cells): TreeCells {
    return new TreeCells(combined(operation, this.tree, TreeCells.of(other).tree));
  }

  cropped(box: Box<Whole>): TreeCells {
    return new TreeCells(cropped(this.tree, this.bounds, box));
  }

  translated(offset: readonly bigint[]): TreeCells {
    // A long way may pass the limit on a tree's size, which must show at once.
    if (!offset.every(isSafe)) return new TreeCells(translated(this.tree, offset));
    const earlier = this.#form instanceof Moved ? this.#form : undefined;
    const total = offset.map((by, axis) => by + (earlier?.offset[axis] ?? 0n));
    const cells = earlier?.cells ?? this;
    return total.some(Boolean) ? new TreeCells(new Moved(cells, total)) : cells;
  }

  mirrored(axis: number): TreeCells {
    return new TreeCells(mirrored(this.tree, axis));
  }

  permuted(order: readonly number[]): TreeCells {
    return new TreeCells(permuted(this.tree, order));
  }

  sliced(axis: number, at: bigint): TreeCells {
    return new TreeCells(sliced(this.tree, axis, at));
  }

  blank(): Drawing {
    const canvas = new Canvas(this.dimensions, 2 ** this.tree.leaf.planes);
    return {
      moveTo: (coord) => canvas.moveTo(coord),
      run: (x, length, state) => canvas.run(x, length, state),
      finish: () => new TreeCells(canvas.toTree()),
    };
  }
}
