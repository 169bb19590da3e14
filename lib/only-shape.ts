// All that the package remembers between calls, for `toCoord(index)` and `toIndex(coord)` alone.
import type { Grid } from './edges';
import { LifeError } from './errors';

let only: readonly number[] | 'none' | 'several' = 'none';

/** Notes a game or a board that the user has made. */
export function rememberShape<Made extends Grid>(made: Made): Made {
  if (only === 'none') only = made.shape;
  else if (String(only) !== String(made.shape)) only = 'several';
  return made;
}

/** The one shape of every game and board made so far. It never guesses. */
export function rememberedShape(longForm: string): readonly number[] {
  if (typeof only !== 'string') return only;
  const cause =
    only === 'none'
      ? 'No game or board has been made yet'
      : 'Games or boards of several shapes have been made';
  throw new LifeError(
    `${cause}, so name the grid: ${longForm}, where grid is a game, a board or options such as { size: 3, dimensions: 3 }`,
  );
}
