import { boundedCache } from '../cache';
import { checkInteger, LifeError } from '../errors';
import { type Grid, volume } from '../grid';
import { type Law, planesOf } from '../rule/law';
import { MAX_OFFSETS, sizeOf } from '../stencil';
import { cellsFromPlanes, planesFromCells } from '../cells/planes';
import { cellwiseStepper } from './cellwise';
import { Contents } from './contents';
import { DenseEngine } from './dense';

export interface StepOptions {
  /** The most threads to use. @default every core, for a job large enough to gain by it */
  readonly threads?: number;
}

export function checkThreads({ threads }: StepOptions): void {
  if (threads !== undefined) checkInteger('threads', threads, 1, 256);
}

/** Visits to neighbours that take about as long as compiling a kernel. */
const COMPILING = 1e6;
/** What a generation costs cell by cell however small the board, in the same unit. */
const OVERHEAD = 200;
/** The most visits in a generation that are made for want of a kernel. */
const MAX_VISITS = 2 ** 28;

/** What is known of one law on one grid. */
interface Track {
  visits: number;
  stepCells?: (cells: Uint8Array) => Uint8Array;
  /** The kernel, or why there can be none. */
  dense?: DenseEngine | string;
}

const tracks = boundedCache<Track>(64);

/** Chooses the engine. A kernel is compiled once going cell by cell would have cost as much. */
export function advance(
  grid: Grid,
  law: Law,
  start: Contents,
  generations: number,
  { threads }: StepOptions,
): Contents {
  const cellCount = volume(grid.shape);
  const neighbours = sizeOf(law.neighbourhood, law.dimensions);
  const isCompiled = law.transition.kind !== 'cell';
  const track: Track = isCompiled
    ? tracks(`${law.key} ${JSON.stringify(grid)}`, () => ({ visits: 0 }))
    : { visits: 0 };
  track.visits += generations * (cellCount * neighbours + OVERHEAD);
  if (isCompiled && track.visits > COMPILING && track.dense === undefined) {
    track.dense = DenseEngine.compile(grid, law);
  }
  const { dense } = track;
  if (typeof dense === 'object')
    return dense.advance(start, generations, dense.threadsFor(generations, threads));

  if (dense && (neighbours > MAX_OFFSETS || cellCount * neighbours > MAX_VISITS)) {
    throw new LifeError(`This ${grid.shape.join('×')} board cannot be stepped: ${dense}`);
  }
  track.stepCells ??= cellwiseStepper(grid, law);
  let cells = cellsFromPlanes(start.planes, cellCount);
  for (let done = 0; done < generations; done++) cells = track.stepCells(cells);
  return new Contents(planesFromCells(cells, planesOf(law)));
}
