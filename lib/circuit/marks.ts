import type { Law } from '../rule/law';
import { clausesOf } from '../rule/marks';
import { FALSE, Gates, not, TRUE, type Wire } from './gates';
import { shrink } from './shrink';
import { allCases, isAmong, MAX_SHRUNK_INPUTS, shrunk, type State } from './transition';

/** The states of which a History or Super cell must know whether any neighbour has them. */
export function sensedStates({ states }: Law): number[] {
  const named = clausesOf(states).flatMap(({ near = [], notNear = [] }) => [...near, ...notNear]);
  return [...new Set(named)];
}

/** The next state of such a cell, given whether it is next alive and which of those are near. */
export function afterMarks(gates: Gates, law: Law, state: State, lives: Wire, near: Wire[]) {
  const inputs = [...state, lives, ...near];
  const circuit = shrunk(`marks ${law.states}`, () => {
    const inner = new Gates();
    const [own, [willLive], isNear] = [state, [lives], near].map((wires) =>
      wires.map(() => inner.input()),
    );
    const sensed = sensedStates(law);
    const anyOf = (states: readonly number[]) =>
      states.reduce((any, state) => inner.or(any, isNear[sensed.indexOf(state)]), FALSE);
    const next = clausesOf(law.states).reduceRight((otherwise, clause) => {
      const fits = [
        clause.lives === undefined ? TRUE : clause.lives ? willLive : not(willLive),
        clause.near ? anyOf(clause.near) : TRUE,
        not(anyOf(clause.notNear ?? [])),
      ].reduce((all, each) => inner.and(all, each), isAmong(inner, own, law.states, clause.from));
      return otherwise.map((bit, plane) => inner.choose(fits, (clause.to >> plane) & 1, bit));
    }, own);
    if (inputs.length > MAX_SHRUNK_INPUTS) return inner.circuit(next);
    const cases = allCases(inputs.length).filter((bits) => bits % 2 ** own.length < law.states);
    return shrink(inner.circuit(next), inputs.length, cases);
  });
  return gates.embed(circuit, inputs);
}
