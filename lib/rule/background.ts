// Under birth on 0, all of empty space comes to life. So a pattern holds, as Golly does, the cells
// that differ from the background. If a full neighbourhood survives, the background is taken to be
// alive from the start, and the law is `inverted`. If not, it is alive in odd generations, and the
// law is `strobing`: state 1 is a cell that differs in an even generation, and state 2 in an odd one.
import { perObject } from '../cache';
import { sizeOf } from '../stencil';
import { MAX_FLAT_NEIGHBOURS } from './bind';
import { baseOf, fillsEmptySpace, type Law, nextInBands, nextInDiagram } from './law';

const emulationOf = perObject(emulated);

/** The law of the cells that differ from the background, if there is one. */
export function againstBackground(law: Law): Law | undefined {
  return fillsEmptySpace(law) ? emulationOf(law) : law;
}

function emulated(law: Law): Law | undefined {
  const { transition, neighbourhood, dimensions } = law;
  const key = `${law.key} against the background`;
  if (transition.kind === 'marked') {
    const base = emulated(baseOf(law, transition.base))?.transition;
    return base?.kind === 'inverted'
      ? { ...law, key, transition: { ...transition, base } }
      : undefined;
  }
  if (law.states > 2 || sizeOf(neighbourhood, dimensions) > MAX_FLAT_NEIGHBOURS) return undefined;
  return survivesFull(law)
    ? { ...law, key, transition: { kind: 'inverted', base: transition } }
    : { ...law, key, states: 4, transition: { kind: 'strobing', base: transition } };
}

function survivesFull({ transition }: Law): boolean {
  switch (transition.kind) {
    case 'count':
      return transition.bands[1].at(-1)!.next === 1;
    case 'arrangement':
      return transition.lives.at(-1) === 1;
    case 'table':
      return nextInDiagram(transition, 2, () => 1) === 1;
    case 'weighted': {
      const { weights, stateWeights, bands } = transition;
      return nextInBands(bands[1], stateWeights[1] * weights.reduce((a, b) => a + b)) === 1;
    }
    case 'cell':
    case 'marked':
    case 'inverted':
    case 'strobing':
      throw new Error(`A ${transition.kind} law has no background`);
  }
}
