// What a board and a pattern have in common, for the services that take either.
import { Board } from '../board';
import { LifeError, show } from '../errors';
import type { Grid } from '../grid';
import { createPattern, Pattern } from '../pattern';

export type Cells = Board | Pattern;

export function checkCells(source: unknown): asserts source is Cells {
  if (source instanceof Board || source instanceof Pattern) return;
  throw new LifeError(`Expected a Board or a Pattern, but got ${show(source)}`);
}

export const generationOf = (cells: Cells): bigint =>
  cells instanceof Board ? BigInt(cells.generation) : cells.exact.generation;

export const populationOf = (cells: Cells): bigint =>
  cells instanceof Board ? BigInt(cells.population) : cells.exact.population;

/** None in unbounded space. */
export const gridOf = (cells: Cells): Grid | undefined =>
  cells instanceof Board ? cells : cells.grid;

export const asPattern = (cells: Cells): Pattern =>
  cells instanceof Board ? createPattern(cells) : cells;
