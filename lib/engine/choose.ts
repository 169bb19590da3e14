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
import { type Law, planesOf } from '../rule/law';
import { MAX_OFFSETS, radiusOf, sizeOf } from '../stencil';
import type { BoardEngine, Job, Playback, Reached } from './board-engine';
import { CellwiseEngine } from './cellwise';
import { DenseEngine } from './dense';
import { diagramEngine } from './diagram';
import { nativeVectorBytes } from './native';
import { threadsAvailable } from './threads';

/** Visits to neighbours that take about as long as compiling a kernel. */
const COMPILING = 2e6;
/** What a generation costs cell by cell however small the board, in the same unit. */
const OVERHEAD = 100;
/** The most visits in a generation that are made for want of a kernel. */
const MAX_VISITS = 2 ** 28;

/** Wide vectors are mostly margin on a board of fewer cells. */
const MIN_NATIVE_CELLS = 2 ** 16;
/** Cells times axes times planes that WebAssembly steps in a millisecond, and that are laid out anew. */
const [STEPPED_PER_MS, LAID_OUT_PER_MS] = [1.6e8, 1.5e6];
/** Milliseconds to load koffi and warm the printer up, and to compile and check each kernel. */
const [LOADING_MS, PRINTING_MS] = [25, 10];
/** How many times its cost a single job, or all jobs so far, must take for machine code to be made. */
const [JOB_RATIO, TOTAL_RATIO] = [2.5, 10];

let hasLoaded = false;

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

  advance(start: PlaneCells, job: Job): Reached {
    return (this.walker ?? this.kernelFor(start, job) ?? this.cellwise).advance(start, job);
  }

  /** A game from these cells. */
  playback(cells: PlaneCells): Playback {
    return {
      frame: () => frameFromPlanes(cells.planes, volume(this.grid.shape)),
      next: () => {
        const job = { generations: 1, deadline: Infinity };
        if (this.walker) return this.playback(this.walker.advance(cells, job).cells);
        const kernel = this.kernelFor(cells, job);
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
  kernelFor(start: PlaneCells, job: Job): DenseEngine | undefined {
    const { grid, law } = this;
    this.asked += job.generations;
    if (this.native === undefined && this.paysForNative(start, job)) {
      const vectorBytes = nativeVectorBytes();
      hasLoaded = true;
      this.native = vectorBytes
        ? DenseEngine.compile(grid, law, { vectorBytes, isNative: true })
        : 'there is no machine code';
    }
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

  private paysForNative(start: PlaneCells, { generations, threads }: Job): boolean {
    const cells = volume(this.grid.shape);
    if (cells < MIN_NATIVE_CELLS) return false;
    const bits = cells * planesOf(this.law);
    const each =
      (bits * this.law.dimensions * radiusOf(this.law.neighbourhood)) /
      STEPPED_PER_MS /
      threadsAvailable(threads);
    const cost =
      (hasLoaded ? 0 : LOADING_MS) + PRINTING_MS + (start.isLaidOut ? bits / LAID_OUT_PER_MS : 0);
    return generations * each > JOB_RATIO * cost || this.asked * each > TOTAL_RATIO * cost;
  }
}
