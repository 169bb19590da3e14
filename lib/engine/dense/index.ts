import { PlaneCells } from '../../cells/plane-cells';
import { reachOf } from '../../circuit/channels';
import { VECTOR_BYTES } from '../../circuit/wasm';
import type { Grid } from '../../edges';
import type { Law } from '../../rule/law';
import type { BoardEngine, Job, Playback, Reached } from '../board-engine';
import { reachObstacle, seamObstacle } from '../halo';
import { Lanes } from '../lanes';
import { distrustMachineCode, MAY_BE_NATIVE } from '../native';
import { arenaFor } from './arena';
import { Compiled } from './compiled';
import { bytesNeeded, load, MEMORY_LIMIT, memoryMapOf } from './memory-map';
import { type Plan, planOf } from './plan';
import { LanePlayback } from './playback';
import { agreesWithWasm } from './self-check';

/** More would pass the size that browsers and Node allow a WebAssembly function. */
const MAX_GATES = 2 ** 18;

/** Steps the boards of one grid under one law, on a kernel compiled for the pair. */
export class DenseEngine implements BoardEngine {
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
    if (
      !MAY_BE_NATIVE ||
      !isNative ||
      (compiled.native && agreesWithWasm(compiled, compiled.native))
    )
      return new DenseEngine(compiled);
    if (compiled.native) distrustMachineCode();
    return 'it has no machine code';
  }

  /** A faster way to take every generation of a small board as a frame, if this one is small. */
  playback(start: PlaneCells): Playback | undefined {
    return LanePlayback.of(this.compiled, start);
  }

  /** The plain way, for a game: in and out of the lanes, in WebAssembly. `runLong` is for boards. */
  advance(start: PlaneCells, { generations }: Job): Reached {
    const [{ compiled }, arena] = [this, arenaFor(false)];
    const [map, kernel] = [memoryMapOf(compiled, 1), arena.wasmKernelOf(compiled)];
    let [now, next] = map.boards;
    arena.reserve(map.spare);
    load(arena, compiled, map, now, start);
    for (let done = 0; done < generations; done++, [now, next] = [next, now]) {
      kernel.band(now, next, map.scratches[0], map.rows);
      kernel.ends(next);
    }
    const lanes = new Lanes(
      compiled.plan.layout,
      compiled.plan.board,
      arena.words(now, map.boardBytes),
    );
    return { cells: new PlaneCells(start.box, lanes.unpack()), generations };
  }
}
