// Hands a text to the reader of its format.
import { Canvas } from '../cells/canvas';
import { TreeCells } from '../cells/tree-cells';
import { cellsOfApgcode, isApgcode } from '../discover/apgcode';
import { isObjectId, patternOfId } from '../discover/object-id';
import { show } from '../errors';
import type { Pattern } from '../pattern';
import type { Space } from '../space';
import { partsOf } from '../space/parts';
import { readCsv, readJson } from './coordinates';
import type { TextLayout } from './layout';
import { readMacrocell } from './macrocell';
import { readMCell } from './mcell';
import { readNotes } from './notes';
import { readLife, readPlaintext } from './plain';
import type { Reading } from './reading';
import { readRle } from './rle';
import { readRle3 } from './rle3';
import { readRlen } from './rlen';
import type { Line } from './source';

export function readText(reading: Reading, { kind }: TextLayout, above: Generator<Line>): Space {
  const noted = () => {
    for (const line of above) reading.note(line);
    return reading;
  };
  switch (kind) {
    case 'rle':
      return readRle(reading, above);
    case 'life105':
    case 'life106':
      return readLife(reading, above, { pairs: kind === 'life106' });
    case 'plaintext':
    case 'hashes':
      return readPlaintext(reading, above, { hash: kind === 'hashes' });
    case 'rlen':
      return readRlen(noted());
    case 'rle3':
      return readRle3(noted());
    case 'macrocell':
      return readMacrocell(noted());
    case 'mcell':
      return readMCell(noted());
    case 'csv':
      return readCsv(reading, readNotes(reading, above));
    case 'json':
      return readJson(reading, readNotes(reading, above));
    case 'id':
      return readId(reading, readNotes(reading, above));
  }
}

/** An apgcode, or the id of an object that has none. */
function readId(reading: Reading, ruleAbove?: Line): Pattern {
  const { source, tables } = reading;
  const { text, at } = source.line();
  if (source.skipSpace()) throw source.error('A file holds one id, but this one goes on');
  source.at = at;
  if (text.length > 2 ** 24) throw source.error('This id is past the limit of 16 MB');
  if (isObjectId(text)) {
    const spec = reading.override ?? /@(.+)/.exec(text)?.[1] ?? ruleAbove?.text;
    const axes = text.split(/[_.]/)[1].split('x').length;
    const pattern = source.locate(at, () => patternOfId(text, spec && tables.lookedUp(spec, axes)));
    reading.rule = pattern.rule;
    reading.grid = pattern.grid;
    return reading.finish(() => TreeCells.of(partsOf(pattern).cells).tree);
  }
  // Catagolue puts the rule after the code.
  const [code, rule] = text.split(/\/(.+)/);
  if (!isApgcode(code)) throw source.error(`${show(text)} is not an apgcode such as xq4_153`);
  reading.setRule(2, rule ? { text: rule, at: at + code.length + 1 } : ruleAbove);
  return reading.finish(() => {
    const { states } = reading.rule;
    const canvas = new Canvas(2, states);
    for (const [x, y, state] of cellsOfApgcode(code, states)) canvas.cell([x, y], state);
    return reading.centred(canvas.toTree());
  });
}
