import type { Edge } from '../../lib';
import { LifeError, show } from '../../lib/errors';
import { edgesFrom } from '../../lib/gluing';
import { range } from './geometry';
import type { Setting } from './scene';

export const EDGE_NAMES = ['wrap', 'dead', 'mirror', 'klein', 'cross', 'sphere'] as const;
export type Preset = (typeof EDGE_NAMES)[number] | 'unbounded';

/** A setting as it is being typed. */
export interface Draft {
  readonly dimensions: number;
  readonly shape: string;
  readonly edges: Preset | readonly Edge[];
  readonly rule: string;
}

/** A good first shape and rule in each dimension. */
const STARTERS = [
  ['201', 'W30'],
  ['96×64', 'B3/S23'],
  ['24×24×24', '4555'],
  ['10×10×6×4', 'proportional'],
  ['6×6×4×3×4', 'proportional'],
  ['5×5×4×4×3×3', 'proportional'],
];

/** A soup at which each of those rules is lively. */
export const DENSITIES = [0.5, 0.35, 0.2, 0.3, 0.3, 0.3];

export const MAX_DIMENSIONS = STARTERS.length;

export function starter(dimensions: number): Draft {
  const [shape, rule] = STARTERS[dimensions - 1];
  return { dimensions, shape, edges: 'wrap', rule };
}

export const presetsFor = (dimensions: number): Preset[] => [
  ...EDGE_NAMES.slice(0, dimensions === 2 ? undefined : 3),
  'unbounded',
];

export function draftOf({ shape, edges, rule }: Setting): Draft {
  const dimensions = shape.length;
  if (shape.every((side) => side === Infinity))
    return { ...starter(dimensions), edges: 'unbounded', rule };
  const preset = presetsFor(dimensions).find(
    (name) =>
      name !== 'unbounded' &&
      JSON.stringify(
        edgesFrom(
          name,
          shape.map(() => 1),
        ),
      ) === JSON.stringify(edges),
  );
  return {
    dimensions,
    shape: shape.join('×').replaceAll('Infinity', '∞'),
    edges: preset ?? edges,
    rule,
  };
}

export function settingFrom({ dimensions, shape: typed, edges, rule }: Draft): Setting {
  const axes = range(dimensions);
  if (edges === 'unbounded')
    return { shape: axes.map(() => Infinity), edges: axes.map(() => 'dead'), rule };
  const sides = typed.trim().split(/\s*[x×*,]\s*|\s+/i);
  if (
    ![1, dimensions].includes(sides.length) ||
    !sides.every((side) => /^([1-9]\d*|∞)$/.test(side))
  ) {
    throw new LifeError(
      `A ${dimensions}D shape is one whole number, or one for each axis as in ${starter(dimensions).shape}, but got ${show(typed)}`,
    );
  }
  const shape = axes.map((axis) => Number((sides[axis] ?? sides[0]).replace('∞', 'Infinity')));
  return { shape, edges: edgesFrom(edges, shape), rule };
}
