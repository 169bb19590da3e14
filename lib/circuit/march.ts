import { type Law, type Offset, planesOf } from '../rule/law';
import { stepCells } from './cells';
import { reachOf } from './channels';
import { type Circuit, Gates, type Wire } from './gates';
import type { Location } from './pass';
import { cellsOf } from './stages';

/**
 * One turn of a loop that moves a tile along the last axis and takes it several generations on,
 * all in registers. Each generation is a little narrower than the one before and trails it, and
 * carries its last rows over to the next turn:
 *
 *     generation 2        . . w w . .       w: written
 *     generation 1      . . c c n n .       c: carried over     n: new in this turn
 *     generation 0        . . c c r r       r: read             the march goes to the right
 *
 * The circuit's inputs are the carried bits and then the reads; its outputs are the carried bits
 * and then the writes.
 */
export interface March {
  readonly circuit: Circuit;
  readonly carried: number;
  readonly reads: readonly Location[];
  readonly writes: readonly Location[];
  /** How many rows before its first write a march must start. */
  readonly runUp: number;
}

export function marchOf(law: Law, tile: readonly number[], generations: number): March {
  const gates = new Gates();
  const [reach, last] = [reachOf(law), law.dimensions - 1];
  const planes = [...Array(planesOf(law)).keys()];

  /** Some rows of a generation that is `age` older than the one written. */
  const rows = (age: number, first: number, count: number): Offset[] => {
    const corner = reach.map((cells) => -age * cells).with(last, age * reach[last] + first);
    const extents = tile.map((side, axis) => side + 2 * age * reach[axis]).with(last, count);
    return cellsOf(extents).map((cell) => cell.map((at, axis) => at + corner[axis]));
  };
  const carriedRows = (age: number, ahead = 0) =>
    rows(age, ahead - 2 * reach[last], 2 * reach[last]);

  const states = new Map<string, Wire[]>();
  const stateAt = (age: number) => (at: Offset) => states.get(`${age} ${at}`)!;
  const input = (age: number) => (at: Offset) =>
    states.set(
      `${age} ${at}`,
      planes.map(() => gates.input()),
    );
  const ages = Array.from({ length: generations }, (_, i) => generations - i);
  for (const age of ages) carriedRows(age).forEach(input(age));
  rows(generations, 0, tile[last]).forEach(input(generations));
  for (const age of ages) {
    const cells = rows(age - 1, 0, tile[last]);
    stepCells(gates, law, stateAt(age), cells).forEach((state, i) =>
      states.set(`${age - 1} ${cells[i]}`, state),
    );
  }

  const carries = ages.flatMap((age) => carriedRows(age, tile[last]).flatMap(stateAt(age)));
  const placesOf = (buffer: Location['buffer'], age: number) =>
    rows(age, 0, tile[last]).flatMap((at) => planes.map((plane) => ({ buffer, at, plane })));
  return {
    circuit: gates.circuit([...carries, ...rows(0, 0, tile[last]).flatMap(stateAt(0))]),
    carried: carries.length,
    reads: placesOf('cells', generations),
    writes: placesOf('next', 0),
    runUp: 2 * generations * reach[last],
  };
}
