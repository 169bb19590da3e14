import { checkDimensions } from '../cells/canvas';
import { FarCanvas } from '../cells/far-canvas';
import { TreeCells } from '../cells/tree-cells';
import { cellsIn, type Coord, entriesOf, type Interleaved, interleavedBy } from '../coords';
import { type Grid, isPlain } from '../edges';
import { checkInteger, checkKeys, LifeError } from '../errors';
import { edgesFrom } from '../gluing';
import type { GridOptions } from '../grid';
import { readRule } from '../rule/parse';
import type { Rule, RuleSpec } from '../rule/rule';
import { checkState, checkStateList, perAxis, toVector } from '../space/checks';
import type { Notes, Parts } from '../space/parts';
import { checkWhole, isSafe, type Whole } from '../whole';

/** JSON has no BigInts, so a number past 2^53 may also be a string of digits. */
type Digits = Whole | string;

export interface PatternOptions extends Notes {
  /** The coordinates of the live cells, which may be negative. @default [] */
  readonly alive?: Iterable<Coord<Digits>> | Interleaved;
  /** The state of each of those cells, in the same order. @default 1 for all */
  readonly states?: Iterable<number>;
  /** A suffix such as `:T64,64` puts the pattern on that grid. @default 'B3/S23' */
  readonly rule?: RuleSpec;
  /** 1 to 6. @default those of the grid, of the first cell, or of the rule, or else 2 */
  readonly dimensions?: number;
  /** @default unbounded space */
  readonly grid?: OpenGridOptions;
  /** @default 0 */
  readonly generation?: Digits;
}

/** A side of 0 or Infinity leaves its axis unbounded. */
export type OpenGridOptions = { readonly shape: readonly number[] } & Pick<GridOptions, 'edges'>;

export const NOTES = ['name', 'author', 'comments'];
const KEYS = ['alive', 'states', 'rule', 'dimensions', 'grid', 'generation', ...NOTES];

export function partsFrom(options: PatternOptions): Parts {
  checkKeys('the options of createPattern', options, KEYS);
  const { alive = [], rule: spec = 'B3/S23' } = options;
  const coords = [...cellsIn<unknown>('alive', alive)];
  const dimensions = checkInteger(
    'dimensions',
    options.dimensions ??
      options.grid?.shape?.length ??
      interleavedBy(alive) ??
      entriesOf(coords[0])?.length ??
      readRule(spec).rule.dimensions ??
      2,
    0,
  );
  checkDimensions(dimensions);
  const { rule, grid: named } = readRule(spec, dimensions);
  if (named && options.grid) throw new LifeError("Give a grid or a rule's suffix, not both");
  const states = options.states === undefined ? [] : checkStateList(options.states, coords.length);
  const stateOf = (i: number) => (i in states ? checkState(states[i], rule, dimensions) : 1);
  return {
    cells: cellsOfList(coords, stateOf, dimensions, rule),
    rule,
    grid: options.grid === undefined ? named : openGridFrom(options.grid, dimensions),
    generation: checkWhole('generation', fromDigits(options.generation ?? 0), 0),
    notes: checkNotes(options),
  };
}

/** A later cell is drawn over an earlier one in the same place. */
export function cellsOfList(
  coords: Iterable<unknown>,
  stateOf: (index: number) => number,
  dimensions: number,
  { states }: Rule,
): TreeCells {
  const canvas = new FarCanvas(dimensions, states);
  let index = 0;
  for (const coord of coords) {
    const entries = perAxis('A coordinate', coord, dimensions);
    const isNear = entries.findIndex((at) => !Number.isSafeInteger(at)) < 0;
    if (isNear) canvas.cell(entries as number[], stateOf(index++));
    else
      canvas.farCell(
        toVector('A coordinate', entries.map(fromDigits), dimensions),
        stateOf(index++),
      );
  }
  return new TreeCells(canvas.toTree());
}

export function openGridFrom(options: OpenGridOptions, dimensions: number): Grid {
  checkKeys('a grid', options, ['shape', 'edges']);
  const shape = perAxis('The shape of a grid', options.shape, dimensions).map((side) =>
    side === Infinity ? side : checkInteger('Each side of shape', side, 0) || Infinity,
  );
  const edges = edgesFrom(options.edges, shape);
  if (edges.every(isPlain) || !shape.includes(Infinity)) return { shape, edges };
  throw new LifeError('Twisted edges need a size for both axes');
}

export function checkNotes({ name, author, comments = [] }: Notes): Notes {
  const isText = (value: unknown) => typeof value === 'string';
  if (Array.isArray(comments) && [name ?? '', author ?? '', ...comments].every(isText)) {
    return { name, author, comments };
  }
  throw new LifeError('name and author must be strings, and comments an array of strings');
}

export const toDigits = (value: Whole): number | string =>
  isSafe(value) ? Number(value) : `${value}`;

const fromDigits = (value: unknown): unknown =>
  typeof value === 'string' && /^-?\d{16,400}$/.test(value) ? BigInt(value) : value;
