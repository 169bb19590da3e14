import { PlaneCells } from '../cells/plane-cells';
import { shapeOf } from '../cells/box';
import { frameFromPlanes } from '../cells/planes';
import { volume } from '../grid';
import { lotteriesOf, type Noise } from '../noise';
import type { BoardEngine, NoisyJob, Playback, Reached } from './board-engine';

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

/** A game from the cells of generation `from`. A frame takes longer to make than its noise. */
export function noisyPlayback(
  engine: BoardEngine,
  cells: PlaneCells,
  noise: Noise,
  from: number,
): Playback {
  const job = { generations: 1, deadline: Infinity, noise, from };
  return {
    frame: () => frameFromPlanes(cells.planes, volume(shapeOf(cells.box))),
    next: () => noisyPlayback(engine, advanceWithNoise(engine, cells, job).cells, noise, from + 1),
  };
}
