// The part of the main entry that a plain game does not need. The build loads it on first use.
import { seedBoard as seeded } from '../catalogue';
import { parseBoard as parsed } from '../formats';
import { watchPlacing } from '../pattern/placing';
import { remember } from './memory';

export { catalogue, CATALOGUE, type CatalogueEntry } from '../catalogue';
export { type Recipe, RECIPES, type SeedOptions } from '../catalogue';
export * from '../discover';
export { FileError, type Format, formatPattern } from '../formats';
export { type ParseOptions, parsePattern } from '../formats';
export { exportCells, type ExportFormat, parseNpy } from '../formats/exports';
export { createPattern, Pattern } from '../pattern';
export type { Box, EngineOptions, Exact, LiftOptions } from '../pattern';
export type { PatternOptions, PlaceOptions, View } from '../pattern';

// Boards made in these ways count too, or `toCoord(index)` could answer for the wrong shape.

/** A file's cells on a board, which may have more dimensions than a pattern can. */
export const parseBoard: typeof parsed = (...args) => remember(parsed(...args));

/** A board seeded in the way that suits a named rule. */
export const seedBoard: typeof seeded = (...args) => remember(seeded(...args));

watchPlacing(remember);
