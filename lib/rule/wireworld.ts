import { MOORE } from '../stencil';
import type { Definition } from './definition';
import { coloursFrom } from './marks';

const always = (next: number) => [{ from: 0, next }];
const wire = [...always(3), { from: 1, next: 1 }, { from: 3, next: 3 }];

/** Brian Silverman's: a head becomes a tail, a tail wire, and wire a head beside one or two heads. */
export const WIREWORLD: Definition = {
  name: 'WireWorld',
  states: 4,
  neighbourhood: MOORE,
  transition: { kind: 'count', bands: [always(0), always(2), always(3), wire] },
  colours: coloursFrom('0080ff ffffff ff8000'),
  stateNames: ['empty', 'electron head', 'electron tail', 'wire'],
};
