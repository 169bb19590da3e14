// The formats that spell out every cell: plaintext (.cells), Life 1.05 and Life 1.06.
import { Canvas } from '../cells/canvas';
import { forEachCell, forEachRun } from '../cells/runs';
import { translated } from '../cells/tree-algebra';
import { LifeError } from '../errors';
import { type Pattern, treeOf } from '../pattern';
import type { Draft } from './draft';
import { MAX_FILE_BYTES } from './gzip';
import { labelledNotes, ruleIn, takeLabel, takeLabels } from './notes';
import { Output } from './output';
import { PictureReader } from './picture';
import { isComment } from './prose';
import { REACH } from './read-runs';
import type { Line } from './source';
import { boxOf, listingOf } from './write-runs';

const BLOCK_WIDTH = 80;

/** Takes a comment or a sentence, and gives the rule instead if the line is one's. */
function readNote(draft: Draft, line: Line): Line | undefined {
  const rule = ruleIn(line);
  if (line.text[0] === '!') draft.comment(line.text.slice(1));
  else if (!rule) draft.tagged(line);
  return rule;
}

/** `hash` is how puzzles draw a live cell. */
export function readPlaintext(draft: Draft, above: Iterable<Line>, { hash = false }): Pattern {
  const { source } = draft;
  const canvas = new Canvas(2, 2);
  const picture = new PictureReader(source, canvas, { hash });
  let [y, isHeaded, indent, rule]: [number, boolean, number?, Line?] = [0, false];
  for (const line of above) rule = readNote(draft, line) ?? rule;
  source.blame(undefined, () => {
    while (!source.done) {
      const start = source.at;
      const mark = source.skipBlanks().peek();
      if (mark === '!' || (mark === '#' && !hash)) {
        rule = readNote(draft, source.line()) ?? rule;
        if (indent === undefined) [y, isHeaded] = [0, true];
        continue;
      }
      if (!source.atLineEnd) {
        const width = source.column(start);
        if (width !== (indent ??= width)) picture.suspect(start);
        picture.row([0, y]);
      }
      source.skipLine();
      // Blank lines that open the file are not rows.
      if (indent !== undefined || isHeaded) y++;
    }
  });
  picture.checkSpaces();
  takeLabels(draft);
  const position = takeLabel(draft, 'Position')?.split(',').map(BigInt);
  draft.settle(2, rule);
  return draft.finish(() =>
    position ? translated(canvas.toTree(), position) : draft.placed(canvas.toTree()),
  );
}

export function writePlaintext(pattern: Pattern): Uint8Array {
  const { corner, sides } = boxOf(pattern);
  if ((sides[0] + 1n) * sides[1] > MAX_FILE_BYTES) {
    throw new LifeError(
      `A picture of ${sides.join('×')} cells is past the limit of 256 MB; use RLE or .rlen`,
    );
  }
  const notes = labelledNotes(pattern, '!', corner);
  // Golly knows the format by its first '!'.
  const output = new Output().lines(notes.length > 0 ? notes : ['!Name:']);
  const [width, height] = sides.map(Number);
  const { runs, first } = listingOf(pattern);
  let [x, y] = [0, 0];
  const endRows = (upTo: number) => {
    for (; y < upTo; y++, x = 0) output.repeat('.', width - x).text('\n');
  };
  runs((coord, length) => {
    endRows(coord[1] - first[1]);
    output.repeat('.', coord[0] - first[0] - x).repeat('O', length);
    x = coord[0] - first[0] + length;
  });
  endRows(height);
  return output.done();
}

/** Life 1.05 has blocks of rows, each placed by `#P x y`; Life 1.06 has a cell on each line. */
export function readLife(draft: Draft, above: Iterable<Line>, { pairs = false }): Pattern {
  const { source } = draft;
  const canvas = new Canvas(2, 2);
  const picture = new PictureReader(source, canvas);
  let [pen, rule]: [number[], Line?] = [[0, 0]];
  const readPair = (): number[] => {
    const { at } = source.skipBlanks();
    const x = source.integer('an x coordinate');
    if (source.skipBlanks().peek() === ',') source.at++;
    const pair = [x, source.integer('a y coordinate')];
    if (!source.skipBlanks().atLineEnd && /[\d-]/.test(source.peek())) {
      throw source.error('This is a third coordinate, but Life 1.05 and 1.06 are 2D; use .rlen');
    }
    source.endLine();
    if (Math.abs(x) <= REACH && Math.abs(pair[1]) <= REACH) return pair;
    throw source.error('This coordinate is past the limit of 2^52', at);
  };
  const note = (line: Line): void => {
    if (/^#P(?![a-z])/i.test(line.text) && !pairs) {
      const next = source.at;
      source.at = line.at + 2;
      pen = line.text.length > 2 ? readPair() : [0, 0];
      source.at = next;
    }
    // Alone, #N means the normal rule.
    else if (line.text === '#N') rule = undefined;
    else if (!/^#Life/i.test(line.text)) rule = readNote(draft, line) ?? rule;
  };
  for (const line of above) note(line);
  source.blame(undefined, () => {
    while (source.skipSpace()) {
      if (isComment(source.peek())) note(source.line());
      else if (pairs) canvas.cell(readPair());
      else {
        picture.row(pen);
        pen[1]++;
      }
    }
  });
  picture.checkSpaces();
  takeLabels(draft);
  draft.settle(2, rule);
  return draft.finish(() => canvas.toTree());
}

function checkNear(pattern: Pattern, bytesPerCell: number): void {
  const { corner, sides } = boxOf(pattern);
  const isFar = corner.some((at, axis) => at < -REACH || at + sides[axis] > REACH);
  if (isFar || pattern.exact.population > MAX_FILE_BYTES / bytesPerCell) {
    throw new LifeError(
      'The pattern is too large or too far out for this format; use macrocell (.mc) or .rlen',
    );
  }
}

export function writeLife105(pattern: Pattern): Uint8Array {
  checkNear(pattern, 1);
  const [, birth, survival] = pattern.rule.toString(2).split(/B|\/S/);
  const rule = birth === '3' && survival === '23' ? '#N' : `#R ${survival}/${birth}`;
  const output = new Output().lines(['#Life 1.05', ...labelledNotes(pattern, '#D ')]).text(rule);
  const leftmost = Number(boxOf(pattern).corner[0]);
  let [left, x, y] = [Infinity, 0, 0];
  forEachRun(treeOf(pattern), ([from, row], length) => {
    for (const end = from + length; from < end; from = x) {
      // A line holds 80 cells, so a cell past that, or after a long gap, starts a block.
      if (from < left || from >= left + BLOCK_WIDTH || row > y + 4) {
        [left, y] = [from - ((from - leftmost) % BLOCK_WIDTH), row];
        output.text(`\n#P ${(x = left)} ${y}\n`);
      }
      for (; y < row; y++, x = left) output.text(y + 1 < row ? '\n.' : '\n');
      output.repeat('.', from - x);
      x = Math.min(end, left + BLOCK_WIDTH);
      output.repeat('*', x - from);
    }
  });
  return output.text('\n').done();
}

export function writeLife106(pattern: Pattern): Uint8Array {
  checkNear(pattern, 4);
  const output = new Output().lines(['#Life 1.06', ...labelledNotes(pattern, '#D ')]);
  forEachCell(treeOf(pattern), (coord) => output.text(`${coord[0]} ${coord[1]}\n`));
  return output.done();
}
