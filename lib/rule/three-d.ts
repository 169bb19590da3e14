import { LifeError, show } from '../errors';
import { MOORE, radiusOf } from '../stencil';
import { includes, readCounts, writeCounts } from './counts';
import { checkStates, type Definition, type Reader, totalistic } from './definition';
import type { Neighbourhood } from './law';
import { GOLLY_3D_SHAPES, letterOf, shaped } from './shapes';

/** All three notations put survival first, and always hold whole numbers. */
const in3D = (survival: string, birth: string, neighbourhood: Neighbourhood, states = 2) => ({
  states: checkStates(states),
  neighbourhood,
  transition: totalistic(readCounts(birth), readCounts(survival)),
  dimensions: 3,
});

/** `4555`: the least and most neighbours for survival, then for birth. */
export const readBays: Reader = (text) => {
  const [, bounds] = /^(?:Life)?(\d{4}|\d+(?:,\d+){3})$/i.exec(text) ?? [];
  if (!bounds) return undefined;
  const [a, b, c, d] = bounds.split(bounds.includes(',') ? ',' : '');
  return in3D(`${a}..${b}`, `${c}..${d}`, MOORE);
};

export const readGolly3D: Reader = (text) => {
  if (!/^3D/i.test(text)) return undefined;
  const [, survival, birth, letter] =
    /^3D([^/]*)\/([^/]*?)([A-Z]?)$/.exec(text.toUpperCase()) ?? [];
  if (survival === undefined) {
    throw new LifeError(`${show(text.slice(2))} is not survival/birth, as in 3D5..7/6`);
  }
  const shape = GOLLY_3D_SHAPES[letter === 'V' ? 'F' : letter];
  if (!shape) throw new LifeError(`${show(letter)} is not one of the neighbourhoods F, C, E and H`);
  return in3D(survival, birth, shaped(shape));
};

export const readSoftology: Reader = (text) => {
  const [, survival, birth, states, letter] =
    /^([\d,.-]*)\/([\d,.-]*)\/(\d+)\/([A-Z]+)$/.exec(text.toUpperCase()) ?? [];
  if (!letter) return undefined;
  if (!/^(M|MOORE|N|V|VN)$/.test(letter)) {
    throw new LifeError(`${show(letter)} is not one of the neighbourhoods M and N`);
  }
  return in3D(survival, birth, shaped(letter[0] === 'M' ? 'moore' : 'vonNeumann'), +states);
};

/** Golly's spelling where it has one, or else Softology's. */
export function write3D({ states, neighbourhood, transition }: Definition): string | undefined {
  if (transition.kind !== 'totalistic' || radiusOf(neighbourhood) > 1) return undefined;
  const { birth, survival } = transition;
  const letter = letterOf(neighbourhood, GOLLY_3D_SHAPES);
  if (letter !== undefined && states === 2 && !includes(birth, 0)) {
    return `3D${writeCounts(survival)}/${writeCounts(birth)}${letter}`;
  }
  if (letter !== '' && letter !== 'F') return undefined;
  return `${writeCounts(survival, '-')}/${writeCounts(birth, '-')}/${states}/${letter ? 'N' : 'M'}`;
}
