import type { Growth } from './growth';
import type { Measures } from './measures';
import type { ObjectCount, ObjectKind, SourceKind } from './species';

export interface IdentifyOptions {
  /** How long to wait for a repeat. @default 32768 */
  readonly maxGenerations?: number;
  /** Gives up on more cells than this. @default none on a grid; else 100000, or four times the start */
  readonly maxPopulation?: number;
}

interface Findings extends Partial<Measures> {
  /** How many generations pass before the cycle begins, the ash has settled or no cell is left. */
  readonly start: number;
  readonly period: number;
  /** How far the cells move in one period. */
  readonly displacement: readonly number[];
  /** For a spaceship or a puffer: `c/4 diagonal`, `c/2 orthogonal`, `(2,1)c/6`, `(1,1,0)c/4`. */
  readonly speed?: string;
  /** The range over the cycle. */
  readonly population: { readonly min: number; readonly max: number };
  /**
   * The same in every phase, position and orientation, and `parsePattern` reads it back. A cycle
   * that needs its grid's edges has none, nor has one of millions of cells.
   */
  readonly id?: string;
  /** For a common object. */
  readonly name?: string;
  /** For a cycle in unbounded space, the objects that make it up, if it falls into several. */
  readonly parts?: readonly ObjectCount[];
  /** What it settles into, commonest first. */
  readonly objects: readonly ObjectCount[];
  /** What it leaves in each period, commonest first. */
  readonly emits: readonly ObjectCount[];
  /** The period of what it emits, if that is shorter than its own. */
  readonly interval?: number;
  /** Any further guns and puffers, which go their own ways. */
  readonly others?: readonly SourceIdentity[];
  /** The option that ended the search. */
  readonly limit: keyof IdentifyOptions;
  /** The last population, and how it had grown, if it ran long enough to say. */
  readonly seen: { readonly population: number; readonly growth?: Growth };
}

/** The named findings, and none of the others. */
type Only<Keys extends keyof Findings> = Pick<Findings, Keys> & {
  readonly [Key in Exclude<keyof Findings, Keys>]?: undefined;
};

type Motion = 'period' | 'displacement' | 'speed';

export type SourceIdentity = { readonly kind: SourceKind } & Pick<
  Findings,
  Motion | 'emits' | 'interval'
>;

export type Identity = {
  /** How many generations were looked at. */
  readonly generations: number;
} & (
  | ({ readonly kind: ObjectKind } & Only<
      Motion | keyof Measures | 'start' | 'population' | 'id' | 'name' | 'parts'
    >)
  | ({ readonly kind: SourceKind } & Only<Motion | 'emits' | 'interval' | 'others'>)
  | ({ readonly kind: 'settles' } & Only<'start' | 'objects'>)
  | ({ readonly kind: 'dies' } & Only<'start'>)
  | ({ readonly kind: 'unknown' } & Only<'limit' | 'seen'>)
);
