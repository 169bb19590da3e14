import { type Pattern, patternOf } from '../pattern';
import { partsOfEntry } from './parts';

/** A well-known pattern by name, with its finder as its author. `CATALOGUE` lists them. */
export const catalogue = (name: string): Pattern => patternOf(partsOfEntry(name));
