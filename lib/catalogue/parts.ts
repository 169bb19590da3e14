// A game may start from a name, so entries are read here without the weight of the file readers.
import { startFrom } from '../board/options';
import { LifeError, show } from '../errors';
import type { Parts } from '../space/parts';
import { CATALOGUE, type CatalogueEntry, entryNamed } from './entries';

export function partsOfEntry(name: string): Parts {
  const entry = typeof name === 'string' ? entryNamed(name) : undefined;
  if (!entry) {
    const names = CATALOGUE.map((known) => known.name).join(', ');
    throw new LifeError(
      `${show(name)} is not in the catalogue, which has ${names}; parsePattern reads a file's text`,
    );
  }
  const alive = aliveIn(entry);
  const shape = alive[0].map((_, axis) => 1 + Math.max(...alive.map((cell) => cell[axis])));
  const { cells, rule } = startFrom({ shape, alive, rule: entry.rule });
  const notes = { name: entry.title, author: entry.credit, comments: [entry.description] };
  return { cells, rule, grid: undefined, generation: 0n, notes };
}

/** A cell moves along axis 0, `$` along 1, `/` along 2, and `[k]` along k. */
function aliveIn({ cells, dimensions }: CatalogueEntry): number[][] {
  const [alive, at] = [[] as number[][], Array<number>(dimensions).fill(0)];
  for (const [, digits, tag, higher] of cells.matchAll(/(\d*)([bo$/]|\[(\d)\])/g)) {
    const [count, axis] = [Number(digits || 1), Number(higher ?? 1 + '$/'.indexOf(tag))];
    for (let x = 0; tag === 'o' && x < count; x++) alive.push(at.with(0, at[0] + x));
    at.fill(0, 0, axis)[axis] += count;
  }
  return alive;
}
