// A pattern's name, author and comments as lines of a file.
import type { Pattern } from '../pattern';
import type { Draft } from './draft';
import { after, type Line } from './source';

type Notes = Pick<Pattern, 'name' | 'author' | 'comments'>;

/**
 * A format with one kind of comment holds its fields as labelled comments. The first name and author
 * count, and the last generation and position; other lines that look like them stay comments.
 */
const LABELS = {
  Name: /^\s*Name:(.*)$/is,
  Author: /^\s*Author:(.*)$/is,
  Generation: /^\s*Generation: (\d{1,400})$/i,
  Position: /^Position: (-?\d{1,400}, -?\d{1,400})$/,
};

type Label = keyof typeof LABELS;

export const isLabel = (comment: string): boolean =>
  Object.values(LABELS).some((label) => label.test(comment));

/** The rule in a line such as `#R 23/36`, however it is spaced. */
export function ruleIn(line: Line): Line | undefined {
  const tag = /^#R(?:(?=[\s\d])|(?:ule[\s:=]*)?(?=[BS]\d|\d*\/))/i.exec(line.text);
  return tag ? after(line, tag[0].length) : undefined;
}

// No line break in a user's text may start a line that a reader would take for something else.
const oneLine = (text = ''): string => text.replace(/[\r\n]+/g, ' ');
const linesOf = (comments: readonly string[]): string[] =>
  comments.flatMap((comment) => comment.split(/\r\n?|\n/)).map((line) => line.trimEnd());

/** What `Draft.tagged` reads. */
export const taggedNotes = ({ name, author, comments }: Notes): string[] =>
  [
    ...(name ? [`#N ${oneLine(name)}`] : []),
    ...(author ? [`#O ${oneLine(author)}`] : []),
    ...linesOf(comments).map((line) => `#C ${line}`),
  ].map((line) => line.trimEnd());

/** What `takeLabels` reads, each line after a format's own comment mark. */
export function labelledNotes(
  pattern: Pattern,
  mark: string,
  corner?: readonly bigint[],
): string[] {
  const comments = linesOf(pattern.comments);
  // A field with nothing to say is still written if a comment would be taken for it.
  const field = (label: Label, value: string, isWanted = Boolean(value)) =>
    isWanted || comments.some((line) => LABELS[label].test(line)) ? [`${label}: ${value}`] : [];
  const { generation, population } = pattern.exact;
  return [
    // Comments with no cells are a pattern only if one of them is a label.
    ...field('Name', oneLine(pattern.name), Boolean(pattern.name || (corner && !population))),
    ...field('Author', oneLine(pattern.author)),
    ...comments,
    ...field('Generation', `${generation}`, generation > 0n),
    ...(corner ? field('Position', corner.join(', '), corner.some(Boolean)) : []),
  ].map((line) => (mark + line).trimEnd());
}

/** Takes a field's line out of the comments, and gives its value. */
export function takeLabel({ comments }: Draft, label: Label): string | undefined {
  const search = label === 'Name' || label === 'Author' ? 'findIndex' : 'findLastIndex';
  const index = comments[search]((line) => LABELS[label].test(line));
  if (index < 0) return undefined;
  return LABELS[label].exec(comments.splice(index, 1)[0])![1].trim() || undefined;
}

export function takeLabels(draft: Draft): void {
  draft.name ??= takeLabel(draft, 'Name');
  draft.author ??= takeLabel(draft, 'Author');
  draft.generation = BigInt(takeLabel(draft, 'Generation') ?? 0);
}
