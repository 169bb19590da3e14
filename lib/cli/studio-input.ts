import { basename } from 'node:path';
import { isObjectId } from '../discover/object-id';
import { encodePattern } from '../formats/format';
import { createPattern } from '../pattern';
import { spaceFrom } from './input';
import type { InputOptions } from './io';

/** The input as a .rlen file, with a name for the studio to show. */
export async function fileOf(input: string | undefined, flags: InputOptions): Promise<Uint8Array> {
  const pattern = createPattern(await spaceFrom(input, flags));
  const { name, author, comments } = pattern;
  return encodePattern(
    pattern.withNotes({ name: name || nameOf(input), author, comments }),
    'rlen',
  );
}

function nameOf(input = 'Soup'): string {
  if (input === '-' || input.endsWith('!')) return 'Untitled';
  return isObjectId(input) ? input : basename(input).replace(/\.\w+(\.gz)?$/, '');
}
