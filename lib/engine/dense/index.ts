import { type Grid, volume } from '../../grid';
import type { Law } from '../../rule/law';
import type { Contents } from '../contents';
import { halosFit } from '../halo';
import { type Program, programOf } from './kernel';
import { footprintOf, Machine, MEMORY_LIMIT } from './machine';
import { type Plan, planOf } from './plan';
import { threadsAvailable } from './workers';

/** Vectors times axes. Below these, threads cost more in a call or in a generation than they gain. */
const MIN_THREADED_JOB = 2 ** 21;
const MIN_SHARE_OF_GENERATION = 2 ** 12;

/** Steps the boards of one grid under one law, on a kernel compiled for the pair. */
export class DenseEngine {
  private readonly program: Program;
  private readonly machines = new Map<number, Machine>();

  private constructor(private readonly plan: Plan) {
    this.program = programOf(plan);
  }

  /** Undefined if the margins that so wide a neighbourhood needs would not fit in memory. */
  static compile(grid: Grid, law: Law): DenseEngine | undefined {
    const plan = planOf(grid, law);
    const fits =
      halosFit(grid, plan.layout, plan.board.planes, plan.reach) &&
      footprintOf(plan, 1) <= MEMORY_LIMIT;
    return fits ? new DenseEngine(plan) : undefined;
  }

  /** How many threads a job is worth, if the user allows `most`. */
  threadsFor(generations: number, most?: number): number {
    const { spans, planes } = this.plan.board;
    const work = volume(spans) * spans.length * planes * Math.max(1, ...this.plan.reach);
    if (work * generations < MIN_THREADED_JOB) return 1;
    const useful = Math.floor(
      Math.min(work / MIN_SHARE_OF_GENERATION, spans[spans.length - 1] / 2),
    );
    let threads = Math.max(1, Math.min(useful, threadsAvailable(most)));
    while (threads > 1 && footprintOf(this.plan, threads) > MEMORY_LIMIT) threads--;
    return threads;
  }

  advance(start: Contents, generations: number, threads: number): Contents {
    if (!this.machines.has(threads))
      this.machines.set(threads, new Machine(this.plan, this.program, threads));
    // The start is immutable, so a run that lost a worker can simply be made again without any.
    return (
      this.machines.get(threads)!.advance(start, generations) ?? this.advance(start, generations, 1)
    );
  }
}
