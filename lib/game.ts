import { type BoardOptions, startFrom } from './board/options';
import type { Coord } from './coords';
import type { Grid } from './edges';
import type { Playback } from './engine/board-engine';
import { boardEngine } from './engine/choose';
import { noisyPlayback } from './engine/noisy';
import { LifeError } from './errors';
import { toCoord, toIndex, volume } from './grid';
import { lawOf } from './rule/bind';
import type { Rule } from './rule/rule';

/** Every cell's state, first axis fastest: 0 is dead and 1 is alive. */
export type Frame = number[];

/** An endless, lazy run of frames, the start first. */
export interface Game extends Generator<Frame, never>, Grid {
  readonly rule: Rule;
  readonly toCoord: (index: number) => number[];
  readonly toIndex: (coord: Coord) => number;
}

/** Past this length V8 keeps an array in a hash table. */
const MAX_FRAME = 2 ** 25;

function* play(now: Playback): Generator<Frame, never> {
  for (;;) {
    yield now.frame();
    now = now.next();
  }
}

/** Not a generator itself, so that bad options throw here and not at the first frame. */
export function gameFrom(options: BoardOptions): Game {
  const { cells, grid, rule, noise, generation } = startFrom(options, checkFrameSize);
  const engine = boardEngine(grid, lawOf(rule, grid.shape.length));
  const start = noise
    ? noisyPlayback(engine, cells, noise, Number(generation))
    : engine.playback(cells);
  return Object.assign(play(start), {
    shape: grid.shape,
    edges: grid.edges,
    rule,
    toCoord: (index: number) => toCoord(index, grid),
    toIndex: (coord: Coord) => toIndex(coord, grid),
  });
}

function checkFrameSize(shape: readonly number[]): void {
  if (volume(shape) <= MAX_FRAME) return;
  throw new LifeError(
    `A ${shape.join('×')} frame has ${volume(shape)} cells, past the limit of ${MAX_FRAME} for a plain array; use createBoard, which packs its cells`,
  );
}
