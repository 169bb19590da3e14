// The lines of a .rlen header that give a board's noise.
import { boardFrom } from '../board';
import { LifeError, show } from '../errors';
import { type Noise, noiseFrom, type NoiseOptions } from '../noise';
import { type Space, withParts } from '../space';
import { partsOf } from '../space/parts';
import type { Line, Source } from './source';

export const NOISE_KEYS = ['update', 'flip', 'seed'] as const;

export const noiseLines = (noise: Noise | undefined): string[] =>
  noise ? NOISE_KEYS.map((key) => `${key} = ${JSON.stringify(noise[key])}`) : [];

function valueOf(key: string, text: string): unknown {
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text)) return Number(text);
  try {
    return JSON.parse(text);
  } catch {
    const wanted = key === 'seed' ? 'a number, or text in double quotes' : 'a number from 0 to 1';
    throw new LifeError(`${key} must be ${wanted}, but got ${show(text)}`);
  }
}

/** The cells that `read` gives, on a board with the header's noise if it has any. */
export function withNoiseOf(header: Map<string, Line>, source: Source, read: () => Space): Space {
  const options: Record<string, unknown> = {};
  let at: number | undefined;
  for (const key of NOISE_KEYS) {
    const line = header.get(key);
    if (line) options[key] = source.locate(line.at, () => valueOf(key, line.text));
    at ??= line?.at;
  }
  const noise = at === undefined ? undefined : source.locate(at, () => noiseFrom(options as never));
  const cells = read();
  if (!noise) return cells;
  if (cells.grid?.shape.every(Number.isFinite))
    return source.locate(at, () => onNoisyBoard(cells, noise));
  throw source.error('Noise is drawn for every cell, so every axis needs a size', at);
}

/** The cells as a board with that noise, which keeps their notes for when it is saved. */
export const onNoisyBoard = (cells: Space, noise: NoiseOptions): Space =>
  withParts(boardFrom({ pattern: cells, noise }), { notes: partsOf(cells).notes });
