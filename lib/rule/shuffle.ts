import { fingerprintOf } from './diagram';
import { rearranged } from './hensel';
import { baseOf, type Law } from './law';

/** Whether a law says the same of every cell after its neighbour i moves to `moved[i]`. */
export function survivesShuffle(law: Law, moved: readonly number[]): boolean {
  const { transition, states } = law;
  switch (transition.kind) {
    case 'count':
    case 'cell':
      return true;
    case 'arrangement':
      return transition.lives.every(
        (fate, entry, lives) => lives[2 * rearranged(entry >> 1, moved) + (entry & 1)] === fate,
      );
    case 'table': {
      const order = transition.order.map((place) => place && moved[place - 1] + 1);
      return fingerprintOf({ ...transition, order }, states) === fingerprintOf(transition, states);
    }
    case 'weighted':
      return transition.weights.every((weight, i, weights) => weights[moved[i]] === weight);
    case 'marked':
    case 'inverted':
    case 'strobing':
      return survivesShuffle(baseOf(law, transition.base), moved);
  }
}
