import type { Box } from '../../cells/box';
import type { Cells } from '../../cells/cells';
import type { Tree } from '../../cells/tree';
import type { Grid } from '../../edges';
import { checkInteger, LifeError, show } from '../../errors';
import type { Law } from '../../rule/law';
import { checkStepOptions, type StepOptions } from '../board-engine';

export interface EngineOptions extends StepOptions {
  /** Overrides the choice of engine in unbounded space, for benchmarks. */
  readonly engine?: 'tiles' | 'hashlife';
  /** The most bytes that an engine may take, up to 3 GB. @default 2 GB */
  readonly memory?: number;
}

export function checkEngineOptions(options: EngineOptions): void {
  checkStepOptions(options, ['engine', 'memory', 'threads']);
  if (![undefined, 'tiles', 'hashlife'].includes(options.engine)) {
    throw new LifeError(`engine must be 'tiles' or 'hashlife', but got ${show(options.engine)}`);
  }
  if (options.memory !== undefined) checkInteger('memory', options.memory, 2 ** 20, MAX_MEMORY);
}

/** All that decides how a tree is stepped. */
export interface Terms extends EngineOptions {
  readonly law: Law;
  readonly grid: Grid | undefined;
}

/** Anything that moves a tree through time, and keeps what it needs between calls. */
export interface Stepper {
  /**
   * Advances by up to `limit` generations and says by how many, which may be none. It returns soon
   * after `performance.now()` passes the deadline, and may return sooner.
   */
  advance(limit: bigint, deadline: number): bigint;
  tree(): Tree;
  /** A way to build this tree once the stepper has gone, where that can wait at no cost. */
  treeLater?(): (() => Tree) | undefined;
  /** These three give undefined, or are missing, where a whole tree would cost no more. */
  population?(): bigint | undefined;
  bounds?(): Box<bigint> | undefined;
  /** At least the cells in a box. Their tree need not be canonical, so only sample them. */
  cellsIn?(box: Box): Cells | undefined;
  /** The memory that it holds. */
  readonly bytes: number;
  /** Goes on from another tree, keeping what it has learnt. */
  restart?(tree: Tree): void;
  /** Offers its memory to later steppers. It must not be used afterwards. */
  release(): void;
}

export const DEFAULT_MEMORY = 2 ** 31;
/** WebAssembly addresses 4 GB, and loading a pattern may briefly overshoot. */
export const MAX_MEMORY = 3 * 2 ** 30;

const POOLED_ENGINES = 4;
export const POOLED_BYTES = 2 ** 26;

/** Keeps the last few small engines, so that step after step finds them warm. */
export class Pool<Engine> {
  private readonly idle = new Map<string, Engine>();

  take(key: string): Engine | undefined {
    const engine = this.idle.get(key);
    this.idle.delete(key);
    return engine;
  }

  offer(key: string, engine: Engine, bytes: number): void {
    if (bytes <= POOLED_BYTES) this.idle.set(key, engine);
    if (this.idle.size > POOLED_ENGINES) this.take([...this.idle.keys()][0]);
  }
}
