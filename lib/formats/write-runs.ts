import { MAX_RUN } from '../cells/canvas';
import type { Cells } from '../cells/cells';
import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import { LifeError } from '../errors';
import type { Output } from './output';
import { farPart, REACH } from './read-runs';
import { MAX_RUN_CELLS } from './run-canvas';

const tagOf = (state: number): string =>
  (state > 24 ? 'pqrstuvwxy'[Math.floor((state - 25) / 24)] : '') +
  String.fromCharCode(65 + ((state - 1) % 24));

/** Cells to write one run at a time. The file's first cell is at `first` among them. */
interface RunList {
  readonly cells: Cells;
  readonly first: readonly number[];
}

/** The body of RLE, RLE3 and .rlen, closed by `!`. */
export function writeRuns(output: Output, { cells, first }: RunList, states: number): Uint8Array {
  const tags =
    states === 2 ? ['b', 'o'] : Array.from({ length: states }, (_, i) => (i ? tagOf(i) : '.'));
  const pen = Float64Array.from(first);
  cells.forEachRun((coord, length, state) => {
    for (let axis = pen.length - 1; axis > 0; axis--) {
      if (coord[axis] === pen[axis]) continue;
      output.item(coord[axis] - pen[axis], ['$', '/'][axis - 1] ?? `[${axis}]`);
      pen[axis] = coord[axis];
      for (let inner = 0; inner < axis; inner++) pen[inner] = first[inner];
    }
    if (coord[0] > pen[0]) output.item(coord[0] - pen[0], tags[0]);
    pen[0] = coord[0] + length;
    for (; length > MAX_RUN; length -= MAX_RUN) output.item(MAX_RUN, tags[state]);
    output.item(length, tags[state]);
  });
  output.item(1, '!');
  return output.text('\n').done();
}

/** The lowest corner of the live cells' box and its sides, all 0 if there are none. */
export function cornerAndSides({ bounds, dimensions }: Cells) {
  const corner = bounds?.min ?? Array<bigint>(dimensions).fill(0n);
  return { corner, sides: corner.map((at, axis) => (bounds ? bounds.max[axis] - at + 1n : 0n)) };
}

export const fitsRuns = (cells: Cells): boolean =>
  cells.dimensions > MAX_PATTERN_DIMENSIONS ||
  (cornerAndSides(cells).sides.every((side) => side <= REACH) && cells.population <= MAX_RUN_CELLS);

export function runListOf(cells: Cells, corner = cornerAndSides(cells).corner): RunList {
  if (!fitsRuns(cells)) {
    throw new LifeError(
      `The pattern is too large to write cell by cell (the limits are 2^30 cells and 2^52 across); use ${cells.dimensions === 2 ? 'macrocell (.mc) or ' : ''}.rlen`,
    );
  }
  const back = corner.map((at) => -farPart(at));
  return {
    cells: cells.translated(back),
    first: corner.map((at, axis) => Number(at + back[axis])),
  };
}
