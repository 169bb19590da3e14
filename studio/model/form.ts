import type { Edge } from '../../lib';
import { type Region, sizeInWords } from './geometry';
import type { Setting } from './scene';

const EDGE_NAMES = ['wrap', 'dead', 'mirror', 'klein', 'cross', 'sphere'] as const;
export type Preset = (typeof EDGE_NAMES)[number] | 'unbounded';

/** The surfaces, by each axis's flip and shift. */
const SURFACES: Record<string, Preset> = { 'wrap,true 0': 'klein', 'true 0,true 0': 'cross' };

/** A setting as it is being typed. */
export interface Form {
  readonly dimensions: number;
  readonly shape: string;
  readonly edges: Preset | readonly Edge[];
  readonly rule: string;
  readonly noise?: NoiseForm;
  /** Whether the name of the world's own table now stands for the latest file of that name. */
  readonly renews?: boolean;
}

export type NoiseForm = Readonly<Record<'update' | 'flip' | 'seed', string>>;

/** Life is close to a change of phase here. */
export const FIRST_NOISE: NoiseForm = { update: '0.9', flip: '0', seed: '1' };

/** A good first shape and rule in each dimension. */
const STARTERS = [
  ['201', 'W30'],
  ['96×64', 'B3/S23'],
  ['24×24×24', '4555'],
  ['10×10×6×4', 'proportional'],
  ['6×6×4×3×4', 'proportional'],
  ['5×5×4×4×3×3', 'proportional'],
];

export const MAX_DIMENSIONS = STARTERS.length;

export function starter(dimensions: number): Form {
  const [shape, rule] = STARTERS[dimensions - 1];
  return { dimensions, shape, edges: 'wrap', rule };
}

/** A shape for cells that had no edges, on which they do not meet themselves. */
export function roomFor(bounds: Region, dimensions: number): string {
  const usual = starter(dimensions).shape.split('×').map(Number);
  const margin = [32, 16, 6, 4, 3, 2][dimensions - 1];
  return sizeInWords(usual.map((side, axis) => Math.max(side, bounds.shape[axis] + 2 * margin)));
}

export const presetsFor = (dimensions: number): Preset[] => [
  ...EDGE_NAMES.slice(0, dimensions === 2 ? undefined : 3),
  'unbounded',
];

export function formOf({ shape, edges, rule, noise }: Setting): Form {
  const dimensions = shape.length;
  if (shape.every((side) => side === Infinity))
    return { ...starter(dimensions), edges: 'unbounded', rule };
  const names = edges.map((edge) =>
    typeof edge === 'string' ? edge : `${edge.flip} ${edge.shift}`,
  );
  const preset =
    EDGE_NAMES.find((name) => names.every((own) => own === name)) ?? SURFACES[`${names}`];
  return {
    dimensions,
    shape: sizeInWords(shape),
    edges: preset ?? edges,
    rule,
    noise: noise && { update: `${noise.update}`, flip: `${noise.flip}`, seed: `${noise.seed}` },
  };
}
