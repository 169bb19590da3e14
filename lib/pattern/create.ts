import type { Board } from '../board';
import { Canvas, checkDimensions } from '../cells/canvas';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import { type Coord, isCollection } from '../grid';
import { readRule } from '../rule/parse';
import type { RuleSpec } from '../rule/rule';
import { treeOfBoard } from './boards';
import { checkCollection, toBig, toCell, type Whole } from './checks';
import type { Parts } from './parts';

export interface PatternOptions {
  /** The coordinates of the live cells, which may be negative. @default [] */
  readonly alive?: Iterable<Coord>;
  /** The state of each of those cells, in the same order. @default 1 for all */
  readonly states?: Iterable<number>;
  /** A suffix such as `:T64,64` puts the pattern on that grid. @default 'B3/S23' */
  readonly rule?: RuleSpec;
  /** 1 to 6. @default those of the first cell, or else of the rule, or else 2 */
  readonly dimensions?: number;
  /** @default 0 */
  readonly generation?: Whole;
  readonly name?: string;
  readonly author?: string;
  readonly comments?: readonly string[];
}

const KEYS = ['alive', 'states', 'rule', 'dimensions', 'generation', 'name', 'author', 'comments'];

/** A board's cells about the origin, on its grid unless `bounded` is false. */
export function partsOfBoard(board: Board, options: { readonly bounded?: boolean }): Parts {
  checkKeys('the options for a board', options, ['bounded']);
  const { bounded = true } = options;
  if (typeof bounded !== 'boolean') {
    throw new LifeError(`bounded must be true or false, but got ${show(bounded)}`);
  }
  const { shape, edges, rule } = board;
  const grid = bounded ? { shape, edges } : undefined;
  return { tree: treeOfBoard(board), rule, grid, generation: BigInt(board.generation) };
}

export function partsFrom(options: PatternOptions): Parts {
  checkKeys('the options of createPattern', options, KEYS);
  const { alive = [], rule: spec = 'B3/S23', name, author, comments = [] } = options;
  checkCollection('alive', alive);
  const cells = Array.isArray(alive) ? (alive as Coord[]) : [...alive];
  const dimensions = checkInteger(
    'dimensions',
    options.dimensions ??
      (isCollection(cells[0]) ? [...cells[0]].length : (readRule(spec).rule.dimensions ?? 2)),
    0,
  );
  checkDimensions(dimensions);
  const { rule, grid } = readRule(spec, dimensions);
  const states = statesFrom(options.states, cells.length);
  const canvas = new Canvas(dimensions, rule.states);
  const label = `A state of ${rule.toString(dimensions)}`;
  for (let i = 0; i < cells.length; i++) {
    const state = states ? checkInteger(label, states[i], 0, rule.states - 1) : 1;
    canvas.cell(toCell(cells[i], dimensions), state);
  }
  const isText = (value: unknown) => typeof value === 'string';
  if (!Array.isArray(comments) || ![name ?? '', author ?? '', ...comments].every(isText)) {
    throw new LifeError('name and author must be strings, and comments an array of strings');
  }
  const generation = toBig('generation', options.generation ?? 0, { signed: false });
  return { tree: canvas.toTree(), rule, grid, generation, name, author, comments };
}

function statesFrom(states: Iterable<number> | undefined, count: number): number[] | undefined {
  const list = isCollection(states) ? [...states] : states;
  if (list === undefined || (Array.isArray(list) && list.length === count)) return list;
  throw new LifeError(`states must list a state for each of ${count} cells, but got ${show(list)}`);
}
