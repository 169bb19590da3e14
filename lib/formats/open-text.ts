// What all text formats share, and RLE, which a page can load without the readers of the others.
import type { Space } from '../space';
import { detect } from './detect';
import { checkFileSize } from './file-size';
import type { TextLayout } from './layout';
import { linesAndFences } from './prose';
import { Reading, type ReadingOptions } from './reading';
import { readRle } from './rle';
import { type Line, Source } from './source';
import { Tables } from './tables';

/** Finds a text's format, and has `read` take its cells. */
export function openText<Read extends Space | undefined>(
  whole: Uint8Array,
  options: ReadingOptions,
  tables: Tables,
  read: (reading: Reading, layout: TextLayout, above: Generator<Line>) => Read,
): Read {
  checkFileSize(whole.length);
  const bytes = tables.takeFrom(whole);
  const layout = detect(new Source(bytes));
  const source = new Source(bytes.subarray(0, layout.end));
  const reading = new Reading(source, tables, options);
  reading.dropsCells = !['rlen', 'rle3', 'csv', 'json', 'id'].includes(layout.kind);
  const cells = read(reading, layout, linesAbove(reading, layout.start));
  if (!layout.needsCells || cells?.population !== 0) return cells;
  throw source.error('The file holds no pattern: it has no header and no live cell', layout.start);
}

/** Undefined if the text is in another format. */
export const parseIfRle = (whole: Uint8Array, options: ReadingOptions): Space | undefined =>
  openText(whole, options, new Tables(), (reading, { kind }, above) =>
    kind === 'rle' ? readRle(reading, above) : undefined,
  );

/** The comments and sentences before `start`, where the cursor is left once all are taken. */
function* linesAbove({ source }: Reading, start: number): Generator<Line> {
  for (const piece of linesAndFences(source, { end: start })) if (!piece.isFence) yield piece;
  source.at = start;
}
