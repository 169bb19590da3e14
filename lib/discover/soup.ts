import { lowestBit } from '../cells/planes';
import { checkInteger } from '../errors';
import { createPattern, type Pattern } from '../pattern';
import { randomBits } from '../random';
import type { CellAndState } from './cell-list';
import type { Census } from './census';
import { type SoupParameters, storedParameters } from './parameters';
import { orbitsOf } from './soup-symmetry';

/** Makes the live cells of any soup from its number alone, so soups can run anywhere in any order. */
export function soupMaker({
  shape,
  density,
  symmetry,
  seed,
}: SoupParameters): (soup: number) => CellAndState[] {
  const orbits = orbitsOf(symmetry, shape).map((orbit) => orbit.map((coord) => [...coord, 1]));
  return (soup) => {
    const words = randomBits(orbits.length, { seed: `${seed}:${soup}`, density });
    const alive = [];
    for (let word = 0; word < words.length; word++) {
      for (let bits = words[word]; bits !== 0; bits &= bits - 1) {
        for (const cell of orbits[32 * word + lowestBit(bits)]) alive.push(cell);
      }
    }
    return alive;
  };
}

/** The soup with this number in a census, at generation 0. */
export function soupOf(census: Pick<Census, 'parameters'>, soup: number): Pattern {
  const parameters = storedParameters(census?.parameters);
  const { rule, dimensions } = parameters;
  const cells = soupMaker(parameters)(checkInteger('soup', soup, 0));
  return createPattern({ alive: cells.map((cell) => cell.slice(0, -1)), rule, dimensions });
}
