// The format of Golly's 3D script, whose grid is always a cubic torus.
import { centredBox } from '../cells/box';
import { gridFrom } from '../grid';
import type { Pattern } from '../pattern';
import { gollyRule3D } from '../rule/parse';
import type { Parts } from '../space/parts';
import { fieldsOf, isHeader, readHeader } from './header';
import { taggedNotes } from './notes';
import { Output } from './output';
import { readTree } from './read-runs';
import type { Reading } from './reading';
import { cornerAndSides, runListOf, writeRuns } from './write-runs';

export const [SMALLEST_CUBE, LARGEST_CUBE] = [3, 100];

export function readRle3(reading: Reading): Pattern {
  const { source } = reading;
  const first = source.line();
  const fields = fieldsOf(first);
  const [version, size, pos, gen] = ['version', 'size', 'pos', 'gen'].map((key) => fields.get(key));
  if (version && version.text !== '1')
    throw source.error('Only version 1 of RLE3 is known', version.at);
  if (gen) reading.generation = reading.generationIn(gen);
  const side = size ? Number(reading.integer(size)) : LARGEST_CUBE;
  const grid = source.locate(size?.at, () => gridFrom({ size: side, dimensions: 3 }));

  for (const line of source.hashLines()) reading.note(line);
  const second = source.line();
  if (!isHeader(second.text)) {
    throw source.error("Expected a line like 'x=2 y=2 z=2 rule=3D5..7/6'", second.at);
  }
  const { rule, sides } = readHeader(source, second, 'xyz');
  reading.setRule(3, rule ?? { text: '3D5..7/6', at: second.at }, grid);
  const offset = pos ? reading.vector(pos, 3) : [0n, 0n, 0n];
  const corner = centredBox(grid.shape).min.map((at, axis) => BigInt(at) + offset[axis]);
  return reading.finish(() => readTree(reading, { corner, sides }));
}

export function writeRle3(parts: Parts): Uint8Array {
  const { corner, sides } = cornerAndSides(parts.cells);
  const { shape } = parts.grid!;
  const pos = centredBox(shape).min.map((at, axis) => corner[axis] - BigInt(at));
  const output = new Output().lines([
    `3D version=1 size=${shape[0]} pos=${pos} gen=${parts.generation}`,
    ...taggedNotes(parts.notes),
    `x=${sides[0]} y=${sides[1]} z=${sides[2]} rule=${gollyRule3D(parts.rule)}`,
  ]);
  return writeRuns(output, runListOf(parts.cells), 2);
}
