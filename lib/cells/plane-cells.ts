import type { Interleaved } from '../coords';
import { reordered, stridesOf, volume } from '../grid';
import { sameWords } from '../hash';
import type { Whole } from '../whole';
import { type Box, holds, mapBox, overlap, sameBox, shapeOf } from './box';
import type { Blocks, Cells, Drawing, RunVisitor } from './cells';
import { listBits } from './list-bits';
import { copyBox, type Placement } from './plane-copy';
import { boundsOfPlanes, countBlocks, emptyBlocks, forEachRunOfPlanes } from './plane-queries';
import { highestStateOfPlanes } from './plane-queries';
import { addRun, combinedPlanes, emptyPlanes, occupied, type Planes, populationOf } from './planes';
import { stateAt } from './planes';
import { listRuns } from './run-joiner';
import type { SetOperation } from './set-operations';

/** Planes in an engine's own layout. */
export interface Packed {
  unpack(): Planes;
  population(): number;
  /** Undefined unless it can be done without unpacking either. */
  combined(operation: SetOperation, other: Packed): Packed | undefined;
}

/** Cells that an engine has not copied out of its memory. */
export interface Unfetched {
  fetch(): Packed;
  /** Undefined unless they can be counted where they lie. */
  population(): number | undefined;
}

type Form = Planes | Packed | Unfetched;

/** Fewer cells are listed sooner than the routine that lists many is set up. */
const MANY_CELLS = 2048;

/**
 * Cells that fill a box, a bit to a cell and plane. They stay as an engine left them until someone
 * reads them, so that a chain of steps never converts between layouts.
 */
export class PlaneCells implements Cells {
  #form: Form;
  #population: number | undefined;
  #bounds: Box<bigint> | undefined;

  constructor(
    readonly box: Box,
    form: Form,
    /** The number by which an engine knows the cells that it left in its memory. */
    readonly ticket?: number,
  ) {
    this.#form = form;
  }

  static empty(box: Box, planes: number): PlaneCells {
    return new PlaneCells(box, emptyPlanes(volume(shapeOf(box)), planes));
  }

  /** Whether an engine has them in a layout of its own. */
  get isLaidOut(): boolean {
    return !Array.isArray(this.#form);
  }

  get unfetched(): Unfetched | undefined {
    return 'fetch' in this.#form ? this.#form : undefined;
  }

  get packed(): Packed | undefined {
    this.#form = this.unfetched?.fetch() ?? this.#form;
    return 'unpack' in this.#form ? this.#form : undefined;
  }

  get planes(): Planes {
    return (this.#form = this.packed?.unpack() ?? (this.#form as Planes));
  }

  get dimensions(): number {
    return this.box.min.length;
  }

  get population(): bigint {
    this.#population ??= this.unfetched?.population() ?? this.packed?.population();
    return BigInt((this.#population ??= populationOf(this.planes)));
  }

  get bounds(): Box<bigint> | undefined {
    return (this.#bounds ??= boundsOfPlanes(this.planes, this.box));
  }

  get envelope(): Box {
    return this.box;
  }

  get words(): Planes {
    return this.planes;
  }

  get highestState(): number {
    return highestStateOfPlanes(this.planes);
  }

  equals(other: Cells): boolean {
    // The populations tell most boards apart without unpacking them.
    return (
      this.population === other.population &&
      this.planes.every((words, plane) => sameWords(words, other.words[plane]))
    );
  }

  stateAt(cell: readonly Whole[]): number {
    return holds(this.box, cell) ? stateAt(this.planes, this.indexOf(cell)) : 0;
  }

  forEachRun(visit: RunVisitor): void {
    forEachRunOfPlanes(this.planes, this.box, visit);
  }

  planesIn(box: Box): Planes {
    return this.fitted(box).planes;
  }

  blocksIn(view: Box, scale: number): Blocks {
    const [{ box }, blocks] = [this, emptyBlocks(view, scale)];
    const part = overlap(box, view);
    if (part) countBlocks(this.planes, { box, part, view }, scale, blocks);
    return blocks;
  }

  fitted(box: Box): PlaneCells {
    if (sameBox(box, this.box)) return this;
    const [fitted, part] = [PlaneCells.empty(box, this.planes.length), overlap(box, this.box)];
    if (part) copyBox(shapeOf(part), this.placement(part.min), fitted.placement(part.min));
    return fitted;
  }

  withPlanes(count: number): PlaneCells {
    if (count === this.planes.length) return this;
    const [lowest, ...higher] = this.planes;
    return new PlaneCells(this.box, [
      occupied([lowest, ...higher.splice(count - 1)]),
      ...higher,
      ...emptyPlanes(32 * lowest.length, count - 1 - higher.length),
    ]);
  }

  combined(operation: SetOperation, other: Cells): PlaneCells {
    const alike = other instanceof PlaneCells && sameBox(this.box, other.box) && other.packed;
    const packed = alike && this.packed?.combined(operation, alike);
    return new PlaneCells(
      this.box,
      packed || combinedPlanes(operation, this.planes, other.planesIn(this.box)),
    );
  }

  cropped(box: Box<Whole>): PlaneCells {
    const part = overlap(this.box, mapBox(box, Number));
    if (part) return this.fitted(part);
    return PlaneCells.empty({ min: this.box.min, max: this.box.min }, this.planes.length);
  }

  translated(offset: readonly bigint[]): PlaneCells {
    const box = mapBox(this.box, (at, axis) => at + Number(offset[axis]));
    return new PlaneCells(box, this.planes);
  }

  mirrored(axis: number): PlaneCells {
    const { min, max } = this.box;
    const box = { min: min.with(axis, -1 - max[axis]), max: max.with(axis, -1 - min[axis]) };
    const image = PlaneCells.empty(box, this.planes.length);
    const { strides, ...rest } = image.placement(box.min.with(axis, box.max[axis]));
    const target = { ...rest, strides: strides.with(axis, -strides[axis]) };
    copyBox(shapeOf(box), this.placement(min), target);
    return image;
  }

  permuted(order: readonly number[]): PlaneCells {
    const box = { min: reordered(this.box.min, order), max: reordered(this.box.max, order) };
    const image = PlaneCells.empty(box, this.planes.length);
    const { strides, ...rest } = image.placement(box.min);
    const target = { ...rest, strides: order.map((_, axis) => strides[order.indexOf(axis)]) };
    copyBox(shapeOf(this.box), this.placement(this.box.min), target);
    return image;
  }

  sliced(axis: number, at: bigint): PlaneCells {
    const { min, max } = this.box;
    // A box that is one cell thick has the same planes without that axis.
    const { planes } = this.fitted({
      min: min.with(axis, Number(at)),
      max: max.with(axis, Number(at)),
    });
    return new PlaneCells({ min: min.toSpliced(axis, 1), max: max.toSpliced(axis, 1) }, planes);
  }

  blank(box: Box): Drawing {
    return planeDrawing(box, this.planes.length);
  }

  /** A cell's place in the planes. */
  indexOf(cell: ArrayLike<Whole>): number {
    const { min, max } = this.box;
    return min.reduceRight(
      (index, first, axis) => index * (max[axis] - first + 1) + Number(cell[axis]) - first,
      0,
    );
  }

  private placement(corner: readonly number[]): Placement {
    const strides = stridesOf(shapeOf(this.box));
    return { planes: this.planes, start: this.indexOf(corner), strides };
  }
}

/** Fills a list that has room for exactly the live cells, in reading order. */
export function listCoords(cells: PlaneCells, list: Interleaved): void {
  if (cells.population < MANY_CELLS || cells.box.min.some(Boolean)) listRuns(cells, list);
  else listBits(occupied(cells.planes), shapeOf(cells.box), list);
}

/** Runs must lie within the box, and not overlap. */
export function planeDrawing(box: Box, planes: number): Drawing {
  const cells = PlaneCells.empty(box, planes);
  let row = 0;
  return {
    moveTo: (coord) => (row = cells.indexOf(coord) - coord[0]),
    run: (x, length, state) => addRun(cells.planes, row + x, length, state),
    finish: () => cells,
  };
}
