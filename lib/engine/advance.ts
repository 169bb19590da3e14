import { type Grid, volume } from '../grid';
import { type Law, planesOf } from '../rule/law';
import { cellsFromPlanes, planesFromCells } from './bits';
import { cellwiseStepper } from './cellwise';
import { Contents } from './contents';

export interface StepOptions {
  /** The most threads to use. @default every core, for a job large enough to gain by it */
  readonly threads?: number;
}

export function advance(
  grid: Grid,
  law: Law,
  start: Contents,
  generations: number,
  _options: StepOptions,
): Contents {
  const step = cellwiseStepper(grid, law);
  let cells = cellsFromPlanes(start.planes, volume(grid.shape));
  for (let done = 0; done < generations; done++) cells = step(cells);
  return new Contents(planesFromCells(cells, planesOf(law)));
}
