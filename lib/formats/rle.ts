import { centredBox } from '../cells/box';
import type { Grid } from '../edges';
import { show } from '../errors';
import type { Pattern } from '../pattern';
import { gridSuffix } from '../rule/suffix';
import type { Parts } from '../space/parts';
import { isHeader, readHeader } from './header';
import { ruleIn, taggedNotes } from './notes';
import { Output } from './output';
import { isComment } from './prose';
import { readTree } from './read-runs';
import type { Reading } from './reading';
import type { Line } from './source';
import { tableLines } from './tables';
import { cornerAndSides, runListOf, writeRuns } from './write-runs';

/** The cursor is on the header once `above` is taken, or on the cells if there is no header. */
export function readRle(reading: Reading, above: Iterable<Line>): Pattern {
  const { source } = reading;
  let [isBelowProse, position, rule]: [boolean, bigint[]?, Line?] = [false];
  const note = (line: Line): void => {
    const corner = /^#[PR]\s*([+-]?\d{1,15})[\s,]+([+-]?\d{1,15})$/.exec(line.text);
    isBelowProse ||= !isComment(line.text);
    if (line.text.startsWith('#CXRLE')) position = readExtension(reading, line) ?? position;
    else if (corner) position ??= corner.slice(1).map(BigInt);
    else if (ruleIn(line)) rule = ruleIn(line);
    else reading.tagged(line);
  };
  for (const line of above) note(line);

  const first = source.line();
  const header = isHeader(first.text) ? readHeader(source, first, 'xy') : undefined;
  if (!header) source.at = first.at;
  const sides = header?.sides ?? (isBelowProse ? undefined : [0, 0]);
  while (source.skipSpace() && source.peek() === '#') note(source.line());
  reading.settle(2, header?.rule ?? rule);
  const corner = position ?? cornerOn(reading.grid, sides ?? [0, 0]).map(BigInt);
  return reading.finish(() => readTree(reading, { corner, sides }));
}

/** The `key=value` words of a line. */
export function fieldsOf({ text, at }: Line): Map<string, Line> {
  const fields = new Map<string, Line>();
  for (const { 0: all, 1: key, 2: value, index } of text.matchAll(
    /\b(\w{1,9})\s*=\s*(\S*(?:(?<=,)\s+[-+\d]\S*){0,2})/g,
  )) {
    fields.set(key.toLowerCase(), {
      text: value.replace(/,$/, ''),
      at: at + index + all.length - value.length,
    });
  }
  return fields;
}

/** Whole numbers parted by commas, one for each axis. */
export function readVector(reading: Reading, { text, at }: Line, dimensions: number): bigint[] {
  const parts = text.split(',', dimensions + 1);
  if (parts.length === dimensions)
    return parts.map((part) => reading.whole({ text: part.trim(), at }));
  throw reading.source.error(
    `Expected ${dimensions} whole numbers parted by commas, but found ${show(text)}`,
    at,
  );
}

/** `#CXRLE Pos=-1,-1 Gen=30`, where either key may be missing. */
function readExtension(reading: Reading, line: Line): bigint[] | undefined {
  const fields = fieldsOf(line);
  const [position, generation] = [fields.get('pos'), fields.get('gen')];
  if (generation) reading.generation = reading.count(generation);
  return position && readVector(reading, position, 2);
}

/** Golly centres the header's box on a grid that it fits, and else starts at the grid's corner. */
function cornerOn(grid: Grid | undefined, sides: readonly number[]): number[] {
  if (!grid) return [0, 0];
  const fits = sides.every((side, axis) => side > 0 && side <= Math.min(grid.shape[axis], 2 ** 53));
  return centredBox(fits ? sides : grid.shape).min.map((at) => (at === -Infinity ? 0 : at));
}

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
