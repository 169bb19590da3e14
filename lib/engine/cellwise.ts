import { perObject } from '../cache';
import type { Box } from '../cells/box';
import { PlaneCells } from '../cells/plane-cells';
import { blankFrame, cellsFromPlanes, planesFromCells } from '../cells/planes';
import type { Grid } from '../edges';
import { LifeError, show } from '../errors';
import { coordOf, volume } from '../grid';
import { type Law, planesOf } from '../rule/law';
import { cellFunction } from '../rule/meaning';
import { offsetsOf, radiusOf, sizeOf } from '../stencil';
import type { BoardEngine, Job, Playback, Reached } from './board-engine';
import { boxSumStepper } from './box-sums';
import { NeighbourLists, Neighbours } from './neighbour-rows';

/** Gives the next generation, perhaps in the same array. */
type CellStepper = (cells: Uint8Array) => Uint8Array;

/** Up to this many visits in a generation, every cell's neighbours are listed once and for all. */
const MAX_LISTED = 2 ** 16;

/**
 * The plain statement of the game: every cell looks at its neighbours, and all change at once. It
 * runs cell functions, and jobs so small that they end before a kernel could be compiled.
 */
export class CellwiseEngine implements BoardEngine {
  /** About how many cells are read in one generation. */
  readonly visits: number;
  private readonly length: number;
  private stepper: CellStepper | undefined;

  constructor(
    private readonly grid: Grid,
    private readonly law: Law,
  ) {
    this.length = volume(grid.shape);
    this.stepper = boxSumStepper(grid, law);
    const reads = this.stepper ? 2 * law.dimensions : sizeOf(law.neighbourhood, law.dimensions);
    this.visits = this.length * reads;
  }

  advance(start: PlaneCells, { generations, deadline }: Job): Reached {
    const step = (this.stepper ??= visitingStepper(this.grid, this.law));
    let [cells, done] = [cellsFromPlanes(start.planes, this.length), 0];
    do cells = step(cells);
    while (++done < generations && (deadline === Infinity || performance.now() < deadline));
    return { cells: this.packed(start.box, cells), generations: done };
  }

  /** `handOver` may give another playback to go on with. */
  playback(
    start: PlaneCells,
    handOver: (cells: () => PlaneCells) => Playback | undefined,
  ): Playback {
    const step = (this.stepper ??= visitingStepper(this.grid, this.law));
    const blank = blankFrame(this.length);
    let cells = cellsFromPlanes(start.planes, this.length);
    const packed = () => this.packed(start.box, cells);
    const playback: Playback = {
      frame: () => frameOf(cells, blank),
      next() {
        cells = step(cells);
        return handOver(packed) ?? playback;
      },
    };
    return playback;
  }

  private packed(box: Box, cells: Uint8Array): PlaneCells {
    return new PlaneCells(box, planesFromCells(cells, planesOf(this.law)));
  }
}

function frameOf(cells: Uint8Array, blank: number[]): number[] {
  const frame = blank.slice();
  for (let at = 0; at < cells.length; at++) frame[at] = cells[at];
  return frame;
}

function visitingStepper(grid: Grid, law: Law): CellStepper {
  const steps = stepsOf(law);
  const size = steps[0].length;
  const nextState = cellFunction(law);
  const found = new Neighbours(grid, steps, radiusOf(law.neighbourhood));
  const around = volume(grid.shape) * size <= MAX_LISTED ? new NeighbourLists(found) : found;
  const [width] = grid.shape;
  // A user's function may keep the array that it is given.
  const reused = law.transition.kind === 'cell' ? undefined : new Array<number>(size).fill(0);
  return (cells) => {
    const next = new Uint8Array(cells.length);
    for (let row = 0; row < cells.length; row += width) {
      around.enterRow(row);
      for (let x = 0; x < width; x++) {
        const states = reused ?? new Array<number>(size);
        const state = nextState(cells[row + x], around.read(cells, x, states));
        if (typeof state !== 'number' || (state & 255) !== state || state >= law.states) {
          throw impossible(state, coordOf(row + x, grid.shape), law);
        }
        next[row + x] = state;
      }
    }
    return next;
  };
}

/** For each axis, each offset's step along it. A property test asks for the same ones very often. */
const stepsOf = perObject((law: Law): number[][] => {
  const offsets = offsetsOf(law.neighbourhood, law.dimensions);
  return offsets[0].map((_, axis) => offsets.map((offset) => offset[axis]));
});

const impossible = (state: unknown, cell: number[], { states }: Law) =>
  new LifeError(
    `The rule returned ${show(state)} for the cell at ${show(cell)}, but a state is a whole number from 0 to ${states - 1}` +
      (typeof state === 'number' ? '; for more states, write { byCell, states }' : ''),
  );
