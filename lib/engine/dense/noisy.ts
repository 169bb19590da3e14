import { perObject } from '../../cache';
import { PlaneCells } from '../../cells/plane-cells';
import { instantiate, VECTOR_BYTES } from '../../circuit/wasm';
import { volume } from '../../grid';
import { lotteriesOf, type Lottery } from '../../noise';
import type { NoisyJob, Reached } from '../board-engine';
import { Lanes } from '../lanes';
import { laneStartsOf, roundUp } from '../layout';
import { Rows } from '../rows';
import { type Arena, arenaFor } from './arena';
import type { Compiled } from './compiled';
import { load, type MemoryMap, memoryMapOf } from './memory-map';
import { BATCH_BYTES, DIGIT_BYTES, noiseModule, type NoiseRoutines } from './noise-routines';
import { QUEUE_BYTES, TABLE_BYTES, WORK_BYTES, writeDigits } from './noise-routines';
import type { Recorded } from './population-counter';

/** Cells stepped between two looks at the clock. */
const CELLS_PER_LOOK = 2 ** 20;

const routinesIn = perObject(
  (arena: Arena) => instantiate(noiseModule(), arena.memory) as unknown as NoiseRoutines,
);

const machineOf = perObject((compiled: Compiled) => new NoisyMachine(compiled));

export function runWithNoise(
  compiled: Compiled,
  start: PlaneCells,
  job: NoisyJob & Recorded,
): Reached {
  return machineOf(compiled).advance(start, job);
}

/** Runs a WebAssembly kernel with noise: every row of every generation, as nothing ever settles. */
class NoisyMachine {
  private readonly map: MemoryMap;
  /** Addresses after the kernel's own buffers. */
  private readonly at: Record<'work' | 'digits' | 'queue' | 'picks' | 'end', number>;

  constructor(private readonly compiled: Compiled) {
    const { layout } = compiled.plan;
    this.map = memoryMapOf(compiled, 1);
    const work = this.map.spare;
    const digits = work + WORK_BYTES;
    const queue = digits + TABLE_BYTES;
    const picks = queue + QUEUE_BYTES;
    const end = picks + roundUp(volume(layout.shape) / 8, VECTOR_BYTES);
    this.at = { work, digits, queue, picks, end };
  }

  advance(start: PlaneCells, job: NoisyJob & Recorded): Reached {
    const [{ compiled, map, at }, arena] = [this, arenaFor(false)];
    const { layout, board } = compiled.plan;
    // The last row's picks are read a vector and a byte at a time.
    const end = at.end + 2 * VECTOR_BYTES;
    arena.reserve(end);
    let [own, next] = map.boards;
    load(arena, compiled, map, own, start);
    const recording = job.record?.(arena, compiled, map, end, own);
    const [kernel, routines] = [arena.wasmKernelOf(compiled), routinesIn(arena)];
    const words = new Int32Array(arena.memory.buffer);
    words.fill(0, at.work / 4, at.digits / 4);
    laneStartsOf(layout).forEach(
      (cell, lane) => (words[(at.work + lane * VECTOR_BYTES) / 4] = cell),
    );
    const table = arena.words(at.digits, TABLE_BYTES);

    const pick = (lottery: Lottery, generation: number) => {
      const [{ digits, chance }, [first, second]] = [lottery, lottery.keysAt(generation)];
      if (chance === 1) return words.fill(-1, at.picks / 4, at.end / 4);
      writeDigits(table, digits, second);
      const last = at.digits + DIGIT_BYTES * digits.length;
      for (let to = at.picks; to < at.end; to += BATCH_BYTES) {
        const end = Math.min(to + BATCH_BYTES, at.end);
        routines.pick(to, end, first + (to - at.picks) / 4, at.digits, last, at.queue);
      }
    };
    const disturb = (lottery: Lottery, generation: number, blend: NoiseRoutines['flip']) => {
      pick(lottery, generation);
      const [rows, [width]] = [new Rows(layout, board), layout.spans];
      do {
        const row = 4 * rows.address;
        blend(own + row, next + row, width, board.planes, at.picks, rows.cell, at.work);
      } while (rows.next());
    };

    const [update, flip] = lotteriesOf(job.noise);
    const look = Math.ceil(CELLS_PER_LOOK / volume(layout.shape));
    let done = 0;
    do {
      kernel.band(own, next, map.scratches[0], map.rows);
      if (update.chance < 1) disturb(update, job.from + done, routines.update);
      if (flip.chance > 0) disturb(flip, job.from + done, routines.flip);
      kernel.sides(next, map.rows);
      kernel.ends(next);
      recording?.add(recording.count(next, 0, map.rows));
      [own, next] = [next, own];
    } while (++done < job.generations && (done % look > 0 || performance.now() < job.deadline));
    const lanes = new Lanes(layout, board, arena.words(own, map.boardBytes).slice());
    return { cells: new PlaneCells(start.box, lanes), generations: done };
  }
}
