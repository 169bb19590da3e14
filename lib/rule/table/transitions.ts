// The @TABLE section of a .rule file: settings, variables, and transitions of which the first that
// matches applies.
import { LifeError, show } from '../../errors';
import { integerIn } from '../counts';
import { diagramOf } from '../diagram';
import type { Offset } from '../law';
import { ballOffsets, compassOffsets, dimensionsIn, type Section, stencilOf } from './lines';
import { type TableLaw } from './lines';
import { Matcher } from './matcher';
import { shufflesOf } from './symmetries';

/** The order in which a 2D transition lists the neighbours. */
const RINGS = new Map([
  ['vonneumann', 'N E S W'],
  ['moore', 'N NE E SE S SW W NW'],
  ['hexagonal', 'N E SE S W NW'],
  ['onedimensional', 'W E'],
]);

const SETTING = /^(n_states|neighborhood|symmetries|dimensions)\s*:\s*(.*)/i;

export function readTransitions(section: Section): TableLaw {
  const { states, offsets, shuffles } = readSettings(section);
  const matcher = new Matcher(states, !shuffles);
  const stateIn = (word: string) => integerIn('a state', word, 0, states - 1);
  const singles = Array.from({ length: states }, (_, state) => matcher.setOf([state]));
  const variables = new Map<string, number[]>();
  const valuesOf = (word: string): number[] => {
    if (variables.has(word) || /^\d/.test(word)) return variables.get(word) ?? [stateIn(word)];
    throw new LifeError(`${show(word)} is neither a state nor a variable`);
  };

  const readTransition = (words: string[]): void => {
    // A variable that comes twice is bound: it stands for the same state each time.
    const bound = [...new Set(words.filter((word, i) => words.indexOf(word) < i))]
      .filter((word) => variables.has(word))
      .sort();
    const output = words.pop()!;
    if (!bound.includes(output) && valuesOf(output).length > 1) {
      throw new LifeError(`the result ${show(output)} is a variable that no cell before it has`);
    }
    const free = words.map((word) => matcher.setOf(valuesOf(word)));
    const bindings = bound.reduce((count, word) => count * valuesOf(word).length, 1);
    matcher.expect(bindings * (shuffles?.length ?? 1) * words.length);
    for (let binding = 0; binding < bindings; binding++) {
      const chosen = new Map<string, number>();
      bound.reduce((rest, word) => {
        const values = valuesOf(word);
        chosen.set(word, values[rest % values.length]);
        return Math.floor(rest / values.length);
      }, binding);
      const [own, ...around] = words.map((word, i) => singles[chosen.get(word)!] ?? free[i]);
      const result = chosen.get(output) ?? valuesOf(output)[0];
      for (const shuffle of shuffles ?? [undefined])
        matcher.add(own, shuffle?.map((place) => around[place]) ?? around, result);
    }
  };

  section((line) => {
    if (SETTING.test(line)) return;
    if (/^var\s/i.test(line)) {
      const [, name, ...members] = line.split(/[\s={,}]+/).filter(Boolean);
      if (members.length === 0) throw new LifeError(`${show(line)} lists no states`);
      return void variables.set(name, [...new Set(members.flatMap(valuesOf))]);
    }
    const isDigits = states <= 10 && !line.includes(',') && /^\d\d/.test(line);
    const words = line.split(isDigits ? '' : /[\s,]+/).filter(Boolean);
    const length = offsets.length + 2;
    // Golly passes over whatever follows the result.
    if (words.length >= length) return readTransition(words.slice(0, length));
    throw new LifeError(`${show(line)} is not a transition, which has ${length} entries`);
  });

  const { order, ...stencil } = stencilOf(offsets);
  const transition = diagramOf(states, [0, ...order], matcher.fold(offsets.length));
  return { states, ...stencil, transition };
}

/** As in Golly, the last value of each setting holds for the whole table. */
function readSettings(section: Section) {
  const given: Record<string, string> = { dimensions: '2' };
  section((line) => {
    const [, key, value] = SETTING.exec(line) ?? [];
    if (key) given[key.toLowerCase()] = value;
  });
  const missing = ['n_states', 'neighborhood', 'symmetries'].find((key) => !(key in given));
  if (missing) throw new LifeError(`its @TABLE has no line that starts '${missing}:'`);
  const dimensions = dimensionsIn(given.dimensions);
  const ring = dimensions === 2 && RINGS.get(given.neighborhood.toLowerCase());
  const offsets: readonly Offset[] = ring
    ? compassOffsets(ring)
    : ballOffsets(given.neighborhood, dimensions);
  const states = integerIn('n_states', given.n_states, 2, 256);
  return { states, offsets, shuffles: shufflesOf(given.symmetries, offsets) };
}
