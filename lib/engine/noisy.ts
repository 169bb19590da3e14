import { PlaneCells } from '../cells/plane-cells';
import { shapeOf } from '../cells/box';
import { volume } from '../grid';
import { lotteriesOf } from '../noise';
import type { BoardEngine, NoisyJob, Reached } from './board-engine';

/** Noise over any engine, a generation at a time: its plain statement, 32 cells to a word. */
export function advanceWithNoise(engine: BoardEngine, start: PlaneCells, job: NoisyJob): Reached {
  const [update, flip] = lotteriesOf(job.noise);
  const spareBits = -volume(shapeOf(start.box)) & 31;
  let [cells, done] = [start, 0];
  do {
    const next = engine.advance(cells, { generations: 1, deadline: Infinity }).cells.planes;
    const { length } = next[0];
    const [updated, flipped] = [update, flip].map((each) => each.picks(job.from + done, length));
    flipped[length - 1] &= -1 >>> spareBits;
    const planes = cells.planes.map((words, plane) =>
      words.map(
        (own, at) => ((next[plane][at] & updated[at]) | (own & ~updated[at])) ^ flipped[at],
      ),
    );
    cells = new PlaneCells(start.box, planes);
  } while (++done < job.generations && performance.now() < job.deadline);
  return { cells, generations: done };
}
