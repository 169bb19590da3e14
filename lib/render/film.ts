// Which generations a picture or an animation shows, and how they are framed.
import { Board } from '../board';
import { LifeError } from '../errors';
import { type Cells, checkCells } from '../formats/cells';
import { framing } from './box';
import { cameraFor, MOVING, type Picture, type Room, STILL } from './camera';
import { checkOptions, type PictureOptions, roomOf } from './options';
import { sample } from './sample';
import { trailOf } from './trail';

const [USUAL_FRAMES, MAX_FRAMES] = [100, 10_000];

/** The last generation, or in 1D the whole diagram. */
export function stillOf(start: Cells, options: PictureOptions): Picture {
  checkCells(start);
  checkOptions(options);
  if (start.dimensions === 1) {
    const width = start instanceof Board ? start.shape[0] : 0;
    const run = runOf(start, options, STILL, Math.min(Math.max(width >> 1, 128), STILL.usual));
    return lastOf(film(start, run, options, STILL))();
  }
  const { generations = 0, every = 1, history = 0 } = options;
  const earlier = Math.min(history, Math.floor(generations / every));
  const run = { frames: earlier + 1, every, generations: earlier * every };
  return lastOf(film(start.step(generations - run.generations), run, options, STILL))();
}

/** Options are checked at the call; each frame is drawn when it is asked for. */
export function framesOf(start: Cells, options: PictureOptions): Generator<Picture, void> {
  checkCells(start);
  checkOptions(options);
  const run = runOf(start, options, MOVING, USUAL_FRAMES);
  const loops = options.generations === undefined && !options.history && start.dimensions > 1;
  const shots = film(start, { ...run, loops }, options, MOVING);
  return (function* () {
    for (const develop of shots) yield develop();
  })();
}

interface Run {
  readonly frames: number;
  readonly every: number;
  readonly generations: number;
  /** Whether to stop early once the start comes round again or nothing changes. */
  readonly loops?: boolean;
}

/** A long run is thinned: to a frame for each row of the largest picture, or of a sized diagram. */
function runOf(start: Cells, options: PictureOptions, room: Room, usualFrames: number): Run {
  const [, most] = roomOf((start.dimensions === 1 && options.size) || room.largest);
  const { generations = Math.min(usualFrames - 1, most - 1) * (options.every ?? 1) } = options;
  const { every = Math.max(1, Math.ceil(generations / (most - 1))) } = options;
  const frames = Math.ceil(generations / every) + 1;
  if (frames <= MAX_FRAMES) return { frames, every, generations };
  throw new LifeError(
    `${generations} generations, ${every} a frame, make ${frames} frames, past the limit of ${MAX_FRAMES}; raise every, or leave it out`,
  );
}

function* statesOf(start: Cells, { frames, every, generations, loops }: Run): Generator<Cells> {
  let now = start;
  yield now;
  for (let frame = 1; frame < frames; frame++) {
    const next: Cells = now.step(Math.min(every, generations - (frame - 1) * every));
    if (loops && (next.equals(start) || next.equals(now))) return;
    yield (now = next);
  }
}

/**
 * Yields a way to draw each frame. To keep a moving pattern in view it is run twice, first for its
 * reach alone, which spares keeping every generation.
 */
function* film(start: Cells, run: Run, options: PictureOptions, room: Room) {
  const { box, placed } = framing(start, statesOf(start, run), options.crop);
  const subject = { box, states: start.rule.states, rows: run.frames };
  const { lens, develop } = cameraFor(subject, options, room);
  const withTrail = trailOf(options.history ?? 0);
  const diagram = start.dimensions === 1 && new Uint8Array(lens.shape[0] * run.frames);
  let row = 0;
  for (const now of statesOf(start, run)) {
    const inks = withTrail(sample(placed(now), lens));
    if (diagram) diagram.set(inks, inks.length * row++);
    yield () => develop(diagram || inks);
  }
}

function lastOf<T>(items: Iterable<T>): T {
  let last: T | undefined;
  for (last of items);
  return last as T;
}
