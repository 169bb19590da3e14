import type { Rule } from '../rule/rule';
import { idOf } from './canonical';
import type { CellList } from './cell-list';
import { gcd } from './divisors';
import { named } from './names';

export const OBJECT_KINDS = ['still-life', 'oscillator', 'spaceship'] as const;

export type ObjectKind = (typeof OBJECT_KINDS)[number];

export const SOURCE_KINDS = ['gun', 'puffer'] as const;

/** A gun stays and a puffer moves, and both leave the same objects in every period. */
export type SourceKind = (typeof SOURCE_KINDS)[number];

export interface ObjectCount {
  readonly id: string;
  /** For a common object. */
  readonly name?: string;
  readonly count: number;
}

/** What is true of an object in every phase, position and orientation. */
export interface Species {
  /** `parsePattern` reads it back. With two states in 2D it is the apgcode. A source's holds no cells. */
  readonly id: string;
  /** For a common object. */
  readonly name?: string;
  readonly kind: ObjectKind | SourceKind;
  readonly period: number;
  /** For a spaceship or a puffer: `c/4 diagonal`, `c/2 orthogonal`, `(2,1)c/6`, `(1,1,0)c/4`. */
  readonly speed?: string;
  /** The cells in its smallest phase; for a gun or a puffer, in those of all that it `emits`. */
  readonly population: number;
  /** What a gun or a puffer leaves in each period. */
  readonly emits?: readonly ObjectCount[];
}

export function kindOf(period: number, displacement: readonly number[]): ObjectKind {
  if (displacement.some((step) => step !== 0)) return 'spaceship';
  return period === 1 ? 'still-life' : 'oscillator';
}

/** The start of an id: `xs` and a population, or `xp` or `xq` and a period. */
export function prefixOf(phases: readonly CellList[], kind: ObjectKind): string {
  if (kind === 'still-life') return `xs${phases[0].length}`;
  return `${kind === 'oscillator' ? 'xp' : 'xq'}${phases.length}`;
}

export function speciesOf(
  phases: readonly CellList[],
  displacement: readonly number[],
  rule: Rule,
): Species {
  const period = phases.length;
  const kind = kindOf(period, displacement);
  const prefix = prefixOf(phases, kind);
  const id = idOf(prefix, phases, rule) ?? `ov_${prefix.slice(1)}`;
  return {
    id,
    ...named(id),
    kind,
    period,
    ...(kind === 'spaceship' && { speed: speedOf(period, displacement) }),
    population: phases.reduce((least, phase) => Math.min(least, phase.length), Infinity),
  };
}

/** Cells a generation in lowest terms, where c is one cell a generation. */
export function speedOf(period: number, displacement: readonly number[]): string {
  const lengths = displacement.map(Math.abs).sort((a, b) => b - a);
  const common = lengths.reduce(gcd, period);
  const steps = lengths.map((length) => length / common);
  const light = period === common ? 'c' : `c/${period / common}`;
  const plain = `${steps[0] === 1 ? '' : steps[0]}${light}`;
  if (steps.length === 1) return plain;
  if (steps[1] === 0) return `${plain} orthogonal`;
  return steps.length === 2 && steps[1] === steps[0]
    ? `${plain} diagonal`
    : `(${steps.join()})${light}`;
}
