import { basename } from 'node:path';
import { isObjectId } from '../discover/object-id';
import { encodePattern } from '../formats/format';
import { createPattern } from '../pattern';
import { withParts } from '../space';
import type { InputOptions } from './flags';
import { spaceFrom } from './input';

/** The input as a .rlen file, with a name for the studio to show. */
export async function fileOf(input: string | undefined, flags: InputOptions): Promise<Uint8Array> {
  const space = await spaceFrom(input, flags);
  const { name, author, comments } = createPattern(withParts(space, { noise: undefined }));
  return encodePattern(space, 'rlen', { name: name || nameOf(input), author, comments });
}

function nameOf(input = 'Soup'): string {
  if (input === '-' || input.endsWith('!')) return 'Untitled';
  return isObjectId(input) ? input : basename(input).replace(/\.\w+(\.gz)?$/, '');
}
