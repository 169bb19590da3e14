// The arguments of a space's members, checked and put in the form that its cells take.
import { type Box, boxAt, contains, shapeOf } from '../cells/box';
import type { Cells } from '../cells/cells';
import { entriesOf, isCollection } from '../coords';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import { isBelow, volume } from '../grid';
import { planesOf } from '../rule/law';
import type { Rule } from '../rule/rule';
import { checkWhole, isSafe, type Whole } from '../whole';
import type { View } from './parts';

const MAX_SAMPLE = 2 ** 30;
const MAX_LISTED_NUMBERS = 2 ** 29;
/** Plain arrays of more numbers than this would outgrow the heap. */
export const MAX_PLAIN_NUMBERS = 2 ** 26;

/** The same value as a number, unless that would round it. */
export function toNumber(name: string, value: bigint): number {
  if (isSafe(value)) return Number(value);
  throw new LifeError(
    `A number would round the pattern's ${name}, past 2^53; read exact.${name} as BigInt`,
  );
}

/** How many cells there are, if that many coordinates can be listed. */
export function listable({ population, dimensions }: Cells, most = MAX_LISTED_NUMBERS): number {
  const limit = Math.floor(most / dimensions);
  if (population <= limit) return Number(population);
  throw new LifeError(
    `There are ${population} cells, past the limit of ${limit} that can be listed; read part of them with crop or sample, or save them with formatPattern`,
  );
}

/** The cells of one rule, packed for another, which must have their states. */
export function underRule(cells: Cells, from: Rule, to: Rule): Cells {
  const highest = to.states < from.states ? cells.highestState : 0;
  if (highest < to.states) return repacked(cells, from, to);
  throw new LifeError(
    `There are cells in state ${highest}, but the rule ${to.toString(cells.dimensions)} has only ${to.states} states`,
  );
}

export const repacked = (cells: Cells, from: Rule, to: Rule): Cells =>
  planesOf(from) === planesOf(to) ? cells : cells.withPlanes(planesOf(to));

export const checkState = (state: unknown, rule: Rule, dimensions: number): number =>
  isBelow(state as number, rule.states)
    ? (state as number)
    : checkInteger(`A state of ${rule.toString(dimensions)}`, state, 0, rule.states - 1);

/** The `states` option, which goes with a list of so many cells. */
export function checkStateList(states: Iterable<number>, count: number): number[] {
  const list = isCollection(states) ? [...states] : states;
  if (Array.isArray(list) && list.length === count) return list;
  throw new LifeError(`states must list a state for each of ${count} cells, but got ${show(list)}`);
}

/** A list with an entry for each axis. */
export function perAxis(name: string, value: unknown, dimensions: number): unknown[] {
  const list = entriesOf(value);
  if (list?.length === dimensions) return list;
  throw new LifeError(
    `${name} in ${dimensions}D is a list of ${dimensions} whole numbers, but got ${show(list ?? value)}`,
  );
}

export const toVector = (name: string, value: unknown, dimensions: number): bigint[] =>
  Array.from(perAxis(name, value, dimensions), (at) => checkWhole('Each coordinate', at));

export function toOrder(value: unknown, dimensions: number): number[] {
  const axes = perAxis(
    'An order of the axes',
    isCollection(value) ? [...value] : value,
    dimensions,
  );
  if ([...axes.keys()].every((axis) => axes.includes(axis))) return axes as number[];
  throw new LifeError(
    `An order of the axes names each of 0 to ${dimensions - 1} once, but got ${show(axes)}`,
  );
}

/** A corner may be infinitely far along an axis. */
export function toBox(box: Box<Whole>, dimensions: number): Box<Whole> {
  checkKeys('a box', box, ['min', 'max']);
  const [min, max] = [box.min, box.max].map((corner) =>
    Array.from(perAxis('Each corner of a box', corner, dimensions), (at) =>
      at === Infinity || at === -Infinity ? at : checkWhole('Each coordinate', at),
    ),
  );
  if (min.every((at, axis) => at <= max[axis])) return { min, max };
  throw new LifeError(`A box's min ${show(box.min)} must not lie past its max ${show(box.max)}`);
}

/** The cells that a view covers. */
export function toViewBox(view: View, dimensions: number): { box: Box; scale: number } {
  checkKeys('a view', view, ['origin', 'shape', 'scale']);
  const scale = checkInteger('scale', view.scale ?? 1, 1);
  const origin = toVector('The origin of a view', view.origin, dimensions).map((at) =>
    checkInteger('Each coordinate of origin', Number(at), -Number.MAX_SAFE_INTEGER),
  );
  const shape = perAxis('The shape of a view', view.shape, dimensions).map((size) =>
    checkInteger('Each side of shape', size, 1),
  );
  if (2 ** Math.round(Math.log2(scale)) !== scale || origin.some((at) => at % scale !== 0)) {
    throw new LifeError(
      `scale must be a power of two that divides the origin ${show(origin)}, but got ${scale}`,
    );
  }
  checkInteger('The number of entries in a view', volume(shape), 1, MAX_SAMPLE);
  return {
    box: boxAt(
      origin,
      shape.map((side) => side * scale),
    ),
    scale,
  };
}

export function checkOnGrid(cells: Cells, extent: Box): void {
  if (!cells.envelope || contains(extent, cells.envelope)) return;
  const { min = [], max = [] } = cells.bounds ?? {};
  const axis = min.findIndex((at, axis) => at < extent.min[axis] || max[axis] > extent.max[axis]);
  if (axis < 0) return;
  throw new LifeError(
    `The pattern has cells off its ${shapeOf(extent).join('×')} grid: on axis ${axis} they lie from ${min[axis]} to ${max[axis]}, and the grid from ${extent.min[axis]} to ${extent.max[axis]}`,
  );
}

/** The `every` of a series of generations. */
export function toInterval(options: { readonly every?: Whole }): bigint {
  checkKeys('the options of a series', options, ['every']);
  return checkWhole('every', options.every ?? 1, 1);
}
