import { LifeError } from '../errors';
import { MOORE, offsetsOf, radiusOf } from '../stencil';
import { byCountsAlone } from './arrangement';
import { lawOf } from './bind';
import { nextInBands } from './law';
import { parseRule } from './parse';
import { Rule, type RuleCode } from './rule';

/**
 * The rule for a slice across `axis`: the same one if it fits a dimension fewer, or else what it
 * does within a layer whose neighbouring layers are dead.
 */
export function ruleOfLayer(rule: Rule, dimensions: number, axis: number): Rule {
  try {
    return parseRule(rule, dimensions - 1);
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
  }
  const { states, neighbourhood, transition } = lawOf(rule, dimensions);
  const all = () => offsetsOf(neighbourhood, dimensions);
  const inLayer = () => all().flatMap((offset, place) => (offset[axis] === 0 ? [place] : []));
  const listed =
    neighbourhood.kind === 'offsets'
      ? inLayer().map((place) => all()[place].toSpliced(axis, 1))
      : undefined;
  // With no neighbour in the layer any stencil will do, as the rule then reads none of it.
  const stencil = listed
    ? { neighbourhood: listed.length > 0 ? listed : 'moore' }
    : { neighbourhood: neighbourhood.kind, radius: radiusOf(neighbourhood) };
  const from = (code: object) =>
    parseRule({ states, ...stencil, ...code } as RuleCode, dimensions - 1);

  switch (transition.kind) {
    case 'count':
      return from({
        byCount: (state: number, count: number) =>
          nextInBands(transition.bands[state], listed?.length === 0 ? 0 : count),
      });
    case 'cell': {
      const [places, dead] = [inLayer(), all().map(() => 0)];
      const around = (near: number[]) =>
        places.reduce((list, place, i) => list.with(place, near[i]), dead);
      return from({
        byCell: (state: number, near: number[]) => transition.next(state, around(near)),
      });
    }
    case 'arrangement': {
      const [left, right] = inLayer().map((place) => 2 << place);
      const lives = Uint8Array.from(
        { length: 8 },
        (_, i) => transition.lives[(i & 1) | (i & 2 && left) | (i & 4 && right)],
      );
      const line = {
        states,
        neighbourhood: MOORE,
        transition: { ...transition, lives },
        dimensions: 1,
      };
      const counted = byCountsAlone(line);
      if (counted || states === 2)
        return new Rule({ ...line, transition: counted ?? line.transition });
      throw new LifeError(
        `No 1D rule acts as ${rule} does along a line; change the rule with withRule first`,
      );
    }
  }
}
