import type { Block, Layout } from '../layout';
import type { Shader } from './shader';

/** How the GPU steps the boards of one grid under one law. */
export interface GpuPlan {
  readonly layout: Layout;
  readonly board: Block;
  /** Words in each of the buffers for partial counts. */
  readonly scratch: number;
  /** The most generations that one round can take. */
  readonly depth: number;
  /** The dispatches that read `cells`, margins unfilled, and write `next`, some generations on. */
  round(generations: number): Shader[];
}
