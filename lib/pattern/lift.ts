import { Canvas, checkDimensions } from '../cells/canvas';
import { TreeCells } from '../cells/tree-cells';
import { checkInteger, checkKeys } from '../errors';
import { coordsIn, volume } from '../grid';
import { readRule } from '../rule/parse';
import type { RuleSpec } from '../rule/rule';
import { underRule } from '../space/checks';
import type { Parts } from '../space/parts';

export interface LiftOptions {
  /** The cells fill 0 to `thickness - 1` on each new axis. @default 1 */
  readonly thickness?: number;
  /** @default the pattern's own */
  readonly rule?: RuleSpec;
}

const MAX_COPIES = 2 ** 20;

/** A copy of the cells in each layer of the new axes. */
export function lifted(from: Parts, dimensions: number, options: LiftOptions): Parts {
  const own = from.cells.dimensions;
  checkDimensions(checkInteger('dimensions', dimensions, own));
  checkKeys('the options of lift', options, ['thickness', 'rule']);
  const thickness = checkInteger('thickness', options.thickness ?? 1, 1);
  const { rule, grid } = readRule(options.rule ?? from.rule, dimensions);
  const layers = Array<number>(dimensions - own).fill(thickness);
  checkInteger('The number of copies', volume(layers), 1, MAX_COPIES);
  const cells = underRule(from.cells, from.rule, rule);
  const canvas = new Canvas(dimensions, rule.states);
  for (const layer of coordsIn(layers)) {
    cells.forEachRun((coord, length, state) => {
      canvas.moveTo([...coord, ...layer]);
      canvas.run(coord[0], length, state);
    });
  }
  return { ...from, cells: new TreeCells(canvas.toTree()), rule, grid };
}
