import type { Board } from './board';
import { boardFrom, type BoardOptions } from './board/options';
import { frameFromPlanes } from './cells/planes';
import type { Coord } from './coords';
import type { Grid } from './edges';
import { boardEngine } from './engine/choose';
import { LifeError } from './errors';
import { volume } from './grid';
import { lawOf } from './rule/bind';
import type { Rule } from './rule/rule';
import { partsOf } from './space';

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

function* play(board: Board): Generator<Frame, never> {
  for (;;) {
    yield frameFromPlanes(partsOf(board).cells.planesIn(board.extent), volume(board.shape));
    board = board.step();
  }
}

/** Not a generator itself, so that bad options throw here and not at the first frame. */
export function gameFrom(options: BoardOptions): Game {
  const start = boardFrom(options, checkFrameSize);
  const { shape, edges, rule, toCoord, toIndex } = start;
  boardEngine(start.grid, lawOf(rule, shape.length));
  return Object.assign(play(start), { shape, edges, rule, toCoord, toIndex });
}

function checkFrameSize(shape: readonly number[]): void {
  if (volume(shape) <= MAX_FRAME) return;
  throw new LifeError(
    `A ${shape.join('×')} frame has ${volume(shape)} cells, past the limit of ${MAX_FRAME} for a plain array; use createBoard, which packs its cells`,
  );
}
