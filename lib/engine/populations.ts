import type { PlaneCells } from '../cells/plane-cells';
import { CycleDetector } from '../cycle';

/** Takes a generation for each entry of the list, and writes its population there. */
export type CountingStep = (start: PlaneCells, populations: Float64Array) => PlaneCells;

/** The fewest generations between two looks for a cycle. */
const STRETCH = 4096;

/** Fills a list with the population of the start, and of every `every`-th generation after it. */
export function fillPopulations(
  list: Float64Array,
  every: number,
  start: PlaneCells,
  step: CountingStep,
  canRepeat: boolean,
): void {
  const entries = Math.min(Math.ceil(STRETCH / every), list.length - 1);
  const counts = new Float64Array(entries * every);
  const cycles = new CycleDetector<[PlaneCells, number]>(
    ([a], [b, at]) => ((seenAt = at), a.equals(b)),
  );
  let [cells, seenAt] = [start, 0];
  list[0] = Number(start.population);
  for (let done = 0; done < list.length - 1;) {
    const count = Math.min(entries, list.length - 1 - done);
    cells = step(cells, counts.subarray(0, count * every));
    for (let entry = 1; entry <= count; entry++) list[++done] = counts[entry * every - 1];
    const left = list.length - 1 - done;
    if (!canRepeat || left === 0 || !cycles.skippable([cells, done], BigInt(count), BigInt(left)))
      continue;
    for (const period = done - seenAt; ++done < list.length;) list[done] = list[done - period];
  }
}
