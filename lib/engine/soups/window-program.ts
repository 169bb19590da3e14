/**
 * Steps flat tiles four generations, a vector's worth of tiles at once. A tile is 24 words, one for
 * each x, and bits 4 to 27 of a word are its cells along y. Its window adds four cells on each side,
 * and each generation spoils one layer of those. The windows of a group of tiles lie side by side, a
 * word of each to a vector, so a neighbour along x is another vector, and one along y is a shift.
 *
 *        0-3   4-27   28-31  word
 *    0-3  . . . . . . . .            vector 0:   word 0 of windows a, b, c, d, ...
 *   4-27  . . # # # # . .            vector 1:   word 1 of the same
 *  28-31  . . . . . . . .              ...
 *    bit                             vector 31
 */
import { stepCells } from '../../circuit/cells';
import { FALSE, Gates } from '../../circuit/gates';
import { type Address, nest, plus, procedure, type Program } from '../../circuit/program';
import { type Read, type Statement } from '../../circuit/program';
import { range } from '../../range';
import { type Law, type Offset, planesOf } from '../../rule/law';

export const [SIDE, MARGIN, WINDOW] = [24, 4, 32];
/** Tiles stepped in one call. More would crowd the first-level cache. */
export const CHUNK = 64;

/** Addresses count from 0. The windows of a chunk come first, a group after another. */
export interface WindowLayout {
  readonly planes: number;
  readonly vectorBytes: number;
  readonly groupBytes: number;
  /** Two more groups, for the generations in between. */
  readonly spare: number;
  /** How far from a window its result lies. */
  readonly results: number;
  /** In the result's margin lie three vectors of changes: near low x, anywhere, and near high x. */
  readonly changes: number;
  readonly bytes: number;
}

export function windowLayoutOf(law: Law, vectorBytes: number): WindowLayout {
  const planes = planesOf(law);
  const groupBytes = WINDOW * planes * vectorBytes;
  const results = 4 * CHUNK * WINDOW * planes;
  const [changes, spare] = [results, 2 * results];
  return {
    planes,
    vectorBytes,
    groupBytes,
    spare,
    results,
    changes,
    bytes: spare + 2 * groupBytes,
  };
}

/** `step(windows, spare, groups)` leaves the result and the changes of each window. */
export function windowProgram(law: Law, layout: WindowLayout): Program<'step'> {
  const { vectorBytes, groupBytes, results } = layout;
  const step = procedure(2, (...starts) =>
    nest([{ count: 'rows', strides: [groupBytes, 0] }], starts, ([window, spare]) => {
      const stops = [window, spare, plus(spare, groupBytes), spare, plus(window, results)];
      return [
        ...range(0, MARGIN).map((spoilt) =>
          generation(law, layout, stops[spoilt], stops[spoilt + 1], spoilt + 1),
        ),
        comparison(layout, window),
      ];
    }),
  );
  return { vectorBytes, routines: { step } };
}

/** The word at x, with each cell's neighbour `by` along y in the cell's own bit. */
const wordAt = (layout: WindowLayout, window: Address, [x, by]: Offset, plane: number): Read => ({
  ...plus(window, (plane * WINDOW + x) * layout.vectorBytes),
  shift: -by,
});

function generation(
  law: Law,
  layout: WindowLayout,
  from: Address,
  to: Address,
  spoilt: number,
): Statement {
  const [gates, planes] = [new Gates(), range(0, layout.planes)];
  const reads: Read[] = [];
  const read = (at: Offset) =>
    planes.map((plane) => (reads.push(wordAt(layout, from, at, plane)), gates.input()));
  const cells = range(spoilt, WINDOW - spoilt).map((x) => [x, 0]);
  const circuit = gates.circuit(stepCells(gates, law, read, cells).flat());
  const writes = cells.flatMap((at) => planes.map((plane) => wordAt(layout, to, at, plane)));
  return { kind: 'compute', circuit, reads, writes };
}

function comparison(layout: WindowLayout, window: Address): Statement {
  const gates = new Gates();
  const reads: Address[] = [];
  const read = (address: Address) => (reads.push(address), gates.input());
  const changeIn = (from: number, to: number) =>
    range(0, layout.planes)
      .flatMap((plane) => range(from, to).map((x) => wordAt(layout, window, [x, 0], plane)))
      .map((old) => gates.xor(read(old), read(plus(old, layout.results))))
      .reduce((a, b) => gates.or(a, b), FALSE);
  const [low, high] = [changeIn(MARGIN, 2 * MARGIN), changeIn(SIDE, SIDE + MARGIN)];
  const anywhere = gates.or(gates.or(low, high), changeIn(2 * MARGIN, SIDE));
  return {
    kind: 'compute',
    circuit: gates.circuit([low, anywhere, high]),
    reads,
    writes: range(0, 3).map((i) => plus(window, layout.changes + i * layout.vectorBytes)),
  };
}
