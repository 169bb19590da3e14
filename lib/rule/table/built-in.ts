// The tables that need no file, each from its definition.
import { perObject } from '../../cache';
import type { Definition } from '../definition';
import { diagramOf, type Fold } from '../diagram';
import { coloursFrom } from '../marks';
import { compassOffsets, stencilOf } from './lines';
import { VON_NEUMANN_COLOURS, vonNeumannFold } from './von-neumann';

/** A rule that reads a cell, and then its neighbours in the order given. */
function around<Summary>(name: string, states: number, points: string, fold: Fold<Summary>) {
  const { order, ...stencil } = stencilOf(compassOffsets(points));
  return { name, states, ...stencil, transition: diagramOf(states, [0, ...order], fold) };
}

/**
 * Christopher Langton's ant turns right on colour 0 and left on colour 1, flips it, and moves on.
 * An ant's state is 2 + 4 × the colour under it + its heading, clockwise from north. Ants that
 * step onto one cell vanish.
 */
function langtonsAnt(): Definition {
  const rule = around('Langtons-Ant', 10, 'S W N E', {
    // The cell's next colour, and then the heading of each ant that arrives.
    start: [] as number[],
    after(seen, state, level) {
      if (level === 0) return [state < 2 ? state : Number(state < 6)];
      const heading = (state + (state < 6 ? 3 : 1)) % 4;
      return state >= 2 && heading === level - 1 ? [...seen, heading] : seen;
    },
    key: String,
    result: ([colour, ...ants]) => (ants.length === 1 ? 2 + 4 * colour + ants[0] : colour),
  });
  const ants = ['blank', 'painted'].flatMap((colour) =>
    ['north', 'east', 'south', 'west'].map((heading) => `ant facing ${heading} on ${colour}`),
  );
  const colours = coloursFrom(`909090${' ff3030'.repeat(8)}`);
  return { ...rule, colours, stateNames: ['blank', 'painted', ...ants] };
}

const vonNeumann = (name: 'JvN29' | 'Nobili32' | 'Hutton32') => (): Definition => {
  const states = Number(name.slice(-2));
  const colours = coloursFrom(VON_NEUMANN_COLOURS)!.slice(0, states);
  return { ...around(name, states, 'E N W S', vonNeumannFold(name)), colours };
};

/** By name in lower case, with no marks. The second names are those of Golly's older files. */
const TABLES = new Map<string, () => Definition>([
  ['langtonsant', langtonsAnt],
  ['jvn29', vonNeumann('JvN29')],
  ['nobili32', vonNeumann('Nobili32')],
  ['jvn32', vonNeumann('Nobili32')],
  ['hutton32', vonNeumann('Hutton32')],
  ['modjvn32', vonNeumann('Hutton32')],
]);
const made = perObject((make: () => Definition) => make());

export function builtInTable(name: string): Definition | undefined {
  const make = TABLES.get(name.toLowerCase().replace(/(?<=\w)['’_-](?=\w)/g, ''));
  return make && made(make);
}
