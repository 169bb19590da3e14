// Cuts periodic cells into objects. Cells that touch, in one phase or from one phase to the next,
// form an island. An island may still need others, which keep cells beside it from being born, so
// islands gather until each group stands: run alone, it goes through exactly its own cells.
import { Partition } from '../cells/partition';
import type { Law } from '../rule/law';
import { offsetsOf, radiusOf } from '../stencil';
import { type CellAndState, type CellList, differing, forEachNearPair, united } from './cell-list';
import { within } from './cell-list';

/** A law, and a way to take cells one generation on under it. */
interface Stepping {
  readonly law: Law;
  next(cells: CellList): CellList;
}

/** Its cells in each phase, and then in the first phase again, one period later. */
type Island = readonly CellList[];

/** Groups of up to this many islands are tried in every division. */
const MAX_DIVIDED = 10;

/** The objects among cells that have this history, each as its cells in the first phase. */
export function separate(history: Island, stepping: Stepping): CellList[] {
  const groups = gather(islandsOf(history, stepping.law), stepping).flatMap((group) =>
    divide(group, stepping),
  );
  return groups.map((group) => phaseOf(group, 0));
}

function islandsOf(history: Island, law: Law): Island[] {
  const period = history.length - 1;
  const firsts = [0];
  for (let time = 0; time < period; time++) firsts.push(firsts[time] + history[time].length);
  const numberOf = (time: number, i: number) => firsts[time % period] + i;

  // Each cell carries its number in place of its state.
  const numbered = history.map((cells, time) =>
    cells.map((cell, i) => cell.with(-1, numberOf(time, i))),
  );
  const partition = new Partition(firsts[period]);
  const touch = touching(law);
  for (let time = 0; time < period; time++) {
    const cells = united([numbered[time], numbered[time + 1]]);
    forEachNearPair(cells, radiusOf(law.neighbourhood), (i, j) => {
      if (touch(cells[i], cells[j])) partition.join(cells[i].at(-1)!, cells[j].at(-1)!);
    });
  }

  const islands = new Map<number, CellAndState[][]>();
  history.forEach((cells, time) =>
    cells.forEach((cell, i) => {
      const first = partition.find(numberOf(time, i));
      const island = islands.get(first) ?? history.map(() => []);
      islands.set(first, island);
      island[time].push(cell);
    }),
  );
  return [...islands.values()];
}

/** Whether, of two cells within the radius, one is the other or its neighbour. */
function touching(law: Law): (a: CellAndState, b: CellAndState) => boolean {
  const { neighbourhood, dimensions } = law;
  if (neighbourhood.kind === 'moore') return () => true;
  const offsets = new Set(
    [Array(dimensions).fill(0), ...offsetsOf(neighbourhood, dimensions)].map(String),
  );
  const sees = (a: CellAndState, b: CellAndState) =>
    offsets.has(String(b.slice(0, -1).map((at, axis) => at - a[axis])));
  return (a, b) => sees(a, b) || sees(b, a);
}

/** Wherever a group goes wrong alone, joins it to the islands there, until every group stands. */
function gather(islands: readonly Island[], stepping: Stepping): Island[][] {
  const partition = new Partition(islands.length);
  const radius = radiusOf(stepping.law.neighbourhood);
  for (let [groups, before] = [partition.groups(islands), Infinity]; ;) {
    if (groups.length === 1 || groups.length === before) return groups;
    for (const group of groups) {
      for (const [time, fault] of faultsOf(group, stepping)) {
        islands.forEach((island, i) => {
          if (island[time].some((cell) => within(cell, fault, radius))) {
            partition.join(i, islands.indexOf(group[0]));
          }
        });
      }
    }
    [groups, before] = [partition.groups(islands), groups.length];
  }
}

/** Gathering may take in more than was needed: finds the division into the most that stand. */
function divide(group: Island[], stepping: Stepping): Island[][] {
  if (group.length <= 2 || group.length > MAX_DIVIDED) return [group];
  const members = (set: number) => group.filter((_, i) => (set >> i) & 1);
  const standing: number[] = [];
  const finest: (number[] | undefined)[] = [[]];
  for (let set = 1; set < 2 ** group.length; set++) {
    if (faultsOf(members(set), stepping).next().done) standing.push(set);
    for (const part of standing) {
      const rest = (part & set) === part ? finest[set ^ part] : undefined;
      if (rest && rest.length >= (finest[set]?.length ?? 0)) finest[set] = [part, ...rest];
    }
  }
  return finest.at(-1)!.map(members);
}

/** The cells that come out otherwise when a group steps alone, each with the phase it steps from. */
function* faultsOf(
  group: readonly Island[],
  stepping: Stepping,
): Generator<[number, CellAndState]> {
  for (let time = 0; time < group[0].length - 1; time++) {
    const next = stepping.next(phaseOf(group, time));
    for (const fault of differing(next, phaseOf(group, time + 1))) yield [time, fault];
  }
}

const phaseOf = (group: readonly Island[], time: number): CellList =>
  united(group.map((island) => island[time]));
