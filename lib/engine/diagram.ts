// Steps a board under a table that is too large for gates. Cells are bytes in a box with margins,
// cut into strips. A strip walks the diagram a level at a time, and only if a cell near it changed.
import { PlaneCells } from '../cells/plane-cells';
import { cellsFromPlanes, planesFromCells } from '../cells/planes';
import { cellAt, type Grid } from '../edges';
import { coordOf, dot, stridesOf, volume } from '../grid';
import { type Diagram, type Law, planesOf } from '../rule/law';
import { offsetsOf, radiusOf } from '../stencil';
import type { BoardEngine } from './board-engine';

const STRIP_LEVEL = 5;
const STRIP = 1 << STRIP_LEVEL;
/** In many dimensions, margins would be most of a small board. */
const MAX_PADDING = 8;
const MAX_BYTES = 2 ** 30;

/** Gives nothing for a board that its margins would swamp. */
export function diagramEngine(grid: Grid, law: Law, diagram: Diagram): BoardEngine | undefined {
  const reach = radiusOf(law.neighbourhood);
  const padded = grid.shape.map((side) => side + 2 * reach);
  if (volume(padded) > Math.min(MAX_BYTES, MAX_PADDING * volume(grid.shape))) return undefined;
  const box = boxOf(grid, padded, reach);
  const offsets = offsetsOf(law.neighbourhood, law.dimensions);
  const steps = diagram.order.map((place) => place && dot(offsets[place - 1], stridesOf(padded)));
  const [width] = grid.shape;
  return {
    advance(start, { generations, deadline }) {
      const frame = cellsFromPlanes(start.planes, volume(grid.shape));
      const walker = new Walker(diagram, law.states, steps, box);
      box.rows.forEach((at, y) => walker.cells.set(frame.subarray(y * width, (y + 1) * width), at));
      let done = 0;
      do done = walker.step() ? done + 1 : generations;
      while (done < generations && performance.now() < deadline);
      box.rows.forEach((at, y) => frame.set(walker.cells.subarray(at, at + width), y * width));
      const cells = new PlaneCells(start.box, planesFromCells(frame, planesOf(law)));
      return { cells, generations: done };
    },
  };
}

interface PaddedBox {
  readonly size: number;
  readonly width: number;
  /** Where each row of the board starts. */
  readonly rows: readonly number[];
  /** Pairs: a cell of the margin, and the cell of the board that it shows. */
  readonly images: readonly number[];
}

function boxOf(grid: Grid, padded: readonly number[], reach: number): PaddedBox {
  const [strides, size, [width]] = [stridesOf(padded), volume(padded), grid.shape];
  const origin = reach * strides.reduce((a, b) => a + b);
  const [rows, images]: number[][] = [[], []];
  for (let at = 0; at < size;) {
    const coord = coordOf(at, padded).map((each) => each - reach);
    const cell = cellAt(coord, grid);
    const shown = cell && origin + dot(cell, strides);
    if (shown === at) rows.push(at);
    else if (shown !== undefined) images.push(at, shown);
    at += shown === at ? width : 1;
  }
  return { size, width, rows, images };
}

class Walker {
  cells: Uint8Array;
  /** The generation before, which is also the next wherever nothing near has changed. */
  private spare: Uint8Array;
  private readonly changed: Uint8Array;
  private readonly awake: Uint8Array;
  private readonly nodes = new Int32Array(STRIP);
  /** How far, in strips, a change is felt. */
  private readonly nearby: number[];

  constructor(
    private readonly diagram: Diagram,
    private readonly states: number,
    private readonly steps: readonly number[],
    private readonly box: PaddedBox,
  ) {
    [this.cells, this.spare] = [0, 1].map(() => new Uint8Array(box.size));
    this.awake = new Uint8Array(Math.ceil(box.size / STRIP));
    this.changed = this.awake.map(() => 1);
    const strips = steps.flatMap((step) => [-step >> STRIP_LEVEL, -(step >> STRIP_LEVEL)]);
    this.nearby = [...new Set(strips)];
  }

  /** Takes a generation, and says whether it changed anything. */
  step(): boolean {
    const { cells, spare, changed, awake, nearby } = this;
    const { rows, width, images } = this.box;
    for (let i = 0; i < images.length; i += 2) {
      cells[images[i]] = cells[images[i + 1]];
      changed[images[i] >> STRIP_LEVEL] |= +(cells[images[i]] !== spare[images[i]]);
    }
    awake.fill(0);
    for (let strip = changed.indexOf(1); strip >= 0; strip = changed.indexOf(1, strip + 1))
      for (let i = 0; i < nearby.length; i++) awake[strip + nearby[i]] = 1;
    changed.fill(0);
    for (const row of rows) {
      for (let from = row, to; from < row + width; from = to) {
        to = Math.min(row + width, (from | (STRIP - 1)) + 1);
        if (awake[from >> STRIP_LEVEL] && this.walk(from, to - from))
          changed[from >> STRIP_LEVEL] = 1;
      }
    }
    [this.cells, this.spare] = [spare, cells];
    return changed.includes(1);
  }

  private walk(first: number, count: number): boolean {
    const { cells, spare, nodes, states, steps } = this;
    const { levels } = this.diagram;
    for (let level = 0; level < levels.length; level++) {
      const entries = levels[level];
      const from = first + steps[level];
      for (let i = 0; i < count; i++)
        nodes[i] = entries[Math.imul(nodes[i], states) + cells[from + i]];
    }
    let difference = 0;
    for (let i = 0; i < count; i++) {
      difference |= (spare[first + i] = nodes[i]) ^ cells[first + i];
      nodes[i] = 0;
    }
    return difference !== 0;
  }
}
