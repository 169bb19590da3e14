// run --csv: a line for each generation that is asked for, printed as the run goes.
import { countInto, type Space } from '../space';
import { least } from '../whole';
import { print } from './files';
import type { Series, SteppingOptions } from './stepping';

/** Lines are worked out in batches, which grow to take about this long. */
const BATCH_MS = 40;
const MAX_BATCH = 2 ** 16;
/** A batch cannot be interrupted and counts in doubles, so long leaps and huge counts go singly. */
const [MAX_BATCHED_EVERY, MAX_BATCHED_POPULATION] = [1024n, 2n ** 40n];

/** Gives the last space, which falls short of the goal if `stepTo` has been stopped. */
export async function streamPopulations(series: Series, options: SteppingOptions): Promise<Space> {
  const [{ start, goal, every, stepTo }, { signal, threads, gpu }] = [series, options];
  let [space, text, due] = [start, 'generation,population\n', 0];
  for (let batch = 1, last; last !== space.exact.generation;) {
    const [began, { generation, population }] = [performance.now(), space.exact];
    const isBatched = !gpu && every <= MAX_BATCHED_EVERY && population <= MAX_BATCHED_POPULATION;
    const more =
      isBatched && !signal.aborted ? Math.min(batch - 1, Number((goal - generation) / every)) : 0;
    const populations = new Float64Array(1 + more);
    if (more > 0) space = countInto(space, populations, every, { threads });
    text += `${(last = generation)},${population}\n`;
    for (let i = 1; i <= more; i++) text += `${(last += every)},${populations[i]}\n`;
    if (performance.now() > due) {
      await print(text);
      [text, due] = ['', performance.now() + BATCH_MS];
    }
    space = await stepTo(space, least(last + every, goal));
    const isQuick = performance.now() - began < BATCH_MS;
    batch = isQuick ? Math.min(2 * batch, MAX_BATCH) : Math.ceil(batch / 2);
  }
  await print(text);
  return space;
}
