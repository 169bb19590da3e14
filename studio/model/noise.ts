// Noise as the form has it, and the worlds that can have it.
import { type Board, LifeError, type Noise, type Pattern, type Space } from '../../lib';
import type { NoiseForm } from './form';
import { fitsBoard, packedIfSmall } from './world';

export function noiseIn(typed: NoiseForm | undefined): Noise | undefined {
  if (!typed) return undefined;
  const seed = typed.seed.trim();
  if (!seed) throw new LifeError('Give the noise a seed, such as 1');
  const [update, flip] = [chanceIn('Update', typed.update), chanceIn('Flip', typed.flip)];
  return update < 1 || flip > 0
    ? { seed: `${+seed}` === seed && isFinite(+seed) ? +seed : seed, update, flip }
    : undefined;
}

function chanceIn(label: string, typed: string): number {
  const text = typed.trim().replace(',', '.');
  const chance = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (/\d/.test(text) && chance >= 0 && chance <= 1) return chance;
  throw new LifeError(
    `${label} is a chance from 0 to 1, such as 0.9, but got '${typed.slice(0, 60)}'`,
  );
}

export function checkRoomForNoise(shape: readonly number[] | undefined): void {
  if (shape && fitsBoard(shape)) return;
  throw new LifeError(
    'Noise is drawn for every cell, so it needs edges and a smaller shape; or set Noise to None',
  );
}

/** A file's cells as a world, with the noise that the file had. */
export function worldOf(pattern: Pattern, noise: Noise | undefined): Space {
  if (!noise) return packedIfSmall(pattern);
  checkRoomForNoise(pattern.grid?.shape);
  return pattern.toBoard({ noise });
}

const nextWorlds = new WeakMap<Space, Space>();

/** The same cells under the rule alone. */
export const withoutNoise = (world: Space): Space =>
  world.noise ? (world as Board).withNoise(undefined) : world;

/** What the rule alone makes of a world, which is asked for each cell that is pointed at. */
export function nextByRule(world: Space): Space {
  if (!nextWorlds.has(world)) nextWorlds.set(world, withoutNoise(world).step());
  return nextWorlds.get(world)!;
}
