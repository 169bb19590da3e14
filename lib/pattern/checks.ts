import { type Box, highestState, type View } from '../cells/tree-queries';
import { withPlanes } from '../cells/tree-algebra';
import type { Tree } from '../cells/tree';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import { type Grid, isCollection, volume } from '../grid';
import { type Law, planesOf } from '../rule/law';
import type { Rule } from '../rule/rule';
import { gridOrigin } from './boards';

/** A safe integer or a BigInt. */
export type Whole = number | bigint;

const MAX_SAMPLE = 2 ** 30;
const MAX_LISTED_NUMBERS = 2 ** 29;

export function toBig(name: string, value: unknown, { signed = true } = {}): bigint {
  const isWhole = typeof value === 'bigint' || Number.isSafeInteger(value);
  if (isWhole && (signed || (value as Whole) >= 0)) return BigInt(value as Whole);
  throw new LifeError(
    `${name} must be a whole number${signed ? '' : ' of at least 0'}, as a BigInt past 2^53, but got ${show(value)}`,
  );
}

/** The same value as a number, unless that would round it. */
export function toNumber(name: string, value: bigint): number {
  if (Number.isSafeInteger(Number(value))) return Number(value);
  throw new LifeError(
    `A number would round the pattern's ${name}, past 2^53; read exact.${name} as BigInt`,
  );
}

/** A population as a number, if that many coordinates can be listed. */
export function listable(population: bigint, dimensions: number): number {
  const limit = Math.floor(MAX_LISTED_NUMBERS / dimensions);
  if (population <= limit) return Number(population);
  throw new LifeError(
    `The pattern has ${population} cells, past the limit of ${limit} that can be listed; read part of it with sample`,
  );
}

/** The cells of one rule, packed for another, which must have their states. */
export function underRule(tree: Tree, from: Rule, to: Rule): Tree {
  const highest = to.states < from.states ? highestState(tree) : 0;
  if (highest < to.states) return withPlanes(tree, planesOf(to));
  throw new LifeError(
    `The pattern has cells in state ${highest}, but the rule ${to.toString(tree.leaf.dimensions)} has only ${to.states} states`,
  );
}

/** A list with an entry for each axis. */
function perAxis(name: string, value: unknown, dimensions: number): unknown[] {
  const list = Array.isArray(value) || !isCollection(value) ? value : [...value];
  if (Array.isArray(list) && list.length === dimensions) return list;
  throw new LifeError(
    `${name} of a ${dimensions}D pattern is a list of ${dimensions} whole numbers, but got ${show(list)}`,
  );
}

export const toVector = (name: string, value: unknown, dimensions: number): bigint[] =>
  Array.from(perAxis(name, value, dimensions), (at) => toBig('Each coordinate', at));

export function toOrder(value: unknown, dimensions: number): number[] {
  const axes = perAxis('An order of the axes', value, dimensions);
  if ([...axes.keys()].every((axis) => axes.includes(axis))) return axes as number[];
  throw new LifeError(
    `An order of the axes names each of 0 to ${dimensions - 1} once, but got ${show(axes)}`,
  );
}

export function toCell(value: unknown, dimensions: number): number[] {
  const cell = perAxis('A coordinate', value, dimensions);
  for (let axis = 0; axis < dimensions; axis++) {
    if (Number.isSafeInteger(cell[axis])) continue;
    throw new LifeError(
      `A coordinate holds whole numbers within ±2^53, but got ${show(cell)}; translate takes a BigInt to go further`,
    );
  }
  return cell as number[];
}

export function checkCollection(name: string, value: unknown): void {
  if (!isCollection(value)) {
    throw new LifeError(`${name} must be a list of coordinates, but got ${show(value)}`);
  }
}

export function checkView(view: View, dimensions: number): View {
  checkKeys('a view', view, ['origin', 'shape', 'scale']);
  const scale = checkInteger('scale', view.scale ?? 1, 1);
  const origin = toCell(view.origin, dimensions);
  const shape = perAxis('The shape of a view', view.shape, dimensions).map((size) =>
    checkInteger('Each side of shape', size, 1),
  );
  if (2 ** Math.round(Math.log2(scale)) !== scale || origin.some((at) => at % scale !== 0)) {
    throw new LifeError(
      `scale must be a power of two that divides the origin ${show(origin)}, but got ${scale}`,
    );
  }
  checkInteger('The number of entries in a view', volume(shape), 1, MAX_SAMPLE);
  return { origin, shape, scale };
}

/** Sparse space needs a rule that is a circuit, and that leaves empty space empty. */
export function checkLaw(
  { transition, dimensions }: Law,
  rule: Rule,
  grid: Grid | undefined,
): void {
  if (transition.kind === 'cell') {
    throw new LifeError(
      'A pattern cannot run a cell function; use createBoard, or give the rule as { byCount }',
    );
  }
  if (fillsEmptySpace(transition) && (grid === undefined || grid.shape.includes(Infinity))) {
    throw new LifeError(
      `The rule ${rule.toString(dimensions)} gives birth with no live neighbours, which would fill unbounded space; name a bounded grid, as in ':T64,64', or use createBoard`,
    );
  }
}

export const fillsEmptySpace = (transition: Law['transition']): boolean =>
  transition.kind === 'count'
    ? transition.bands[0][0].next !== 0
    : transition.kind === 'cell' || transition.lives[0] !== 0;

export function checkOnGrid({ min, max }: Box<bigint>, { shape }: Grid): void {
  gridOrigin({ shape }).forEach((first, axis) => {
    if (shape[axis] === Infinity) return;
    const last = first + shape[axis] - 1;
    if (min[axis] >= first && max[axis] <= last) return;
    throw new LifeError(
      `The pattern has cells off its ${shape.join('×')} grid: on axis ${axis} they lie from ${min[axis]} to ${max[axis]}, and the grid from ${first} to ${last}`,
    );
  });
}
