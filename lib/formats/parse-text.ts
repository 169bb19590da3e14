// The text formats alone, which a page can load without gzip, zip and numpy's arrays.
import { Canvas } from '../cells/canvas';
import { TreeCells } from '../cells/tree-cells';
import { cellsOfApgcode, isApgcode } from '../discover/apgcode';
import { isObjectId, patternOfId } from '../discover/object-id';
import { show } from '../errors';
import type { Pattern } from '../pattern';
import type { Space } from '../space';
import { partsOf } from '../space/parts';
import { detect } from './detect';
import { checkFileSize } from './file-size';
import type { TextLayout } from './layout';
import { readMacrocell } from './macrocell';
import { readMCell } from './mcell';
import { readLife, readPlaintext } from './plain';
import { piecesOf } from './prose';
import { Reading, type ReadingOptions } from './reading';
import { readRle } from './rle';
import { readRle3 } from './rle3';
import { readRlen } from './rlen';
import { type Line, Source } from './source';
import { readCsv, readJson } from './table';
import { Tables } from './tables';

export function parseText(
  whole: Uint8Array,
  options: ReadingOptions,
  tables = new Tables(),
): Space {
  checkFileSize(whole.length);
  const bytes = tables.takeFrom(whole);
  const layout = detect(new Source(bytes));
  const source = new Source(bytes.subarray(0, layout.end));
  const reading = new Reading(source, tables, options);
  reading.dropsCells = !['rlen', 'rle3', 'csv', 'json', 'id'].includes(layout.kind);
  const cells = readText(reading, layout);
  if (!layout.needsCells || cells.population > 0) return cells;
  throw source.error('The file holds no pattern: it has no header and no live cell', layout.start);
}

function readText(reading: Reading, { kind, start }: TextLayout): Space {
  const above = linesAbove(reading, start);
  const noted = () => {
    for (const line of above) reading.tagged(line);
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
      return readCsv(noted());
    case 'json':
      return readJson(noted());
    case 'id':
      return readId(noted());
  }
}

/** The comments and sentences before `start`, where the cursor is left once all are taken. */
function* linesAbove({ source }: Reading, start: number): Generator<Line> {
  for (const piece of piecesOf(source, { end: start })) if (!piece.isFence) yield piece;
  source.at = start;
}

/** An apgcode, or the id of an object that has none. */
function readId(reading: Reading): Pattern {
  const { source, tables } = reading;
  const { text, at } = source.line();
  if (source.skipSpace()) throw source.error('A file holds one id, but this one goes on');
  source.at = at;
  if (text.length > 2 ** 24) throw source.error('This id is past the limit of 16 MB');
  if (isObjectId(text)) {
    const spec = reading.override ?? /@(.+)/.exec(text)?.[1];
    const axes = text.split(/[_.]/)[1].split('x').length;
    const pattern = source.blame(at, () => patternOfId(text, spec && tables.lookedUp(spec, axes)));
    reading.rule = pattern.rule;
    reading.grid = pattern.grid;
    return reading.finish(() => TreeCells.of(partsOf(pattern).cells).tree);
  }
  // Catagolue puts the rule after the code.
  const [code, rule] = text.split(/\/(.+)/);
  if (!isApgcode(code)) throw source.error(`${show(text)} is not an apgcode such as xq4_153`);
  reading.settle(2, rule ? { text: rule, at: at + code.length + 1 } : undefined);
  return reading.finish(() => {
    const { states } = reading.rule;
    const canvas = new Canvas(2, states);
    for (const [x, y, state] of cellsOfApgcode(code, states)) canvas.cell([x, y], state);
    return reading.placed(canvas.toTree());
  });
}
