import type { StepOptions } from '../choose';
import type { Tree } from '../../cells/tree';

export interface EngineOptions extends StepOptions {
  /** Overrides the choice of engine in unbounded space, for benchmarks. */
  readonly engine?: 'tiles' | 'hashlife';
  /** The most bytes that an engine may take, up to 3 GB. @default 2 GB */
  readonly memory?: number;
}

/** Anything that moves a tree through time, and keeps what it needs between calls. */
export interface Stepper {
  /**
   * Advances by up to `limit` generations and says by how many, which may be none. It returns soon
   * after `performance.now()` passes the deadline, and may return sooner.
   */
  advance(limit: bigint, deadline: number): bigint;
  tree(): Tree;
  /** Goes on from another tree, keeping what it has learnt. */
  restart?(tree: Tree): void;
  /** Offers its memory to later steppers. It must not be used afterwards. */
  release(): void;
}

export const least = (a: bigint, b: bigint): bigint => (a < b ? a : b);

export const DEFAULT_MEMORY = 2 ** 31;
/** WebAssembly addresses 4 GB, and loading a pattern may briefly overshoot. */
export const MAX_MEMORY = 3 * 2 ** 30;

const POOLED_ENGINES = 4;
const POOLED_BYTES = 2 ** 26;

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
