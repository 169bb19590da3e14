import { boundedCache } from '../../cache';
import { PlaneCells } from '../../cells/plane-cells';
import { reachOf } from '../../circuit/channels';
import type { Grid } from '../../edges';
import { LifeError } from '../../errors';
import type { Law } from '../../rule/law';
import type { BoardEngine, Job, Reached } from '../board-engine';
import { reachObstacle, seamObstacle } from '../halo';
import { Lanes } from '../lanes';
import { guarded, openDevice } from './device';
import { marchingPlan } from './marching';
import type { GpuPlan } from './plan';
import type { Shader, Storage } from './shader';
import { stagedPlan } from './staged';

// From the WebGPU specification; in Node they are not globals.
const [MAP_READ, COPY_SRC, COPY_DST, STORAGE] = [0x01, 0x04, 0x08, 0x80];

/** A desktop resets a GPU that is busy for two seconds, so submissions grow only to about this. */
const SUBMISSION_MILLISECONDS = 40;

interface CompiledShaders {
  readonly shader: Shader;
  /** For even and odd rounds. They sweep in opposite directions, to meet what is still in cache. */
  readonly pipelines: readonly GPUComputePipeline[];
}

interface Kit {
  readonly plan: GpuPlan;
  readonly rounds: WeakMap<GPUDevice, Promise<CompiledShaders[]>[]>;
}

type Encode = (pass: GPUComputePassEncoder) => void;

const kits = boundedCache<Kit>(16);

/** Holds one board on the GPU until `close`, and goes on from it if it is given its last answer. */
export class GpuEngine implements BoardEngine<Promise<Reached>> {
  private readonly owned: GPUBuffer[] = [];
  private readonly bound = new Map<number, Encode[]>();
  private buffers!: GPUBuffer[];
  private held: PlaneCells | undefined;
  private parity = 0;
  private roundsPerSubmission = 1;

  private constructor(
    private readonly device: GPUDevice,
    private readonly kit: Kit,
  ) {}

  static async open(grid: Grid, law: Law): Promise<GpuEngine> {
    const tooFar = reachObstacle(grid, reachOf(law));
    if (tooFar) throw new LifeError(`The GPU cannot step this board: ${tooFar}`);
    const device = await openDevice();
    const kit = kits(`${law.key} ${JSON.stringify([grid.shape, grid.edges])}`, () => ({
      plan: marchingPlan(grid, law) ?? stagedPlan(grid, law),
      rounds: new WeakMap(),
    }));
    const { layout, board, scratch } = kit.plan;
    const bytes = 4 * Math.max(board.size, scratch);
    const limit = Math.min(
      device.limits.maxBufferSize,
      device.limits.maxStorageBufferBindingSize,
      2 ** 32,
    );
    if (bytes > limit) {
      throw new LifeError(
        `A ${grid.shape.join('×')} board under this rule needs a buffer of ${bytes} bytes, past this GPU's limit of ${limit}; use a smaller board, or step it on the CPU`,
      );
    }
    const obstacle = seamObstacle(grid, layout, board.planes, reachOf(law));
    if (obstacle) throw new LifeError(`The GPU cannot step this board: ${obstacle}`);
    return new GpuEngine(device, kit);
  }

  async advance(start: PlaneCells, { generations, deadline }: Job): Promise<Reached> {
    if (start !== this.held) await guarded(this.device, () => this.upload(start));
    const { depth } = this.kit.plan;
    const [rounds, rest] = [Math.floor(generations / depth), generations % depth];
    let done = rounds && depth * (await this.repeat(await this.round(depth), rounds, deadline));
    if (rest > 0 && done + rest === generations)
      done += rest * (await this.repeat(await this.round(rest), 1));
    this.held = new PlaneCells(start.box, await this.read());
    return { cells: this.held, generations: done };
  }

  private async read(): Promise<Lanes> {
    const { layout, board } = this.kit.plan;
    const size = board.size * 4;
    const words = await guarded(this.device, async () => {
      const staging = this.device.createBuffer({ size, usage: MAP_READ | COPY_DST });
      try {
        const encoder = this.device.createCommandEncoder();
        encoder.copyBufferToBuffer(this.buffers[this.parity], 0, staging, 0, size);
        this.device.queue.submit([encoder.finish()]);
        await staging.mapAsync(MAP_READ);
        return new Int32Array(staging.getMappedRange()).slice();
      } finally {
        staging.destroy();
      }
    });
    return new Lanes(layout, board, words);
  }

  close(): void {
    for (const buffer of this.owned.splice(0)) buffer.destroy();
  }

  private upload(start: PlaneCells): void {
    const { layout, board, scratch } = this.kit.plan;
    this.buffers ??= [board.size, board.size, scratch, scratch].map((words) =>
      this.allocate(words),
    );
    const { packed } = start;
    const isReady = packed instanceof Lanes && packed.block === board;
    const lanes = isReady ? packed : new Lanes(layout, board, new Int32Array(board.size));
    if (!isReady) lanes.pack(start.planes);
    this.write(this.buffers[this.parity], lanes.words);
  }

  private allocate(words: number): GPUBuffer {
    const buffer = this.device.createBuffer({
      size: 4 * Math.max(1, words),
      usage: STORAGE | COPY_SRC | COPY_DST,
    });
    this.owned.push(buffer);
    return buffer;
  }

  private write(buffer: GPUBuffer, words: Int32Array): GPUBuffer {
    this.device.queue.writeBuffer(buffer, 0, words);
    return buffer;
  }

  /** Keeps one submission running while the next is encoded. Gives the rounds done by the deadline. */
  private async repeat(
    round: readonly Encode[],
    times: number,
    deadline = Infinity,
  ): Promise<number> {
    let running: Promise<unknown> | undefined;
    let left = times;
    while (left > 0 && (left === times || performance.now() < deadline)) {
      const [start, rounds] = [performance.now(), Math.min(left, this.roundsPerSubmission)];
      const submitted = guarded(this.device, () => this.submit(round, rounds));
      // If the one before fails, this one's failure has nothing to add.
      submitted.catch(() => {});
      await running;
      left -= rounds;
      // The timing is of the one before, so a doubling shows only after two more.
      const wasQuick = running && performance.now() - start < SUBMISSION_MILLISECONDS / 4;
      if (wasQuick && left > 0) this.roundsPerSubmission *= 2;
      running = submitted;
    }
    await running;
    return times - left;
  }

  private submit(round: readonly Encode[], times: number): Promise<unknown> {
    const encoder = this.device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    for (let i = 0; i < times; i++, this.parity ^= 1) round[this.parity](pass);
    pass.end();
    this.device.queue.submit([encoder.finish()]);
    return this.device.queue.onSubmittedWorkDone();
  }

  /** For each parity, what encodes a round of so many generations. */
  private async round(generations: number): Promise<Encode[]> {
    if (this.bound.has(generations)) return this.bound.get(generations)!;
    const { device, kit } = this;
    if (!kit.rounds.has(device)) kit.rounds.set(device, []);
    const compiled = await (kit.rounds.get(device)![generations] ??= compile(
      device,
      kit.plan.round(generations),
    ));
    const encoders = await guarded(device, () => {
      const tables = new Map<Int32Array, GPUBuffer>();
      const bufferOf = (source: Storage | Int32Array, parity: number) => {
        if (typeof source === 'string')
          return this.buffers[{ cells: parity, next: 1 - parity, even: 2, odd: 3 }[source]];
        if (!tables.has(source))
          tables.set(source, this.write(this.allocate(source.length), source));
        return tables.get(source)!;
      };
      return [0, 1].map((parity): Encode => {
        const groups = compiled.map(({ shader, pipelines }) =>
          device.createBindGroup({
            layout: pipelines[parity].getBindGroupLayout(0),
            entries: shader.bindings.map(({ source }, binding) => ({
              binding,
              resource: { buffer: bufferOf(source, parity) },
            })),
          }),
        );
        return (pass) =>
          compiled.forEach(({ shader, pipelines }, i) => {
            pass.setPipeline(pipelines[parity]);
            pass.setBindGroup(0, groups[i]);
            pass.dispatchWorkgroups(...shader.workgroups);
          });
      });
    });
    this.bound.set(generations, encoders);
    return encoders;
  }
}

const compile = (device: GPUDevice, shaders: readonly Shader[]): Promise<CompiledShaders[]> =>
  guarded(device, () =>
    Promise.all(
      shaders.map(async (shader) => {
        const module = device.createShaderModule({ code: shader.code });
        const pipelines = [0, 1].map((backwards) =>
          device.createComputePipelineAsync({
            layout: 'auto',
            compute: { module, constants: { backwards } },
          }),
        );
        return { shader, pipelines: await Promise.all(pipelines) };
      }),
    ),
  );
