import { centredBox } from '../cells/box';
import type { Grid } from '../edges';
import type { Pattern } from '../pattern';
import { fieldsOf, isHeader, readHeader, ruleIn } from './header';
import { isComment } from './prose';
import { readTree } from './read-runs';
import type { Reading } from './reading';
import type { Line } from './source';

/** The cursor is on the header once `above` is taken, or on the cells if there is no header. */
export function readRle(reading: Reading, above: Iterable<Line>): Pattern {
  const { source } = reading;
  let isBelowProse = false;
  let position: bigint[] | undefined, rule: Line | undefined;
  const note = (line: Line): void => {
    const corner = /^#[PR]\s*([+-]?\d{1,15})[\s,]+([+-]?\d{1,15})$/.exec(line.text);
    isBelowProse ||= !isComment(line.text);
    if (line.text.startsWith('#CXRLE')) position = readExtension(reading, line) ?? position;
    else if (corner) position ??= corner.slice(1).map(BigInt);
    else if (ruleIn(line)) rule = ruleIn(line);
    else reading.note(line);
  };
  for (const line of above) note(line);

  const first = source.line();
  const header = isHeader(first.text) ? readHeader(source, first, 'xy') : undefined;
  if (!header) source.at = first.at;
  // Bare runs need no '!' if they stand alone, but below a sentence they may have been cut short.
  const sides = header?.sides ?? (isBelowProse ? undefined : [0, 0]);
  for (const line of source.hashLines()) note(line);
  reading.setRule(2, header?.rule ?? rule);
  const corner = position ?? cornerOn(reading.grid, sides ?? [0, 0]).map(BigInt);
  return reading.finish(() => readTree(reading, { corner, sides }));
}

/** `#CXRLE Pos=-1,-1 Gen=30`, where either key may be missing. */
function readExtension(reading: Reading, line: Line): bigint[] | undefined {
  const fields = fieldsOf(line);
  const [position, generation] = [fields.get('pos'), fields.get('gen')];
  if (generation) reading.generation = reading.generationIn(generation);
  return position && reading.vector(position, 2);
}

/** Golly centres the header's box on a grid that it fits, and else starts at the grid's corner. */
function cornerOn(grid: Grid | undefined, sides: readonly number[]): number[] {
  if (!grid) return [0, 0];
  const fits = sides.every((side, axis) => side > 0 && side <= Math.min(grid.shape[axis], 2 ** 53));
  return centredBox(fits ? sides : grid.shape).min.map((at) => (at === -Infinity ? 0 : at));
}
