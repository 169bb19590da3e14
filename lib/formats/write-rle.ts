// Apart from its reader, so that a page which only reads RLE loads no writer.
import { gridSuffix } from '../rule/suffix';
import type { Parts } from '../space/parts';
import { taggedNotes } from './notes';
import { Output } from './output';
import { tableLines } from './tables';
import { cornerAndSides, runListOf, writeRuns } from './write-runs';

/** The rule as 2D programs spell it, with its grid. */
export const gollyRule = ({ rule, grid }: Parts): string =>
  rule.toString(2) + (grid ? gridSuffix(grid) : '');

export function writeRle(parts: Parts): Uint8Array {
  const { corner, sides } = cornerAndSides(parts.cells);
  const { generation } = parts;
  const extension = [
    ...(parts.grid || corner.some((at) => at !== 0n) ? [`Pos=${corner}`] : []),
    ...(generation > 0n ? [`Gen=${generation}`] : []),
  ];
  const output = new Output().lines([
    // Golly reads this line only if it comes first.
    ...(extension.length > 0 ? [`#CXRLE ${extension.join(' ')}`] : []),
    ...taggedNotes(parts.notes),
    `x = ${sides[0]}, y = ${sides[1]}, rule = ${gollyRule(parts)}`,
  ]);
  const { states, table } = parts.rule;
  writeRuns(output, runListOf(parts.cells), states);
  // LifeViewer looks for a table below the cells, where Golly reads nothing.
  return output.lines(table === undefined ? [] : ['', ...tableLines(table)]).done();
}
