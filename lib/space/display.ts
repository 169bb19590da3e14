// A space in words and pictures, for people and for test runners.
import { type Box, finiteBox, mapBox } from '../cells/box';
import { exactList } from '../cells/exact-list';
import { textPicture } from '../cells/text-picture';
import { describeNoise } from '../noise';
import type { Parts } from './parts';

/** A summary names each cell, up to this many. */
const FEW_CELLS = 32;

export interface Displayed extends Parts {
  readonly kind: string;
  readonly extent: Box;
}

function frameOf({ cells, extent }: Displayed): Box<bigint> | undefined {
  const isFramed = extent.min.every(Number.isFinite) || cells.population > 0n;
  return isFramed
    ? mapBox(
        finiteBox(extent, () => cells.bounds!),
        BigInt,
      )
    : undefined;
}

export function pictureOf(space: Displayed): string[] | undefined {
  const frame = frameOf(space);
  return frame && textPicture(space.cells, frame, space.rule.states);
}

export function headingOf(space: Displayed): string {
  const { kind, cells, rule, grid, generation, noise } = space;
  const edges = grid?.edges.map((edge) => (typeof edge === 'string' ? edge : JSON.stringify(edge)));
  const first = frameOf(space)?.min;
  return [
    `${kind} ${grid?.shape.join('×').replaceAll('Infinity', '∞') ?? `${cells.dimensions}D`}`,
    edges?.some((edge) => edge !== 'wrap') && `edges ${edges.join(' ')}`,
    rule.toString(cells.dimensions),
    noise && describeNoise(noise),
    `generation ${generation}`,
    `population ${cells.population}`,
    first?.some(Boolean) && `from [${first.join(', ')}]`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** Every live cell, as a picture or else as coordinates, if either is short. */
export function linesOf(space: Displayed): string[] | undefined {
  const picture = pictureOf(space);
  if (picture || space.cells.population > FEW_CELLS) return picture;
  return exactList(space.cells).map(
    ({ coord, state }) => `[${coord.join(', ')}]${state > 1 ? ` in state ${state}` : ''}`,
  );
}

export const descriptionOf = (space: Displayed): string =>
  [headingOf(space), ...(linesOf(space) ?? [])].join('\n');
