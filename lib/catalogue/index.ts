import { LifeError, show } from '../errors';
import { parsePattern } from '../formats/parse';
import type { Pattern } from '../pattern';
import { CATALOGUE, entryNamed } from './entries';

export { CATALOGUE, type CatalogueEntry, entryNamed } from './entries';
export {
  livelyDensity,
  type Recipe,
  recipeFor,
  RECIPES,
  seedBoard,
  type SeedOptions,
} from './recipes';

/** A well-known pattern by name, with its finder as its author. `CATALOGUE` lists them. */
export function catalogue(name: string): Pattern {
  const entry = typeof name === 'string' ? entryNamed(name) : undefined;
  if (!entry) {
    const names = CATALOGUE.map((known) => known.name).join(', ');
    throw new LifeError(`${show(name)} is not in the catalogue, which has ${names}`);
  }
  return parsePattern(`#RLEN 1
    #N ${entry.title}
    #O ${entry.credit}
    #C ${entry.description}
    dimensions = ${entry.dimensions}
    rule = ${entry.rule}
    ${entry.cells}!`);
}
