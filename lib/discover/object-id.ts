// The id of an object that has no apgcode, because it is not 2D or has more than two states:
//
//   xq4_4x3x2.69a0699@B5/S4,5
//   └─┘ └───┘ └─────┘ └─────┘
//  prefix box  cells   rule
//
// The prefix is an apgcode's. The cells are an apgcode's too, for the box with all its rows written
// one below the other. With more states, each further bit of the state adds a dot and its cells.
import { LifeError, show } from '../errors';
import { coordOf, stridesOf, volume } from '../grid';
import { createPattern, type Pattern } from '../pattern';
import type { Rule, RuleSpec } from '../rule/rule';
import { decodeCells, foldedCode } from './apgcode';

/** Cells in a box whose first corner is 0: `axes[axis][i]` is a coordinate of the i-th. */
export interface Figure {
  readonly shape: readonly number[];
  readonly axes: readonly (readonly number[])[];
  readonly states: readonly number[];
}

const ID = /^x[spq]\d+_(\d+(?:x\d+)*)((?:\.[0-9a-z]+){1,8})(?:@(\S+))?$/;

export const isObjectId = (text: string): boolean => ID.test(text);

/**
 * One spelling for all rules that act alike in so many dimensions. Ids and censuses hold it, so
 * a rule with a radius keeps its key, however files spell it for Golly.
 */
export const ruleName = (rule: Rule, dimensions: number): string =>
  /^table/.test(rule.key) || (dimensions === 2 && !rule.key.startsWith('R'))
    ? rule.toString(2)
    : rule.key;

/** The box and the cells of an id, folded as `foldedCode` does. */
export function foldedBox({ shape, axes: [columns, ...outer], states }: Figure): string {
  const strides = stridesOf(shape.slice(1));
  const planes: number[][] = [];
  states.forEach((state, i) => {
    const row = outer.reduce((sum, axis, k) => sum + axis[i] * strides[k], 0);
    for (let plane = 0; state >> plane; plane++) {
      planes[plane] ??= [];
      if ((state >> plane) & 1) planes[plane].push(columns[i], row);
    }
  });
  return [shape.join('x'), ...planes.map(foldedCode)].join('.');
}

export function figureOfId(id: string): Figure {
  const [, box, planes] = ID.exec(id) ?? [];
  if (!box) throw new LifeError(`${show(id)} is not the id of an object`);
  const shape = box.split('x').map(Number);
  const [width, ...outer] = shape;
  const states = new Map<number, number>();
  for (const [plane, code] of planes.slice(1).split('.').entries()) {
    const cells = decodeCells(code);
    for (let i = 0; i < cells.length; i += 2) {
      if (cells[i] >= width || cells[i + 1] >= volume(outer) || volume(shape) > 2 ** 53) {
        throw new LifeError(
          `The id ${show(id)} has cells that a ${shape.join('×')} box cannot hold`,
        );
      }
      const index = cells[i] + width * cells[i + 1];
      states.set(index, (states.get(index) ?? 0) | (1 << plane));
    }
  }
  const coords = [...states.keys()].map((index) => coordOf(index, shape));
  return {
    shape,
    axes: shape.map((_, axis) => coords.map((coord) => coord[axis])),
    states: [...states.values()],
  };
}

/** The object that an id names, under the id's own rule unless another is given. */
export function patternOfId(id: string, rule: RuleSpec | undefined = ID.exec(id)?.[3]): Pattern {
  const { shape, axes, states } = figureOfId(id);
  if (rule === undefined) {
    throw new LifeError(`The id ${show(id)} has lost its rule; it should end as in @B5/S4,5`);
  }
  const alive = states.map((_, i) => axes.map((axis) => axis[i]));
  return createPattern({ alive, states, rule, dimensions: shape.length });
}
