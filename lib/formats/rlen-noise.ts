// The lines of a .rlen header that give a board's noise.
import { boardFrom } from '../board';
import { LifeError, show } from '../errors';
import { type Noise, noiseFrom, type NoiseOptions } from '../noise';
import { type Space, withParts } from '../space';
import { partsOf } from '../space/parts';

export const NOISE_KEYS = ['update', 'flip', 'seed'] as const;

export const noiseLines = (noise: Noise | undefined): string[] =>
  noise ? NOISE_KEYS.map((key) => `${key} = ${JSON.stringify(noise[key])}`) : [];

export function readNoiseValue(key: string, text: string): unknown {
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text)) return Number(text);
  try {
    return JSON.parse(text);
  } catch {
    const wanted = key === 'seed' ? 'a number, or text in double quotes' : 'a number from 0 to 1';
    throw new LifeError(`${key} must be ${wanted}, but got ${show(text)}`);
  }
}

export const noiseOfValues = (values: readonly unknown[]): Noise | undefined =>
  values.every((value) => value === undefined)
    ? undefined
    : noiseFrom(Object.fromEntries(NOISE_KEYS.map((key, i) => [key, values[i]])) as never);

/** The cells as a board with that noise, which keeps their notes for when it is saved. */
export function onNoisyBoard(cells: Space, noise: NoiseOptions): Space {
  return withParts(boardFrom({ pattern: cells, noise }), { notes: partsOf(cells).notes });
}
