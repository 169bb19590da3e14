// The formats that spell out every cell: plaintext (.cells), Life 1.05 and Life 1.06.
import { Canvas } from '../engine/sparse/canvas';
import { forEachCell, forEachRun } from '../engine/sparse/runs';
import { translated } from '../engine/sparse/transform';
import { LifeError } from '../errors';
import { type Pattern, treeOf } from '../pattern';
import type { Draft } from './draft';
import { MAX_FILE_BYTES } from './gzip';
import { labelledNotes } from './notes';
import { Output } from './output';
import { REACH } from './read-runs';
import { after, type Line, type Source } from './source';
import { boxOf, listingOf } from './write-runs';

const BLOCK_WIDTH = 80;
const POSITION = /^!Position: (-?\d{1,400}), (-?\d{1,400})$/;
const DOT = 46;

/** Draws a row from (x, y) on, and says whether it has a dot. `hash` is how puzzles draw a cell. */
function readRow(source: Source, canvas: Canvas, [x, y]: number[], hash = false): boolean {
  const { bytes } = source;
  let dotted = false;
  canvas.moveTo([x, y]);
  for (; ; source.at++, x++) {
    const byte = bytes[source.at];
    if (byte === DOT) dotted = true;
    else if (byte === 79 || byte === 111 || byte === 42 || (hash && byte === 35)) canvas.run(x, 1);
    else break;
  }
  const end = source.at;
  if (source.skipBlanks().atLineEnd) return dotted;
  source.at = end;
  throw source.unexpected("'.' for a dead cell, or 'O' or '*' for a live one");
}

export function readPlaintext(draft: Draft, { hash = false } = {}): Pattern {
  const { source } = draft;
  const canvas = new Canvas(2, 2);
  draft.settle(2);
  return draft.finish(() => {
    let [position, indent, uneven]: [bigint[]?, number?, number?] = [];
    let [y, dotted, isHeaded] = [0, false, false];
    while (!source.done) {
      const start = source.at;
      const mark = source.skipBlanks().peek();
      if (mark === '!' || (mark === '#' && !hash)) {
        const line = source.line();
        const corner = POSITION.exec(line.text);
        if (corner) position = corner.slice(1).map(BigInt);
        else if (mark === '!') draft.labelled(line.text.slice(1));
        else draft.tagged(line);
        if (indent === undefined) [y, isHeaded] = [0, true];
        continue;
      }
      if (!source.atLineEnd) {
        const width = source.column(start);
        if (width !== (indent ??= width)) uneven ??= start;
        dotted = readRow(source, canvas, [0, y], hash) || dotted;
      }
      source.skipLine();
      // Blank lines that open the file are not rows.
      if (indent !== undefined || isHeaded) y++;
    }
    if (uneven !== undefined && !dotted) {
      throw source.error(
        "These spaces may be dead cells or an indent; write dead cells as '.'",
        uneven,
      );
    }
    return position ? translated(canvas.toTree(), position) : draft.placed(canvas.toTree());
  });
}

export function writePlaintext(pattern: Pattern): Uint8Array {
  const { corner, sides } = boxOf(pattern);
  if ((sides[0] + 1n) * sides[1] > MAX_FILE_BYTES) {
    throw new LifeError(
      `A picture of ${sides.join('×')} cells is past the limit of 256 MB; use RLE or .rlen`,
    );
  }
  const notes = labelledNotes(pattern, '!');
  if (corner.some((at) => at !== 0n)) notes.push(`!Position: ${corner.join(', ')}`);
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
export function readLife(draft: Draft, { pairs = false } = {}): Pattern {
  const { source } = draft;
  const canvas = new Canvas(2, 2);
  let [pen, rule]: [number[], Line?] = [[0, 0]];
  const readPair = (): number[] => {
    const { at } = source.skipBlanks();
    const x = source.integer('an x coordinate');
    if (source.skipBlanks().peek() === ',') source.at++;
    const pair = [x, source.integer('a y coordinate')];
    source.endLine();
    if (Math.abs(x) <= REACH && Math.abs(pair[1]) <= REACH) return pair;
    throw source.error('This coordinate is past the limit of 2^52', at);
  };
  const note = (line: Line): void => {
    if (/^#P(?![a-z])/i.test(line.text) && !pairs) {
      source.at = line.at + 2;
      pen = line.text.length > 2 ? readPair() : [0, 0];
    } else if (/^#R[\s\d]/.test(line.text)) rule = after(line, 2);
    // Alone, #N means the normal rule.
    else if (line.text === '#N') rule = undefined;
    else if (/^#[CD]/.test(line.text)) draft.labelled(line.text.replace(/^#.\s?/, ''));
    else if (!/^#Life/i.test(line.text)) draft.tagged(line);
  };
  source.blame(undefined, () => {
    while (source.skipSpace()) {
      if (source.peek() === '#') note(source.line());
      else if (pairs) canvas.cell(readPair());
      else {
        readRow(source, canvas, pen);
        pen[1]++;
      }
    }
  });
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
