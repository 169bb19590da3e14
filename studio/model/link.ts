// A scene as the fragment of an address.
import { deflateSync, gzipSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { createPattern, LifeError, type Space } from '../../lib';
import { volume } from './geometry';
import { type About, MOST_ROWS } from './scene';
import { asText, type Frozen, type Snapshot, thaw } from './snapshot';
import { fitsBoard } from './world';

const DAMAGED = 'it is cut short or damaged; copy the whole address, or ask for a file';

export function linkTo({ world, past = [], about }: Snapshot): string {
  const link = encoded(world);
  link.set('about', JSON.stringify(about));
  for (const earlier of past) link.append('past', String(encoded(earlier)));
  return String(link);
}

function encoded(frozen: Frozen): URLSearchParams {
  if (typeof frozen === 'string')
    return new URLSearchParams({ file: toBase64(gzipSync(strToU8(frozen), { mtime: 0 })) });
  // A rule table is long, and packs well.
  if (frozen.rule.includes('@RULE')) return encoded(asText(thaw(frozen)));
  const board = JSON.stringify({ ...frozen, cells: undefined });
  return new URLSearchParams({ board, cells: toBase64(deflateSync(frozen.cells)) });
}

export function fromLink(link: URLSearchParams): { world: Space; about: About; past: Space[] } {
  if (!link.has('file') && !link.has('board')) throw new LifeError('it holds no scene');
  try {
    const world = decoded(link);
    const past = link.getAll('past').slice(-MOST_ROWS);
    return {
      world,
      about: aboutFrom(JSON.parse(link.get('about') ?? '{}')),
      past: world.dimensions === 1 ? past.map((each) => decoded(new URLSearchParams(each))) : [],
    };
  } catch (cause) {
    throw cause instanceof LifeError && !/gzip/.test(cause.message)
      ? cause
      : new LifeError(DAMAGED, { cause });
  }
}

function aboutFrom(stored: unknown): About {
  const { name, author, comments, madeFor } = Object(stored) as Record<string, unknown>;
  return {
    name: String(name ?? 'Untitled'),
    author: author ? String(author) : undefined,
    comments: Array.isArray(comments) ? comments.map(String) : [],
    madeFor: madeFor ? String(madeFor) : undefined,
  };
}

function decoded(link: URLSearchParams): Space {
  const [file, board, packed] = ['file', 'board', 'cells'].map((key) => link.get(key));
  if (file) return thaw(fromBase64(file));
  const { shape, edges, rule, noise, generation } = JSON.parse(board!) as Exclude<Frozen, string>;
  const { grid } = createPattern({ grid: { shape, edges } });
  if (!grid || !fitsBoard(grid.shape)) throw new LifeError('its board is too large');
  // With a byte to spare, too many cells show as a wrong length and take no more memory.
  const cells = inflateSync(fromBase64(packed!), { out: new Uint8Array(volume(grid.shape) + 1) });
  if (cells.length !== volume(grid.shape)) throw new LifeError(DAMAGED);
  return thaw({ ...grid, rule, noise, generation, cells });
}

const toBase64 = (bytes: Uint8Array): string =>
  btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');

const fromBase64 = (text: string): Uint8Array =>
  strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);
