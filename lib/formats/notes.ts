// A pattern's name, author and comments as lines of a file.
import type { Pattern } from '../pattern';

type Notes = Pick<Pattern, 'name' | 'author' | 'comments'>;

/** No line break in a user's text may start a line that a reader would take for something else. */
function notes({ name, author, comments }: Notes, prefixes: readonly string[]): string[] {
  const single = (text: string | undefined, prefix: string) =>
    text ? [prefix + text.replace(/[\r\n]+/g, ' ')] : [];
  return [
    ...single(name, prefixes[0]),
    ...single(author, prefixes[1]),
    ...comments.flatMap((comment) => comment.split(/\r\n?|\n/).map((line) => prefixes[2] + line)),
  ].map((line) => line.trimEnd());
}

/** What `Draft.tagged` reads. */
export const taggedNotes = (pattern: Notes): string[] => notes(pattern, ['#N ', '#O ', '#C ']);

/** What `Draft.labelled` reads, each line after a format's own comment mark. */
export function labelledNotes(pattern: Pattern, mark: string): string[] {
  const { generation } = pattern.exact;
  return [
    ...notes(pattern, [`${mark}Name: `, `${mark}Author: `, mark]),
    ...(generation > 0n ? [`${mark}Generation: ${generation}`] : []),
  ];
}
