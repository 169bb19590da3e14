import { LifeError, show } from '../../errors';
import type { Offset } from '../law';

/** For each neighbour, the place in a transition that it takes its states from. */
type Shuffle = readonly number[];

/** Shuffles times neighbours. */
const MAX_LISTED = 2 ** 20;

/**
 * The shuffles that a name stands for, or undefined for `permute`, whose shuffles are too many to
 * list. In 2D the neighbours stand in a ring, and `rotate4` turns it by quarters.
 */
export function shufflesOf(name: string, offsets: readonly Offset[]): Shuffle[] | undefined {
  if (/^permute$/i.test(name)) return undefined;
  const [size, dimensions] = [offsets.length, offsets[0].length];
  const [known, rotates, turns = '', reflects] =
    /^(?:none|(rotate)?(\d*)(reflect(?:_horizontal)?)?)$/i.exec(name) ?? [];
  const isRing = dimensions === 2;
  const fits = rotates && isRing ? size % Number(turns) === 0 : turns === '';
  if (!known || !fits) {
    const rotations = isRing ? `rotate${size}, rotate${size}reflect` : 'rotate, rotatereflect';
    throw new LifeError(
      `${show(name)} is not a symmetry of this neighbourhood, as none, permute, reflect, ${rotations} are`,
    );
  }
  const round = (move: (place: number) => number) => offsets.map((_, i) => move(i) % size);
  const moving = (move: (offset: Offset) => Offset) => {
    const places = offsets.map(String);
    return offsets.map((offset) => places.indexOf(`${move(offset)}`));
  };
  const quarterTurn = (axis: number) =>
    moving((at) => at.with(axis, at[axis + 1]).with(axis + 1, -at[axis]));
  const turnings = isRing
    ? [round((i) => i + size / Number(turns))]
    : [...Array(dimensions - 1).keys()].map(quarterTurn);
  const mirror = isRing && size > 2 ? round((i) => size - i) : moving((at) => at.with(0, -at[0]));
  return generated(size, [...(rotates ? turnings : []), ...(reflects ? [mirror] : [])]);
}

function generated(size: number, generators: readonly Shuffle[]): Shuffle[] {
  const identity = [...Array(size).keys()];
  const group = new Map<string, Shuffle>([[`${identity}`, identity]]);
  for (const shuffle of group.values()) {
    for (const generator of generators) {
      const product = generator.map((place) => shuffle[place]);
      group.set(`${product}`, product);
    }
    if (group.size * size > MAX_LISTED)
      throw new LifeError('these symmetries are too many to list; use permute or none');
  }
  return [...group.values()];
}
