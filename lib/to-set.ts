import { List, Set } from 'immutable';
import { checkSpace, type Space } from './space';

/** The live cells of a board or a pattern, as an Immutable `Set` of coordinates. */
export function toSet(space: Space): Set<List<number>> {
  checkSpace(space);
  return Set(space.alive().map((cell) => List(cell)));
}
