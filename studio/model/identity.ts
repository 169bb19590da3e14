import { Board, identify } from '../../lib';
import { describeIdentity } from '../../lib/discover/summary';
import { asPattern } from '../../lib/formats/cells';
import type { World } from './world';

export interface Identified {
  readonly text: string;
  readonly id?: string;
}

/** Past this, a board holds a soup and not an object, and is stepped far faster as it is. */
const MAX_OBJECT = 1000;

/** As a pattern, a glider on a torus is a spaceship and not an oscillator that takes a lap. */
export function identified(world: World): Identified {
  const identity = identify(
    world instanceof Board && world.population > MAX_OBJECT ? world : asPattern(world),
  );
  return { text: describeIdentity(identity), id: identity.id };
}
