import type { PlaneCells } from '../cells/plane-cells';
import { CycleDetector } from '../cycle';

/** Takes a generation for each entry of the list, and writes its population there. */
export type CountingStep = (start: PlaneCells, populations: Float64Array) => PlaneCells;

/** The fewest generations between two looks for a cycle. */
const STRETCH = 4096;

/** Lists the population of the start and of every `every`-th generation, and gives the last cells. */
export function fillPopulations(
  list: Float64Array,
  every: number,
  start: PlaneCells,
  step: CountingStep,
  canRepeat: boolean,
): PlaneCells {
  const entries = Math.min(Math.ceil(STRETCH / every), list.length - 1);
  const counts = new Float64Array(entries * every);
  const cycles = new CycleDetector<PlaneCells>((a, b) => a.equals(b));
  let cells = start;
  list[0] = Number(start.population);
  for (let done = 0; done < list.length - 1;) {
    const count = Math.min(entries, list.length - 1 - done);
    cells = step(cells, counts.subarray(0, count * every));
    for (let entry = 1; entry <= count; entry++) list[++done] = counts[entry * every - 1];
    const [left, period] = [list.length - 1 - done, Number(cycles.sinceKept) + count];
    if (!canRepeat || left === 0) continue;
    const end = done + Number(cycles.skippable(cells, BigInt(count), BigInt(left)));
    for (; done < end; done++) list[done + 1] = list[done + 1 - period];
  }
  return cells;
}
