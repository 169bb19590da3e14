/**
 * Three engines step boards, each faster than the last and dearer to set up: cell by cell, a kernel
 * in WebAssembly, and one in machine code. Each takes over once it would have paid for itself.
 */
import { boundedCache } from '../cache';
import type { PlaneCells } from '../cells/plane-cells';
import { frameFromPlanes } from '../cells/planes';
import { largeDiagram } from '../circuit/table';
import { type Grid, isPlain } from '../edges';
import { LifeError } from '../errors';
import { volume } from '../grid';
import type { Law } from '../rule/law';
import { MAX_OFFSETS, sizeOf } from '../stencil';
import type { BoardEngine, Job, Playback, Reached } from './board-engine';
import { CellwiseEngine } from './cellwise';
import { DenseEngine } from './dense';
import { diagramEngine } from './diagram';
import { MAY_BE_NATIVE } from './native';
import { nativeOncePaying } from './native-choice';

/** Visits to neighbours that take about as long as compiling a kernel. */
const COMPILING = 2e6;
/** What a generation costs cell by cell however small the board, in the same unit. */
const OVERHEAD = 100;
/** The most visits in a generation that are made for want of a kernel. */
const MAX_VISITS = 2 ** 28;

const recent = boundedCache<BestEngine>(512);

/** The engine for a law on a grid. Throws if there can be none. */
export function boardEngine(grid: Grid, law: Law): BestEngine {
  if (!isCircuit(law)) return new BestEngine(grid, law);
  const edges = grid.edges.every(isPlain) ? grid.edges : JSON.stringify(grid.edges);
  return recent(`${grid.shape} ${edges} ${law.key}`, () => new BestEngine(grid, law));
}

function isCircuit({ transition }: Law): boolean {
  switch (transition.kind) {
    case 'cell':
      return false;
    case 'count':
    case 'arrangement':
    case 'table':
    case 'weighted':
    case 'marked':
    case 'inverted':
    case 'strobing':
      return true;
  }
}

export class BestEngine implements BoardEngine {
  private readonly cellwise: CellwiseEngine;
  /** For a table that is too large for gates. */
  private readonly walker: BoardEngine | undefined;
  /** The generations that it has been asked for. */
  private asked = 0;
  /** Each is a kernel, or why there can be none. */
  private wasm: DenseEngine | string | undefined;
  private native: DenseEngine | string | undefined;

  constructor(
    private readonly grid: Grid,
    private readonly law: Law,
  ) {
    this.cellwise = new CellwiseEngine(grid, law);
    const diagram = largeDiagram(law, 'board');
    this.walker = diagram && diagramEngine(grid, law, diagram);
    if (diagram || !isCircuit(law)) this.wasm = this.native = 'its rule is not made of gates';
    const isFeasible =
      this.cellwise.visits <= MAX_VISITS &&
      sizeOf(law.neighbourhood, law.dimensions) <= MAX_OFFSETS;
    if (isFeasible || this.wasm) return;
    this.wasm = DenseEngine.compile(grid, law);
    if (typeof this.wasm === 'object') return;
    throw new LifeError(`This ${grid.shape.join('×')} board cannot be stepped: ${this.wasm}`);
  }

  /** For a generation or a few; `advanceBoard` is for any number. */
  advance(start: PlaneCells, job: Job): Reached {
    return (this.wasmKernelFor(job) ?? this.withoutKernel).advance(start, job);
  }

  get withoutKernel(): BoardEngine {
    return this.walker ?? this.cellwise;
  }

  /** A game from these cells. */
  playback(cells: PlaneCells): Playback {
    return {
      frame: () => frameFromPlanes(cells.planes, volume(this.grid.shape)),
      next: () => {
        const job = { generations: 1, deadline: Infinity };
        if (this.walker) return this.playback(this.walker.advance(cells, job).cells);
        const kernel = this.wasmKernelFor(job);
        if (!kernel) return this.cellwise.playback(cells, this.handOver).next();
        return kernel.playback(cells)?.next() ?? this.playback(kernel.advance(cells, job).cells);
      },
    };
  }

  /** Is told of each frame that is stepped cell by cell, and gives a better way once there is one. */
  private readonly handOver = (cells: () => PlaneCells): Playback | undefined => {
    this.asked++;
    return this.paysForWasm && typeof this.wasm !== 'string' ? this.playback(cells()) : undefined;
  };

  /** The best kernel that the job pays for, if any. */
  kernelFor(start: PlaneCells, job: Job, threads = () => 1): DenseEngine | undefined {
    const { grid, law } = this;
    this.asked += job.generations;
    if (MAY_BE_NATIVE && this.native === undefined)
      this.native = nativeOncePaying(grid, law, { start, job, threads, asked: this.asked });
    return typeof this.native === 'object' ? this.native : this.wasmKernel();
  }

  wasmKernelFor({ generations }: Job): DenseEngine | undefined {
    this.asked += generations;
    return this.wasmKernel();
  }

  private wasmKernel(): DenseEngine | undefined {
    if (this.paysForWasm) this.wasm ??= DenseEngine.compile(this.grid, this.law);
    return typeof this.wasm === 'object' ? this.wasm : undefined;
  }

  private get paysForWasm(): boolean {
    return this.asked * (this.cellwise.visits + OVERHEAD) > COMPILING;
  }
}
