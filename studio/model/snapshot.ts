// Worlds as plain data, for browser storage and for links.
import { deflateSync, gzipSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { List } from 'immutable';
import { createBoard, createPattern, formatPattern, formatsFor, LifeError } from '../../lib';
import { parsePattern, type Space } from '../../lib';
import { volume } from './geometry';
import type { About, Sample, Setting } from './scene';
import { begin, newScene, type Timeline } from './timeline';
import { fitsBoard, limitsOf, settingOf, settled } from './world';

/** A board stays bytes, as writing a large one as text would make a running studio stutter. */
type Frozen = (Setting & { generation: number; cells: Uint8Array }) | string;

export interface Snapshot {
  readonly world: Frozen;
  /** None if it is the world itself. */
  readonly start?: Frozen;
  readonly about: About;
  readonly chart: readonly Sample[];
  /** Version 0.1 does not say, and so may have been. */
  readonly drawn?: boolean;
}

const freeze = (world: Space): Frozen =>
  world.isPacked
    ? { ...settingOf(world), generation: world.generation, cells: world.sample(limitsOf(world)) }
    : formatPattern(world, formatsFor(world).includes('macrocell') ? 'macrocell' : 'rlen');

const thaw = (frozen: Frozen): Space =>
  typeof frozen === 'string' ? parsePattern(frozen) : createBoard(frozen);

export const snapshotOf = ({ world, start, about, chart, drawn }: Timeline): Snapshot => ({
  chart: chart.toArray(),
  world: freeze(world),
  start: start === world ? undefined : freeze(start),
  about,
  drawn,
});

export function timelineOf(snapshot: Snapshot): Timeline {
  const { about, chart, drawn = true } = snapshot;
  const world = thaw(snapshot.world);
  const start = snapshot.start ? thaw(snapshot.start) : world;
  return { ...begin({ ...newScene(world, about), start, drawn }), chart: List(chart) };
}

/** The fragment of an address that holds the world. */
export function linkTo({ world: frozen, about }: Snapshot): string {
  const parts: Record<string, string> =
    typeof frozen === 'string'
      ? { file: toBase64(gzipSync(strToU8(frozen), { mtime: 0 })) }
      : {
          board: JSON.stringify({ ...frozen, cells: undefined }),
          cells: toBase64(deflateSync(frozen.cells)),
        };
  return String(new URLSearchParams({ ...parts, about: JSON.stringify(about) }));
}

export function fromLink(link: URLSearchParams): { world: Space; about: About } {
  const [file, board, cells] = ['file', 'board', 'cells'].map((key) => link.get(key));
  const { name, author, comments } = Object(JSON.parse(link.get('about') ?? '{}')) as Record<
    string,
    unknown
  >;
  const about = {
    name: String(name ?? 'Untitled'),
    author: author ? String(author) : undefined,
    comments: Array.isArray(comments) ? comments.map(String) : [],
  };
  if (file) return { world: settled(parsePattern(fromBase64(file))), about };
  if (!board || !cells) throw new LifeError('it holds no scene');
  const { shape, edges, rule, generation } = JSON.parse(board) as Exclude<Frozen, string>;
  const { grid } = createPattern({ grid: { shape, edges } });
  if (!grid || !fitsBoard(grid.shape)) throw new LifeError('its board is too large');
  // With a byte to spare, too many cells show as a wrong length and take no more memory.
  const out = new Uint8Array(volume(grid.shape) + 1);
  return {
    world: createBoard({
      ...grid,
      rule,
      generation,
      cells: inflateSync(fromBase64(cells), { out }),
    }),
    about,
  };
}

const toBase64 = (bytes: Uint8Array): string =>
  btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');

const fromBase64 = (text: string): Uint8Array =>
  strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);
