import { show } from '../errors';
import { isComment, linesAndFences } from './prose';
import type { Line, Source } from './source';

export type Kind =
  | 'rle'
  | 'rlen'
  | 'rle3'
  | 'macrocell'
  | 'mcell'
  | 'life105'
  | 'life106'
  | 'plaintext'
  | 'hashes'
  | 'csv'
  | 'json'
  | 'id';

/** A text's format, and the bytes that are in that format. */
export interface TextLayout {
  readonly kind: Kind;
  readonly start: number;
  readonly end: number;
  /** Much text would pass for empty space, so only a live cell can show that this is a pattern. */
  readonly needsCells?: boolean;
}

/** Enough of a line to tell what it is. */
export const HEAD_BYTES = 4096;

export const PICTURE_ROW = /^([.Oo*Xx][.Oo*Xx#\s]*|[01]+|[01](\s+[01])+)$/;
/** The line that places a block of Life 1.05. */
export const BLOCK = /^#P(?![a-z])/i;
const PAIR = /^[+-]?\d+[\s,]+[+-]?\d+$/;

interface RowsRange {
  readonly start: number;
  readonly end: number;
  /** The first line that is neither comment nor prose. */
  readonly first?: Line;
  /** The first line of prose above it. */
  readonly sentence?: Line;
}

/** Tells apart the formats that only all their lines together give away, and refuses the rest. */
export function layoutOfRows(source: Source, rows: RowsRange): TextLayout {
  const { start, end, first, sentence } = rows;
  const has = traitsOf(source, rows);
  const text = first?.text ?? '';
  const isBinary = PICTURE_ROW.test(text) && has.rows > 1 && !has.raggedRow;
  if (has.hash && !has.otherSign) return { kind: 'hashes', start, end };
  if (/^o+$/.test(text) && has.runMark) return { kind: 'rle', start: first!.at, end };
  // Under a heading, pairs of numbers may be any table.
  if (PAIR.test(text) && !sentence) {
    if (!isBinary) return { kind: 'life106', start, end };
    throw source.error(
      "These may be rows of cells or coordinates; take out the spaces, or start with '#Life 1.06'",
      first!.at,
    );
  }
  // A picture with a slip in its first row is still read as one, to name the slip.
  const isPicture = /^[01]/.test(text)
    ? isBinary
    : PICTURE_ROW.test(text) || /^[.O*]{2}/.test(text) || (has.bangLine && text !== '');
  const stray = first ?? sentence;
  if (stray && !isPicture) {
    throw source.error(
      `${show(stray.text)} does not start RLE, .rlen, RLE3, plaintext, Life 1.05 or 1.06, a macrocell file, CSV, JSON or an apgcode`,
      stray.at,
    );
  }
  const mayBeBlank = has.bangComment || (first && !sentence && !has.hashComment);
  return { kind: has.block ? 'life105' : 'plaintext', start, end, needsCells: !mayBeBlank };
}

function traitsOf(source: Source, { start, end, first }: RowsRange) {
  const has = {
    rows: 0,
    bangLine: false,
    bangComment: false,
    hashComment: false,
    block: false,
    hash: false,
    /** Any sign but `.` and `#`. */
    otherSign: false,
    /** A sign that RLE has and pictures lack. */
    runMark: false,
    /** A row that would not fit in a rectangle of 0 and 1. */
    raggedRow: false,
  };
  for (const { text } of linesAndFences(source, { start, end, limit: HEAD_BYTES })) {
    if (text[0] === '!') {
      has.bangLine = true;
      // Markdown starts an image with these two marks.
      has.bangComment ||= !text.startsWith('![');
      continue;
    }
    has.hashComment ||= text[0] === '#';
    has.block ||= BLOCK.test(text);
    has.hash ||= text.includes('#');
    has.otherSign ||= /[^.#\s]/.test(text);
    if (isComment(text)) continue;
    has.rows++;
    has.runMark ||= /[$!\d]/.test(text);
    has.raggedRow ||= text.length !== first?.text.length || /[2-9-]/.test(text);
  }
  return has;
}
