import type { PlaneCells } from '../../cells/plane-cells';
import { reachOf } from '../../circuit/channels';
import type { Grid } from '../../edges';
import { volume } from '../../grid';
import type { Law } from '../../rule/law';
import type { BoardEngine, Job, Reached } from '../board-engine';
import { reachObstacle, seamObstacle } from '../halo';
import { type Program, programOf } from './kernel';
import { footprintOf, Machine, MEMORY_LIMIT } from './machine';
import { type Plan, planOf } from './plan';
import { threadsAvailable } from './workers';

/** More would pass the size that browsers and Node allow a WebAssembly function. */
const MAX_GATES = 2 ** 18;

/** Vectors times axes. Below these, threads cost more in a call or in a generation than they gain. */
const MIN_THREADED_JOB = 2 ** 21;
const MIN_SHARE_OF_GENERATION = 2 ** 12;

/** Steps the boards of one grid under one law, on a kernel compiled for the pair. */
export class DenseEngine implements BoardEngine {
  private readonly program: Program;
  private readonly machines = new Map<number, Machine>();

  private constructor(private readonly plan: Plan) {
    this.program = programOf(plan);
  }

  /** An engine, or the reason why there can be none. */
  static compile(grid: Grid, law: Law): DenseEngine | string {
    const tooFar = reachObstacle(grid, reachOf(law));
    if (tooFar) return tooFar;
    const fits = (plan: Plan) => footprintOf(plan, 1) <= MEMORY_LIMIT;
    const fast = planOf(grid, law, 'speed');
    const plan = fits(fast) ? fast : planOf(grid, law, 'memory');
    const obstacle = seamObstacle(grid, plan.layout, plan.board.planes, plan.reach);
    if (obstacle) return obstacle;
    if (!fits(plan)) {
      const gigabytes = (footprintOf(plan, 1) / 2 ** 30).toFixed(1);
      return `with its margins it needs ${gigabytes} GB, past the ${MEMORY_LIMIT / 2 ** 30} GB that a kernel can address; use a smaller board or radius, or put the longest side last`;
    }
    const gates = plan.steps
      .flatMap(({ passes }) => passes)
      .reduce((sum, { circuit }) => sum + circuit.nodes.length, 0);
    if (gates > MAX_GATES)
      return `its rule takes ${gates} gates, past the limit of ${MAX_GATES}; use one that changes its answer at fewer counts`;
    return new DenseEngine(plan);
  }

  /** How many threads a job is worth, if the user allows `most`. */
  private threadsFor({ generations, threads: most }: Job): number {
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

  advance(start: PlaneCells, job: Job, threads = this.threadsFor(job)): Reached {
    if (!this.machines.has(threads))
      this.machines.set(threads, new Machine(this.plan, this.program, threads));
    // The start is immutable, so a run that lost a worker can simply be made again without any.
    return this.machines.get(threads)!.advance(start, job) ?? this.advance(start, job, 1);
  }
}
