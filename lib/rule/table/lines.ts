// What the sections of a .rule file share: numbered lines, and neighbourhoods by name.
import { checkInteger, LifeError, show } from '../../errors';
import { MAX_DIMENSIONS } from '../../grid';
import { neighbourhoodFrom, offsetsOf, sizeOf } from '../../stencil';
import { integerIn } from '../counts';
import type { Diagram, Neighbourhood, Offset } from '../law';
import { simplest } from '../shapes';

/** Shows `read` each line of a section that is not blank, without its comment. */
export type Section = (read: (line: string) => void) => void;

/** What a @TABLE or a @TREE says. */
export interface TableLaw {
  readonly states: number;
  readonly dimensions: number;
  readonly neighbourhood: Neighbourhood;
  readonly transition: Diagram;
}

export const MAX_NEIGHBOURS = 728;

export const dimensionsIn = (text: string): number =>
  integerIn('dimensions', text, 1, MAX_DIMENSIONS);

const COMPASS = ['NW', 'N', 'NE', 'W', '', 'E', 'SW', 'S', 'SE'];

export const compassOffsets = (points: string): Offset[] =>
  points.split(' ').map((point) => {
    const place = COMPASS.indexOf(point);
    return [(place % 3) - 1, Math.floor(place / 3) - 1];
  });

/** Outside 2D, a table lists a cell's neighbours in stencil order. */
export function ballOffsets(name: string, dimensions: number): readonly Offset[] {
  if (!/^(moore|vonneumann)$/i.test(name)) {
    throw new LifeError(`${show(name)} is not a neighbourhood of a ${dimensions}D table`);
  }
  const ball = neighbourhoodFrom({ neighbourhood: name as 'moore' }, dimensions);
  checkInteger('the number of neighbours', sizeOf(ball, dimensions), 1, MAX_NEIGHBOURS);
  return offsetsOf(ball, dimensions);
}

/** The neighbourhood that some offsets make, and where a diagram finds each of them in it. */
export function stencilOf(offsets: readonly Offset[]) {
  const [neighbourhood, dimensions] = [simplest({ kind: 'offsets', offsets }), offsets[0].length];
  const places = offsetsOf(neighbourhood, dimensions).map(String);
  return { neighbourhood, dimensions, order: offsets.map((at) => places.indexOf(`${at}`) + 1) };
}
