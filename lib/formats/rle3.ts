// The format of Golly's 3D script, whose grid is always a cubic torus.
import { gridFrom } from '../grid';
import { gridOrigin, type Pattern } from '../pattern';
import { gollyRule3D } from '../rule/parse';
import type { Draft } from './draft';
import { isHeader, readHeader } from './header';
import { taggedNotes } from './notes';
import { Output } from './output';
import { readTree } from './read-runs';
import { fieldsOf, readVector } from './rle';
import { boxOf, listingOf, writeRuns } from './write-runs';

export const [SMALLEST_CUBE, LARGEST_CUBE] = [3, 100];

export function readRle3(draft: Draft): Pattern {
  const { source } = draft;
  const first = source.line();
  const fields = fieldsOf(first);
  const [version, size, pos, gen] = ['version', 'size', 'pos', 'gen'].map((key) => fields.get(key));
  if (version && version.text !== '1')
    throw source.error('Only version 1 of RLE3 is known', version.at);
  if (gen) draft.generation = draft.count(gen);
  const side = size ? Number(draft.whole(size)) : LARGEST_CUBE;
  const grid = source.blame(size?.at, () => gridFrom({ size: side, dimensions: 3 }));

  while (source.skipSpace() && source.peek() === '#') draft.tagged(source.line());
  const second = source.line();
  if (!isHeader(second.text)) {
    throw source.error("Expected a line like 'x=2 y=2 z=2 rule=3D5..7/6'", second.at);
  }
  const { rule, sides } = readHeader(source, second, 'xyz');
  draft.settle(3, rule ?? { text: '3D5..7/6', at: second.at }, grid);
  const offset = pos ? readVector(draft, pos, 3) : [0n, 0n, 0n];
  const corner = gridOrigin(grid).map((at, axis) => BigInt(at) + offset[axis]);
  return draft.finish(() => readTree(draft, { corner, sides }));
}

export function writeRle3(pattern: Pattern): Uint8Array {
  const { corner, sides } = boxOf(pattern);
  const { shape } = pattern.grid!;
  const pos = gridOrigin({ shape }).map((at, axis) => corner[axis] - BigInt(at));
  const output = new Output().lines([
    `3D version=1 size=${shape[0]} pos=${pos} gen=${pattern.exact.generation}`,
    ...taggedNotes(pattern),
    `x=${sides[0]} y=${sides[1]} z=${sides[2]} rule=${gollyRule3D(pattern.rule)}`,
  ]);
  return writeRuns(output, listingOf(pattern), 2);
}
