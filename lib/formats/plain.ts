// The formats that spell out every cell: plaintext (.cells), Life 1.05 and Life 1.06.
import { Canvas } from '../cells/canvas';
import { translated } from '../cells/tree-algebra';
import { LifeError } from '../errors';
import type { Pattern } from '../pattern';
import type { Parts } from '../space/parts';
import { MAX_FILE_BYTES } from './file-size';
import { BLOCK } from './layout';
import { labelledNotes, readNote, readNotes, takeLabel, takeLabels } from './notes';
import { Output } from './output';
import { PictureReader } from './picture-reader';
import { isComment } from './prose';
import { REACH } from './read-runs';
import type { Reading } from './reading';
import type { Line } from './source';
import { cornerAndSides, runListOf } from './write-runs';

const BLOCK_WIDTH = 80;

/** `hash` is how puzzles draw a live cell. */
export function readPlaintext(reading: Reading, above: Iterable<Line>, { hash = false }): Pattern {
  const { source } = reading;
  const canvas = new Canvas(2, 2);
  const picture = new PictureReader(source, canvas, { hash });
  let [y, isHeaded] = [0, false];
  let indent: number | undefined;
  let rule = readNotes(reading, above);
  source.locate(undefined, () => {
    while (!source.done) {
      const start = source.at;
      const mark = source.skipBlanks().peek();
      if (mark === '!' || (mark === '#' && !hash)) {
        rule = readNote(reading, source.line()) ?? rule;
        if (indent === undefined) [y, isHeaded] = [0, true];
        continue;
      }
      if (!source.atLineEnd) {
        const width = source.column(start);
        if (width !== (indent ??= width)) picture.noteSpaces(start);
        picture.row([0, y]);
      }
      source.skipLine();
      // Blank lines that open the file are not rows.
      if (indent !== undefined || isHeaded) y++;
    }
  });
  picture.checkSpaces();
  takeLabels(reading);
  const position = takeLabel(reading, 'Position')?.split(',').map(BigInt);
  reading.setRule(2, rule);
  return reading.finish(() =>
    position ? translated(canvas.toTree(), position) : reading.centred(canvas.toTree()),
  );
}

export function writePlaintext(parts: Parts): Uint8Array {
  const { corner, sides } = cornerAndSides(parts.cells);
  if ((sides[0] + 1n) * sides[1] > MAX_FILE_BYTES) {
    throw new LifeError(
      `A picture of ${sides.join('×')} cells is past the limit of 256 MB; use RLE or .rlen`,
    );
  }
  const notes = labelledNotes(parts, '!', corner);
  // Golly knows the format by its first '!'.
  const output = new Output().lines(notes.length > 0 ? notes : ['!Name:']);
  const [width, height] = sides.map(Number);
  const { cells, first } = runListOf(parts.cells);
  let [x, y] = [0, 0];
  const endRows = (upTo: number) => {
    for (; y < upTo; y++, x = 0) output.repeat('.', width - x).text('\n');
  };
  cells.forEachRun((coord, length) => {
    endRows(coord[1] - first[1]);
    output.repeat('.', coord[0] - first[0] - x).repeat('O', length);
    x = coord[0] - first[0] + length;
  });
  endRows(height);
  return output.done();
}

/** Life 1.05 has blocks of rows, each placed by `#P x y`; Life 1.06 has a cell on each line. */
export function readLife(reading: Reading, above: Iterable<Line>, { pairs = false }): Pattern {
  const { source } = reading;
  const canvas = new Canvas(2, 2);
  const picture = new PictureReader(source, canvas);
  let pen = [0, 0];
  let rule: Line | undefined;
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
    if (BLOCK.test(line.text) && !pairs) {
      const next = source.at;
      source.at = line.at + 2;
      pen = line.text.length > 2 ? readPair() : [0, 0];
      source.at = next;
    }
    // Alone, #N means the normal rule.
    else if (line.text === '#N') rule = undefined;
    else if (!/^#Life/i.test(line.text)) rule = readNote(reading, line) ?? rule;
  };
  for (const line of above) note(line);
  source.locate(undefined, () => {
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
  takeLabels(reading);
  reading.setRule(2, rule);
  return reading.finish(() => canvas.toTree());
}

function checkNear(parts: Parts, bytesPerCell: number): void {
  const { corner, sides } = cornerAndSides(parts.cells);
  const isFar = corner.some((at, axis) => at < -REACH || at + sides[axis] > REACH);
  if (isFar || parts.cells.population > MAX_FILE_BYTES / bytesPerCell) {
    throw new LifeError(
      'The pattern is too large or too far out for this format; use macrocell (.mc) or .rlen',
    );
  }
}

export function writeLife105(parts: Parts): Uint8Array {
  checkNear(parts, 1);
  const [, birth, survival] = parts.rule.toString(2).split(/B|\/S/);
  const rule = birth === '3' && survival === '23' ? '#N' : `#R ${survival}/${birth}`;
  const output = new Output().lines(['#Life 1.05', ...labelledNotes(parts, '#D ')]).text(rule);
  const leftmost = Number(cornerAndSides(parts.cells).corner[0]);
  let [left, x, y] = [Infinity, 0, 0];
  parts.cells.forEachRun(([from, row], length) => {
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

export function writeLife106(parts: Parts): Uint8Array {
  checkNear(parts, 4);
  const output = new Output().lines(['#Life 1.06', ...labelledNotes(parts, '#D ')]);
  parts.cells.forEachRun(([from, y], length) => {
    for (let x = from; x < from + length; x++) output.text(`${x} ${y}\n`);
  });
  return output.done();
}
