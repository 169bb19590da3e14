import { basename } from 'node:path';
import { asPattern } from '../formats/cells';
import { encodePattern } from '../formats/format';
import { isObjectId } from '../formats/object-id';
import { withParts } from '../pattern';
import { startFrom } from './input';
import type { InputOptions } from './io';

/** The input as a .rlen file, with a name for the studio to show. */
export async function fileOf(input: string | undefined, flags: InputOptions): Promise<Uint8Array> {
  const pattern = asPattern(await startFrom(input, flags));
  return encodePattern(withParts(pattern, { name: pattern.name || nameOf(input) }), 'rlen');
}

function nameOf(input = 'Soup'): string {
  if (input === '-' || input.endsWith('!')) return 'Untitled';
  return isObjectId(input) ? input : basename(input).replace(/\.\w+(\.gz)?$/, '');
}
