import { lowestBit } from '../cells/planes';
import { checkInteger } from '../errors';
import { createPattern, type Pattern } from '../pattern';
import { randomBits } from '../random';
import type { CellAndState } from './cell-list';
import type { Census } from './census';
import { type SoupParameters, storedParameters } from './parameters';
import { orbitsOf } from './soup-symmetry';

/** Makes any soup from its number alone, so soups can run anywhere in any order. */
export class SoupMaker {
  /** The cells that live or die together, each with the state 1 after its coordinates. */
  readonly orbits: CellAndState[][];

  constructor(private readonly parameters: SoupParameters) {
    const orbits = orbitsOf(parameters.symmetry, parameters.shape);
    this.orbits = orbits.map((orbit) => orbit.map((coord) => [...coord, 1]));
  }

  /** A bit for each orbit. */
  bits(soup: number): Uint32Array {
    const { seed, density } = this.parameters;
    return randomBits(this.orbits.length, { seed: `${seed}:${soup}`, density });
  }

  cells(soup: number): CellAndState[] {
    const words = this.bits(soup);
    const alive = [];
    for (let word = 0; word < words.length; word++) {
      for (let bits = words[word]; bits !== 0; bits &= bits - 1) {
        for (const cell of this.orbits[32 * word + lowestBit(bits)]) alive.push(cell);
      }
    }
    return alive;
  }
}

/** The soup with this number in a census, at generation 0. */
export function soupOf(census: Pick<Census, 'parameters'>, soup: number): Pattern {
  const parameters = storedParameters(census?.parameters);
  const { rule, dimensions } = parameters;
  const cells = new SoupMaker(parameters).cells(checkInteger('soup', soup, 0));
  return createPattern({ alive: cells.map((cell) => cell.slice(0, -1)), rule, dimensions });
}
