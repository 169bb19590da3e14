import { BoxCohort } from '../engine/soups/box-cohort';
import type { Cohort, Orbits } from '../engine/soups/cohort';
import { MAX_FLAT_SOUP, TileCohort } from '../engine/soups/tile-cohort';
import { Tiles } from '../engine/sparse/tiles';
import { windowsFit } from '../engine/sparse/window';
import { createPattern } from '../pattern';
import { lawOf } from '../rule/bind';
import { fillsEmptySpace, type Law } from '../rule/law';
import type { Rule } from '../rule/rule';
import { radiusOf } from '../stencil';
import { boxOf, type CellList, cellsOf, listCells } from './cell-list';
import type { SoupParameters } from './parameters';
import { mirroredAxes } from './soup-symmetry';

export type { Cohort };

/** Unbounded space that is loaded, stepped and read over and over. */
export interface SoupEngine {
  /** Replaces all cells. */
  load(cells: CellList): void;
  step(generations: number): void;
  population(): number;
  cells(): CellList;
}

export function soupEngine(rule: Rule, dimensions: number): SoupEngine {
  const law = lawOf(rule, dimensions);
  return runsOnTiles(law) ? onTiles(law) : onPatterns(rule, dimensions);
}

/** An engine that steps many such soups at once, if there is one for the law. */
export function cohortFor(
  law: Law,
  { shape, symmetry }: SoupParameters,
  orbits: Orbits,
): Cohort | undefined {
  const { dimensions, neighbourhood, transition } = law;
  const isPlain = transition.kind === 'count' || transition.kind === 'arrangement';
  if (!isPlain || !runsOnTiles(law) || fillsEmptySpace(law)) return undefined;
  if (dimensions > 2) {
    const keepsMirrors = transition.kind === 'count' && neighbourhood.kind !== 'offsets';
    return BoxCohort.of(law, shape, orbits, keepsMirrors ? mirroredAxes(symmetry, dimensions) : []);
  }
  if (dimensions < 2 || radiusOf(neighbourhood) > 1 || Math.max(...shape) > MAX_FLAT_SOUP)
    return undefined;
  return new TileCohort(law, orbits);
}

/** Whether a rule is narrow enough for tiles, where several generations cost little more than one. */
export const runsOnTiles = (law: Law): boolean => windowsFit(law);

/**
 * Cells are centred in a tile, so that a small soup or an object touches no other. The kernel waits
 * for the first of them, which under most rules of a sweep never come.
 */
function onTiles(law: Law): SoupEngine {
  const { dimensions } = law;
  let tiles: Tiles;
  let shift: number[] = [];
  return {
    load(cells) {
      tiles ??= new Tiles(law);
      if (cells.length > 0) {
        const { min, max } = boxOf(cells);
        shift = min.map((low, axis) => (tiles.side - 1 - low - max[axis]) >> 1);
      }
      const coords = new Int32Array(cells.length * dimensions);
      const states = new Uint8Array(cells.length);
      cells.forEach((cell, i) => {
        for (let axis = 0; axis < dimensions; axis++)
          coords[i * dimensions + axis] = cell[axis] + shift[axis];
        states[i] = cell[dimensions];
      });
      tiles.load(coords, states);
    },
    step: (generations) => tiles.step(generations),
    population: () => tiles.count(),
    cells() {
      const { coords, states } = tiles.read();
      for (let i = 0; i < coords.length; i++) coords[i] -= shift[i % dimensions];
      return cellsOf(coords, states);
    },
  };
}

/** For a rule that reaches too far for tiles. */
function onPatterns(rule: Rule, dimensions: number): SoupEngine {
  let pattern = createPattern({ rule, dimensions });
  return {
    load(cells) {
      const alive = cells.map((cell) => cell.slice(0, -1));
      const states = cells.map((cell) => cell[dimensions]);
      pattern = createPattern({ alive, states, rule, dimensions });
    },
    step: (generations) => void (pattern = pattern.step(generations)),
    population: () => pattern.population,
    cells: () => listCells(pattern),
  };
}
