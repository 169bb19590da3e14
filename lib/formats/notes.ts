// A pattern's name, author and comments as lines of a file.
import type { Notes, Parts } from '../space/parts';
import { ruleIn } from './header';
import type { Reading } from './reading';
import type { Line } from './source';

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

/** Takes a comment or a sentence, and gives the rule instead if the line is one's. */
export function readNote(reading: Reading, line: Line): Line | undefined {
  const rule = ruleIn(line);
  if (line.text[0] === '!') reading.comment(line.text.slice(1));
  else if (!rule) reading.note(line);
  return rule;
}

/** Takes the lines above the cells, and gives the last rule among them. */
export function readNotes(reading: Reading, above: Iterable<Line>): Line | undefined {
  let rule: Line | undefined;
  for (const line of above) rule = readNote(reading, line) ?? rule;
  return rule;
}

// No line break in a user's text may start a line that a reader would take for something else.
const oneLine = (text = ''): string => text.replace(/[\r\n]+/g, ' ');
const linesOf = (comments: readonly string[]): string[] =>
  comments.flatMap((comment) => comment.split(/\r\n?|\n/)).map((line) => line.trimEnd());

/** What `Reading.note` reads. */
export const taggedNotes = ({ name, author, comments = [] }: Notes = {}): string[] =>
  [
    ...(name ? [`#N ${oneLine(name)}`] : []),
    ...(author ? [`#O ${oneLine(author)}`] : []),
    ...linesOf(comments).map((line) => `#C ${line}`),
  ].map((line) => line.trimEnd());

/** What `takeLabels` reads, each line after a format's own comment mark. */
export function labelledNotes(
  { notes, generation }: Parts,
  mark: string,
  corner?: readonly bigint[],
): string[] {
  const comments = linesOf(notes?.comments ?? []);
  // A field with nothing to say is still written if a comment would be taken for it.
  const field = (label: Label, value: string, isWanted = Boolean(value)) =>
    isWanted || comments.some((line) => LABELS[label].test(line)) ? [`${label}: ${value}`] : [];
  return [
    ...field('Name', oneLine(notes?.name)),
    ...field('Author', oneLine(notes?.author)),
    ...comments,
    ...field('Generation', `${generation}`, generation > 0n),
    ...(corner ? field('Position', corner.join(', '), corner.some(Boolean)) : []),
  ].map((line) => (mark + line).trimEnd());
}

/** Takes a field's line out of the comments, and gives its value. */
export function takeLabel({ comments }: Reading, label: Label): string | undefined {
  const search = label === 'Name' || label === 'Author' ? 'findIndex' : 'findLastIndex';
  const index = comments[search]((line) => LABELS[label].test(line));
  if (index < 0) return undefined;
  return LABELS[label].exec(comments.splice(index, 1)[0])![1].trim() || undefined;
}

export function takeLabels(reading: Reading): void {
  reading.name ??= takeLabel(reading, 'Name');
  reading.author ??= takeLabel(reading, 'Author');
  reading.generation = BigInt(takeLabel(reading, 'Generation') ?? 0);
}
