import { baseOf, type Law, type Offset } from '../rule/law';
import { offsetsOf } from '../stencil';
import { add, type Sum } from './adder';
import { type Counting, countingOf, type Term } from './channels';
import { type Gates, not, type Wire } from './gates';
import { afterMarks, sensedStates } from './marks';
import { afterDiagram } from './table';
import { afterArrangement, afterCount, afterWeights, isAmong, isLive } from './transition';
import { type State } from './transition';

/** Gives the state of the cell at a coordinate. It is asked once for each cell that is needed. */
type ReadState = (coord: Offset) => State;

/** The next states of some cells. Cells that lie side by side share their partial counts. */
export function stepCells(
  gates: Gates,
  law: Law,
  read: ReadState,
  cells: readonly Offset[],
): Wire[][] {
  const stateAt = remembering(read);
  const { transition } = law;
  const fromNeighbours = (after: (around: State[], own: State) => Wire[]) => {
    const offsets = offsetsOf(law.neighbourhood, law.dimensions);
    const near = (cell: Offset) => offsets.map((by) => cell.map((at, axis) => at + by[axis]));
    return cells.map((cell) => after(near(cell).map(stateAt), stateAt(cell)));
  };
  /** One wire for each cell, from a law of two states that reads one wire of each. */
  const under = (inner: Law, wireOf: (state: State) => Wire): Wire[] =>
    stepCells(gates, inner, (coord) => [wireOf(stateAt(coord))], cells).flat();

  switch (transition.kind) {
    case 'count':
      return countCells(gates, law, stateAt, cells);
    case 'arrangement':
      return fromNeighbours((around, own) => {
        const live = around.map((state) => isLive(gates, state));
        return afterArrangement(gates, law, live, own);
      });
    case 'table':
      return fromNeighbours((around, own) =>
        afterDiagram(gates, law, transition, [own, ...around]),
      );
    case 'weighted':
      return fromNeighbours((around, own) => afterWeights(gates, transition, around, own));
    case 'marked': {
      const lives = under(baseOf(law, transition.base), ([odd]) => odd);
      const near = sensedStates(law).map((sensed) =>
        under(anyNeighbour(law), (state) => isAmong(gates, state, law.states, [sensed])),
      );
      return cells.map((cell, i) =>
        afterMarks(
          gates,
          law,
          stateAt(cell),
          lives[i],
          near.map((wires) => wires[i]),
        ),
      );
    }
    case 'inverted':
      return under(baseOf(law, transition.base), ([bit]) => not(bit)).map((bit) => [not(bit)]);
    case 'strobing': {
      const even = under(baseOf(law, transition.base), ([, odd]) => not(odd));
      const odd = under(baseOf(law, transition.base), ([even]) => even);
      return cells.map((_, i) => [even[i], not(odd[i])]);
    }
    case 'cell':
      throw new Error('A cell function has no circuit');
  }
}

/** The law under which any live neighbour gives birth. No mark minds if a cell senses itself too. */
function anyNeighbour(law: Law): Law {
  const bands = [0, 1].map((count) => ({ from: count, next: count }));
  const { dimensions, neighbourhood } = law;
  const key = `any neighbour, ${dimensions}D ${neighbourhood.kind}`;
  return { ...baseOf(law, { kind: 'count', bands: [bands, [{ from: 0, next: 1 }]] }), key };
}

function countCells(gates: Gates, law: Law, stateAt: ReadState, cells: readonly Offset[]) {
  const counting = countingOf(law);
  const counter = new ChannelAdder(gates, counting, cells, law.dimensions, (_, coord) => [
    isLive(gates, stateAt(coord)),
  ]);
  return cells.map((cell) =>
    afterCount(gates, law, counting, counter.addends(0, 0, cell), stateAt(cell)),
  );
}

function remembering<Value>(read: (coord: Offset) => Value): (coord: Offset) => Value {
  const known = new Map<string, Value>();
  return (coord) => {
    const key = coord.join();
    if (!known.has(key)) known.set(key, read(coord));
    return known.get(key)!;
  };
}

/** Wires up channels around a block of cells, reading those of level `given` ready-made. */
export class ChannelAdder {
  readonly #sums = new Map<string, Sum>();
  /** Along each axis, where the first pair of cells starts, if the block has more than one. */
  readonly #pairsFrom: (number | undefined)[];

  constructor(
    private readonly gates: Gates,
    private readonly counting: Counting,
    cells: readonly Offset[],
    private readonly given: number,
    private readonly read: (channel: number, coord: Offset) => readonly Wire[],
  ) {
    this.#pairsFrom = cells[0].map((first, axis) =>
      cells.some((cell) => cell[axis] !== first)
        ? cells.reduce((least, cell) => Math.min(least, cell[axis]), first)
        : undefined,
    );
  }

  sum(axis: number, channel: number, coord: Offset): Sum {
    const key = `${axis} ${channel} ${coord}`;
    let sum = this.#sums.get(key);
    if (!sum) {
      sum =
        axis === this.given
          ? { bits: this.read(channel, coord), max: this.counting.levels[axis][channel].max }
          : add(this.gates, this.addends(axis, channel, coord), this.counting.cap);
      this.#sums.set(key, sum);
    }
    return sum;
  }

  /**
   * Numbers whose total is the channel. The terms that a pair of cells has in common come first,
   * added up: the gates for that are the same for both cells, and so exist once.
   *
   *   a [b c]       the first cell's terms
   *     [b c] d     the second's
   */
  addends(axis: number, channel: number, coord: Offset): Sum[] {
    const { terms } = this.counting.levels[axis][channel];
    const valueOf = ({ channel, by }: Term) =>
      this.sum(axis + 1, channel, coord.with(axis, coord[axis] + by));
    const from = this.#pairsFrom[axis];
    if (from === undefined) return terms.map(valueOf);
    const partner = (coord[axis] - from) % 2 ? -1 : 1;
    const partners = new Set(terms.map(({ channel, by }) => `${channel}@${by + partner}`));
    const isShared = ({ channel, by }: Term) => partners.has(`${channel}@${by}`);
    const shared = terms.filter(isShared).map(valueOf);
    if (shared.length < 2) return terms.map(valueOf);
    const own = terms.filter((term) => !isShared(term)).map(valueOf);
    return [add(this.gates, shared, this.counting.cap), ...own];
  }
}
