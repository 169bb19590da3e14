// A text is one pattern, perhaps below sentences and between fences. A line that announces a format
// wins wherever it is. Failing that, the first line that is neither comment nor prose must be cells.
import { headerIn, isHeader } from './header';
import { HEAD_BYTES, type Kind, layoutOfRows, PICTURE_ROW, type TextLayout } from './layout';
import { isComment, isProse, linesAndFences, namesOtherRule } from './prose';
import type { Line, Source } from './source';

const COLUMNS = /^(?=.*\b(y|x1|state)\b)(?=.*\bx0?\b)[",;\s]*(([xyzwvu]|x\d+|state)\b[",;\s]*)+$/i;
const ROW_OF_NUMBERS = /^-?\d[\d.e+-]*([\s,;]+-?\d[\d.e+-]*)+$/;

/** Lines by which a format announces itself. */
const MARKS: readonly [RegExp, Kind][] = [
  [/^#RLEN\b/, 'rlen'],
  [/^#Life\s*1\.06/i, 'life106'],
  [/^#Life\s*1\.0\d/i, 'life105'],
  [/^#MCell\s*[\d.]*$/i, 'mcell'],
  [/^\[M2\]/, 'macrocell'],
  [/^3D(\s+\w+\s*=|$)/, 'rle3'],
  [COLUMNS, 'csv'],
];

/** What the first line of cells looks like where nothing announces the format. */
const LOOKS: readonly [RegExp, Kind][] = [
  [/^x[spq]\d+_/, 'id'],
  [/^\{/, 'json'],
  [/^"?x"?[,;]?$|^"?x"?\s*[,;\t]\s*"?y\b/, 'csv'],
  [PICTURE_ROW, 'plaintext'],
  [/^[\d\s]*[bo$][\d\sbo$]*(!|$)|^[\d.boA]*\$|^[\d.A]+!/, 'rle'],
];

const REFUSED: readonly [RegExp, string][] = [
  [
    /^(\uFFFDPNG|GIF8[79]a|\uFFFD{3}.{0,4}(JFIF|Exif)|RIFF.{0,4}WEBP)/s,
    'This is a picture; open the pattern file that it was drawn from',
  ],
  [/\0/, 'This is not UTF-8 text; if it is a pattern saved as UTF-16, save it as UTF-8'],
  [/^(yl\d+|zz|ov)_\w+$/, 'This kind of apgcode names a pattern but does not hold its cells'],
  [/^<(!doctype|html)/i, 'This is a web page; save the pattern itself, not the page that shows it'],
];

const match = <T>(table: readonly [RegExp, T][], text: string): T | undefined =>
  table.find(([pattern]) => pattern.test(text))?.[1];

/** Where cells start, or would if the line were in any known format. */
interface Opening extends Line {
  readonly kind: Kind | undefined;
  /** Whether it names its format, or is the header of one. */
  readonly isAnnounced?: boolean;
}

export function detect(source: Source): TextLayout {
  const { first, sentence, top, isFenced } = scan(source);
  const endAfter = (start: number) => (isFenced ? fenceAfter(source, start) : Infinity);
  const layout: TextLayout =
    !first?.kind || first.kind === 'plaintext'
      ? layoutOfRows(source, { start: top, end: endAfter(top), first, sentence })
      : {
          kind: first.kind,
          start: first.at,
          end: endAfter(first.at),
          needsCells: first.kind === 'rle' && headerIn(first.text) !== 0,
        };
  if (!first?.isAnnounced) checkProse(source, layout.start);
  return layout;
}

/** Finds the first line of cells, the first sentence above it, and whether a fence opens it. */
function scan(source: Source) {
  let first: Opening | undefined, inComment: Opening | undefined, columns: Opening | undefined;
  let sentence: Line | undefined;
  // `top` is where the sentences and fences above a picture end. Its rows may start with a #.
  let [top, isFenced, hasHashRow] = [0, false, false];
  for (const line of linesAndFences(source, { limit: HEAD_BYTES })) {
    const { text, at } = line;
    const kind = isHeader(text) ? 'rle' : match(MARKS, text);
    if (kind) return { first: { text, at, kind, isAnnounced: true }, top, isFenced };
    // numpy.savetxt writes the names of the columns as a comment.
    if (columns && ROW_OF_NUMBERS.test(text)) return { first: columns, top, isFenced };
    const mayBeColumns = !first && text[0] === '#' && COLUMNS.test(text.slice(1));
    columns = mayBeColumns ? { text, at, kind: 'csv', isAnnounced: true } : undefined;
    if (isComment(text)) {
      hasHashRow ||= /^#[.#\s]*$/.test(text);
      // Pasted into a field of one line, a whole file becomes its first comment.
      if (/^#.*!$/.test(text)) inComment ??= headerWithin(source, line);
      continue;
    }
    if (line.isFence) isFenced ||= !first;
    else if (!first) {
      const refusal = !sentence && match(REFUSED, text);
      if (refusal) throw source.error(refusal, at);
      first = openingIn(source, line);
      if (first?.at !== at) sentence ??= line;
    }
    if (!first && !hasHashRow) top = line.next;
    // Bare runs below a sentence may be an aside, with the pattern still to come.
    const isSure = first?.kind === 'rle' && (first.isAnnounced || !sentence);
    // An RLE ends at its '!', and a very long line is no prose.
    if (isSure && (/(^|[\s\dbo$.A-X])!/.test(text) || text.length === HEAD_BYTES)) break;
  }
  return { first: first ?? inComment, sentence, top, isFenced };
}

/** Nothing for a sentence, unless it ends in RLE. */
function openingIn(source: Source, line: Line): Opening | undefined {
  const kind = match(LOOKS, line.text);
  if (kind) return { ...line, kind };
  const header = headerWithin(source, line);
  if (header) return header;
  const runs = line.text.search(/(?<=[\s`])[\dbo]*\$[\dbo$]*!/);
  if (!isProse(runs < 0 ? line.text : line.text.slice(0, runs))) return { ...line, kind };
  return runs < 0 ? undefined : { ...source.from(line, runs), kind: 'rle' };
}

function headerWithin(source: Source, line: Line): Opening | undefined {
  const index = headerIn(line.text);
  return index < 0 ? undefined : { ...source.from(line, index), kind: 'rle', isAnnounced: true };
}

/** Cells with no header would run under Life, whatever a sentence above them says. */
function checkProse(source: Source, end: number): void {
  for (const { text, at } of linesAndFences(source, { end, limit: HEAD_BYTES })) {
    if (isComment(text) || !namesOtherRule(text)) continue;
    throw source.error(
      "This line may give the rule of the cells below; remove it, or write it as in '#R B36/S23'",
      at,
    );
  }
}

function fenceAfter(source: Source, start: number): number {
  for (const { at, isFence } of linesAndFences(source, { start, limit: HEAD_BYTES }))
    if (isFence) return at;
  return Infinity;
}
