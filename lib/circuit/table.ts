// A table's diagram as gates: a wire for each node, which is set in the cells whose walk reaches it.
import type { Diagram, Law } from '../rule/law';
import { FALSE, type Gates, TRUE, type Wire } from './gates';
import { isAmong, type State } from './transition';

/**
 * A branch takes about two gates. Past so many, walking the diagram cell by cell is faster. A walk
 * passes over cells at rest, which are most of a window; a GPU has only gates.
 */
export const MAX_BRANCHES = { window: 32, board: 1024, gpu: 4096 };

/** The diagram of a table that is too large for gates. */
export function largeDiagram(law: Law, engine: keyof typeof MAX_BRANCHES): Diagram | undefined {
  const { transition, states } = law;
  if (transition.kind !== 'table') return undefined;
  let branches = 0;
  for (const entries of transition.levels) {
    for (let at = 0; at < entries.length; at += states) {
      branches += new Set(entries.subarray(at, at + states)).size;
      if (branches > MAX_BRANCHES[engine]) return transition;
    }
  }
  return undefined;
}

/** The next state of the first of some cells, which are itself and then its neighbours. */
export function afterDiagram(gates: Gates, { states }: Law, diagram: Diagram, cells: State[]) {
  const allStates = [...Array(states).keys()];
  const results = diagram.levels.reduce(
    (reached, entries, level) => {
      const below: Wire[] = [];
      reached.forEach((wire, node) => {
        const row = entries.subarray(node * states, (node + 1) * states);
        for (const to of new Set(row)) {
          const leading = allStates.filter((state) => row[state] === to);
          const takes = isAmong(gates, cells[diagram.order[level]], states, leading);
          below[to] = gates.or(below[to] ?? FALSE, gates.and(wire, takes));
        }
      });
      return below;
    },
    [TRUE],
  );
  return cells[0].map((_, plane) =>
    results.reduce((bit, wire, state) => ((state >> plane) & 1 ? gates.or(bit, wire) : bit), FALSE),
  );
}
