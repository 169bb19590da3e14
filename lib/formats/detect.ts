import { show } from '../errors';
import { isHeader } from './rle';
import type { Line, Source } from './source';

type Kind =
  'rle' | 'rlen' | 'rle3' | 'macrocell' | 'life105' | 'life106' | 'plaintext' | 'hashes' | 'id';

/** Enough of a line to tell what it is. */
const GLANCE = 256;

/** Lines by which a format announces itself. */
const MARKS: readonly [RegExp, Kind][] = [
  [/^#RLEN\b/, 'rlen'],
  [/^#Life\s*1\.06/i, 'life106'],
  [/^#Life\s*1\.0\d/i, 'life105'],
  [/^\[M2\]/, 'macrocell'],
  [/^3D(\s+\w+\s*=|$)/, 'rle3'],
];

/** What the first line of cells looks like where nothing announces the format. */
const LOOKS: readonly [RegExp, Kind][] = [
  [/^x[spq]\d+_/, 'id'],
  [/^[.Oo*]+$/, 'plaintext'],
  [/^[+-]?\d+[\s,]+[+-]?\d+$/, 'life106'],
  [/^[\d\s]*[bo$][\d\sbo$]*(!|$)|^[\d.boA]*\$|^[\d.A]+!/, 'rle'],
];

const REFUSED: readonly [RegExp, string][] = [
  [/^#MCell/i, "MCell's format is not supported; open the file in Golly and save it as RLE"],
  // eslint-disable-next-line no-control-regex
  [/^PK\x03\x04/, 'This is a zip archive; unpack it, and open one of its patterns'],
  [/^(\uFFFDPNG|GIF8[79]a)/, 'This is a picture; open the pattern file that it was drawn from'],
  [
    /^(x(,y.*)?|x0,x1.*)$|^\{\s*"dimensions"/,
    'CSV and JSON exports are not read back; save as .rle, .rlen or .npy to open the cells again',
  ],
  [/\0/, 'This is not UTF-8 text; if it is a pattern saved as UTF-16, save it as UTF-8'],
  [/^(yl\d+|zz|ov)_\w+$/, 'This kind of apgcode names a pattern but does not hold its cells'],
  [/^<(!doctype|html)/i, 'This is a web page; save the pattern itself, not the page that shows it'],
];

const match = <T>(table: readonly [RegExp, T][], text: string): T | undefined =>
  table.find(([pattern]) => pattern.test(text))?.[1];

/** Tells a file's format from its content, and where that format's own text starts. */
export function detect(source: Source): { kind: Kind; start: number } {
  let [first, kind]: [Line?, Kind?] = [];
  let [hashes, bangs, blocks] = [0, false, false];
  while (source.skipSpace()) {
    const line = source.line(GLANCE);
    const { text, at } = line;
    const marked = isHeader(text) ? 'rle' : match(MARKS, text);
    if (marked) return { kind: marked, start: at };
    hashes = hashes >= 0 && /^[.#]+$/.test(text) ? hashes + 1 : -1;
    const isComment = /^[#!]/.test(text);
    const refusal = first || /^#(?!MCell)|^!/i.test(text) ? undefined : match(REFUSED, text);
    if (refusal) throw source.error(refusal, at);
    if (!first && isComment) {
      bangs ||= text[0] === '!';
      blocks ||= /^#P(\s|$)/.test(text);
    } else if (!first) [first, kind] = [line, match(LOOKS, text)];
    // A first line of only o's may be either a picture or RLE.
    else if (/^o+$/.test(first.text) && /[$!\d]/.test(text) && !isComment) kind = 'rle';
    if (kind === 'rle' && !isComment && text.includes('!')) break;
  }
  if (hashes > 0) return { kind: 'hashes', start: 0 };
  if (first && (kind === 'rle' || kind === 'id')) return { kind, start: first.at };
  if (kind || bangs)
    return { kind: kind === 'plaintext' && blocks ? 'life105' : (kind ?? 'plaintext'), start: 0 };
  if (!first) throw source.error('The file holds no pattern', 0);
  if (/^[.O*]{2}/.test(first.text)) return { kind: 'plaintext', start: 0 };
  throw source.error(
    `${show(first.text)} does not start RLE, .rlen, RLE3, plaintext, Life 1.05 or 1.06, a macrocell file or an apgcode`,
    first.at,
  );
}
