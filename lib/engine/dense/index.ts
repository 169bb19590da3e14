import type { PlaneCells } from '../../cells/plane-cells';
import { reachOf } from '../../circuit/channels';
import { VECTOR_BYTES } from '../../circuit/wasm';
import type { Grid } from '../../edges';
import { volume } from '../../grid';
import type { Law } from '../../rule/law';
import type { BoardEngine, Job, Playback, Reached } from '../board-engine';
import { reachObstacle, seamObstacle } from '../halo';
import { distrustMachineCode } from '../native';
import { threadsAvailable } from '../threads';
import { Compiled } from './compiled';
import type { Recorded } from './counter';
import { bytesNeeded, Machine, MEMORY_LIMIT } from './machine';
import { type Plan, planOf } from './plan';
import { LanePlayback } from './playback';
import { agreesWithWasm } from './self-check';

/** More would pass the size that browsers and Node allow a WebAssembly function. */
const MAX_GATES = 2 ** 18;

/** Vectors times axes. Below these, threads cost more in a call or in a generation than they gain. */
const MIN_THREADED_JOB = 2 ** 21;
const MIN_SHARE_OF_GENERATION = 2 ** 12;

/** Steps the boards of one grid under one law, on a kernel compiled for the pair. */
export class DenseEngine implements BoardEngine {
  private readonly machines = new Map<number, Machine>();

  private constructor(readonly compiled: Compiled) {}

  /** An engine, or the reason why there can be none. Machine code must have vectors of this width. */
  static compile(
    grid: Grid,
    law: Law,
    { vectorBytes = VECTOR_BYTES, isNative = false } = {},
  ): DenseEngine | string {
    const tooFar = reachObstacle(grid, reachOf(law));
    if (tooFar) return tooFar;
    const fits = (plan: Plan) => bytesNeeded(plan, 1) <= MEMORY_LIMIT;
    const fast = planOf(grid, law, vectorBytes, 'speed');
    const plan = fits(fast) ? fast : planOf(grid, law, vectorBytes, 'memory');
    const obstacle = seamObstacle(grid, plan.layout, plan.board.planes, plan.reach);
    if (obstacle) return obstacle;
    if (!fits(plan)) {
      const gigabytes = (bytesNeeded(plan, 1) / 2 ** 30).toFixed(1);
      return `with its margins it needs ${gigabytes} GB, past the ${MEMORY_LIMIT / 2 ** 30} GB that a kernel can address; use a smaller board or radius, or put the longest side last`;
    }
    const gates = plan.steps
      .flatMap(({ passes }) => passes)
      .reduce((sum, { circuit }) => sum + circuit.nodes.length, 0);
    if (gates > MAX_GATES)
      return `its rule takes ${gates} gates, past the limit of ${MAX_GATES}; use one that changes its answer at fewer counts`;
    const compiled = new Compiled(plan, isNative);
    if (!isNative || (compiled.native && agreesWithWasm(compiled, compiled.native)))
      return new DenseEngine(compiled);
    if (compiled.native) distrustMachineCode();
    return 'it has no machine code';
  }

  /** A faster way to take every generation of a small board as a frame, if this one is small. */
  playback(start: PlaneCells): Playback | undefined {
    return LanePlayback.of(this.compiled, start);
  }

  /** How many threads a job is worth, if the user allows `most`. */
  private threadsFor({ generations, threads: most }: Job): number {
    const { plan } = this.compiled;
    const { spans, planes } = plan.board;
    const work = volume(spans) * spans.length * planes * Math.max(1, ...plan.reach);
    if (work * generations < MIN_THREADED_JOB) return 1;
    const useful = Math.floor(
      Math.min(work / MIN_SHARE_OF_GENERATION, spans[spans.length - 1] / 2),
    );
    let threads = Math.max(1, Math.min(useful, threadsAvailable(most)));
    while (threads > 1 && bytesNeeded(plan, threads) > MEMORY_LIMIT) threads--;
    return threads;
  }

  advance(start: PlaneCells, job: Job & Recorded, threads = this.threadsFor(job)): Reached {
    if (!this.machines.has(threads))
      this.machines.set(threads, new Machine(this.compiled, threads));
    // The start is immutable, so a run that lost a worker can simply be made again without any.
    return this.machines.get(threads)!.advance(start, job) ?? this.advance(start, job, 1);
  }
}
