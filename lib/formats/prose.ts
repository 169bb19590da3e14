// What people put around a pattern in a post or a mail: sentences, and marks that fence off code.
import { NAMED_RULES, ruleNamed } from '../rule/names';
import { after, type Line, type Source } from './source';

const FENCE = /\[\/?code\b[^\]]{0,40}\]|<\/?(?:pre|code)\b[^>]{0,200}>|`{3,}(\w+$)?/i;
/** A comment may hold any marks. A row of `#` before a closing tag is not one. */
const UNFENCED = /^(!|#(?![.# ]*[[<]\/))/;

interface LinePart extends Line {
  readonly isFence?: boolean;
  /** The offset at which the text goes on. */
  readonly next: number;
}

export const isComment = (text: string): boolean => text[0] === '#' || text[0] === '!';

/** Letters that rows of cells never have together. */
const WORD = /[ac-n]\p{L}|\p{L}[ac-n]|[a-z][p-w](?![A-X])|[p-w][a-z]|[^\P{L}A-Za-z]/u;
/** A damaged row of cells, or a setting, must not be passed over. */
const NOT_PROSE = /^[.*OoX]{2}\S*$|[\dbo]\$|[bo]\d+[bo]|=/;

export const isProse = (text: string): boolean => WORD.test(text) && !NOT_PROSE.test(text);

const LIFE = 'B3/S23';
const OTHER_RULE = /^(?!B3\/?S23$)B\d[^/]*\/?S/i;

/** Whether a sentence spells or names a rule other than Life. */
export const namesOtherRule = (text: string): boolean =>
  text.split(/[^\w/-]+/).some((word, i, words) => {
    const named = ruleNamed(word) ?? LIFE;
    // Most of the lesser names are everyday words too, such as Move and Lines.
    const isMeant =
      Object.values(NAMED_RULES).includes(named) ||
      /life$/i.test(word) ||
      /^(in|under|rule)$/i.test(words[i - 1]);
    return OTHER_RULE.test(word) || (isMeant && named !== LIFE);
  });

/** The lines from `start` up to `end`, each cut at `limit` bytes, and parted at any fences. */
export function* linesAndFences(
  source: Source,
  { start = 0, end = Infinity, limit = Infinity },
): Generator<LinePart> {
  for (source.at = start; source.skipSpace() && source.at < end;) {
    let line = source.line(Math.min(limit, end - source.at));
    for (let fence; !UNFENCED.test(line.text) && (fence = FENCE.exec(line.text));) {
      const { at } = source.from(line, fence.index);
      const before = line.text.slice(0, fence.index).trimEnd();
      if (before) yield { text: before, at: line.at, next: at };
      const last = source.from(line, fence.index + fence[0].length - 1);
      yield { text: fence[0], at, next: last.at + 1, isFence: true };
      line = after(last, 1);
    }
    if (line.text) yield { text: line.text, at: line.at, next: source.at };
  }
}
