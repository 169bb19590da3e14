import { aged, baseOf, type Law, nextInBands, nextInDiagram, type Transition } from './law';
import { clausesOf } from './marks';

/** What each kind of transition means: a cell's next state from its own and its neighbours'. */
export function cellFunction(law: Law): (state: number, around: number[]) => number {
  const { transition, states } = law;
  switch (transition.kind) {
    case 'cell':
      return transition.next;
    case 'count':
      return (state, around) => {
        let live = 0;
        for (let i = 0; i < around.length; i++) live += +(around[i] === 1);
        return nextInBands(transition.bands[state], live);
      };
    case 'arrangement':
      return (state, around) => {
        const arrangement = around.reduce((bits, other, i) => bits | (Number(other === 1) << i), 0);
        return state < 2 && transition.lives[2 * arrangement + state] ? 1 : aged(state, states);
      };
    case 'table':
      return (state, around) =>
        nextInDiagram(transition, states, (place) => (place ? around[place - 1] : state));
    case 'weighted': {
      const { weights, stateWeights, bands } = transition;
      return (state, around) => {
        const total = around.reduce((sum, other, i) => sum + weights[i] * stateWeights[other], 0);
        return nextInBands(bands[state], total);
      };
    }
    case 'marked': {
      const lives = onBits(law, transition.base, (state) => state & 1);
      const clauses = clausesOf(states);
      const byState = Array.from({ length: states }, (_, state) =>
        clauses.filter(({ from }) => from.includes(state)),
      );
      return (state, around) => {
        const willLive = lives(state, around) === 1;
        const isNear = (other: number) => around.includes(other);
        const clause = byState[state].find(
          ({ lives = willLive, near, notNear }) =>
            lives === willLive && (near?.some(isNear) ?? true) && !notNear?.some(isNear),
        );
        return clause?.to ?? state;
      };
    }
    case 'inverted': {
      const next = onBits(law, transition.base, (state) => 1 - state);
      return (state, around) => 1 - next(state, around);
    }
    case 'strobing': {
      const even = onBits(law, transition.base, (state) => 1 - (state >> 1));
      const odd = onBits(law, transition.base, (state) => state & 1);
      return (state, around) => even(state, around) + 2 * (1 - odd(state, around));
    }
  }
}

/** A rule of two states, shown one bit for each cell. */
function onBits(law: Law, base: Transition, bitOf: (state: number) => number) {
  const next = cellFunction(baseOf(law, base));
  return (state: number, around: number[]) => next(bitOf(state), around.map(bitOf));
}
