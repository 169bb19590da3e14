import { MAX_RUN } from '../engine/sparse/canvas';
import { forEachRun } from '../engine/sparse/runs';
import { translated } from '../engine/sparse/transform';
import { LifeError } from '../errors';
import { type Pattern, treeOf } from '../pattern';
import { checkFileSize, MAX_FILE_BYTES } from './gzip';
import { REACH } from './read-runs';
import { MAX_RUN_CELLS, type Runs } from './sheet';
import { LF } from './source';

const LINE_WIDTH = 70;
const encoder = new TextEncoder();

/** A file's bytes as they are written. It never grows past what a reader would take. */
export class Output {
  private bytes = new Uint8Array(1024);
  private length = 0;
  private lineStart = 0;

  lines(lines: readonly string[]): this {
    if (lines.length === 0) return this;
    const bytes = encoder.encode(`${lines.join('\n')}\n`);
    this.reserve(bytes.length).set(bytes, this.length);
    this.lineStart = this.length += bytes.length;
    return this;
  }

  /** ASCII only. */
  text(text: string): this {
    const bytes = this.reserve(text.length);
    for (let i = 0; i < text.length; i++) bytes[this.length++] = text.charCodeAt(i);
    return this;
  }

  repeat(character: string, count: number): this {
    const [bytes, byte] = [this.reserve(count), character.charCodeAt(0)];
    while (count-- > 0) bytes[this.length++] = byte;
    return this;
  }

  /** Writes [count]tag, on a new line if it would make this one too long. */
  item(count: number, tag: string): void {
    const digits = count === 1 ? '' : count < 10 ? DIGITS[count] : `${count}`;
    const bytes = this.reserve(digits.length + tag.length + 1);
    let at = this.length;
    if (at + digits.length + tag.length - this.lineStart > LINE_WIDTH) {
      bytes[at++] = LF;
      this.lineStart = at;
    }
    for (let i = 0; i < digits.length; i++) bytes[at++] = digits.charCodeAt(i);
    for (let i = 0; i < tag.length; i++) bytes[at++] = tag.charCodeAt(i);
    this.length = at;
  }

  done(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  private reserve(count: number): Uint8Array {
    const needed = this.length + count;
    if (needed > this.bytes.length) {
      checkFileSize(needed, 'The file would be');
      const larger = new Uint8Array(Math.min(2 * needed, MAX_FILE_BYTES));
      larger.set(this.done());
      this.bytes = larger;
    }
    return this.bytes;
  }
}

const DIGITS = [...'0123456789'];

const tagOf = (state: number): string =>
  (state > 24 ? 'pqrstuvwxy'[Math.floor((state - 25) / 24)] : '') +
  String.fromCharCode(65 + ((state - 1) % 24));

/** Cells to write one run at a time. The file's first cell is at `first` among the runs. */
export interface Listing {
  readonly runs: Runs;
  readonly first: readonly number[];
}

/** The body of RLE, RLE3 and .rlen, closed by `!`. */
export function writeRuns(output: Output, { runs, first }: Listing, states: number): Uint8Array {
  const tags =
    states === 2 ? ['b', 'o'] : Array.from({ length: states }, (_, i) => (i ? tagOf(i) : '.'));
  const pen = Float64Array.from(first);
  runs((coord, length, state) => {
    for (let axis = pen.length - 1; axis > 0; axis--) {
      if (coord[axis] === pen[axis]) continue;
      output.item(coord[axis] - pen[axis], ['$', '/'][axis - 1] ?? `[${axis}]`);
      pen[axis] = coord[axis];
      for (let inner = 0; inner < axis; inner++) pen[inner] = first[inner];
    }
    if (coord[0] > pen[0]) output.item(coord[0] - pen[0], tags[0]);
    pen[0] = coord[0] + length;
    for (; length > MAX_RUN; length -= MAX_RUN) output.item(MAX_RUN, tags[state]);
    output.item(length, tags[state]);
  });
  output.item(1, '!');
  return output.text('\n').done();
}

/** The lowest corner of the live cells' box and its sides, all 0 if there are none. */
export function boxOf(pattern: Pattern): { corner: readonly bigint[]; sides: bigint[] } {
  const { bounds } = pattern.exact;
  const corner = bounds?.min ?? Array<bigint>(pattern.dimensions).fill(0n);
  return { corner, sides: corner.map((at, axis) => (bounds ? bounds.max[axis] - at + 1n : 0n)) };
}

export const fitsRuns = (pattern: Pattern): boolean =>
  boxOf(pattern).sides.every((side) => side <= REACH) && pattern.exact.population <= MAX_RUN_CELLS;

export function listingOf(pattern: Pattern, corner = boxOf(pattern).corner): Listing {
  if (!fitsRuns(pattern)) {
    throw new LifeError(
      `The pattern is too large to write cell by cell (the limits are 2^30 cells and 2^52 across); use ${pattern.dimensions === 2 ? 'macrocell (.mc) or ' : ''}.rlen`,
    );
  }
  const back = corner.map((at) => (at > REACH || at < -REACH ? -at : 0n));
  const tree = translated(treeOf(pattern), back);
  return {
    runs: (visit) => forEachRun(tree, visit),
    first: corner.map((at, axis) => Number(at + back[axis])),
  };
}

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
