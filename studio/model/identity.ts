import { createPattern, describeIdentity, identify, type Space } from '../../lib';

export interface Identified {
  readonly text: string;
  readonly id?: string;
}

/** Past this, a board holds a soup and not an object, and is stepped far faster as it is. */
const MAX_OBJECT = 1000;

/** As a pattern, a glider on a torus is a spaceship and not an oscillator that takes a lap. */
export function identified(world: Space): Identified {
  if (world.noise)
    return { text: 'With noise nothing repeats. Set Noise to None to identify these cells.' };
  const identity = identify(world.exact.population > MAX_OBJECT ? world : createPattern(world));
  return { text: describeIdentity(identity), id: identity.id };
}
