import { boundedCache } from '../cache';
import { type Band, type Law, nextInBands, planesOf, type Weighted } from '../rule/law';
import { offsetsOf } from '../stencil';
import { bitLength } from '../whole';
import { add, type Sum } from './adder';
import type { Counting } from './channels';
import { type Circuit, FALSE, Gates, not, TRUE, type Wire } from './gates';
import { shrink } from './shrink';

/** A cell's state on wires, lowest bit first. */
export type State = readonly Wire[];

/** With more inputs than this, the truth tables that `shrink` works on grow too long. */
export const MAX_SHRUNK_INPUTS = 10;

export const shrunk = boundedCache<Circuit>(64);

export const isLive = (gates: Gates, [low, ...high]: State): Wire =>
  high.reduce((live, bit) => gates.and(live, not(bit)), low);

/** Whether a cell, which has so many `states`, is in one of `some`. */
export const isAmong = (gates: Gates, cell: State, states: number, some: readonly number[]): Wire =>
  pick(
    gates,
    cell,
    Array.from({ length: states }, (_, state) => (some.includes(state) ? TRUE : FALSE)),
  );

/** The next state of a cell whose count is the total of `addends`. */
export function afterCount(
  gates: Gates,
  law: Law,
  counting: Counting,
  addends: readonly Sum[],
  state: State,
): Wire[] {
  if (law.transition.kind !== 'count') throw new Error(`${law.key} does not count`);
  const { bands } = law.transition;
  const { cap, countsSelf } = counting;
  const decide = (gates: Gates, sums: readonly Sum[], state: State) => {
    const total = add(gates, sums, cap);
    return state.map((_, plane) => {
      const byState = bands.map((row, state) =>
        inBands(gates, total, row, Number(countsSelf && state === 1), plane),
      );
      return pick(gates, state, byState);
    });
  };

  const inputs = [...state, ...addends.flatMap(({ bits }) => bits)];
  // The last addition is shrunk along with the rule when it can be: few of its bits matter.
  if (addends.length > 1 && inputs.length > MAX_SHRUNK_INPUTS - 2) {
    return afterCount(gates, law, counting, [add(gates, addends, cap)], state);
  }
  if (inputs.length > MAX_SHRUNK_INPUTS) return decide(gates, addends, state);

  const circuit = shrunk(`${law.key} ${countsSelf} ${addends.map(({ max }) => max)}`, () => {
    const inner = new Gates();
    const fresh = (wires: readonly Wire[]) => wires.map(() => inner.input());
    const innerState = fresh(state);
    const sums = addends.map(({ bits, max }) => ({ bits: fresh(bits), max }));
    const canOccur = (bits: number) => {
      const cell = bits % 2 ** state.length;
      let [rest, total] = [bits >> state.length, 0];
      for (const { bits, max } of addends) {
        if (rest % 2 ** bits.length > max) return false;
        total += rest % 2 ** bits.length;
        rest >>= bits.length;
      }
      return cell < law.states && !(countsSelf && cell === 1 && total === 0);
    };
    const circuit = inner.circuit(decide(inner, sums, innerState));
    return shrink(circuit, inputs.length, allCases(inputs.length).filter(canOccur));
  });
  return gates.embed(circuit, inputs);
}

/** The next state of a cell under a rule that looks at where its live neighbours are. */
export function afterArrangement(
  gates: Gates,
  law: Law,
  neighbours: readonly Wire[],
  state: State,
): Wire[] {
  if (law.transition.kind !== 'arrangement') throw new Error(`${law.key} has no arrangements`);
  const { lives } = law.transition;
  const circuit = shrunk(law.key, () => {
    const inner = new Gates();
    const inputs = [state[0], ...offsetsOf(law.neighbourhood, law.dimensions)].map(() =>
      inner.input(),
    );
    const table = pick(
      inner,
      inputs,
      Array.from(lives, (alive) => (alive ? TRUE : FALSE)),
    );
    return shrink(inner.circuit([table]), inputs.length, allCases(inputs.length));
  });
  const [alive] = gates.embed(circuit, [state[0], ...neighbours]);
  return Array.from({ length: planesOf(law) }, (_, plane) => {
    const byState = Array.from({ length: law.states }, (_, state) => {
      const aged = ((state && (state + 1) % law.states) >> plane) & 1 ? TRUE : FALSE;
      return state < 2 ? gates.choose(alive, plane === 0 ? TRUE : FALSE, aged) : aged;
    });
    return pick(gates, state, byState);
  });
}

/** The next state of a cell under weights. Each is counted up from its least, so none is negative. */
export function afterWeights(
  gates: Gates,
  { weights, stateWeights, bands }: Weighted,
  neighbours: readonly State[],
  state: State,
): Wire[] {
  let least = 0;
  const addends = weights.map((weight, i): Sum => {
    const values = stateWeights.map((each) => each * weight);
    const low = Math.min(...values);
    least += low;
    const max = Math.max(...values) - low;
    const bitAt = (place: number) => values.map((value) => ((value - low) >> place) & 1);
    const bits = Array.from({ length: bitLength(max) }, (_, place) =>
      pick(gates, neighbours[i], bitAt(place)),
    );
    return { bits, max };
  });
  const total = add(gates, addends, Number.MAX_SAFE_INTEGER);
  const fromLeast = bands.map((row) => [
    { from: 0, next: nextInBands(row, least) },
    ...row.slice(1).flatMap(({ from, next }) => (from > least ? { from: from - least, next } : [])),
  ]);
  return state.map((_, plane) =>
    pick(
      gates,
      state,
      fromLeast.map((row) => inBands(gates, total, row, 0, plane)),
    ),
  );
}

export const allCases = (inputs: number): number[] => [...Array(2 ** inputs).keys()];

/** The choice that the number on `bits` names. No number past the last choice occurs. */
function pick(gates: Gates, bits: readonly Wire[], choices: readonly Wire[]): Wire {
  if (choices.length === 1) return choices[0];
  const halved = Array.from({ length: Math.ceil(choices.length / 2) }, (_, i) =>
    gates.choose(bits[0], choices[2 * i + 1] ?? choices[2 * i], choices[2 * i]),
  );
  return pick(gates, bits.slice(1), halved);
}

/** One bit of the next state, found by halving the totals until each part lies in one band. */
function inBands(
  gates: Gates,
  total: Sum,
  bands: readonly Band[],
  self: number,
  plane: number,
): Wire {
  const decide = (low: number, place: number, within: readonly Band[]): Wire => {
    if (within.length === 1) return (within[0].next >> plane) & 1 ? TRUE : FALSE;
    const middle = low + 2 ** place;
    const lower = decide(
      low,
      place - 1,
      within.filter(({ from }) => from + self < middle),
    );
    if (middle > total.max) return lower;
    const upper = within.slice(within.findLastIndex(({ from }) => from + self <= middle));
    return gates.choose(total.bits[place], decide(middle, place - 1, upper), lower);
  };
  // A count that holds the cell itself is at least 1, so the first band may as well start at 0.
  const [first, ...rest] = bands.filter(({ from }) => from + self <= total.max);
  return decide(0, total.bits.length - 1, [{ from: -self, next: first.next }, ...rest]);
}
